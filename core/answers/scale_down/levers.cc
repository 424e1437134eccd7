#include "answers/scale_down/levers.h"

#include <fmt/format.h>

#include <cmath>

#include "answers/census.h"
#include "api/names.h"
#include "api/well_known.h"
#include "autoscaler/drainability/rule.h"

namespace schedlab::scale_down {
namespace {

using autoscaler::Hold;

Lever SetFlag(const std::string& name, const std::string& value, int step = 0) {
  return {name, step,
          [name, value](World& world) {
            auto settings = std::make_shared<autoscaler::Settings>(*world.pools.settings);
            autoscaler::Set({name, value}, settings->flags);
            world.pools.settings = std::move(settings);
          },
          [name, value](const Plan&, Recipe& recipe) { recipe.SetFlag(name, value); }};
}

// To the next twentieth above the node's utilization.
std::optional<Lever> RaiseThreshold(const World& world, NodeId node) {
  constexpr int kSteps = 20;
  const autoscaler::Utilization utilization = *UtilizationOf(world.snapshot, node, world.pools.flags());
  if (utilization.share >= 1) return std::nullopt;
  const int step = static_cast<int>(std::floor(utilization.share * kSteps)) + 1;
  return SetFlag(
      utilization.of_gpus ? "scale-down-gpu-utilization-threshold" : "scale-down-utilization-threshold",
      fmt::format("{}", static_cast<double>(step) / kSteps), step);
}

// It is tried with no minimum, and written with the highest that lets as many go.
Lever LowerMinimum(const World& world, size_t index, int32_t size) {
  const autoscaler::Pool& pool = world.pools[index];
  const int32_t max = pool.bounds ? pool.bounds->max : size;
  return {
      "bounds of " + pool.name, 0, [index, max](World& changed) { changed.pools[index].bounds = {0, max}; },
      [&pool, index, size, max](const Plan& plan, Recipe& recipe) {
        recipe.SetBounds(
            pool,
            {std::min(max, size - std::max(1, static_cast<int32_t>(plan.removable_by_pool[index]))), max});
      }};
}

Lever UnannotateNode(const World& world, NodeId id, std::string_view key) {
  const api::Node& node = world.snapshot.nodes()[id];
  return {"node " + node.metadata.name, 0,
          [&node, key](World& changed) {
            auto copy = std::make_shared<api::Node>(node);
            copy->metadata.annotations.Erase(key);
            changed.snapshot.cluster().Put(api::Ref<api::Node>(std::move(copy)));
          },
          [&node, key](const Plan&, Recipe& recipe) { recipe.UnannotateNode(node, key); }};
}

// Of all the pods of the same owner. An empty value removes it.
Lever AnnotatePods(const World& world, PodId pod, std::string_view key, const std::string& value,
                   const std::string& warning) {
  const cluster::Cluster& cluster = world.snapshot.cluster();
  const answers::Owner owner = answers::OwnerOf(cluster, pod);
  const auto list_pods = [&cluster, owner] {
    std::vector<PodId> pods;
    for (const PodId other : cluster.store().TableOf<api::Pod>().InNamespace(owner.namespace_name)) {
      if (cluster.IsPlaced(other) && answers::OwnerOf(cluster, other) == owner) pods.push_back(other);
    }
    return pods;
  };
  return {fmt::format("{}/{} {}={}", owner.namespace_name, owner.name, key, value), 0,
          [list_pods, key, value](World& changed) {
            for (const PodId id : list_pods()) {
              const api::Ref<api::Pod> before = changed.snapshot.cluster().pods()[id].pod;
              auto copy = std::make_shared<api::Pod>(*before);
              copy->metadata.annotations[key] = value;
              changed.snapshot.cluster().Apply(store::Update{{id, api::Ref<api::Pod>(std::move(copy))},
                                                             std::make_shared<api::Object>(before)});
            }
          },
          [list_pods, owner, key, value, warning](const Plan&, Recipe& recipe) {
            recipe.AnnotatePods(owner, list_pods(), key, value);
            recipe.Warn(warning);
          }};
}

// So that it allows one disruption. A budget that waits for an unready pod is better left alone.
std::optional<Lever> LoosenBudget(const World& world, store::ObjectId id) {
  const cluster::Cluster& cluster = world.snapshot.cluster();
  const cluster::Budget budget = cluster.BudgetAt(id);
  int64_t healthy = 0;
  bool is_whole = true;
  cluster.groups().ForEachMember(budget.pods, [&](PodId pod) {
    if (cluster.IsActive(pod)) cluster.IsAvailable(pod) ? void(++healthy) : void(is_whole = false);
  });
  const api::PodDisruptionBudget& object = *budget.object;
  const bool allows_none = object.max_unavailable && object.max_unavailable->Of(1, /*round_up=*/true) == 0;
  if (!is_whole || healthy == 0 || (!object.min_available && !allows_none)) return std::nullopt;
  return Lever{
      "budget " + object.metadata.Key(), 0,
      [id](World& changed) { changed.snapshot.cluster().Apply(store::AllowDisruptions{id, 1}); },
      [&object, healthy](const Plan&, Recipe& recipe) {
        recipe.SetBudget(object, object.min_available ? "minAvailable" : "maxUnavailable",
                         object.min_available ? healthy - 1 : 1);
        if (healthy == 1)
          recipe.Warn("Its only pod is then down while it moves. A second replica would avoid that.");
      }};
}

std::optional<Lever> LeverForPod(const World& world, const Hold& hold, bool of_karpenter) {
  const api::Pod& pod = world.snapshot.PodOf(*hold.pod);
  const auto annotate = [&](std::string_view key, const std::string& value, const std::string& warning) {
    return AnnotatePods(world, *hold.pod, key, value, warning);
  };
  switch (*hold.pod_reason) {
    case BlockingPodReason::kMinReplicasReached:
      return SetFlag("min-replica-count", "0");
    case BlockingPodReason::kNotReplicated:
      return annotate(api::kAnnotationSafeToEvict, "true",
                      pod.metadata.Controller() == nullptr
                          ? "Nothing makes " + pod.metadata.Key() + " again once it is evicted."
                          : "");
    case BlockingPodReason::kUnmovableKubeSystemPod:
      return annotate(api::kAnnotationSafeToEvict, "true",
                      "With no budget, several of those pods may be down at once.");
    case BlockingPodReason::kNotSafeToEvictAnnotation:
      return annotate(of_karpenter ? api::kAnnotationDoNotDisrupt : api::kAnnotationSafeToEvict, "",
                      "Someone has asked for those pods not to be interrupted.");
    case BlockingPodReason::kLocalStorageRequested:
      return annotate(api::kAnnotationSafeVolumes,
                      api::Join(autoscaler::drainability::LocalVolumes(pod), ","),
                      "A pod that moves loses what is in those volumes.");
    case BlockingPodReason::kNotEnoughPdb:
      return hold.budget ? LoosenBudget(world, *hold.budget) : std::nullopt;
    default:
      return std::nullopt;
  }
}

}  // namespace

std::optional<Lever> LeverFor(const World& world, const autoscaler::Census& census, NodeId node,
                              const Hold& hold) {
  const size_t pool = census.PoolOf(node);
  if (pool == autoscaler::Pools::kNone) return std::nullopt;
  const bool of_karpenter = world.pools[pool].karpenter != nullptr;
  switch (hold.reason) {
    case UnremovableReason::kScaleDownDisabled:
      return of_karpenter ? std::nullopt : std::optional(SetFlag("scale-down-enabled", "true"));
    case UnremovableReason::kNotAutoscaled:
    case UnremovableReason::kNodeGroupMinSizeReached:
      if (world.pools[pool].label == api::kLabelKarpenterPool && !world.pools[pool].bounds)
        return std::nullopt;
      return LowerMinimum(world, pool, census[pool].target());
    case UnremovableReason::kScaleDownDisabledAnnotation:
      return UnannotateNode(world, node,
                            of_karpenter ? api::kAnnotationDoNotDisrupt : api::kAnnotationScaleDownDisabled);
    case UnremovableReason::kScaleDownUnreadyDisabled:
      return SetFlag("scale-down-unready-enabled", "true");
    case UnremovableReason::kNotUnderutilized:
      return of_karpenter ? std::nullopt : RaiseThreshold(world, node);
    case UnremovableReason::kBlockedByPod:
      return LeverForPod(world, hold, of_karpenter);
    default:
      return std::nullopt;
  }
}

}  // namespace schedlab::scale_down
