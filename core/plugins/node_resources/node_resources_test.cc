#include "plugins/testing.h"

namespace schedlab::test {
namespace {

constexpr const char* kFit = "NodeResourcesFit";
constexpr const char* kBalanced = "NodeResourcesBalancedAllocation";

std::string Init(const std::string& name, const std::string& cpu, const std::string& more = "") {
  return "{name: " + name + ", image: app, resources: {requests: {cpu: " + cpu + "}}" + Member(more) + "},";
}

// A pod that needs one of `resource` while it starts.
std::string Needing(const std::string& resource) {
  return Pod("p", {.requests = "cpu: 1, memory: 1Gi",
                   .spec = "initContainers: [{name: i, image: app, resources: {limits: {cpu: 1, " + resource +
                           "}}}]"});
}

TEST(NodeResourcesFit, GivesEveryShortage) {
  const PodResult pod =
      Probe(Node("a", "", "cpu: 2, memory: 8Gi, pods: 1") + Pod("e", {.requests = "cpu: 1300m", .on = "a"}) +
            Needing("hugepages-2Mi: 4Mi"));
  EXPECT_EQ(Why(pod, "a"),
            "Too many pods | holds 1 pods, and allows 1\n"
            "Insufficient cpu | needs 1, 700m of 2 free\n"
            "Insufficient hugepages-2Mi | needs 4Mi, and the node has none");
}

TEST(NodeResourcesFit, AddsSidecarsToTheInitContainersAfterThem) {
  const std::string inits = Init("s", "100m", "restartPolicy: Always") + Init("i", "200m");
  const PodResult pod = Probe(Node("a", "", "cpu: 299m, pods: 9") + Node("b", "", "cpu: 300m, pods: 9") +
                              Pod("p", {.requests = "cpu: 100m", .spec = "initContainers: [" + inits + "]"}));
  EXPECT_THAT(Feasible(pod), ElementsAre("b"));
}

TEST(NodeResourcesFit, PassesOverIgnoredExtendedResources) {
  const std::string rest = Node("a") + Needing("example.com/gpu: 1");
  EXPECT_EQ(Probe(rest).status, PodOutcome::kUnschedulable);
  EXPECT_EQ(Probe(Args(kFit, "ignoredResources: [example.com/gpu]") + rest).node, "a");
  EXPECT_EQ(Probe(Args(kFit, "ignoredResourceGroups: [example.com]") + rest).node, "a");
}

TEST(NodeResourcesFit, AResizedPodHoldsTheLargerAmountUnlessTheResizeIsInfeasible) {
  const auto resized = [](const std::string& node, const std::string& wants, const std::string& has,
                          const std::string& more = "") {
    return Node(node) +
           Pod("on-" + node, {.requests = "cpu: " + wants,
                              .on = node,
                              .status = "containerStatuses: [{name: c, resources: {requests: {cpu: " + has +
                                        "}}}]" + Member(more)});
  };
  const std::string infeasible = "conditions: [{type: PodResizePending, status: 'True', reason: Infeasible}]";
  EXPECT_THAT(Feasible(Probe(resized("a", "1", "3") + resized("b", "3", "1") +
                             resized("c", "3", "1", infeasible) + Pod("p", {.requests = "cpu: 2"}))),
              ElementsAre("c"));
}

TEST(NodeResourcesFit, FiltersByPodLevelRequestsButDoesNotScoreByThem) {
  const PodResult pod = Probe(Node("a") + Node("b", "", "cpu: 8, memory: 8Gi, pods: 9") +
                              Node("c", "", "cpu: 1, memory: 8Gi, pods: 9") +
                              Pod("p", {.spec = "resources: {requests: {cpu: 2, memory: 4Gi}}"}));
  EXPECT_EQ(ScoresOf(pod, kFit), (Scores{{"a", 97}, {"b", 97}}));
  EXPECT_EQ(ScoresOf(pod, kBalanced), (Scores{{"a", 100}, {"b", 87}}));
}

std::string OneBusyNode() {
  return Node("a") + Node("b") + Pod("e", {.requests = "cpu: 2, memory: 1Gi", .on = "b"});
}

Scores ByStrategy(const std::string& strategy) {
  return ScoresOf(Probe(Args(kFit, "scoringStrategy: {" + strategy + "}") + OneBusyNode() +
                        Pod("p", {.requests = "cpu: 1, memory: 1Gi"})),
                  kFit);
}

TEST(NodeResourcesFit, ScoresByEachStrategy) {
  EXPECT_EQ(ByStrategy("type: LeastAllocated"), (Scores{{"a", 81}, {"b", 50}}));
  EXPECT_EQ(ByStrategy("type: MostAllocated"), (Scores{{"a", 18}, {"b", 50}}));
  EXPECT_EQ(ByStrategy("type: MostAllocated, resources: [{name: cpu, weight: 3}, {name: memory, weight: 1}]"),
            (Scores{{"a", 21}, {"b", 62}}));
  // On a, memory scores 0 and so drops out of the mean.
  EXPECT_EQ(ByStrategy("type: RequestedToCapacityRatio, requestedToCapacityRatio: {shape: [{utilization: 20, "
                       "score: 0}, {utilization: 70, score: 10}]}"),
            (Scores{{"a", 10}, {"b", 55}}));
}

TEST(NodeResourcesFit, ScoresAMissingRequestAsAStandInAndAZeroAsZero) {
  EXPECT_EQ(ScoresOf(Probe(OneBusyNode() + Pod("p")), kFit), (Scores{{"a", 97}, {"b", 66}}));
  EXPECT_EQ(ScoresOf(Probe(OneBusyNode() + Pod("p", {.requests = "cpu: 0, memory: 0"})), kFit),
            (Scores{{"a", 100}, {"b", 68}}));
}

TEST(NodeResourcesFit, OverflowsOnAHugeNodeAsKubernetesDoes) {
  const PodResult pod = Probe(Node("a", "", "cpu: 4, memory: 1Ei, pods: 9") + Node("b") + Pod("p"));
  EXPECT_EQ(ScoresOf(pod, kFit), (Scores{{"a", 50}, {"b", 97}}));
}

TEST(NodeResourcesBalancedAllocation, ScoresByTheSpreadOfUsedFractions) {
  EXPECT_EQ(ScoresOf(Probe(OneBusyNode() + Pod("p", {.requests = "cpu: 1, memory: 1Gi"})), kBalanced),
            (Scores{{"a", 93}, {"b", 75}}));
  const auto with_gpus = [](const std::string& name, const std::string& count) {
    return Node(name, "", "cpu: 4, memory: 8Gi, pods: 9, example.com/gpu: " + count);
  };
  const PodResult pod =
      Probe(Args(kBalanced, "resources: [{name: cpu}, {name: memory}, {name: example.com/gpu}]") +
            with_gpus("a", "1") + with_gpus("b", "4") + Needing("example.com/gpu: 1"));
  EXPECT_EQ(ScoresOf(pod, kBalanced), (Scores{{"a", 61}, {"b", 94}}));
}

TEST(NodeResourcesBalancedAllocation, SkipsAPodThatAsksForNothing) {
  EXPECT_THAT(ScoresOf(Probe(OneBusyNode() + Pod("p")), kBalanced), IsEmpty());
}

}  // namespace
}  // namespace schedlab::test
