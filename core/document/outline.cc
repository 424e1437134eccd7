#include "document/outline.h"

#include <algorithm>
#include <array>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "document/parse.h"

namespace schedlab::document {
namespace {

// Where each kind keeps the fields that bear on scheduling. The keys in lower case only hold parts.
constexpr const char* kOutlines = R"(
metadata: &metadata {labels, annotations, namespace}
selector: &selector {matchLabels, matchExpressions: &expressions [{key, operator, values}]}
nodeTerm: &nodeTerm {matchExpressions: *expressions, matchFields}
podTerm: &podTerm
  {labelSelector: *selector, topologyKey, namespaces, namespaceSelector, matchLabelKeys, mismatchLabelKeys}
podRules: &podRules
  requiredDuringSchedulingIgnoredDuringExecution: [*podTerm]
  preferredDuringSchedulingIgnoredDuringExecution: [{weight, podAffinityTerm: *podTerm}]
amounts: &amounts {cpu, memory, ephemeral-storage}

Pod: &pod
  metadata: *metadata
  spec:
    containers:
      - image:
        resources: {requests: *amounts, limits: *amounts}
        ports: [{containerPort, hostPort, hostIP}]
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [*nodeTerm]}
        preferredDuringSchedulingIgnoredDuringExecution: [{weight, preference: *nodeTerm}]
      podAffinity: *podRules
      podAntiAffinity: *podRules
    topologySpreadConstraints:
      - {maxSkew, topologyKey, whenUnsatisfiable, labelSelector: *selector, minDomains, nodeAffinityPolicy,
         nodeTaintsPolicy, matchLabelKeys}
    tolerations: [{effect, tolerationSeconds}]
    volumes: [{persistentVolumeClaim: {claimName}}]
    initContainers:
    nodeSelector:
    nodeName:
    schedulerName:
    schedulingGates:
    priorityClassName:
    preemptionPolicy:
    runtimeClassName:
    hostNetwork:
    terminationGracePeriodSeconds:
Deployment:
  metadata: *metadata
  spec: {replicas, selector: *selector, strategy: {rollingUpdate: {maxSurge, maxUnavailable}}, template: *pod}
ReplicaSet: {metadata: *metadata, spec: {replicas, selector: *selector, template: *pod}}
ReplicationController: {metadata: *metadata, spec: {replicas, selector, template: *pod}}
StatefulSet:
  metadata: *metadata
  spec:
    {replicas, selector: *selector, podManagementPolicy, volumeClaimTemplates, template: *pod,
     updateStrategy: {rollingUpdate: {partition}}}
DaemonSet:
  metadata: *metadata
  spec: {selector: *selector, updateStrategy: {rollingUpdate: {maxSurge, maxUnavailable}}, template: *pod}
Job: &job {metadata: *metadata, spec: {parallelism, completions, template: *pod}}
CronJob: {metadata: *metadata, spec: {jobTemplate: *job}}
Node: {metadata: *metadata, spec: {taints, unschedulable}, status: {allocatable: *amounts, capacity}}
PodDisruptionBudget: {metadata: *metadata, spec: {selector: *selector, minAvailable, maxUnavailable}}
PersistentVolume:
  metadata: *metadata
  spec:
    {capacity: {storage}, accessModes, storageClassName,
     nodeAffinity: {required: {nodeSelectorTerms: [*nodeTerm]}}}
PersistentVolumeClaim:
  metadata: *metadata
  spec: {resources: {requests: {storage}}, accessModes, storageClassName, volumeName, selector: *selector}
RuntimeClass: {metadata: *metadata, scheduling: {nodeSelector, tolerations}, overhead: {podFixed}}
)";

// Structs, or lists of them, that scheduling does not read.
constexpr auto kUnread = std::to_array<std::string_view>(
    {"dnsConfig", "env", "envFrom", "hostAliases", "imagePullSecrets", "lifecycle", "livenessProbe",
     "readinessProbe", "securityContext", "startupProbe", "volumeMounts"});
// None of those has any of these.
constexpr auto kBuriable = std::to_array<std::string_view>(
    {"affinity", "hostNetwork", "initContainers", "limits", "nodeName", "nodeSelector", "ports",
     "priorityClassName", "requests", "resources", "runtimeClassName", "schedulerName", "tolerations",
     "topologySpreadConstraints", "volumes"});

// More candidates than this are no help.
constexpr size_t kMostHomes = 3;

// A part of an outline, and its path in the object.
struct Level {
  Value outline;
  std::string path;
};

Value OutlineOf(std::string_view kind) {
  static const std::shared_ptr<const Tree> kTree = [] {
    Diagnostics none;
    return Parse("", kOutlines, none);
  }();
  return (*kTree->documents().begin())[kind];
}

// From the object down to the parent of what `path` names, or as far as the outline goes.
std::vector<Level> LevelsAbove(Value outline, std::string_view path) {
  std::vector<Level> levels;
  for (size_t at = 0; outline.exists() && at != std::string_view::npos;) {
    levels.push_back({outline, std::string(path.substr(0, at))});
    const size_t end = path.find_first_of(".[", at + 1);
    std::string_view step = path.substr(at, end - at);
    if (step.starts_with('.')) step.remove_prefix(1);
    if (step == "initContainers") step = "containers";
    outline = outline.type() == Type::kList ? *outline.begin() : outline[step];
    at = end;
  }
  return levels;
}

// The shallowest maps at or below `top` that have the key.
std::vector<std::string> Search(const Level& top, std::string_view key) {
  std::vector<std::string> found;
  for (std::vector<Level> row = {top}; found.empty() && !row.empty();) {
    std::vector<Level> next;
    for (const auto& [outline, path] : row) {
      if (outline[key].exists()) found.push_back(path);
      for (const Value child : outline) {
        const std::string step = (path.empty() ? "" : ".") + std::string(child.key());
        next.push_back({child, path + (outline.type() == Type::kList ? "[]" : step)});
      }
    }
    row = std::move(next);
  }
  return found;
}

}  // namespace

std::string HomeOf(Value object, Value member) {
  std::vector<std::string> homes;
  std::vector<Level> levels = LevelsAbove(OutlineOf(object["kind"].text()), PathTo(object, member));
  for (; homes.empty() && !levels.empty(); levels.pop_back()) homes = Search(levels.back(), member.key());
  if (homes.size() > kMostHomes) return {};
  std::string text;
  for (const std::string& home : homes) text += (text.empty() ? "" : " or ") + home;
  return text;
}

std::vector<Value> BuriedIn(Value member) {
  std::vector<Value> buried;
  if (member.size() == 0 || std::ranges::find(kUnread, member.key()) == kUnread.end()) return buried;
  const auto search = [&](Value map) {
    for (const Value child : map) {
      if (std::ranges::find(kBuriable, child.key()) != kBuriable.end()) buried.push_back(child);
    }
  };
  if (member.type() == Type::kMap) {
    search(member);
  } else {
    for (const Value element : member) search(element);
  }
  return buried;
}

std::vector<Value> NonStringsIn(Value member) {
  std::vector<Value> found;
  if (member.type() != Type::kList) return found;
  const bool env = member.key() == "env";
  if (!env && member.key() != "args" && member.key() != "command") return found;
  for (const Value element : member) {
    const Value scalar = env ? element["value"] : element;
    if (scalar.type() == Type::kBool || scalar.type() == Type::kNumber) found.push_back(scalar);
  }
  return found;
}

}  // namespace schedlab::document
