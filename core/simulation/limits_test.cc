
#include "testing/workloads.h"

namespace schedlab::test {
namespace {

constexpr const char* kIdle = "image: app";

std::string Replicas(const std::string& name, int replicas, const std::string& spec = "",
                     const std::string& metadata = "") {
  return Workload("Deployment", name,
                  {.spec = fmt::format("replicas: {}", replicas),
                   .pod = spec,
                   .container = kIdle,
                   .pod_metadata = metadata});
}

std::string Repeated(const std::string& step, size_t times = 1) { return Steps(std::vector(times, step)); }

void ExpectRefused(const std::string& yaml, const std::string& why) {
  const Result result = Attempt(yaml);
  EXPECT_THAT(DiagnosticsOf(result), ElementsAre(AllOf(HasSubstr("error input-limit"), HasSubstr(why))));
  EXPECT_THAT(result.pods, IsEmpty());
}

TEST(Limits, OfOnePoolOrWorkload) {
  ExpectRefused(NamedPool("a", 100'001), "count: must be at most 100000");
  ExpectRefused(Replicas("a", 500'001), "spec.replicas: must be at most 500000");
}

TEST(Limits, NodesAddUp) {
  const std::string why = "would make more than 200000 nodes";
  ExpectRefused(NamedPool("a", 100'000) + NamedPool("b", 100'000) + NamedPool("c", 2), why);
  ExpectRefused(NamedPool("a", 1) + Repeated("addNodes: {pool: a, count: 100000}", 2), why);
  ExpectRefused(Repeated(Applying(NamedPool("a", 100'000)), 3), why);
}

TEST(Limits, PodsAddUp) {
  const std::string why = "would make more than 1000000 pods";
  ExpectRefused(Replicas("a", 500'000) + Replicas("b", 500'000) + Replicas("c", 1), why);
  ExpectRefused(Replicas("a", 1000) + Repeated("restart: {workload: deploy/a}", 1000), why);
  ExpectRefused(Replicas("a", 0) + Repeated("scale: {workload: deploy/a, replicas: 400000}\n"
                                            "- scale: {workload: deploy/a, replicas: 0}",
                                            3),
                why);
}

TEST(Limits, CopiesAddUp) {
  const std::string why = "would take more than 1024 MiB";
  const std::string big(100'000, 'x');
  ExpectRefused(NamedPool("a", 100'000, "labels: {a: " + big + "}"), why);
  ExpectRefused(Replicas("a", 100'000, "", "annotations: {a: " + big + "}"), why);
}

std::string DaemonSets(int count, const std::string& spec = "", const std::string& metadata = "") {
  std::string yaml;
  for (int i = 0; i < count; ++i)
    yaml += Workload("DaemonSet", fmt::format("d{}", i),
                     {.pod = spec, .container = kIdle, .pod_metadata = metadata});
  return yaml;
}

TEST(Limits, DaemonPodsOnNodesThatComeLater) {
  const std::string why = "the run would make more than 1000000 pods";
  ExpectRefused(NamedPool("a", 1) + DaemonSets(20) + Repeated("addNodes: {pool: a, count: 100000}"), why);
  const auto expect_stop = [](const std::string& yaml, const std::string& cause) {
    const Result result = Attempt(yaml);
    EXPECT_THAT(DiagnosticsOf(result), Contains(AllOf(HasSubstr("error input-limit"), HasSubstr(cause))));
    EXPECT_THAT(result.pods, IsEmpty());
  };
  const std::string chosen = DaemonSets(501, "nodeSelector: {k: v}");
  expect_stop(NamedPool("a", 2000, "labels: {k: v}") + chosen, why);
  expect_stop(NamedPool("a", 2000) + chosen + Repeated("label: {nodes: {}, set: {k: v}}"), why);
  expect_stop(
      NamedPool("a", 2000, "labels: {k: v}") +
          DaemonSets(6, "nodeSelector: {k: v}", "annotations: {a: " + std::string(100'000, 'x') + "}"),
      "more than 1024 MiB");
  EXPECT_THAT(Schedule(NamedPool("a", 2000) + NamedPool("b", 1, "labels: {k: v}") + chosen).pods,
              SizeIs(501));
}

TEST(Limits, RestartsOfAWorkloadInAnotherNamespace) {
  ExpectRefused(Workload("Deployment", "a", {.spec = "replicas: 400000", .metadata = "namespace: shop"}) +
                    Repeated("restart: {workload: deployment/a}", 2),
                "more than 1000000 pods");
}

TEST(Limits, Steps) {
  ExpectRefused(Repeated("wait: 1s", 100'001), "there may be at most 100000");
  ExpectRefused(NamedPool("a", 2001) + Repeated("cordon: {nodes: {kubernetes.io/os: linux}}", 10'000),
                "times the cluster's nodes");
}

TEST(Limits, VirtualTime) {
  EXPECT_THAT(Schedule(Repeated("wait: 8760h", 50)).steps, SizeIs(50));
  ExpectRefused(Repeated("wait: 8760h", 51), "step 51: the waits come to more than 50 years");
}

constexpr const char* kTaint = "taints: [{key: k, effect: NoExecute}]";
constexpr const char* kForASecond =
    "tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 1}]";

TEST(Limits, EndlessEvictionEnds) {
  const auto orphan = [](const std::string& kind) {
    return Pod("p", {.spec = kForASecond, .metadata = OwnedBy(kind, "o", "u")});
  };
  for (const std::string& pods :
       {Replicas("a", 2, kForASecond), orphan("ReplicaSet"), orphan("StatefulSet")}) {
    const Result result = Schedule(NamedPool("a", 1, kTaint) + pods + Repeated("wait: 8760h"));
    EXPECT_THAT(DiagnosticsOf(result), Contains(HasSubstr("warning endless-replacement")));
    EXPECT_LT(result.pods.size(), 200U);
  }
}

TEST(Limits, AHugeRequestFitsNowhere) {
  const std::string sidecar =
      "initContainers: [{name: s, image: app, restartPolicy: Always, resources: {requests: {memory: 7Ei}}}]";
  for (const PodParts& parts : std::vector<PodParts>{{.requests = "memory: 7Ei", .spec = sidecar},
                                                     {.requests = "cpu: 1e18"},
                                                     {.requests = "memory: 1e30"}}) {
    const Result result = Schedule(Node("a") + Pod("p", parts));
    EXPECT_EQ(PodOf(result, "p").status, PodOutcome::kUnschedulable);
    EXPECT_THAT(DiagnosticsOf(result), Contains(HasSubstr("warning huge-quantity")));
  }
}

TEST(Limits, AmountsThatKubernetesWouldWrapGetAWarning) {
  const auto warnings = [](const std::string& allocatable) {
    return DiagnosticsOf(Schedule(Node("a", "", allocatable + ", pods: 10")));
  };
  EXPECT_THAT(warnings("cpu: 4, memory: 80Pi, ephemeral-storage: 8Ei"),
              Not(Contains(HasSubstr("huge-quantity"))));
  EXPECT_THAT(warnings("cpu: 4, memory: 90Pi"), Contains(HasSubstr("huge-quantity: memory: 90Pi overflows")));
  EXPECT_THAT(warnings("cpu: 1e14, memory: 1Gi"), Contains(HasSubstr("huge-quantity: cpu")));
}

}  // namespace
}  // namespace schedlab::test
