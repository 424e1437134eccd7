#include "testing/scenario.h"

namespace schedlab::test {
namespace {

std::string Crowd() {
  std::string yaml = Node("a") + Node("b") + Node("c") + PriorityClass("high", 9) +
                     Pod("old", {.requests = "cpu: 4", .on = "a"});
  for (int i = 0; i < 14; ++i) {
    yaml += Pod("p" + std::to_string(i),
                {.labels = "app: web",
                 .requests = "cpu: 1",
                 .spec = std::string(i < 10 ? "priorityClassName: high, " : "") +
                         "topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, "
                         "whenUnsatisfiable: ScheduleAnyway, labelSelector: {matchLabels: {app: web}}}]"});
  }
  return yaml;
}

TEST(Result, HasTheDocumentedJson) {
  EXPECT_EQ(
      ToJson(Attempt(Node("a") + Pod("p") + Doc("v1", "Secret", "") + "---\n[1]\n")),
      R"({"apiVersion":"schedlab/v1","kind":"Result","kubernetes":"1.34","seed":1,"diagnostics":[{"severity":"error",)"
      R"("code":"not-an-object","message":"expected a Kubernetes object, with an apiVersion and a kind","file":"test.yaml",)"
      R"("line":8,"column":1}],"pods":[{"namespace":"default","name":"p","status":"Scheduled","node":"a",)"
      R"("kubelet":{"admitted":true},"nodes":[{"name":"a","verdict":"Feasible","reasons":[],"scores":{}}]}],"skipped":{"Secret":1}})");
}

TEST(Result, AnExplanationAgreesWithItsDecision) {
  const Result result = Schedule(Crowd());
  for (const PodResult& pod : result.pods) {
    if (pod.status != PodOutcome::kScheduled) continue;
    const NodeExplanation chosen = NodeOf(pod, pod.node);
    EXPECT_EQ(chosen.verdict, Verdict::kFeasible) << pod.name;
    for (const NodeExplanation& node : *pod.nodes) EXPECT_LE(node.total, chosen.total) << pod.name;
  }
  EXPECT_EQ(PodOf(result, "old").status, PodOutcome::kPreempted);
}

TEST(Run, SlicesForksAndSingleExplanationsChangeNothing) {
  const Result whole = Schedule(Crowd());
  schedlab::Run run = Start(Crowd());
  const Progress early = run.Advance(5);
  EXPECT_EQ(std::tuple(early.attempted, early.queued, early.done), std::tuple(5, 14, false));
  EXPECT_EQ(run.GetResult(/*explain=*/true).pods.size(), 5);

  schedlab::Run fork = run;
  fork.Finish();
  EXPECT_EQ(run.GetResult().pods.size(), 5);
  while (!run.Advance(1).done) {
  }
  EXPECT_EQ(ToJson(fork.GetResult(true)), ToJson(whole));
  EXPECT_EQ(ToJson(run.GetResult(true)), ToJson(whole));
  for (const PodResult& pod : whole.pods)
    EXPECT_EQ(ToJson(run.Explain("default", pod.name).value()), ToJson(pod));
  EXPECT_FALSE(run.Explain("other", "p1"));
}

TEST(Workspace, ARunKeepsTheFilesThatItBeganWith) {
  Workspace workspace;
  workspace.SetFiles({{"nodes.yaml", Node("a")}, {"pods.yaml", Pod("p")}});
  schedlab::Run before(workspace, {});
  workspace.SetFiles({{"nodes.yaml", Node("a")}, {"pods.yaml", Pod("q")}});
  schedlab::Run after(workspace, {.default_namespace = "shop"});
  before.Finish();
  after.Finish();
  EXPECT_EQ(before.Explain("default", "p").value().node, "a");
  EXPECT_EQ(after.Explain("shop", "q").value().node, "a");
}

TEST(Input, OptionsWinOverTheScenario) {
  const std::string yaml =
      Doc("schedlab/v1", "Scenario", "kubernetes: latest, seed: 7") + Node("a") + Pod("p");
  const Result refused = Attempt(yaml);
  EXPECT_THAT(DiagnosticsOf(refused), ElementsAre(HasSubstr("error unknown-release")));
  EXPECT_EQ(refused.seed, 7);
  EXPECT_TRUE(refused.pods.empty());
  EXPECT_EQ(Schedule(yaml, {.kubernetes = "1.34", .seed = 3}).seed, 3);
}

TEST(Input, ARefusedObjectLeavesTheRestRunning) {
  const Result result = Attempt(Node("a") + Pod("bad", {.requests = "memory: 1GB"}) + Pod("good"));
  EXPECT_EQ(PodOf(result, "bad").status, PodOutcome::kRejected);
  EXPECT_EQ(PodOf(result, "good").node, "a");
}

TEST(Input, APoolIsReplacedWholeAndItsFaultIsReportedOnce) {
  const auto pool = [](const std::string& more) {
    return Doc("schedlab/v1", "NodePool", "metadata: {name: p}, allocatable: {cpu: 1}, " + more);
  };
  EXPECT_THAT(Feasible(PodOf(Schedule(pool("count: 5") + pool("count: 2") + Pod("p")), "p")),
              ElementsAre("p-0", "p-1"));
  EXPECT_THAT(DiagnosticsOf(Attempt(pool("count: 50, labels: {a: 'b c'}"))),
              ElementsAre(HasSubstr("metadata.labels")));
}

TEST(Input, WhatIsNotModelledIsSaid) {
  const auto said = [](const std::string& yaml) { return DiagnosticsOf(Schedule(yaml)); };
  const auto node_of = [](const std::string& version) {
    return Doc("v1", "Node", "metadata: {name: a}, status: {nodeInfo: {kubeletVersion: " + version + "}}");
  };
  EXPECT_THAT(said(node_of("v1.29.4-eks")), ElementsAre(HasSubstr("runs v1.29.4-eks")));
  EXPECT_THAT(said(node_of("v1.34.1")), ElementsAre());
  EXPECT_THAT(said(Pod("p", {.on = "gone"})), ElementsAre(HasSubstr("warning unknown-node")));
  EXPECT_THAT(said(Node("a", "", "cpu: 1", "unschedulable: true")),
              ElementsAre(HasSubstr("note missing-taint")));
  EXPECT_THAT(said(Config("") + Config("")), ElementsAre(StartsWith("2:1 warning replaced")));
}

}  // namespace
}  // namespace schedlab::test
