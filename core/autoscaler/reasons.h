#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// The autoscaler's verdicts, for those who read them. docs/autoscaling.md has what each means.
namespace schedlab {

// Whether a pool would grow for a pod.
enum class PoolVerdict : uint8_t {
  kWouldGrow,
  kDoesNotFit,
  kNotAutoscaled,
  kBoundsUnknown,  // A new node would take the pod, but the input does not say whether the pool may grow.
  kAtMaximum,
  kLimitReached,  // One of the cluster, or of a Karpenter pool.
  kNotReady,
  kPodIgnored,  // It is expendable, a DaemonSet's, or fits where there are nodes already.
};

inline std::string_view ToString(PoolVerdict verdict) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"WouldGrow", "DoesNotFit", "NotAutoscaled", "BoundsUnknown",
                                       "AtMaximum", "LimitReached", "NotReady", "PodIgnored"});
  return kNames.at(static_cast<size_t>(verdict));
}

// Why a node stays. cluster-autoscaler has no name for the first two.
enum class UnremovableReason : uint8_t {
  kScaleDownDisabled,
  kClusterUnhealthy,
  kNotAutoscaled,
  kNodeGroupMinSizeReached,
  kCurrentlyBeingDeleted,
  kScaleDownDisabledAnnotation,
  kUnexpectedError,
  kScaleDownUnreadyDisabled,
  kNotUnderutilized,
  kBlockedByPod,
  kNoPlaceToMovePods,
};

inline std::string_view ToString(UnremovableReason reason) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"ScaleDownDisabled", "ClusterUnhealthy", "NotAutoscaled", "NodeGroupMinSizeReached",
       "CurrentlyBeingDeleted", "ScaleDownDisabledAnnotation", "UnexpectedError", "ScaleDownUnreadyDisabled",
       "NotUnderutilized", "BlockedByPod", "NoPlaceToMovePods"});
  return kNames.at(static_cast<size_t>(reason));
}

enum class BlockingPodReason : uint8_t {
  kControllerNotFound,
  kMinReplicasReached,
  kNotReplicated,
  kUnmovableKubeSystemPod,
  kNotSafeToEvictAnnotation,
  kLocalStorageRequested,
  kNotEnoughPdb,
};

inline std::string_view ToString(BlockingPodReason reason) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"ControllerNotFound", "MinReplicasReached", "NotReplicated", "UnmovableKubeSystemPod",
       "NotSafeToEvictAnnotation", "LocalStorageRequested", "NotEnoughPdb"});
  return kNames.at(static_cast<size_t>(reason));
}

}  // namespace schedlab
