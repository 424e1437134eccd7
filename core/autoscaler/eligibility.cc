#include "autoscaler/eligibility.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "api/well_known.h"
#include "config/behaviours.h"

namespace schedlab::autoscaler {
namespace {

using enum UnremovableReason;

// Whether a budget that always holds allows no node to go for this reason.
bool Forbids(const api::KarpenterNodePool& pool, std::string_view reason) {
  return std::ranges::any_of(pool.budgets, [&](const api::KarpenterNodePool::Budget& budget) {
    return !budget.scheduled && budget.nodes.Of(1, /*round_up=*/true) == 0 &&
           (budget.reasons.empty() || api::Contains(budget.reasons, reason));
  });
}

void AddIfAnnotated(const api::Node& node, std::string_view key, std::vector<Hold>& holds) {
  if (node.metadata.annotations.Get(key) == "true")
    holds.push_back({kScaleDownDisabledAnnotation, fmt::format(R"(it has the annotation {}: "true")", key)});
}

void AddIfBeingDeleted(const api::Node& node, std::string_view taint, std::vector<Hold>& holds) {
  if (std::ranges::count(node.taints, taint, &api::Taint::key) > 0)
    holds.push_back({kCurrentlyBeingDeleted, fmt::format("it has the taint {}", taint)});
}

void AddKarpentersHolds(const api::KarpenterNodePool& pool, const api::Node& node, std::vector<Hold>& holds) {
  const auto disabled = [&](std::string_view why) {
    holds.push_back({kScaleDownDisabled,
                     fmt::format("Karpenter's NodePool {} {}", api::Mention(pool.metadata.name), why)});
  };
  if (pool.is_static) disabled("has a fixed number of replicas");
  if (!pool.consolidate_after) disabled("has consolidateAfter: Never");
  if (Forbids(pool, "Empty") && ConsolidatesOnlyEmpty(pool)) disabled("has a disruption budget of 0 nodes");
  AddIfBeingDeleted(node, api::kTaintDisrupted, holds);
  AddIfAnnotated(node, api::kAnnotationDoNotDisrupt, holds);
}

void AddPoolsHolds(const Pool& pool, int32_t size, std::vector<Hold>& holds) {
  const std::string name = api::Mention(pool.name, api::IsLabelValue);
  if (pool.lacks_bounds()) {
    holds.push_back(
        {kNotAutoscaled, fmt::format("the input does not say whether its pool, {}, may shrink", name)});
  } else if (!pool.bounds) {
    holds.push_back({kNotAutoscaled, fmt::format("its NodePool, {}, has no `autoscaling`", name)});
  } else if (size <= pool.bounds->min) {
    holds.push_back(
        {kNodeGroupMinSizeReached, fmt::format("its pool, {}, has a minimum of {}", name, pool.bounds->min)});
  }
}

}  // namespace

bool ConsolidatesOnlyEmpty(const api::KarpenterNodePool& pool) {
  return pool.consolidation_policy == "WhenEmpty" || Forbids(pool, "Underutilized");
}

std::vector<Hold> WhyIneligible(const Snapshot& snapshot, const Pools& pools, const Census& census, NodeId id,
                                const std::optional<Utilization>& utilization) {
  const api::Node& node = snapshot.nodes()[id];
  const Flags& flags = pools.flags();
  const size_t index = census.PoolOf(id);
  if (index == Pools::kNone) return {{kNotAutoscaled, "it belongs to no pool"}};
  std::vector<Hold> holds;
  if (const auto& karpenter = pools[index].karpenter) {
    AddKarpentersHolds(*karpenter, node, holds);
    return holds;
  }
  if (!flags.scale_down_enabled) holds.push_back({kScaleDownDisabled, "scale-down-enabled is false"});
  if (!census.IsHealthy())
    holds.push_back(
        {kClusterUnhealthy, "so many of the cluster's nodes are unready that the autoscaler does nothing"});
  AddPoolsHolds(pools[index], census[index].target(), holds);
  AddIfBeingDeleted(node, api::kTaintToBeDeleted, holds);
  AddIfAnnotated(node, api::kAnnotationScaleDownDisabled, holds);
  if (!utilization) {
    holds.push_back({kUnexpectedError, "it has no allocatable cpu or memory, so it has no utilization"});
    return holds;
  }
  if (!flags.scale_down_unready_enabled && !node.IsReady())
    holds.push_back({kScaleDownUnreadyDisabled, "it is not Ready, and scale-down-unready-enabled is false"});
  const double threshold = utilization->ThresholdIn(flags);
  if (utilization->share > threshold ||
      (utilization->share == threshold &&
       !snapshot.cluster().release().Has(config::Behaviour::kUnneededAtThreshold))) {
    holds.push_back(
        {kNotUnderutilized, fmt::format("{:.3g}% of its {} is requested, and the threshold is {:.3g}%",
                                        std::min(utilization->share * 100, 999.0),
                                        api::Mention(utilization->resource, api::IsLabelKey),
                                        std::min(threshold * 100, 999.0))});
  }
  return holds;
}

}  // namespace schedlab::autoscaler
