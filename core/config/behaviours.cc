#include "config/behaviours.h"

#include <array>
#include <cstddef>

namespace schedlab::config {
namespace {

using enum Behaviour;

constexpr auto kBehaviours = std::to_array<BehaviourInfo>({
    {kSidecarContainers, "sidecar-containers", "1.31",
     "An init container with restartPolicy: Always is a sidecar, which runs beside the containers."},
    {kAffinityLabelKeys, "affinity-label-keys", "1.31",
     "A pod affinity term keeps its matchLabelKeys and mismatchLabelKeys."},
    {kSpreadLabelKeys, "spread-label-keys", "1.31", "A spread constraint keeps its matchLabelKeys."},
    {kSpreadNodePolicies, "spread-node-policies", "1.31",
     "A spread constraint keeps its nodeAffinityPolicy and nodeTaintsPolicy."},
    {kPodDeletionCost, "pod-deletion-cost", "1.31",
     "A ReplicaSet that shrinks deletes the pods with the lowest pod-deletion-cost first."},

    {kNarrowedNodesMessage, "narrowed-nodes-message", "1.32",
     "A pod that names its nodes by matchFields has the other nodes counted in its message, as \"didn't"
     " satisfy plugin(s) [NodeAffinity]\"."},
    {kSidecarsInNodeScore, "sidecars-in-node-score", "1.32",
     "NodeResourcesFit scores a node with its pods' sidecars added to their containers, where it took "
     "the larger of the two."},
    {kVolumeAttachmentsCount, "volume-attachments-count", "1.32",
     "A volume that is still attached to a node counts against the node's limit, even if no pod there "
     "uses it."},
    {kVolumeLimitsFromCsiNode, "volume-limits-from-csinode", "1.32",
     "Only a CSINode sets a limit on attached volumes, and a node's attachable-volumes-csi resources "
     "no longer do."},
    {kInTreeVolumeLimitsRemoved, "in-tree-volume-limits-removed", "1.32",
     "The plugins EBSLimits, GCEPDLimits, AzureDiskLimits and CinderLimits are gone, where multiPoint "
     "could still enable them."},
    {kScalingEventWording, "scaling-event-wording", "1.32",
     "A Deployment's event reads \"from 2 to 3\", where it read \"to 3 from 2\"."},
    {kLongerNodeGrace, "longer-node-grace", "1.32",
     "A node that does not answer counts as failed after 50 seconds, where it did after 40."},
    {kPodSecurityBufferSysctls, "pod-security-buffer-sysctls", "1.32",
     "Pod Security allows the sysctls net.ipv4.tcp_rmem and net.ipv4.tcp_wmem."},

    {kBalanceSkipsBestEffort, "balance-skips-best-effort", "1.33",
     "NodeResourcesBalancedAllocation gives no score for a pod that requests none of its resources."},
    {kResizeHoldsResources, "resize-holds-resources", "1.33",
     "A container that is being resized in place counts the larger of what it asks for and what its "
     "status says it holds."},
    {kPopFromBackoffQueue, "pop-from-backoff-queue", "1.33",
     "An idle scheduler retries an unschedulable pod before its back-off has run out."},
    {kVolumeAffinityMessage, "volume-affinity-message", "1.33",
     "The message \"had volume node affinity conflict\" becomes \"didn't match PersistentVolume's node "
     "affinity\"."},
    {kNodeAffinityValuesChecked, "node-affinity-values-checked", "1.33",
     "The API server refuses a required node affinity with a value that no label can have."},
    {kLeastWasteByDefault, "least-waste-by-default", "1.33",
     "cluster-autoscaler's default expander is least-waste, where it was random."},
    {kOldSystemPodsMove, "old-system-pods-move", "1.33",
     "cluster-autoscaler moves a kube-system pod that has no budget, once that is an hour old."},
    {kUnneededAtThreshold, "unneeded-at-threshold", "1.33",
     "cluster-autoscaler may remove a node whose utilization is exactly at the threshold."},
    {kLeavingNodeIsNoDomain, "leaving-node-is-no-domain", "1.33",
     "While cluster-autoscaler seeks places for a node's pods, that node is no domain of their spread "
     "constraints."},

    {kDynamicResources, "dynamic-resources", "1.34",
     "Pods keep their resourceClaims, and the default profile runs DynamicResources, which adds \"no "
     "new claims to deallocate\" to messages."},
    {kPodLevelResources, "pod-level-resources", "1.34",
     "A pod's own spec.resources counts, where it was dropped."},
    {kOversizedIsUnresolvable, "oversized-is-unresolvable", "1.34",
     "Preemption does not try a node whose allocatable is less than the pod's request."},
    {kSpreadLabelKeysMerged, "spread-label-keys-merged", "1.34",
     "The API server merges a spread constraint's matchLabelKeys into its selector, and checks the two"
     " for a clash only after that."},
    {kSidecarHostPorts, "sidecar-host-ports", "1.34",
     "The host ports of sidecars are reserved and checked, as those of containers are."},
    {kTaintMessage, "taint-message", "1.34",
     "The message for an untolerated taint no longer names the taint's key and value."},
    {kReadWriteOncePodMessage, "read-write-once-pod-message", "1.34",
     "The message for a ReadWriteOncePod claim that is in use begins \"node(s) unavailable\", where it "
     "began \"node has pod using\"."},
    {kVolumeAttributesClass, "volume-attributes-class", "1.34",
     "A claim binds only to a volume with its volumeAttributesClassName, where that field was dropped."},
    {kRestartPolicyAccepted, "restart-policy-accepted", "1.34",
     "The API server no longer refuses a restartPolicy on a container that is not a sidecar."},
    {kClaimTemplatesChecked, "claim-templates-checked", "1.34",
     "The API server refuses a StatefulSet with an invalid claim template, where it refused only the "
     "claims."},
    {kPodSecurityProbeHosts, "pod-security-probe-hosts", "1.34",
     "Pod Security refuses a probe or a lifecycle handler that names a host."},
    {kAdminAccess, "admin-access", "1.34",
     "A request for devices may have adminAccess, which takes a device though another claim holds it."},
    {kPrioritizedList, "prioritized-list", "1.34",
     "A request for devices may list alternatives under firstAvailable."},
    {kFilterTimeout, "filter-timeout", "1.34", "The arguments of DynamicResources may have a filterTimeout."},
    {kStaticCostEstimate, "static-cost-estimate", "1.34",
     "The API server refuses a device selector whose estimated cost is over the limit, however little it "
     "would cost to run."},
    {kLeavingNodeIsTainted, "leaving-node-is-tainted", "1.34",
     "While cluster-autoscaler seeks places for a node's pods, that node is an empty, tainted domain of "
     "their spread constraints."},

    {kDynamicResourcesScore, "dynamic-resources-score", "1.35",
     "DynamicResources is also a Score plugin, with weight 2. It gives 0 to a pod without claims."},
    {kContainerRestartRules, "container-restart-rules", "1.35",
     "A container's restartPolicy and restartPolicyRules are kept and checked, where they were "
     "dropped."},
    {kDeclaredFeaturesPlugin, "declared-features-plugin", "1.35",
     "A configuration may name the plugin NodeDeclaredFeatures."},
    {kOpportunisticBatching, "opportunistic-batching", "1.35",
     "In a profile without default spreading, a pod may take the next node from the ranking of an "
     "equal pod just before it. This depends on timing, so it gets a note and is not modelled."},
    {kPodTopologyLabels, "pod-topology-labels", "1.35",
     "A pod gets its node's zone and region labels when it is bound. A selector that reads them gets a"
     " warning, as this is not modelled."},
    {kPodSecurityUserNamespaces, "pod-security-user-namespaces", "1.35",
     "Pod Security lets a pod with hostUsers: false run as root and, at the baseline level, unmask /proc."},
    {kExtendedResourceOnce, "extended-resource-once", "1.35",
     "A pod with claims takes an extended resource from a node that lists it, where it needed devices for it "
     "as well. Its binding then fails."},
    {kZeroAllocatableUsesDevices, "zero-allocatable-uses-devices", "1.35",
     "Devices supply an extended resource also on a node that lists 0 of it."},
    {kCapacityOfOwnDevice, "capacity-of-own-device", "1.35",
     "A request's capacity is checked against the device in hand, where the n-th device of its slice had to "
     "pass too."},
    {kDistinctByValue, "distinct-by-value", "1.35",
     "A distinctAttribute constraint compares the values of the attribute, where it let equal values pass."},
    {kDeviceAllocationChecks, "device-allocation-checks", "1.35",
     "The search for devices passes over a pool that is incomplete or invalid, where it used the first and "
     "failed on the second."},
    {kCountersInOwnSlices, "counters-in-own-slices", "1.35",
     "Shared counters stand in slices without devices and serve the whole pool, where they served the "
     "devices of their slice."},
    {kDeviceTaintEffectNone, "device-taint-effect-none", "1.35",
     "A device's taint may have the effect None, which keeps no request off."},
    {kTolerationsInAllocation, "tolerations-in-allocation", "1.35",
     "An allocation records its requests' tolerations, so that they hold off an eviction by a device's "
     "taint."},
    {kDevicesInResourceScores, "devices-in-resource-scores", "1.35",
     "The scores for resources count a node's devices as the extended resource that their class supplies."},
    {kSelectorListFunctions, "selector-list-functions", "1.35",
     "A new device selector may call sort, flatten, distinct, slice, reverse and lists.range."},
    {kDeviceTaintLimits, "device-taint-limits", "1.35",
     "A device may have 16 taints in place of 4, a slice with taints 64 devices in place of 128, and a "
     "DeviceTaintRule no longer selects by class or by expression."},
    {kClaimFieldsDropped, "claim-fields-dropped", "1.35",
     "A claim loses its tolerations and its distinctAttribute while their gates are off, where it kept "
     "them."},
    {kDeviceFaultsReworded, "device-faults-reworded", "1.35",
     "The API server words several faults of claims, classes and slices differently."},
    {kDevicesInExtendedQuota, "devices-in-extended-quota", "1.35",
     "A quota on an extended resource also counts the devices that claims ask of the class that supplies "
     "it."},
    {kAutoscalerCountsDevices, "autoscaler-counts-devices", "1.35",
     "cluster-autoscaler expects a new node to have its pool's devices, and moves pods that have claims."},
    {kImageVolumes, "image-volumes", "1.35",
     "A pod keeps a volume whose source is an image, where that volume was dropped."},

    {kBalanceScoresChange, "balance-scores-change", "1.36",
     "NodeResourcesBalancedAllocation scores how much the pod changes a node's balance, from 50 to "
     "100, where it scored the balance that results."},
    {kImageVolumeLocality, "image-volume-locality", "1.36",
     "ImageLocality also counts the images of image volumes."},
    {kDeclaredFeatures, "declared-features", "1.36",
     "The default profile runs NodeDeclaredFeatures, which keeps a pod with the action RestartAllContainers "
     "to nodes that declare that feature."},
    {kPodLevelResize, "pod-level-resize", "1.36",
     "A pod whose own spec.resources is being resized counts the larger of what it asks for and what "
     "its status says it holds."},
    {kExtendedResourcesByDevices, "extended-resources-by-devices", "1.36",
     "A DeviceClass can supply an extended resource that a node does not list."},
    {kRatioNeedsItsType, "ratio-needs-its-type", "1.36",
     "NodeResourcesFit refuses a requestedToCapacityRatio beside any other scoring type, where it "
     "ignored it."},
    {kBindingTimeout, "binding-timeout", "1.36",
     "The arguments of DynamicResources may have a bindingTimeout."},
    {kPlacementExtensionPoints, "placement-extension-points", "1.36",
     "A profile may have placementGenerate and placementScore, which run only for pod groups, and "
     "those are off."},
    {kRelaxedServiceNames, "relaxed-service-names", "1.36", "A Service's name may start with a digit."},
    {kSuspendedJobsMutable, "suspended-jobs-mutable", "1.36",
     "A suspended Job's resources may change, and so may its choice of nodes after it has once started."},
    {kPartitionableDevices, "partitionable-devices", "1.36",
     "Devices may consume shared counters and choose their nodes one by one, where those fields were "
     "dropped."},
    {kConsumableCapacity, "consumable-capacity", "1.36",
     "Several claims may share a device, each with a part of its capacity, where those fields were dropped."},
    {kDeviceTaints, "device-taints", "1.36",
     "A device's taints keep requests off and evict pods, where taints and tolerations were dropped."},
    {kDeviceBindingConditions, "device-binding-conditions", "1.36",
     "A device keeps its bindingConditions and bindsToNode, where they were dropped."},
    {kAllSubrequestTakesAll, "all-subrequest-takes-all", "1.36",
     "A subrequest for All devices takes all that it matches, where one that was not the first went on as "
     "the first would."},
    {kCountersGivenBack, "counters-given-back", "1.36",
     "A device that a taint or a constraint turns down gives its shared counters back, where it kept them "
     "for that node's search."},
    {kDevicesInOrder, "devices-in-order", "1.36",
     "The search takes pools and slices in the order of their names, and tries each set of devices for a "
     "request in one order only."},
    {kDeviceErrors, "device-errors", "1.36",
     "A search for devices that runs out of time fails the attempt, where it ruled out the node. The "
     "messages on a claim's owner and on binding conditions change."},
    {kDeviceKeyFaultsAtMap, "device-key-faults-at-map", "1.36",
     "The API server reports a bad name of an attribute, a capacity or a counter at its map, where it named "
     "the entry."},
    {kRestartAllContainers, "restart-all-containers", "1.36",
     "A container's restart rule may have the action RestartAllContainers."},
    {kMissingDriverOptIn, "missing-driver-opt-in", "1.36",
     "Under VolumeLimitScaling, only a CSIDriver with preventPodSchedulingIfMissing keeps its pods off nodes "
     "that lack the driver, where any CSIDriver did."},

    {kStorageCapacityScoring, "storage-capacity-scoring", "1.37",
     "VolumeBinding scores nodes, and prefers the one with the most storage left."},
    {kPreemptionMessage, "preemption-message", "1.37",
     "The message of a pod that preempts ends \"preemption: found a potential placement for pod on node "
     "NAME, preempting N victims\"."},
    {kQuietDevicePostFilter, "quiet-device-post-filter", "1.37",
     "DynamicResources no longer adds \"no new claims to deallocate\" or \"still not schedulable\" to "
     "messages."},
    {kImageVolumesAsContainers, "image-volumes-as-containers", "1.37",
     "ImageLocality weighs an image volume as it does a container, where it gave it more."},
    {kResizeByPodTotals, "resize-by-pod-totals", "1.37",
     "A pod that is being resized counts the largest of its totals, where it counted the largest figure of "
     "each container."},
    {kGatedNominationHolds, "gated-nomination-holds", "1.37",
     "A gated pod with a nominated node holds its place there."},
    {kEmptyPodResourcesIgnored, "empty-pod-resources-ignored", "1.37",
     "The containers decide the QoS class of a pod whose own spec.resources is empty."},
    {kVolumeLimitScaling, "volume-limit-scaling", "1.37",
     "A CSIDriver with preventPodSchedulingIfMissing keeps its pods off nodes that lack the driver."},

    {kDeviceTaintRules, "device-taint-rules", kNoRelease,
     "A DeviceTaintRule taints the devices that it selects."},
    {kTolerationComparisons, "toleration-comparisons", kNoRelease,
     "A toleration may compare a taint's value as a number, with the operators Lt and Gt."},
    {kVolumeCapacityPriority, "volume-capacity-priority", kNoRelease,
     "VolumeBinding scores nodes, and prefers the one whose volumes fit the claims most closely."},
});

constexpr bool IsInOrder() {
  for (size_t i = 0; i < kBehaviours.size(); ++i) {
    if (static_cast<size_t>(kBehaviours[i].behaviour) != i) return false;
  }
  return true;
}
static_assert(IsInOrder());
static_assert(kBehaviours.size() <= 64 * Release().behaviours.size(),
              "Release::behaviours has one bit for each");

}  // namespace

std::span<const BehaviourInfo> Behaviours() { return kBehaviours; }

const BehaviourInfo& InfoOf(Behaviour behaviour) { return kBehaviours.at(static_cast<size_t>(behaviour)); }

}  // namespace schedlab::config
