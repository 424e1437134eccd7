#include "autoscaler/pools.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "api/well_known.h"

namespace schedlab::autoscaler {
namespace {

void TakeSettings(const api::NodePool& given, Pool& pool) {
  if (given.autoscaling) {
    pool.bounds = given.autoscaling;
    pool.bounds_from = BoundsFrom::kNodePool;
    pool.bounds_origin = given.metadata.origin;
  }
  if (given.price) pool.price = given.price;
  pool.boot_time = given.boot_time.value_or(pool.boot_time);
}

}  // namespace

document::Value Pool::origin() const {
  if (karpenter) return karpenter->metadata.origin;
  if (shape && shape->metadata.origin.exists()) return shape->metadata.origin;
  return bounds_origin.exists() || models.empty() ? bounds_origin : models[0]->metadata.origin;
}

std::vector<std::string> Pool::Zones() const {
  std::vector<std::string> zones;
  const auto add = [&](const std::string& zone) {
    if (!api::Contains(zones, zone)) zones.push_back(zone);
  };
  if (shape && !shape->labels.Has(api::kLabelZone)) std::ranges::for_each(shape->zones, add);
  if (shape && shape->labels.Has(api::kLabelZone)) add(shape->labels.Get(api::kLabelZone));
  if (!zones.empty()) return zones;
  for (const auto& model : models) add(model->metadata.labels.Get(api::kLabelZone));
  if (zones.empty()) zones.emplace_back();
  return zones;
}

size_t Pools::IndexOf(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found != by_name_.end() ? found->second : kNone;
}

size_t Pools::IndexOf(const api::Node& node) const {
  return pools_.empty() ? kNone : IndexOf(api::MembershipOf(node).pool);
}

Pool& Pools::Named(std::string_view name) {
  const auto [at, is_new] = by_name_.emplace(name, pools_.size());
  if (is_new) pools_.push_back({at->first});
  return pools_[at->second];
}

bool Pools::any_managed() const { return std::ranges::any_of(pools_, &Pool::is_managed); }

void Pools::Define(const api::Ref<api::NodePool>& pool) {
  Pool& known = Named(pool->metadata.name);
  if (known.label.empty()) known = {.name = known.name, .karpenter = known.karpenter};
  known.shape = pool;
  known.next_number = known.label.empty() || !pool->AmendsNodeGroup() ? pool->count : known.next_number;
  TakeSettings(*pool, known);
}

std::optional<Diagnostic> Pools::Amend(const api::Ref<api::NodePool>& pool) {
  const api::ObjectMeta& metadata = pool->metadata;
  const auto refuse = [&](const std::string& why, const char* field) {
    return metadata.Diagnose(
        Severity::kError, "invalid",
        fmt::format("NodePool {}: {}", api::Quote(api::Mention(metadata.name, api::IsLabelValue)), why),
        field);
  };
  const size_t index = IndexOf(metadata.name);
  if (index == kNone) {
    std::vector<std::string_view> names;
    names.reserve(pools_.size());
    for (const Pool& one : pools_) names.push_back(one.name);
    const std::string_view meant = document::Closest(metadata.name, names);
    return refuse(
        "allocatable is required, such as {cpu: 4, memory: 16Gi}, as no other pool has this name" +
            (meant.empty() ? ""
                           : "; did you mean " + api::Quote(api::Mention(meant, api::IsLabelValue)) + "?"),
        "metadata.name");
  }
  Pool& known = pools_[index];
  const bool shapes = !pool->labels.empty() || !pool->taints.empty() || !pool->zones.empty();
  if (shapes && known.models.empty())
    return refuse("without allocatable it can add only autoscaling, price and bootTime to that pool", "");
  if (!metadata.origin["count"].is_null() && pool->count > 0)
    return refuse("without allocatable it makes no nodes; leave count out, or use an addNodes step", "count");
  if (shapes) known.shape = pool;
  TakeSettings(*pool, known);
  return std::nullopt;
}

bool Pools::IsLost(const api::StringMap& labels) const {
  return std::ranges::any_of(lost, [&](const api::LabelSelector& one) { return one.Matches(labels); });
}

std::string HowToGiveBounds(const Pool& pool) {
  if (pool.label == api::kLabelKarpenterPool)
    return "add Karpenter's NodePools, from `kubectl get nodepools.karpenter.sh -o yaml`";
  return fmt::format(
      "add the output of `kubectl get configmap -n kube-system cluster-autoscaler-status -o yaml`, or "
      "`{{apiVersion: schedlab/v1, kind: NodePool, metadata: {{name: {}}}, autoscaling: {{min: MIN, max: "
      "MAX}}}}`",
      api::Mention(pool.name, api::IsLabelValue));
}

}  // namespace schedlab::autoscaler
