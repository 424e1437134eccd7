#include "answers/check.h"
#include "result/json.h"
#include "share/share.h"
#include "testing/scenario.h"

namespace schedlab::test {
namespace {

std::string NodeWithKubelet(const std::string& version, const std::string& labels = "") {
  return Doc("v1", "Node",
             "metadata: {name: a, labels: {" + labels +
                 "}}, spec: {providerID: 'aws:///zone/i-1'}, status: {allocatable: {pods: 9}, nodeInfo: "
                 "{kubeletVersion: " +
                 version + "}}");
}

// A pod goes to `full` only if its profile packs.
std::string FullAndEmpty(const std::string& scheduler) {
  return Node("full") + Node("empty") + Pod("old", {.requests = "cpu: 2, memory: 4Gi", .on = "full"}) +
         Pod("p", {.requests = "cpu: 1, memory: 2Gi", .spec = "schedulerName: " + scheduler});
}

std::string OpenShiftScheduler(const std::string& spec, const std::string& name = "cluster") {
  return Doc("config.openshift.io/v1", "Scheduler", "metadata: {name: " + name + "}, spec: {" + spec + "}");
}

std::string AksConfiguration(const std::string& strategy = "MostAllocated") {
  return R"(---
apiVersion: aks.azure.com/v1alpha1
kind: SchedulerConfiguration
metadata: {name: upstream}
spec:
  rawConfig: |
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    clientConnection: {kubeconfig: /etc/secret}
    profiles:
    - schedulerName: packer
      pluginConfig:
      - {name: NodeResourcesFit, args: {scoringStrategy: {type: )" +
         strategy + "}}}\n";
}

TEST(Provider, IsReadOffTheNodesAndKeptByALink) {
  const std::vector<std::pair<std::string, std::string>> nodes = {
      {NodeWithKubelet("v1.34.1-eks-113cf36"), "eks"},
      {NodeWithKubelet("v1.34.1", "eks.amazonaws.com/nodegroup: general"), "eks"},
      {NodeWithKubelet("v1.34.1-gke.2037000"), "gke"},
      {NodeWithKubelet("v1.34.1", "kubernetes.azure.com/cluster: MC_shop"), "aks"},
      {NodeWithKubelet("v1.34.1", "node.openshift.io/os_id: rhcos"), "openshift"},
      {NodeWithKubelet("v1.34.1+k3s1"), ""}};
  for (const auto& [node, provider] : nodes) {
    EXPECT_EQ(Schedule(node).provider, provider);
    EXPECT_EQ(MakeShare(Start(node), {.hide = Hide::kSecretsAndNames}).value().result.provider, provider);
  }
}

TEST(Provider, IsTheOptionsOrElseTheScenarios) {
  const std::string yaml =
      NodeWithKubelet("v1.34.1-eks-113cf36") + Doc("schedlab/v1", "Scenario", "provider: gke");
  EXPECT_EQ(Schedule(yaml).provider, "gke");
  EXPECT_EQ(MakeShare(Start(yaml), {}).value().result.provider, "gke");
  EXPECT_EQ(MakeShare(Start(yaml, {.provider = "OpenShift"}), {}).value().result.provider, "openshift");
  EXPECT_THAT(ToJson(Schedule(yaml, {.provider = "none"})), Not(HasSubstr("provider")));
}

TEST(Provider, IsInTheJsonOfARunAndOfACheck) {
  const auto run = Start(NodeWithKubelet("v1.34.1-eks-113cf36") + Pod("p"));
  EXPECT_THAT(ToJson(run.GetResult()), HasSubstr(R"("provider":"eks")"));
  EXPECT_THAT(ToJson(Check(run.workspace(), {}).value()), HasSubstr(R"("provider":"eks")"));
}

TEST(Gke, PacksUnderItsOwnSchedulerAndSaysThatTheWeightsAreAGuess) {
  const std::string yaml = FullAndEmpty("gke.io/optimize-utilization-scheduler");
  const Result result = Schedule(yaml, {.provider = "gke"});
  EXPECT_EQ(PodOf(result, "p").node, "full");
  EXPECT_THAT(DiagnosticsOf(result), Contains(HasSubstr("so these are a guess")));
  EXPECT_EQ(PodOf(Schedule(yaml), "p").node, "");
  EXPECT_THAT(
      MakeShare(Start(yaml, {.provider = "gke"}), {.hide = Hide::kSecretsAndNames}).value().differences,
      IsEmpty());

  const Result plain = Schedule(FullAndEmpty("default-scheduler"), {.provider = "gke"});
  EXPECT_EQ(PodOf(plain, "p").node, "empty");
  EXPECT_THAT(DiagnosticsOf(plain), Not(Contains(HasSubstr("guess"))));
}

TEST(Gke, YieldsToAProfileOfThatName) {
  const std::string name = "gke.io/optimize-utilization-scheduler";
  const Result result =
      Schedule(FullAndEmpty(name) + Config("profiles: [{schedulerName: " + name + "}]"), {.provider = "gke"});
  EXPECT_EQ(PodOf(result, "p").node, "empty");
  EXPECT_THAT(DiagnosticsOf(result), Not(Contains(HasSubstr("guess"))));
}

TEST(Aks, RunsTheProfilesOfItsRawConfigBesideItsOwn) {
  EXPECT_EQ(PodOf(Schedule(AksConfiguration() + FullAndEmpty("packer")), "p").node, "full");
  for (const char* scheduler : {"default-scheduler", "aks-system"})
    EXPECT_EQ(PodOf(Schedule(AksConfiguration() + FullAndEmpty(scheduler)), "p").node, "empty");
  const Share share =
      MakeShare(Start(AksConfiguration() + FullAndEmpty("packer")), {.hide = Hide::kSecretsAndNames}).value();
  EXPECT_THAT(share.differences, IsEmpty());
  EXPECT_THAT(ToJson(share.scenario), AllOf(Not(HasSubstr("secret")), Not(HasSubstr("packer"))));
}

TEST(Aks, PointsAtAFaultInItsRawConfig) {
  EXPECT_THAT(DiagnosticsOf(Attempt(AksConfiguration("Fullest"))),
              ElementsAre(AllOf(StartsWith("13:"), HasSubstr("error invalid-configuration"))));
  EXPECT_THAT(DiagnosticsOf(Attempt(Doc("aks.azure.com/v1alpha1", "SchedulerConfiguration",
                                        "metadata: {name: upstream}, spec: {rawConfig: '# none'}"))),
              ElementsAre(EndsWith("spec.rawConfig must hold a KubeSchedulerConfiguration")));
}

TEST(OpenShift, RunsTheProfileOfItsScheduler) {
  const auto pod = [](const std::string& profile) {
    const std::string yaml = OpenShiftScheduler("profile: " + profile) + FullAndEmpty("default-scheduler");
    EXPECT_THAT(MakeShare(Start(yaml), {.hide = Hide::kSecretsAndNames}).value().differences, IsEmpty());
    return PodOf(Schedule(yaml), "p");
  };
  EXPECT_EQ(pod("LowNodeUtilization").node, "empty");
  EXPECT_EQ(pod("HighNodeUtilization").node, "full");
  EXPECT_THAT(ScoresOf(pod("HighNodeUtilization"), "NodeResourcesBalancedAllocation"), IsEmpty());
  EXPECT_THAT(NodeOf(pod("NoScoring"), "full").scores, IsEmpty());
}

TEST(OpenShift, SaysWhatItDoesNotRead) {
  const auto said = [](const std::string& yaml, const char* provider = "") {
    return DiagnosticsOf(Attempt(yaml, {.provider = provider}));
  };
  EXPECT_THAT(said(OpenShiftScheduler("profile: Packed")),
              ElementsAre(HasSubstr("spec.profile: must be Low")));
  EXPECT_THAT(said(OpenShiftScheduler("defaultNodeSelector: web")), ElementsAre(HasSubstr("must be labels")));
  EXPECT_THAT(said(OpenShiftScheduler("", "mine")),
              ElementsAre(EndsWith("OpenShift reads only the Scheduler that is named cluster")));
  EXPECT_THAT(said(OpenShiftScheduler(""), "none"),
              ElementsAre(EndsWith("only OpenShift reads a Scheduler, and the provider is none")));
  EXPECT_THAT(said(OpenShiftScheduler("profile: NoScoring") + Config("")),
              ElementsAre(HasSubstr("warning replaced")));
}

}  // namespace
}  // namespace schedlab::test
