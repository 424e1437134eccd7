#include "suite/executors/plugin_results.h"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "api/well_known.h"
#include "suite/executors/allocations.h"

namespace schedlab::conformance {
namespace {

std::optional<cluster::ResourceId> ResourceOf(std::string_view reason, const cluster::ResourceNames& names) {
  constexpr std::string_view kInsufficient = "Insufficient ";
  if (reason == "Too many pods") return cluster::kPods;
  return reason.starts_with(kInsufficient) ? names.Find(reason.substr(kInsufficient.size())) : std::nullopt;
}

bool IsOf(const framework::Rejection& rejection, cluster::NodeId node) {
  return rejection.word == cluster::NodeSet::WordOf(node) &&
         (rejection.nodes & cluster::NodeSet::BitOf(node)) != 0;
}

}  // namespace

Json InsufficientResources(const framework::Cycle& cycle, const framework::Diagnosis& diagnosis,
                           cluster::NodeId node) {
  const cluster::Cluster& cluster = cycle.cluster();
  const uint64_t bit = cluster::NodeSet::BitOf(node);
  Json list = Json::List();
  for (const framework::Rejection& rejection : diagnosis.rejections()) {
    if (!IsOf(rejection, node)) continue;
    const auto resource = ResourceOf(rejection.message, cluster.pods().resources());
    if (!resource) continue;
    const int64_t requested =
        *resource == cluster::kPods ? 1 : cluster::AmountOf(cycle.info().requests.needed, *resource);
    Json entry = Json::Map({{"resource", cluster.pods().resources()[*resource]},
                            {"requested", requested},
                            {"used", cluster.Requested(*resource)[node]},
                            {"capacity", cluster.Allocatable(*resource)[node]}});
    if ((rejection.unresolvable & bit) != 0) entry["unresolvable"] = true;
    list.Append(std::move(entry));
  }
  return list;
}

Json Details(const framework::Diagnosis& diagnosis, cluster::NodeId node) {
  Json list = Json::List();
  for (const framework::Rejection& rejection : diagnosis.rejections()) {
    if (IsOf(rejection, node)) list.Append(rejection.detail);
  }
  return list;
}

void AddBindings(World& world, Json& result) {
  const cluster::Storage& storage = world.cluster().storage();
  Json volumes = Json::Map();
  for (const auto& volume :
       storage.Select<api::PersistentVolume>([](const auto& one) { return one.claim_ref.has_value(); }))
    volumes[volume->metadata.name] = volume->claim_ref->namespace_name + "/" + volume->claim_ref->name;
  Json claims = Json::Map();
  for (const auto& written : world.objects().All<api::PersistentVolumeClaim>()) {
    const auto& claim = storage.FindClaim(written->metadata.namespace_name, written->metadata.name);
    if (!claim) continue;
    const std::string key = claim->metadata.Key();
    if (!claim->spec.volume_name.empty()) claims[key]["volumeName"] = claim->spec.volume_name;
    if (const std::string* node = claim->metadata.annotations.Find(api::kAnnotationSelectedNode))
      claims[key]["selectedNode"] = *node;
  }
  result["volumes"] = std::move(volumes);
  result["claims"] = std::move(claims);
  if (!world.cluster().devices().empty()) AddResourceClaims(world, result);
}

}  // namespace schedlab::conformance
