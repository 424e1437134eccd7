// The messages of the plugins that Kubernetes has are those of kube-apiserver 1.34.3.
#include "share/share.h"
#include "testing/workloads.h"

namespace schedlab::test {
namespace {

std::string AnnotatedDefault(const std::string& annotations) {
  return Doc("v1", "Namespace", "metadata: {name: default, annotations: {" + annotations + "}}");
}

std::string TaintedNode(const std::string& name, const std::string& key) {
  return Node(name, "", "cpu: 4, memory: 8Gi, pods: 110, nvidia.com/gpu: 1",
              "taints: [{key: " + key + ", value: present, effect: NoSchedule}]");
}

std::string WebAndBatchNodes() {
  return Node("a", "pool: web") + Node("b", "pool: batch", "cpu: 1, pods: 9");
}

std::string OpenShiftDefault(const std::string& selector) {
  return Doc("config.openshift.io/v1", "Scheduler",
             "metadata: {name: cluster}, spec: {defaultNodeSelector: '" + selector + "'}");
}

// The node of the pod p, or why it has none.
std::string FateOn(const std::string& provider, const std::string& yaml) {
  const PodResult pod = PodOf(Attempt(yaml, {.provider = provider}), "p");
  return pod.status == PodOutcome::kRejected ? pod.message : pod.node.empty() ? "Pending" : pod.node;
}

TEST(ExtendedResourceToleration, ToleratesTheTaintOfADeviceThatIsOnlyInTheLimits) {
  const std::string pod =
      Doc("v1", "Pod",
          "metadata: {name: p}, spec: {containers: [{name: c, image: i}], initContainers: "
          "[{name: i, image: i, resources: {limits: {nvidia.com/gpu: 1}}}]}");
  for (const char* provider : {"eks", "gke", "aks"}) {
    EXPECT_EQ(FateOn(provider, TaintedNode("a", "nvidia.com/gpu") + pod), "a");
    EXPECT_EQ(FateOn(provider, TaintedNode("a", "nvidia.com/gpu") + pod + pod), "a");
    EXPECT_EQ(FateOn(provider, TaintedNode("a", "dedicated") + pod), "Pending");
    EXPECT_EQ(FateOn(provider, TaintedNode("a", "nvidia.com/gpu") + Pod("p")), "Pending");
  }
  for (const char* provider : {"none", "openshift"})
    EXPECT_EQ(FateOn(provider, TaintedNode("a", "nvidia.com/gpu") + pod), "Pending");
}

TEST(PodNodeSelector, AddsTheSelectorOfTheNamespace) {
  const std::string cluster =
      WebAndBatchNodes() + AnnotatedDefault("scheduler.alpha.kubernetes.io/node-selector: ' pool = batch'");
  const std::string pod = Pod("p", {.requests = "cpu: 500m"});
  EXPECT_EQ(FateOn("aks", cluster + pod), "b");
  EXPECT_EQ(FateOn("aks", cluster + pod + pod), "b");
  EXPECT_EQ(FateOn("eks", cluster + pod), "a");
  EXPECT_EQ(
      FateOn("aks", cluster + Pod("p", {.spec = "nodeSelector: {pool: web}"})),
      "pods \"p\" is forbidden: pod node label selector conflicts with its namespace node label selector");
}

TEST(PodNodeSelector, PointsAtAnAnnotationThatCannotBeRead) {
  const Result result =
      Attempt(AnnotatedDefault("scheduler.alpha.kubernetes.io/node-selector: 'pool in (a)'") + Pod("p"),
              {.provider = "aks"});
  EXPECT_THAT(DiagnosticsOf(result),
              ElementsAre(AllOf(StartsWith("2:"), EndsWith("of namespace default must be labels such as "
                                                           "pool=web,disk=ssd"))));
}

TEST(PodTolerationRestriction, AddsTheDefaultsOfTheNamespace) {
  const std::string cluster =
      TaintedNode("a", "dedicated") +
      AnnotatedDefault(
          R"(scheduler.alpha.kubernetes.io/defaultTolerations: '[{"Key": "dedicated", "operator": "Exists"}]')");
  EXPECT_EQ(FateOn("aks", cluster + Pod("p")), "a");
  EXPECT_EQ(FateOn("gke", cluster + Pod("p")), "Pending");
  EXPECT_THAT(
      FateOn("aks", AnnotatedDefault("scheduler.alpha.kubernetes.io/defaultTolerations: all") + Pod("p")),
      EndsWith("must be a list of tolerations in JSON"));
}

TEST(PodTolerationRestriction, LetsAllButBestEffortPodsTolerateMemoryPressure) {
  const std::string node = TaintedNode("a", "node.kubernetes.io/memory-pressure");
  EXPECT_EQ(FateOn("openshift", node + Pod("p", {.requests = "cpu: 1"})), "a");
  EXPECT_EQ(FateOn("openshift", node + Pod("p", {.requests = "cpu: 0"})), "Pending");
}

TEST(PodTolerationRestriction, HoldsWhatOtherPluginsAddToTheWhitelist) {
  const std::string cluster =
      Node("a", "", "nvidia.com/gpu: 1, pods: 9") +
      AnnotatedDefault(
          R"(scheduler.alpha.kubernetes.io/tolerationsWhitelist: '[{"operator": "Exists", "effect": "NoExecute"}]')");
  const std::string refusal =
      "pod tolerations (possibly merged with namespace default tolerations) conflict with its namespace "
      "whitelist";
  EXPECT_EQ(FateOn("aks", cluster + Pod("p")), "a");
  EXPECT_EQ(FateOn("aks", cluster + Pod("p", {.requests = "cpu: 1"})), refusal);
  EXPECT_EQ(
      FateOn("aks", cluster + Doc("v1", "Pod",
                                  "metadata: {name: p}, spec: {containers: [{name: c, image: i, resources: "
                                  "{limits: {nvidia.com/gpu: 1}}}]}")),
      refusal);
}

TEST(ProjectNodeSelector, ReplacesTheDefaultAndYieldsToKubernetesOwn) {
  const std::string cluster = WebAndBatchNodes() + OpenShiftDefault("pool=batch");
  const std::string pod = Pod("p", {.requests = "cpu: 500m"});
  EXPECT_EQ(FateOn("", cluster + pod), "b");
  EXPECT_EQ(FateOn("", cluster + AnnotatedDefault("openshift.io/node-selector: ''") + pod), "a");
  EXPECT_EQ(FateOn("", cluster +
                           AnnotatedDefault("openshift.io/node-selector: pool=batch, "
                                            "scheduler.alpha.kubernetes.io/node-selector: pool=web") +
                           pod),
            "a");
  EXPECT_THAT(FateOn("", cluster + Pod("p", {.spec = "nodeSelector: {pool: web}"})),
              EndsWith("pod node label selector conflicts with its project node label selector"));
  EXPECT_THAT(FateOn("", cluster + Pod("p", {.spec = "nodeName: a"})),
              EndsWith("pod node name conflicts with project node label selector"));
}

TEST(ProjectNodeSelector, NarrowsADaemonSetOnlyOnOpenShift) {
  const std::string yaml = WebAndBatchNodes() + Workload("DaemonSet", "d") +
                           AnnotatedDefault("scheduler.alpha.kubernetes.io/node-selector: pool=web");
  const auto counts = [&](const char* provider) {
    const WorkloadResult set = Schedule(yaml, {.provider = provider}).workloads.at(0);
    return std::pair(set.ready, set.desired);
  };
  EXPECT_THAT(counts("openshift"), Pair(1, 1));
  EXPECT_THAT(counts("aks"), Pair(1, 2));
}

TEST(ProviderPlugins, SurviveALinkThatHidesNames) {
  const std::string yaml =
      Node("alpha", "pool: web, node.openshift.io/os_id: rhcos") +
      Node("beta", "pool: batch, kubernetes.io/os: linux", "cpu: 1, pods: 9",
           "taints: [{key: dedicated, effect: NoSchedule}]") +
      AnnotatedDefault(
          "openshift.io/node-selector: 'pool=batch, kubernetes.io/os=linux', "
          R"(scheduler.alpha.kubernetes.io/defaultTolerations: '[{"Key": "dedicated", "operator": "Exists"}]')") +
      Pod("p");
  ASSERT_EQ(FateOn("", yaml), "beta");
  const Share share = MakeShare(Start(yaml), {.hide = Hide::kSecretsAndNames}).value();
  EXPECT_THAT(share.differences, IsEmpty());
  EXPECT_THAT(ToJson(share.scenario), AllOf(Not(HasSubstr("batch")), Not(HasSubstr("dedicated"))));
}

}  // namespace
}  // namespace schedlab::test
