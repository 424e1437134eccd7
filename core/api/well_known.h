#pragma once

#include <array>
#include <string_view>

// Labels, annotations and values that Kubernetes gives a meaning.
namespace schedlab::api {

inline constexpr std::string_view kDefaultSchedulerName = "default-scheduler";
inline constexpr std::string_view kNoProvisioner = "kubernetes.io/no-provisioner";

inline constexpr std::string_view kLabelHostname = "kubernetes.io/hostname";
inline constexpr std::string_view kLabelOs = "kubernetes.io/os";
inline constexpr std::string_view kLabelArch = "kubernetes.io/arch";
inline constexpr std::string_view kLabelZone = "topology.kubernetes.io/zone";
inline constexpr std::string_view kLabelRegion = "topology.kubernetes.io/region";
inline constexpr std::string_view kLabelBetaZone = "failure-domain.beta.kubernetes.io/zone";
inline constexpr std::string_view kLabelBetaRegion = "failure-domain.beta.kubernetes.io/region";
inline constexpr std::string_view kLabelNamespaceName = "kubernetes.io/metadata.name";
inline constexpr std::string_view kLabelNodePool = "schedlab/pool";
inline constexpr std::string_view kLabelInstanceType = "node.kubernetes.io/instance-type";
inline constexpr std::string_view kLabelKarpenterPool = "karpenter.sh/nodepool";
inline constexpr std::string_view kLabelPodName = "statefulset.kubernetes.io/pod-name";
inline constexpr std::string_view kLabelPodIndex = "apps.kubernetes.io/pod-index";
inline constexpr std::string_view kNvidiaGpu = "nvidia.com/gpu";

inline constexpr std::string_view kNoSchedule = "NoSchedule";
inline constexpr std::string_view kPreferNoSchedule = "PreferNoSchedule";
inline constexpr std::string_view kNoExecute = "NoExecute";
inline constexpr std::string_view kTaintUnschedulable = "node.kubernetes.io/unschedulable";
inline constexpr std::string_view kTaintUnreachable = "node.kubernetes.io/unreachable";
inline constexpr std::string_view kTaintNotReady = "node.kubernetes.io/not-ready";
inline constexpr std::string_view kTaintNetworkUnavailable = "node.kubernetes.io/network-unavailable";
inline constexpr std::string_view kTaintUninitialized = "node.cloudprovider.kubernetes.io/uninitialized";
inline constexpr std::string_view kTaintOutOfService = "node.kubernetes.io/out-of-service";
inline constexpr std::string_view kTaintMemoryPressure = "node.kubernetes.io/memory-pressure";
inline constexpr std::string_view kTaintToBeDeleted = "ToBeDeletedByClusterAutoscaler";
inline constexpr std::string_view kTaintDeletionCandidate = "DeletionCandidateOfClusterAutoscaler";
inline constexpr std::string_view kTaintDisrupted = "karpenter.sh/disrupted";

// A node whose condition has this status gets the taint.
struct ConditionTaint {
  std::string_view type;
  std::string_view status;
  std::string_view taint;
};

inline constexpr auto kConditionTaints = std::to_array<ConditionTaint>({
    {"Ready", "False", kTaintNotReady},
    {"Ready", "Unknown", kTaintUnreachable},
    {"MemoryPressure", "True", kTaintMemoryPressure},
    {"DiskPressure", "True", "node.kubernetes.io/disk-pressure"},
    {"PIDPressure", "True", "node.kubernetes.io/pid-pressure"},
    {"NetworkUnavailable", "True", kTaintNetworkUnavailable},
});

inline constexpr std::string_view kDoNotSchedule = "DoNotSchedule";
inline constexpr std::string_view kScheduleAnyway = "ScheduleAnyway";

inline constexpr std::string_view kAnnotationDuration = "schedlab/duration";
inline constexpr std::string_view kAnnotationLimitRanger = "kubernetes.io/limit-ranger";
inline constexpr std::string_view kAnnotationMirror = "kubernetes.io/config.mirror";
inline constexpr std::string_view kAnnotationTemplateGeneration = "deprecated.daemonset.template.generation";
inline constexpr std::string_view kAnnotationBindCompleted = "pv.kubernetes.io/bind-completed";
inline constexpr std::string_view kAnnotationSelectedNode = "volume.kubernetes.io/selected-node";
inline constexpr std::string_view kAnnotationBetaStorageClass = "volume.beta.kubernetes.io/storage-class";
inline constexpr std::string_view kAnnotationSafeToEvict = "cluster-autoscaler.kubernetes.io/safe-to-evict";
inline constexpr std::string_view kAnnotationSafeVolumes =
    "cluster-autoscaler.kubernetes.io/safe-to-evict-local-volumes";
inline constexpr std::string_view kAnnotationScaleDownDisabled =
    "cluster-autoscaler.kubernetes.io/scale-down-disabled";
inline constexpr std::string_view kAnnotationDaemonSetPod = "cluster-autoscaler.kubernetes.io/daemonset-pod";
inline constexpr std::string_view kAnnotationDoNotDisrupt = "karpenter.sh/do-not-disrupt";

}  // namespace schedlab::api
