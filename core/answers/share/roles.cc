#include "answers/share/roles.h"

#include <algorithm>
#include <array>
#include <functional>
#include <map>
#include <string>

#include "answers/share/words.h"
#include "api/names.h"

namespace schedlab::share {
namespace {

struct Row {
  Role role;
  std::string_view keys;
};

// KEY, or PARENT.KEY, which wins.
constexpr auto kFields = std::to_array<Row>({
    {Role::kPlain,
     "accessModes apiGroup apiVersion appProtocol cachingMode completedIndexes completionMode divisor "
     "effect fsType ipFamilies iscsiInterface keyring kind kubeletVersion managedBy maximumVolumeSize "
     "maxSurge maxUnavailable medium minAvailable mountPropagation operator phase protocol qosClass reason "
     "schedule scheme sessionAffinity sizeLimit status terminationMessagePath type volumeBindingMode "
     "volumeMode whenDeleted whenScaled whenUnsatisfiable capabilities.add capabilities.drop disabled.name "
     "enabled.name pluginConfig.name ports.hostIP predicates.name priorities.name"},
    {Role::kName,
     "absentLabels absentLabelsPreference add affinityLabels antiAffinityLabelsPreference attacher "
     "claimName configMap currentRevision diskURI driver generateName handler ignoredResourceGroups "
     "ignoredResources image iqn label like matchLabelKeys mismatchLabelKeys monitors mountPath name names "
     "namespace namespaces node nodeID nodeName nodeNames nominatedNodeName pdName persistentVolumeName "
     "pod podNames pool presentLabels presentLabelsPreference priorityClassName provisioner remove "
     "runtimeClassName schedulerName secretName serviceAccount serviceAccountName serviceName "
     "storageClassName targetPort topologyKey topologyKeys uid updateRevision values "
     "volumeAttributesClassName volumeHandle volumeID volumeName zone zones configMapKeyRef.key "
     "hostPath.path httpGet.port local.path matchExpressions.key matchFields.key matchLabelExpressions.key "
     "rbd.user secretKeyRef.key taints.key taints.value tolerations.key tolerations.value"},
    {Role::kProse, "fieldPath"},
    {Role::kReference, "object workload"},
    {Role::kLabels,
     "allow evict labels matchLabels maxSkew nodes nodeSelector notOnNodes onNodes pods reject selector "
     "set spare"},
    {Role::kAmounts,
     "allocatable allocatedResources capacity default defaultRequest disruptedPods limits max "
     "maxLimitRequestRatio min overhead podFixed requests"},
    {Role::kAnnotations, "annotations"},
    {Role::kSecret,
     "args binaryData caFile certFile command data keyFile kubeconfig mountOptions options parameters "
     "serverName stringData volumeAttributes env.value httpHeaders.value"},
    {Role::kUrl, "urlPrefix"},
    {Role::kPem, "caData certData keyData"},
    {Role::kObjects, "steps.apply"},
    {Role::kDropped, "managedFields selfLink"},
});

// Those that scheduling, admission or a controller reads.
constexpr auto kAnnotations = std::to_array<Row>({
    {Role::kPlain,
     "batch.kubernetes.io/job-completion-index controller.kubernetes.io/pod-deletion-cost "
     "deployment.kubernetes.io/desired-replicas deployment.kubernetes.io/max-replicas "
     "deployment.kubernetes.io/revision deprecated.daemonset.template.generation kubernetes.io/config.source "
     "pv.kubernetes.io/bind-completed schedlab/kill-fails storage.alpha.kubernetes.io/migrated-plugins "
     "storageclass.beta.kubernetes.io/is-default-class storageclass.kubernetes.io/is-default-class"},
    {Role::kName, "volume.beta.kubernetes.io/storage-class volume.kubernetes.io/selected-node"},
    {Role::kEmbedded,
     "kubectl.kubernetes.io/last-applied-configuration scheduler.alpha.kubernetes.io/affinity "
     "scheduler.alpha.kubernetes.io/preferAvoidPods scheduler.alpha.kubernetes.io/taints "
     "scheduler.alpha.kubernetes.io/tolerations"},
});

// In lower case, as a Policy and the alpha annotations are read in any.
using Index = std::map<std::string, Role, std::less<>>;

Index IndexOfFields() {
  Index index;
  for (const Row& row : kFields) {
    for (const std::string& key : api::Split(row.keys, " ")) index[api::ToLower(key)] = row.role;
  }
  return index;
}

}  // namespace

Role RoleOfField(std::string_view parent, std::string_view key, bool own) {
  static const Index kIndex = IndexOfFields();
  if (own && (key == "reason" || key == "message")) return Role::kProse;
  for (const std::string& wanted :
       {api::ToLower(parent).append(".").append(api::ToLower(key)), api::ToLower(key)}) {
    if (const auto found = kIndex.find(wanted); found != kIndex.end()) return found->second;
  }
  const auto endings = std::to_array<std::string_view>({"Policy", "Time", "Timestamp", "At", "Added"});
  const bool plain =
      std::ranges::any_of(endings, [&](std::string_view ending) { return key.ends_with(ending); });
  return plain || own ? Role::kPlain : Role::kUnknown;
}

Role RoleOfAnnotation(std::string_view key) {
  const auto row = std::ranges::find_if(kAnnotations, [&](const Row& one) { return IsOneOf(key, one.keys); });
  return row != kAnnotations.end() ? row->role : Role::kSecret;
}

bool HasKnownArguments(std::string_view plugin) {
  return IsOneOf(plugin,
                 "DefaultPreemption DynamicResources InterPodAffinity NodeAffinity NodeLabel "
                 "NodeResourcesBalancedAllocation NodeResourcesFit NodeResourcesLeastAllocated "
                 "NodeResourcesMostAllocated PodTopologySpread RequestedToCapacityRatio ServiceAffinity "
                 "VolumeBinding");
}

}  // namespace schedlab::share
