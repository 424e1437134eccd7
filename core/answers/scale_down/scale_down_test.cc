#include "answers/scale_down.h"

#include "answers/testing.h"
#include "testing/pools.h"

namespace schedlab::test {
namespace {

// Also checks that each fix's edits free as many nodes as it claims.
ScaleDown PlanFor(const std::string& yaml, const ScaleDownQuestion& question = {}) {
  ScaleDown answer = Accepted(PlanScaleDown(Start(yaml), question));
  for (const ScaleDownFix& fix : answer.fixes) {
    if (!fix.commands.empty()) continue;
    const std::string edited = Applied(yaml, fix.edits) + fix.manifest;
    EXPECT_EQ(Accepted(PlanScaleDown(Start(edited), {.no_fixes = true})).removable,
              answer.removable + fix.freed)
        << edited;
  }
  return answer;
}

std::string OneOnEach(const std::string& pod_spec = "", const std::string& pod_metadata = "") {
  return Autoscaled(2) + Workload("Deployment", "web",
                                  {.spec = "replicas: 2", .pod = pod_spec, .pod_metadata = pod_metadata});
}

TEST(ScaleDown, EachHoldHasAFixThatWorks) {
  for (const auto& [yaml, change] : std::vector<std::pair<std::string, std::string>>{
           {OneOnEach() + MinAvailable("web", 2), "minAvailable of the PodDisruptionBudget default/web to 1"},
           {OneOnEach("volumes: [{name: tmp, emptyDir: {}}]"), R"(safe-to-evict-local-volumes: "tmp")"},
           {OneOnEach("", "annotations: {cluster-autoscaler.kubernetes.io/safe-to-evict: 'false'}"),
            "safe-to-evict"},
           {OneOnEach() + AutoscalerFlags("{min-replica-count: 3}"), "min-replica-count to 0"},
           {OneOnEach() + AutoscalerFlags("{scale-down-enabled: false}"), "scale-down-enabled to true"},
           {Autoscaled(2) + Web(2, "1") + AutoscalerFlags("{scale-down-utilization-threshold: 0.2}"),
            "threshold to 0.3"},
           {Autoscaled(3, 3) + Web(1, "3"), "to 1"},
           {GroupNode("a") + GroupNode("b") + Web(1, "3"), "Let the pool web shrink from 2 to 1"},
           {Autoscaled(1) + Node("other") + Pod("solo", {.on = "p-0"}), R"(safe-to-evict: "true")"}}) {
    const ScaleDown answer = PlanFor(yaml);
    EXPECT_EQ(answer.removable, 0U) << yaml;
    ASSERT_THAT(answer.fixes, Not(IsEmpty())) << yaml;
    EXPECT_THAT(answer.fixes[0].changes, ElementsAre(HasSubstr(change)));
  }
}

TEST(ScaleDown, ANodeWithTwoHoldsNamesBothAndGetsOneFix) {
  const ScaleDown answer =
      PlanFor(OneOnEach("volumes: [{name: tmp, emptyDir: {}}]") + MinAvailable("web", 2), {"p-0"});
  ASSERT_THAT(answer.nodes, SizeIs(1));
  EXPECT_EQ(answer.nodes[0].hold.value().pod_reason, BlockingPodReason::kLocalStorageRequested);
  EXPECT_EQ(answer.nodes[0].also.at(0).pod_reason, BlockingPodReason::kNotEnoughPdb);
  EXPECT_THAT(answer.fixes.at(answer.nodes[0].fix.value()).changes, SizeIs(2));
}

TEST(ScaleDown, TheFixThatSavesMostComesFirst) {
  const ScaleDown answer =
      PlanFor(Autoscaled(3, 3) + NamedPool("dear", 1, "price: 9, autoscaling: {min: 1, max: 1}"));
  EXPECT_THAT(Told(answer.fixes, [](const ScaleDownFix& fix) { return FormatCost(fix.saving.value()); }),
              ElementsAre("9.000", "1.500"));
}

std::string DumpedPod(const std::string& name, const std::string& node) {
  return Pod(name, {.labels = "app: web",
                    .on = node,
                    .metadata = "uid: " + name + ", " + OwnedBy("ReplicaSet", "web-1", "r")});
}

constexpr const char* kBoundsOfWeb =
    "--- {apiVersion: schedlab/v1, kind: NodePool, metadata: {name: web}, autoscaling: {max: 4}}\n";

TEST(ScaleDown, ADumpWithoutReplicaSetsLacksNoController) {
  const ScaleDown answer =
      PlanFor(GroupNode("a") + GroupNode("b") + DumpedPod("one", "a") + DumpedPod("two", "b") + kBoundsOfWeb);
  EXPECT_EQ(answer.removable, 1U);
  EXPECT_EQ(answer.nodes.at(1).hold.value().reason, UnremovableReason::kNoPlaceToMovePods);
}

TEST(ScaleDown, ANodeOfADumpIsMendedWithKubectl) {
  const ScaleDown answer =
      PlanFor(GroupNode("a", "eks.amazonaws.com/nodegroup: web",
                        "annotations: {cluster-autoscaler.kubernetes.io/scale-down-disabled: 'true'}") +
              kBoundsOfWeb);
  EXPECT_THAT(answer.fixes.at(0).commands,
              ElementsAre("kubectl annotate node a cluster-autoscaler.kubernetes.io/scale-down-disabled-"));
}

TEST(ScaleDown, KarpenterTakesTheEmptierNodeAndIsSaidToDoMore) {
  const std::string label = "karpenter.sh/nodepool: k";
  const ScaleDown answer =
      PlanFor(KarpenterPool("requirements: []") + GroupNode("a", label) + GroupNode("b", label) +
              DumpedPod("one", "a") + DumpedPod("two", "a") + DumpedPod("three", "b"));
  EXPECT_EQ(std::tuple(answer.nodes.at(0).removable, answer.nodes.at(1).removable), std::tuple(false, true));
  EXPECT_THAT(document::Lines(answer.diagnostics), Contains(HasSubstr("may also replace nodes")));
}

TEST(ScaleDown, AnUnknownNodeIsRefused) {
  EXPECT_EQ(PlanScaleDown(Start(Autoscaled(1)), {"p-7"}).value().diagnostics.at(0).code, "bad-question");
}

}  // namespace
}  // namespace schedlab::test
