// A step that applies an object again changes that same object, whatever the run has done with it.
#include "plugins/volumes/testing.h"
#include "testing/workloads.h"

namespace schedlab::test {
namespace {

std::string ApplyPod(const std::string& name, const std::string& labels, const std::string& spec = "") {
  return Applying(Pod(name, {.labels = labels, .spec = spec}));
}

std::string Shuns(const std::string& more = "") {
  return "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: "
         "kubernetes.io/hostname, labelSelector: {matchLabels: {app: a}}" +
         Member(more) + "}]}}";
}

TEST(Updates, ARelabelledPodIsTheSamePod) {
  schedlab::Run run = Start(Pool(1) + Steps({ApplyPod("p", "app: a"), ApplyPod("p", "app: b"),
                                             ApplyPod("p", "app: c", "nodeName: p-0")}));
  run.Finish();
  std::vector<std::string> reasons;
  for (const Event& event : run.Events()) reasons.push_back(event.reason);
  EXPECT_THAT(reasons, ElementsAre("Created", "Scheduled"));
  EXPECT_THAT(Failures(run.GetResult()), IsEmpty());
  EXPECT_THAT(Feasible(*run.Explain("default", "p")), ElementsAre("p-0"));
}

TEST(Updates, APodOnAFailedNodeKeepsItsTimerAndStaysUnready) {
  ExpectMet(Pool(1), {ApplyPod("p", "app: a"), "addNodes: {pool: p}", "fail: {node: p-0}", "wait: 200s",
                      ApplyPod("p", "app: b"), "expect: {scheduled: 1, ready: 0}", "wait: 100s",
                      "expect: {evicted: 1}"});
}

TEST(Updates, ATolerationThatIsAddedStopsTheTimer) {
  const std::string brief = "{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 60}";
  ExpectMet(Pool(1),
            {ApplyPod("p", "", "tolerations: [" + brief + "]"), "taint: {node: p-0, add: 'k:NoExecute'}",
             ApplyPod("p", "",
                      "tolerations: [{operator: Exists}, " + brief +
                          ", {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute}, "
                          "{key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute}]"),
             "wait: 1h", "expect: {evicted: 0, ready: 1}"});
}

TEST(Updates, OtherPodsSeeTheNewLabels) {
  ExpectMet(Pool(1),
            {ApplyPod("p", "app: a"), ApplyPod("q", "", Shuns()), "expect: {pod: q, unschedulable: 1}",
             ApplyPod("p", "app: b"), "expect: {pod: q, scheduled: 1}"});
}

TEST(Updates, ABudgetLetsGoOfARelabelledPod) {
  const std::string budget =
      Doc("policy/v1", "PodDisruptionBudget",
          "metadata: {name: b}, spec: {minAvailable: 1, selector: {matchLabels: {app: a}}}");
  const Result result =
      Schedule(Pool(1) + budget +
               Steps({ApplyPod("p", "app: a"), ApplyPod("q", "app: a"), ApplyPod("q", "app: b"),
                      "drain: {node: p-0}", "expect: {pod: q, evicted: 1}", "expect: {pod: p, evicted: 0}"}));
  EXPECT_THAT(Failures(result), ElementsAre(StartsWith("p-0 keeps default/p:")));
}

TEST(Updates, NamespaceSelectorsSeeTheNewLabels) {
  const auto label = [](const std::string& team) {
    return Applying(Doc("v1", "Namespace", "metadata: {name: default, labels: {team: " + team + "}}"));
  };
  const Result result = ExpectMet(
      Pool(1), {ApplyPod("p", "app: a"), label("x"),
                ApplyPod("q", "", Shuns("namespaceSelector: {matchLabels: {team: x}}")),
                "expect: {pod: q, unschedulable: 1}", label("z"), "expect: {pod: q, scheduled: 1}"});
  for (const Diagnostic& one : result.diagnostics) EXPECT_NE(one.code, "not-modelled");
}

TEST(Updates, ABoundVolumeAndItsClaimChangeAndStayBound) {
  const auto volume_in = [](const std::string& zone) {
    return Volume("v", {.metadata = "labels: {topology.kubernetes.io/zone: " + zone + "}"});
  };
  ExpectMet(
      Pool(1) + volume_in("b") + Claim("c") + Claim("rival"),
      {Applying(PodUsing({"c"}, "p")), Applying(PodUsing({"rival"}, "q")),
       "expect: {pod: p, unschedulable: 1}", Applying(Claim("c", {.metadata = "labels: {tier: db}"})),
       Applying(volume_in("a")), "expect: {pod: p, scheduled: 1}", "expect: {pod: q, unschedulable: 1}"});
}

TEST(Updates, OnlyLabelsThatNameTheNodeOrItsZoneChangeInACopy) {
  schedlab::Run run =
      Start(Node("gpu",
                 "pool: gpu, example.com/node-name: gpu, topology.kubernetes.io/zone: a, tier: a, "
                 "example.com/zone: a") +
            Steps({"addNodes: {like: gpu, zone: b}"}) +
            Pod("p", {.spec = "nodeSelector: {pool: gpu, example.com/node-name: gpu-copy-1, "
                              "kubernetes.io/hostname: gpu-copy-1, "
                              "topology.kubernetes.io/zone: b, tier: a, example.com/zone: b}"}));
  run.Finish();
  EXPECT_EQ(PodOf(run.GetResult(), "p").node, "gpu-copy-1");
}

}  // namespace
}  // namespace schedlab::test
