#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "config/release.h"

// For .cc files only. behaviours.cc says what each behaviour is, and which release brought it.
namespace schedlab::config {

enum class Behaviour : uint8_t {
  kSidecarContainers,
  kAffinityLabelKeys,
  kSpreadLabelKeys,
  kSpreadNodePolicies,
  kPodDeletionCost,
  kNarrowedNodesMessage,
  kSidecarsInNodeScore,
  kVolumeAttachmentsCount,
  kVolumeLimitsFromCsiNode,
  kInTreeVolumeLimitsRemoved,
  kScalingEventWording,
  kLongerNodeGrace,
  kPodSecurityBufferSysctls,
  kBalanceSkipsBestEffort,
  kResizeHoldsResources,
  kPopFromBackoffQueue,
  kVolumeAffinityMessage,
  kNodeAffinityValuesChecked,
  kLeastWasteByDefault,
  kOldSystemPodsMove,
  kUnneededAtThreshold,
  kLeavingNodeIsNoDomain,
  kDynamicResources,
  kPodLevelResources,
  kOversizedIsUnresolvable,
  kSpreadLabelKeysMerged,
  kSidecarHostPorts,
  kTaintMessage,
  kReadWriteOncePodMessage,
  kVolumeAttributesClass,
  kRestartPolicyAccepted,
  kClaimTemplatesChecked,
  kPodSecurityProbeHosts,
  kAdminAccess,
  kPrioritizedList,
  kFilterTimeout,
  kStaticCostEstimate,
  kLeavingNodeIsTainted,
  kDynamicResourcesScore,
  kContainerRestartRules,
  kDeclaredFeaturesPlugin,
  kOpportunisticBatching,
  kPodTopologyLabels,
  kPodSecurityUserNamespaces,
  kExtendedResourceOnce,
  kZeroAllocatableUsesDevices,
  kCapacityOfOwnDevice,
  kDistinctByValue,
  kDeviceAllocationChecks,
  kCountersInOwnSlices,
  kDeviceTaintEffectNone,
  kTolerationsInAllocation,
  kDevicesInResourceScores,
  kSelectorListFunctions,
  kDeviceTaintLimits,
  kClaimFieldsDropped,
  kDeviceFaultsReworded,
  kDevicesInExtendedQuota,
  kAutoscalerCountsDevices,
  kImageVolumes,
  kBalanceScoresChange,
  kImageVolumeLocality,
  kDeclaredFeatures,
  kPodLevelResize,
  kExtendedResourcesByDevices,
  kRatioNeedsItsType,
  kBindingTimeout,
  kPlacementExtensionPoints,
  kRelaxedServiceNames,
  kSuspendedJobsMutable,
  kPartitionableDevices,
  kConsumableCapacity,
  kDeviceTaints,
  kDeviceBindingConditions,
  kAllSubrequestTakesAll,
  kCountersGivenBack,
  kDevicesInOrder,
  kDeviceErrors,
  kDeviceKeyFaultsAtMap,
  kRestartAllContainers,
  kMissingDriverOptIn,
  kStorageCapacityScoring,
  kPreemptionMessage,
  kQuietDevicePostFilter,
  kImageVolumesAsContainers,
  kResizeByPodTotals,
  kGatedNominationHolds,
  kEmptyPodResourcesIgnored,
  kVolumeLimitScaling,
  kDeviceTaintRules,
  kTolerationComparisons,
  kVolumeCapacityPriority,
};

// The `since` of a behaviour that only a feature gate brings.
inline constexpr std::string_view kNoRelease;

// One change in Kubernetes. Under its default gates, every release from `since` on has it.
struct BehaviourInfo {
  Behaviour behaviour;
  std::string_view name;  // Stable: it stands in the JSON of a diff.
  std::string_view since;
  std::string_view description;
};

// In the order of the enumerators, which is oldest first.
std::span<const BehaviourInfo> Behaviours();
const BehaviourInfo& InfoOf(Behaviour behaviour);

}  // namespace schedlab::config
