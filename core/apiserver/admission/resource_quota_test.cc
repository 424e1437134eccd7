#include "apiserver/testing.h"

namespace schedlab::apiserver {
namespace {

std::string QuotaDoc(const std::string& hard, const std::string& more = "") {
  return Doc("ResourceQuota", "spec: {hard: {" + hard + "}, " + more + "}", "name: team");
}

std::string Asking(const std::string& name, const std::string& resources, const std::string& spec = "") {
  return PodDoc(spec, "resources: {" + resources + "}", "name: " + name);
}

// What is used of the first quota, as a run would count it.
std::string UsedOf(const std::string& yaml) {
  const Applied applied(yaml);
  EXPECT_EQ(applied.Messages(), "");
  return Text(applied.Stored().quotas().Used(0));
}

TEST(ResourceQuota, RefusesWhatWouldExceedIt) {
  const std::string pods =
      Asking("a", "limits: {cpu: 600m, memory: 1Gi}") + Asking("b", "limits: {cpu: 600m, memory: 1Gi}");
  EXPECT_EQ(Applied(QuotaDoc("cpu: 1200m, limits.memory: 2Gi") + pods).Messages(), "");
  EXPECT_EQ(
      Applied(QuotaDoc("requests.cpu: 1, limits.memory: 1536Mi, pods: 5") + pods).Messages(),
      R"(pods "b" is forbidden: exceeded quota: team, requested: limits.memory=1Gi,requests.cpu=600m, used: )"
      "limits.memory=1Gi,requests.cpu=600m, limited: limits.memory=1536Mi,requests.cpu=1");
}

TEST(ResourceQuota, ChargesEachOfPodsThatAreWrittenAlike) {
  EXPECT_THAT(Applied(QuotaDoc("pods: 1") + Asking("a", "") + Asking("b", "")).Messages(),
              HasSubstr("requested: pods=1, used: pods=1, limited: pods=1"));
}

TEST(ResourceQuota, DemandsWhatItRestrictsUnlessALimitRangeGivesIt) {
  const std::string quota = QuotaDoc("limits.cpu: 9, memory: 9Gi, requests.ephemeral-storage: 1Gi");
  const std::string pod = Asking("a", "requests: {memory: 1Gi}", "initContainers: [{name: b, image: i}]");
  EXPECT_EQ(Applied(quota + pod).Messages(),
            R"(pods "a" is forbidden: failed quota: team: must specify limits.cpu for: b,c; memory for: b)");
  EXPECT_EQ(UsedOf(quota + pod +
                   Doc("LimitRange", "spec: {limits: [{type: Container, default: {cpu: 2, memory: 3Gi}}]}")),
            "limits.cpu=2 memory=3Gi");
  EXPECT_EQ(UsedOf(quota + PodDoc("resources: {limits: {cpu: 1}}")), "limits.cpu=1");
}

TEST(ResourceQuota, CountsEachKindOfResource) {
  EXPECT_EQ(
      UsedOf(QuotaDoc("requests.example.com/gpu: 9, limits.example.com/gpu: 0, hugepages-2Mi: 1Gi, "
                      "ephemeral-storage: 9Gi, limits.ephemeral-storage: 9Gi") +
             Asking("a", "limits: {cpu: 1, example.com/gpu: 2, hugepages-2Mi: 4Mi, ephemeral-storage: 1Gi}")),
      "ephemeral-storage=1Gi hugepages-2Mi=4Mi limits.ephemeral-storage=1Gi requests.example.com/gpu=2");
  EXPECT_EQ(
      UsedOf(QuotaDoc("requests.storage: 9Gi, persistentvolumeclaims: 9, "
                      "fast.storageclass.storage.k8s.io/requests.storage: 9Gi") +
             ClaimDoc("1Gi") + ClaimDoc("2Gi", "storageClassName: fast", "name: z")),
      "fast.storageclass.storage.k8s.io/requests.storage=2Gi persistentvolumeclaims=2 requests.storage=3Gi");
  EXPECT_EQ(
      UsedOf(QuotaDoc("services: 9, services.nodeports: 9, services.loadbalancers: 9, resourcequotas: 9, "
                      "count/poddisruptionbudgets.policy: 9") +
             Doc("Service", "spec: {type: LoadBalancer, ports: [{name: a, port: 1}, {name: b, port: 2}]}") +
             Doc("PodDisruptionBudget", "spec: {minAvailable: 1}")),
      "count/poddisruptionbudgets.policy=1 resourcequotas=1 services=1 services.loadbalancers=1 "
      "services.nodeports=2");
  EXPECT_EQ(UsedOf(QuotaDoc("pods: 9, count/pods: 9") +
                   Doc("Pod", "spec: {containers: [{name: c, image: i}]}, status: {phase: Succeeded}")),
            "count/pods=1");
}

TEST(ResourceQuota, AppliesOnlyWithinItsScopes) {
  const std::string pods =
      Doc("PriorityClass", "value: 1", "name: high") + Asking("plain", "") +
      Asking("sized", "requests: {cpu: 1}") +
      Asking("urgent", "", "priorityClassName: high, activeDeadlineSeconds: 5") +
      Asking("nosy", "",
             "affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: k, "
             "namespaceSelector: {}}]}}");
  const auto scoped = [&](const std::string& scopes) {
    return UsedOf(QuotaDoc("pods: 9", "scopes: [" + scopes + "]") + pods);
  };
  const auto by_class = [&](const std::string& rule) {
    return UsedOf(
        QuotaDoc("pods: 9", "scopeSelector: {matchExpressions: [{scopeName: PriorityClass, " + rule + "}]}") +
        pods);
  };
  EXPECT_EQ(scoped("BestEffort"), "pods=3");
  EXPECT_EQ(scoped("NotBestEffort"), "pods=1");
  EXPECT_EQ(scoped("Terminating"), "pods=1");
  EXPECT_EQ(scoped("NotTerminating, BestEffort"), "pods=2");
  EXPECT_EQ(scoped("CrossNamespacePodAffinity"), "pods=1");
  EXPECT_EQ(scoped("PriorityClass"), "pods=1");
  EXPECT_EQ(by_class("operator: In, values: [low]"), "");
  EXPECT_EQ(by_class("operator: NotIn, values: [high]"), "pods=3");
  EXPECT_EQ(by_class("operator: DoesNotExist"), "pods=3");
}

TEST(ResourceQuota, ChargesAnUpdateItsGrowth) {
  const std::string stored =
      QuotaDoc("requests.storage: 3Gi, persistentvolumeclaims: 0") +
      Doc("StorageClass", "provisioner: p, allowVolumeExpansion: true") +
      Doc("PersistentVolumeClaim",
          "spec: {storageClassName: x, accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}, "
          "status: {phase: Bound}",
          "name: x, uid: u");
  EXPECT_EQ(UsedOf(stored + ClaimDoc("3Gi")), "persistentvolumeclaims=1 requests.storage=3Gi");
  EXPECT_THAT(
      Applied(stored + ClaimDoc("4Gi")).Messages(),
      HasSubstr(
          "requested: requests.storage=2Gi, used: requests.storage=2Gi, limited: requests.storage=3Gi"));
}

TEST(ResourceQuota, KeepsUsageOfObjectsThatTheInputLacks) {
  const std::string dump =
      Doc("ResourceQuota", "spec: {hard: {pods: 4, secrets: 9}}, status: {used: {pods: 3, secrets: 2}}",
          "name: team, uid: q") +
      PodDoc("", "", "name: old, uid: u");
  EXPECT_EQ(UsedOf(dump), "pods=3 secrets=2");
  EXPECT_EQ(UsedOf(dump + QuotaDoc("pods: 5") + Asking("a", "") + Asking("b", "")), "pods=5 secrets=2");
  EXPECT_THAT(Applied(dump + Asking("a", "") + Asking("b", "")).Messages(), HasSubstr("used: pods=4"));
}

TEST(ResourceQuota, IsValidated) {
  const auto fault = [](const std::string& yaml) {
    const std::string message = Applied(yaml).Messages();
    return message.substr(message.rfind(" is invalid: ") + 13);
  };
  EXPECT_EQ(fault(QuotaDoc("storage: 1Gi")),
            R"(spec.hard[storage]: Invalid value: "storage": must be a standard resource for quota)");
  EXPECT_EQ(fault(QuotaDoc("pods: 1500m")), R"(spec.hard[pods]: Invalid value: "1500m": must be an integer)");
  EXPECT_EQ(fault(QuotaDoc("cpu: 1", "scopes: [BestEffort]")),
            R"(spec.scopes: Invalid value: ["BestEffort"]: unsupported scope applied to resource)");
  EXPECT_EQ(fault(QuotaDoc("pods: 1", "scopes: [Terminating, NotTerminating]")),
            R"(spec.scopes: Invalid value: ["Terminating","NotTerminating"]: conflicting scopes)");
  EXPECT_THAT(
      fault(QuotaDoc("pods: 1",
                     "scopeSelector: {matchExpressions: [{scopeName: PriorityClass, operator: In}]}")),
      HasSubstr("matchExpressions.values: Required value: must be at least one value"));
  EXPECT_EQ(fault(QuotaDoc("pods: 1") + QuotaDoc("pods: 1", "scopes: [BestEffort]")),
            R"(spec.scopes: Invalid value: ["BestEffort"]: field is immutable)");
}

}  // namespace
}  // namespace schedlab::apiserver
