#include "suite/unread_fields.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string>
#include <utility>

#include "api/object.h"

namespace schedlab::conformance {
namespace {

using document::Value;

struct Struct {
  std::string_view kind;  // Empty for any.
  std::string_view path;  // A list on the way stands for each of its elements.
  std::string_view fields;
};

constexpr auto kStructs = std::to_array<Struct>({
    {"Pod", "status",
     "conditions containerStatuses ephemeralContainerStatuses extendedResourceClaimStatus hostIP hostIPs"
     " initContainerStatuses message nominatedNodeName observedGeneration phase podIP podIPs qosClass "
     "resources "
     "reason resize resourceClaimStatuses startTime"},
    {"Pod", "status.containerStatuses",
     "allocatedResources allocatedResourcesStatus containerID image imageID lastState name ready "
     "resources restartCount started state stopSignal user volumeMounts"},
    {"Pod", "status.initContainerStatuses",
     "allocatedResources allocatedResourcesStatus containerID image imageID lastState name ready "
     "resources restartCount started state stopSignal user volumeMounts"},
    {"", "status.conditions",
     "lastHeartbeatTime lastProbeTime lastTransitionTime lastUpdateTime message observedGeneration "
     "reason status type"},
    {"Pod", "spec.schedulingGates", "name"},
    {"Pod", "spec.resourceClaims", "name resourceClaimName resourceClaimTemplateName"},
    {"PersistentVolumeClaim", "status",
     "accessModes allocatedResourceStatuses allocatedResources capacity conditions "
     "currentVolumeAttributesClassName modifyVolumeStatus phase"},
    {"PersistentVolume", "status", "lastPhaseTransitionTime message phase reason"},
    {"PersistentVolume", "spec.claimRef", "apiVersion fieldPath kind name namespace resourceVersion uid"},
    {"PodDisruptionBudget", "status",
     "conditions currentHealthy desiredHealthy disruptedPods disruptionsAllowed expectedPods "
     "observedGeneration"},
    {"CSIDriver", "spec",
     "attachRequired fsGroupPolicy nodeAllocatableUpdatePeriodSeconds podInfoOnMount requiresRepublish "
     "seLinuxMount storageCapacity tokenRequests volumeLifecycleModes"},
    {"Service", "spec",
     "allocateLoadBalancerNodePorts clusterIP clusterIPs externalIPs externalName externalTrafficPolicy "
     "healthCheckNodePort internalTrafficPolicy ipFamilies ipFamilyPolicy loadBalancerClass "
     "loadBalancerIP loadBalancerSourceRanges ports publishNotReadyAddresses selector sessionAffinity "
     "sessionAffinityConfig trafficDistribution type"},
    {"ReplicationController", "spec", "minReadySeconds replicas selector template"},
    {"ReplicaSet", "spec", "minReadySeconds replicas selector template"},
    {"StatefulSet", "spec",
     "minReadySeconds ordinals persistentVolumeClaimRetentionPolicy podManagementPolicy replicas "
     "revisionHistoryLimit selector serviceName template updateStrategy volumeClaimTemplates"},
    {"Deployment", "spec",
     "minReadySeconds paused progressDeadlineSeconds replicas revisionHistoryLimit selector strategy "
     "template"},
    {"DaemonSet", "spec", "minReadySeconds revisionHistoryLimit selector template updateStrategy"},
    {"Job", "spec",
     "activeDeadlineSeconds backoffLimit backoffLimitPerIndex completionMode completions managedBy "
     "manualSelector maxFailedIndexes parallelism podFailurePolicy podReplacementPolicy selector "
     "successPolicy suspend template ttlSecondsAfterFinished"},
    {"CronJob", "spec",
     "concurrencyPolicy failedJobsHistoryLimit jobTemplate schedule startingDeadlineSeconds "
     "successfulJobsHistoryLimit suspend timeZone"},
});

// Of a pod's volumes and of a PersistentVolume.
constexpr auto kVolumeSources = std::to_array<Struct>({
    {"", "persistentVolumeClaim", "claimName readOnly"},
    {"", "csi",
     "controllerExpandSecretRef controllerPublishSecretRef driver fsType nodeExpandSecretRef "
     "nodePublishSecretRef nodeStageSecretRef readOnly volumeAttributes volumeHandle"},
    {"", "gcePersistentDisk", "fsType partition pdName readOnly"},
    {"", "awsElasticBlockStore", "fsType partition readOnly volumeID"},
    {"", "azureDisk", "cachingMode diskName diskURI fsType kind readOnly"},
    {"", "cinder", "fsType readOnly secretRef volumeID"},
    {"", "portworxVolume", "fsType readOnly volumeID"},
    {"", "iscsi",
     "chapAuthDiscovery chapAuthSession fsType initiatorName iqn iscsiInterface lun portals readOnly "
     "secretRef targetPortal"},
    {"", "rbd", "fsType image keyring monitors pool readOnly secretRef user"},
});

void Check(Value object, Value at, std::string_view path, std::string_view fields, Diagnostics& diagnostics) {
  if (at.type() == document::Type::kList) {
    for (const Value element : at) Check(object, element, path, fields, diagnostics);
  } else if (!path.empty()) {
    const std::string_view step = path.substr(0, path.find('.'));
    Check(object, at[step], path.substr(std::min(path.size(), step.size() + 1)), fields, diagnostics);
  } else {
    for (const Value member : at) {
      if (fmt::format(" {} ", fields).find(fmt::format(" {} ", member.key())) != std::string::npos) continue;
      diagnostics.push_back(
          {.message = document::PathTo(object, member) + ": unknown field", .position = member.position()});
    }
  }
}

void CheckObject(Value object, std::string_view implied_kind, Diagnostics& problems) {
  const api::Kind* kind = api::FindKind(object["kind"].exists() ? object["kind"].text() : implied_kind);
  if (kind == nullptr) return;
  Diagnostics found;
  document::Decoding decoding{
      .root = object, .subject = std::string(kind->name), .diagnostics = found, .strict = true};
  kind->decode(*kind, {object, decoding}, nullptr);
  for (const Diagnostic& one : found) {
    if (one.code == "unknown-field" || one.code == "duplicate-key") problems.push_back(one);
  }
  CheckPartlyReadStructs(kind->name, object, problems);
}

}  // namespace

void CheckPartlyReadStructs(std::string_view kind, Value object, Diagnostics& diagnostics) {
  for (const Struct& one : kStructs) {
    if (one.kind.empty() || one.kind == kind) Check(object, object, one.path, one.fields, diagnostics);
  }
  const Value volumes = kind == "PersistentVolume" ? object["spec"] : object["spec"]["volumes"];
  for (const Struct& source : kVolumeSources) Check(object, volumes, source.path, source.fields, diagnostics);
}

void RefuseUnknownFields(Case& test) {
  Diagnostics problems;
  CheckObject(test["pod"], "Pod", problems);
  for (const auto& [key, kind] :
       {std::pair("nodes", "Node"), {"pods", "Pod"}, {"objects", ""}, {"input", ""}}) {
    for (const Value object : test[key]) CheckObject(object, kind, problems);
  }
  if (!problems.empty()) throw BadCase(std::move(problems));
}

}  // namespace schedlab::conformance
