#include "autoscaler/read_pools.h"

#include <fmt/format.h>

#include <set>

#include "api/forms.h"
#include "api/well_known.h"
#include "autoscaler/status.h"
#include "framework/wording.h"

namespace schedlab::autoscaler {
namespace {

constexpr size_t kListedPools = 8;

void FindNodeGroups(Manifests manifests, const api::Objects& objects, Pools& pools) {
  std::set<std::string_view> defined;
  for (const auto& manifest : manifests) {
    for (const api::Manifest::Pool& pool : manifest->pools) defined.insert(pool.name);
  }
  std::vector<api::Ref<api::Node>> grouped;
  for (const auto& node : objects.All<api::Node>()) {
    const auto [name, key] = api::MembershipOf(*node);
    if (name.empty() || (key == api::kLabelNodePool && defined.contains(name))) continue;
    if (Pool& pool = pools.Named(name); pool.label.empty()) pool.label = key;
    grouped.push_back(node);
  }
  FindModels(grouped, pools);
}

// The zones of one pool may each be a group, whose bounds add up. Returns the groups that are no pool.
std::vector<std::string> TakeBounds(const std::vector<CloudGroup>& groups, BoundsFrom from, Pools& pools) {
  std::vector<std::string> strangers;
  std::set<size_t> seen;
  for (const CloudGroup& group : groups) {
    const size_t index = PoolCalled(group.name, pools);
    if (index == Pools::kNone) {
      strangers.push_back(api::Mention(ShortName(group.name), api::IsLabelValue));
      continue;
    }
    Pool& pool = pools[index];
    if (!api::Contains(pool.cloud_names, group.name)) pool.cloud_names.push_back(group.name);
    if (pool.bounds_origin.exists()) continue;
    if (seen.insert(index).second) pool.bounds.emplace();
    pool.bounds->min = std::min(pool.bounds->min + group.bounds.min, api::kMaxPoolSize);
    pool.bounds->max = std::min(pool.bounds->max + group.bounds.max, api::kMaxPoolSize);
    pool.bounds_from = from;
  }
  return strangers;
}

void ReportBounds(const Pools& pools, BoundsFrom from, const std::vector<std::string>& strangers,
                  document::Value place, Diagnostics& diagnostics) {
  std::vector<std::string> taken;
  for (const Pool& pool : pools.all()) {
    if (!pool.bounds || pool.bounds_from != from) continue;
    taken.push_back(fmt::format("{} {} to {}", api::Mention(pool.name, api::IsLabelValue), pool.bounds->min,
                                pool.bounds->max));
  }
  const auto report = [&](Severity severity, std::string message) {
    diagnostics.push_back({severity, "autoscaler", std::move(message), {}, place.position()});
  };
  if (!taken.empty())
    report(Severity::kNote,
           "these bounds of pools are taken from here: " + framework::Listed(taken, kListedPools));
  if (strangers.empty()) return;
  report(Severity::kWarning,
         fmt::format(
             "no node in the input shows what {} would add, so here they never grow; give each a NodePool "
             "of that name with count: 0, allocatable and its labels",
             framework::Listed(strangers, kListedPools)));
}

void ReadBounds(Manifests manifests, Pools& pools, Diagnostics& diagnostics) {
  std::vector<CloudGroup> of_flags;
  for (const std::string& text : pools.flags().nodes) {
    if (auto group = ReadNodesFlag(text)) {
      of_flags.push_back(*std::move(group));
    } else {
      diagnostics.push_back(
          {Severity::kWarning, "autoscaler", "a flag `nodes` is not MIN:MAX:NAME, and is ignored"});
    }
  }
  const document::Value status = FindConfigMap(manifests, pools.flags().status_config_map_name);
  const std::vector<CloudGroup> of_status =
      status.exists() ? ReadStatus(status["data"]["status"].text()) : std::vector<CloudGroup>();
  if (status.exists() && of_status.empty()) {
    diagnostics.push_back({Severity::kWarning,
                           "autoscaler",
                           "this status lists no node group with its minSize and maxSize",
                           {},
                           status.position()});
  }
  const bool has_status = !of_status.empty();
  pools.has_cloud_bounds = has_status || !of_flags.empty();
  const BoundsFrom from = has_status ? BoundsFrom::kStatus : BoundsFrom::kFlag;
  const std::vector<std::string> strangers = TakeBounds(has_status ? of_status : of_flags, from, pools);
  ReportBounds(pools, from, strangers, has_status ? status : pools.settings->deployment, diagnostics);
}

void WarnOfMissingPrices(const Pools& pools, Diagnostics& diagnostics) {
  if (!api::Contains(pools.flags().expander, Expander::kPrice)) return;
  for (const Pool& pool : pools.all()) {
    if (!pool.is_autoscaled() || pool.price) continue;
    diagnostics.push_back(
        {Severity::kWarning,
         "autoscaler",
         fmt::format("the pool {} has no price, so the price expander takes it only if no other helps",
                     api::Mention(pool.name, api::IsLabelValue)),
         {},
         pool.origin().position()});
  }
}

}  // namespace

void FindModels(std::span<const api::Ref<api::Node>> nodes, Pools& pools) {
  const auto is_sound = [](const api::Node& node) { return node.IsReady() && !node.unschedulable; };
  std::map<std::pair<size_t, std::string>, size_t> places;
  for (const auto& node : nodes) {
    const size_t index = pools.IndexOf(*node);
    std::vector<api::Ref<api::Node>>& models = pools[index].models;
    const auto [at, is_new] =
        places.try_emplace({index, node->metadata.labels.Get(api::kLabelZone)}, models.size());
    if (is_new) models.push_back(node);
    if (!is_sound(*models[at->second]) && is_sound(*node)) models[at->second] = node;
  }
}

Pools ReadPools(Manifests manifests, const api::Objects& objects, const config::Release& release,
                config::Provider provider, Diagnostics& diagnostics) {
  Pools pools;
  pools.settings =
      std::make_shared<Settings>(ReadSettings(manifests, objects, release, provider, diagnostics));
  FindNodeGroups(manifests, objects, pools);
  for (const auto& manifest : manifests) {
    for (const auto& pool : manifest->karpenter_pools) pools.Named(pool->metadata.name).karpenter = pool;
    for (const api::Manifest::Pool& pool : manifest->pools) pools.Define(pool.object);
  }
  for (const auto& manifest : manifests) {
    for (const auto& pool : manifest->pool_amendments) {
      if (std::optional<Diagnostic> fault = pools.Amend(pool)) diagnostics.push_back(*std::move(fault));
    }
  }
  ReadBounds(manifests, pools, diagnostics);
  WarnOfMissingPrices(pools, diagnostics);
  return pools;
}

}  // namespace schedlab::autoscaler
