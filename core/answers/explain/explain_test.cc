#include "answers/explain.h"

#include "answers/testing.h"
#include "config/release.h"
#include "plugins/stand_in/testing.h"
#include "plugins/volumes/testing.h"

namespace schedlab::test {
namespace {

PodExplanation Explained(const std::string& yaml, std::string_view pod = "p") {
  return ExplainPod(Finished(yaml), pod);
}

// Each as "nodes: title (line): detail".
std::vector<std::string> BlockersOf(const PodExplanation& explanation) {
  std::vector<std::string> lines;
  for (const NodeGroup& group : explanation.groups) {
    for (const Blocker& blocker : group.blockers) {
      const BlockingRule& rule = explanation.rules[blocker.rule];
      lines.push_back(api::Join(group.nodes, ",") + ": " + rule.title + " (" +
                      std::to_string(rule.position.line) + "): " + blocker.detail +
                      (blocker.node.empty() ? "" : " @" + blocker.node));
    }
  }
  return lines;
}

std::string Busy(const std::string& node, const std::string& requests, const std::string& spec = "") {
  return Pod("on-" + node, {.requests = requests, .spec = spec, .on = node});
}

TEST(Explain, TellsTooBigFromFullFromFragmented) {
  const std::string nodes = Node("a") + Node("b");
  const PodExplanation big = Explained(nodes + Pod("p", {.requests = "cpu: 5"}));
  EXPECT_EQ(big.cause, Cause::kTooBig);
  EXPECT_EQ(big.summary,
            "p is Pending because it is too big for any node: it needs 5 cpu, and the largest has 4.");

  const std::string busy = nodes + Busy("a", "cpu: 3") + Busy("b", "cpu: 2500m");
  const PodExplanation full = Explained(busy + Pod("p", {.requests = "cpu: 3"}));
  EXPECT_EQ(full.cause, Cause::kFull);
  EXPECT_EQ(full.summary,
            "p is Pending because the cluster is full: it needs 3 cpu, and only 2500m is free in all.");

  const PodExplanation split = Explained(busy + Pod("p", {.requests = "cpu: 2"}));
  EXPECT_EQ(split.cause, Cause::kFragmented);
  EXPECT_THAT(split.summary, HasSubstr("the 2 nodes have 2500m free in all, but at most 1500m on one."));
  EXPECT_THAT(BlockersOf(split), ElementsAre("a,b: Insufficient cpu (10): needs 2, 1500m of 4 free @b"));
  EXPECT_THAT(split.message, HasSubstr("0/2 nodes are available: 2 Insufficient cpu."));
}

TEST(Explain, RoomForEachResourceOnADifferentNodeIsFragmented) {
  const PodExplanation pod =
      Explained(Node("a") + Node("b") + Busy("a", "cpu: 4") + Busy("b", "memory: 8Gi") +
                Pod("p", {.requests = "cpu: 1, memory: 1Gi"}));
  EXPECT_THAT(pod.summary, HasSubstr("none of the 2 nodes has 1 cpu and 1Gi memory free together"));
}

TEST(Explain, CountsRoomOnlyWhereThePodMayGo) {
  const PodExplanation pod =
      Explained(Node("a") + Tainted("b") + Busy("a", "cpu: 4") + Pod("p", {.requests = "cpu: 1"}));
  EXPECT_EQ(
      pod.summary,
      "p is Pending because the one node that it may use, a, is full: it needs 1 cpu, and none is free; "
      "b has a taint that it does not tolerate (team=x:NoSchedule).");
}

TEST(Explain, ListsEveryRuleEvenOfOnePlugin) {
  const PodExplanation pod = Explained(
      Node("a", "disk: hdd", kRoomy, "taints: [{key: k, effect: NoSchedule},\n{key: l, effect: NoExecute}]") +
      Pod("p", {.spec = "nodeSelector: {disk: ssd,\ngpu: big}"}));
  EXPECT_THAT(BlockersOf(pod),
              ElementsAre("a: nodeSelector (5): needs disk=ssd, and the node has disk=hdd",
                          "a: nodeSelector (6): needs gpu=big, and the node has no gpu label",
                          "a: Taint (2): k:NoSchedule is not tolerated",
                          "a: Taint (3): l:NoExecute is not tolerated"));
  EXPECT_EQ(pod.rules[0].alone, 0U);
}

TEST(Explain, PointsAtTheOtherPodsAntiAffinity) {
  const PodExplanation pod =
      Explained(Node("a") + Busy("a", "", Avoids("web")) + Pod("p", {.labels = "app: web"}));
  EXPECT_THAT(
      BlockersOf(pod),
      ElementsAre("a: Another pod's anti-affinity (4): the node holds default/on-a, which avoids app=web"));
}

TEST(Explain, ShowsReplicasThatAvoidEachOtherOnce) {
  const PodExplanation pod = Explained(Node("a") + Node("b") + Web(3, "", Avoids("web")), "deploy/web");
  EXPECT_THAT(pod.summary, HasSubstr("because both nodes already run a pod that it must avoid (app=web)."));
  EXPECT_EQ(pod.rules.size(), 1U);
  EXPECT_THAT(pod.notes, ElementsAre("deployment/web has 2 of its 3 pods ready."));
}

TEST(Explain, NamesTheDomainThatHoldsASpreadBack) {
  const PodExplanation pod = Explained(Node("a") + Tainted("t") + Web(2, "", Spreads("web")), "web");
  EXPECT_EQ(pod.rules[pod.groups[0].blockers[0].rule].note,
            "The spread counts these pods: 0 in t and 1 in a. The pod cannot go to t, which still holds the "
            "minimum at 0.");
}

TEST(Explain, FoldsThePluginsThatObjectToOneClaim) {
  const PodExplanation pod = Explained(
      Node("a") + Pod("p", {.spec = "volumes: [{name: v, persistentVolumeClaim: {claimName: data}}]"}));
  EXPECT_EQ(pod.summary, "p is Pending because its claim data does not exist.");
  EXPECT_EQ(pod.rules.size(), 1U);
}

TEST(Explain, NamesEachVolumeThatIsOutOfReach) {
  std::string yaml = Node("a") + Node("b");
  for (const std::string name : {"a", "b"}) {
    const std::string size = "accessModes: [ReadWriteOnce], storageClassName: " + name;
    yaml +=
        Doc("v1", "PersistentVolume",
            "metadata: {name: " + name + "}, spec: {" + size +
                ", capacity: {storage: 1Gi}, local: {path: /d}, "
                "nodeAffinity: {required: {nodeSelectorTerms: [{matchExpressions: [{key: "
                "kubernetes.io/hostname, operator: In, values: [" +
                name + "]}]}]}}}") +
        Doc("v1", "PersistentVolumeClaim",
            "metadata: {name: on-" + name + "}, spec: {" + size + ", resources: {requests: {storage: 1Gi}}}");
  }
  yaml += Pod("p", {.spec = "volumes: [{name: a, persistentVolumeClaim: {claimName: on-a}}, {name: b, "
                            "persistentVolumeClaim: {claimName: on-b}}]"});
  EXPECT_EQ(Explained(yaml).summary,
            "p is Pending because a is out of reach of the volume of its claim on-b, and b is out of reach "
            "of the volume of its claim on-a.");
}

TEST(Explain, ADaemonSetsPodCaresOnlyForItsOwnNode) {
  const PodExplanation pod =
      Explained(Node("a") + Node("b") + Busy("b", "cpu: 4") +
                    Workload("DaemonSet", "agent",
                             {.container = "image: app, ports: [{containerPort: 80, hostPort: 80}], "
                                           "resources: {requests: {cpu: 1}}"}),
                "ds/agent");
  EXPECT_THAT(BlockersOf(pod), ElementsAre("b: Insufficient cpu (8): needs 1, 0 of 4 free",
                                           "a: Node affinity (8): the pod is for b alone"));
  EXPECT_EQ(pod.rules.size(), 2U);
}

TEST(Explain, FollowsSteps) {
  const std::string yaml = Node("a") + Pod("p") + Web(1) + WithSteps("{drain: {node: a}}");
  EXPECT_EQ(Explained(yaml).summary, "p was evicted by the drain of a; it has no controller to replace it.");
  EXPECT_THAT(BlockersOf(Explained(yaml, "web")), ElementsAre("a: Cordon (8): the node takes no new pods"));
}

TEST(Explain, SaysWhyPreemptionDidNotHelp) {
  const std::string cluster = Node("a") + Node("b") + Tainted("c") + PriorityClass("high", 10) +
                              Busy("a", "cpu: 4", "priorityClassName: high") + Busy("b", "cpu: 4");
  const std::string joins =
      "affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: "
      "kubernetes.io/hostname, labelSelector: {matchLabels: {app: db}}}]}}";
  EXPECT_EQ(Explained(cluster + Pod("p", {.requests = "cpu: 1", .spec = "priorityClassName: high, " + joins}))
                .preemption->summary,
            "Preemption does not help: on a, no pod has a priority below its own (10); on b, evicting every "
            "pod of lower "
            "priority would still leave \"node(s) didn't match pod affinity rules\"; on c, evicting pods "
            "would change nothing.");
  const std::string polite = Doc("scheduling.k8s.io/v1", "PriorityClass",
                                 "metadata: {name: polite}, value: 5, preemptionPolicy: Never");
  EXPECT_EQ(
      Explained(cluster + polite + Pod("p", {.requests = "cpu: 1", .spec = "priorityClassName: polite"}))
          .preemption->summary,
      "Preemption could make room on 1 node, but its preemptionPolicy is Never.");
}

TEST(Explain, ComparesTheWinnerWithTheRunnerUp) {
  const PodExplanation pod = Explained(Node("a") + Node("b") + Busy("a", "cpu: 2, memory: 4Gi") +
                                       Pod("p", {.requests = "cpu: 1, memory: 2Gi"}));
  EXPECT_EQ(pod.summary, "p runs on b, which beat a by 50 points, because it has more room left.");
  EXPECT_EQ(pod.choice->margins[0].plugin, "NodeResourcesFit");
  EXPECT_EQ(pod.choice->margins[0].detail, "cpu 25% and memory 25% requested, against 75% and 75%");
  EXPECT_THAT(Explained(Node("a") + Node("b") + Pod("p")).summary, HasSubstr("one of 2 nodes that tied"));
  EXPECT_EQ(Explained(Node("a") + Tainted("b") + Pod("p")).summary,
            "p runs on a, the only one of 2 nodes where it fits.");
}

TEST(Explain, RanksAPreemptorsCandidates) {
  const std::string yaml = Node("a") + Node("b") + Node("c") + PriorityClass("mid", 5) +
                           PriorityClass("high", 10) + Busy("a", "cpu: 4", "priorityClassName: mid") +
                           Busy("b", "cpu: 4") + Busy("c", "cpu: 2") +
                           Pod("also-c", {.requests = "cpu: 2", .on = "c"}) +
                           Pod("p", {.requests = "cpu: 4", .spec = "priorityClassName: high"});
  const PodExplanation pod = Explained(yaml);
  EXPECT_EQ(pod.summary, "p runs on b, where it preempted default/on-b to make room.");
  EXPECT_THAT(pod.preemption->summary, HasSubstr("b was chosen: it has the fewest victims."));
  std::vector<std::string> verdicts;
  for (const PreemptionOption& option : pod.preemption->candidates)
    verdicts.push_back(option.node + " " + option.verdict);
  EXPECT_THAT(verdicts, ElementsAre("b ", "c has more victims", "a has a victim of higher priority"));
  EXPECT_EQ(Explained(yaml, "on-b").summary,
            "on-b was preempted from b to make room for default/p, whose priority is 10 against its 0.");
}

TEST(Explain, CoversPodsThatTheSchedulerNeverJudged) {
  const auto summary = [](const PodParts& parts) { return Explained(Node("a") + Pod("p", parts)).summary; };
  EXPECT_THAT(summary({.spec = "schedulingGates: [{name: quota}]"}),
              HasSubstr("until its scheduling gate quota is removed"));
  EXPECT_THAT(summary({.spec = "schedulerName: other"}),
              HasSubstr("asks for the scheduler other, and there is only default-scheduler"));
  EXPECT_THAT(summary({.spec = "priorityClassName: none"}), HasSubstr("the API server refused it"));
  EXPECT_THAT(summary({.requests = "cpu: 5", .spec = "nodeName: a"}),
              HasSubstr("the kubelet of a refused it (OutOfcpu)"));
  EXPECT_THAT(summary({.on = "a"}), HasSubstr("is on a in the input already"));
  EXPECT_EQ(Explained(Node("a") + Web(2, "", "priorityClassName: none"), "web").summary,
            "deployment/web has no pod, because the API server refuses each one that it makes.");
  EXPECT_EQ(Explained(Pod("p")).cause, Cause::kNoNodes);
}

TEST(Explain, FindsThePodThatIsMeant) {
  const std::string yaml = Node("a") + Web(2, "", Avoids("web")) + Pod("job", {.metadata = "namespace: x"}) +
                           Pod("job", {.metadata = "namespace: z"}) +
                           Pod("only", {.metadata = "namespace: x"}) + Apps("Deployment", "idle", 0);
  for (const char* name :
       {"web", "deployment/web", "deployments.apps/web", "default/web", "default/deploy/web"})
    EXPECT_EQ(Explained(yaml, name).pod->status, PodOutcome::kUnschedulable) << name;
  EXPECT_EQ(Explained(yaml, "only").pod->namespace_name, "x");
  EXPECT_EQ(Explained(yaml, "z/job").pod->namespace_name, "z");
  EXPECT_FALSE(HasErrors(Explained(yaml, "pod/only").diagnostics));

  const auto error = [&](std::string_view name) {
    const PodExplanation explained = Explained(yaml, name);
    return HasErrors(explained.diagnostics) ? explained.diagnostics.back().message : "";
  };
  EXPECT_EQ(error("job"), "\"job\" could be any of x/job and z/job");
  EXPECT_THAT(error("onyl"), HasSubstr("did you mean x/only?"));
  EXPECT_THAT(error("sts/web"), HasSubstr("did you mean default/deployment/web?"));
  EXPECT_THAT(error("web-5d9c7b-x2x4z"), HasSubstr("did you mean default/deployment/web?"));
  EXPECT_THAT(error("a/b/c/d"), HasSubstr("; waiting for a node: default/web-"));
  EXPECT_EQ(error("idle"), "deployment/idle has no pod: it wants none");
}

TEST(Explain, AStandInIsNotTakenForThePluginThatItSoundsLike) {
  for (const std::string name : {"LowVolumeTraffic", "NodeResourcesByRack"}) {
    const std::string plugin =
        Config("profiles: [{plugins: {multiPoint: {enabled: [{name: " + name + "}]}}}]") +
        StandInPlugin(name,
                      "filter: [{podNames: [p], reason: fails the node affinity policy}], score: "
                      "[{nodeNames: [b], score: 9}]");
    const std::string yaml = plugin + Node("a") + Node("b") + Pod("p") + Pod("q");
    const PodExplanation pod = Explained(yaml);
    EXPECT_THAT(pod.summary, HasSubstr("turned down by " + name + " (fails the node affinity policy)"));
    EXPECT_EQ(pod.rules.at(0).position.line, 4);
    EXPECT_EQ(Explained(yaml, "q").choice->margins.at(0).detail, "");
  }
}

TEST(Explain, AVolumeOutOfReachIsTheSameRuleInEveryRelease) {
  for (const config::Release& release : config::Releases()) {
    const auto run = Finished(InZone("a", "x") + Volume("data", {.more = OnlyOn("y1", kZone)}) +
                                  BoundClaim("data") + PodUsing({"data"}),
                              {.kubernetes = std::string(release.name)});
    EXPECT_THAT(BlockersOf(ExplainPod(run, "p")),
                ElementsAre("a: Volume affinity (4): claim data is bound to volume data, which needs "
                            "topology.kubernetes.io/zone in (y1)"))
        << release.name;
  }
}

TEST(Explain, ADefaultSpreadHasItsFiguresAndItsLine) {
  const PodExplanation pod = Explained(DefaultSpread() + Node("a") + Tainted("t") + Web(2), "web");
  EXPECT_THAT(pod.summary, HasSubstr("a would break the scheduler's default spread over nodes (maxSkew 1)"));
  EXPECT_EQ(
      BlockersOf(pod).at(0),
      "a: Default topology spread (3): the node would hold 2 pods against a minimum of 0, and maxSkew is 1");
  EXPECT_EQ(pod.rules.at(0).field, "profiles[0].pluginConfig[0].args.defaultConstraints[0]");
}

}  // namespace
}  // namespace schedlab::test
