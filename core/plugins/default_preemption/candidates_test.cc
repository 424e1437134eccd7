#include "plugins/testing.h"

namespace schedlab::test {
namespace {

using ::testing::UnorderedElementsAre;

// Each node has four cpus, and a class's name gives its priority.
std::string Cluster(const std::string& nodes) {
  std::string yaml = PriorityClass("minus9", -9);
  for (const int value : {1, 2, 3, 9}) yaml += PriorityClass(fmt::format("p{}", value), value);
  for (const char node : nodes) yaml += Node(std::string(1, node));
  return yaml;
}

// It runs on the node that its name starts with.
std::string Running(const std::string& name, const std::string& priority, int cpus, int start_day = 1,
                    const std::string& labels = "") {
  return Pod(name, {.labels = labels,
                    .requests = fmt::format("cpu: {}", cpus),
                    .spec = "priorityClassName: " + priority,
                    .on = name.substr(0, 1),
                    .status = fmt::format("startTime: '2024-01-0{}T00:00:00Z'", start_day)});
}

std::string Urgent(int cpus) {
  return Pod("p", {.requests = fmt::format("cpu: {}", cpus), .spec = "priorityClassName: p9"});
}

std::string Budget(const std::string& status, const std::string& selector = "matchLabels: {app: db}") {
  return Doc("policy/v1", "PodDisruptionBudget",
             "metadata: {name: db}, spec: {minAvailable: 1, selector: {" + selector + "}}, status: {" +
                 status + "}");
}

TEST(Victims, AreTheLeastImportantThatMakeRoom) {
  const std::string pods =
      Running("a1", "p3", 1) + Running("a2", "p2", 1) + Running("a3", "p2", 1, 2) + Running("a4", "p1", 1);
  EXPECT_THAT(Probe(Cluster("a") + pods + Urgent(2)).victims,
              UnorderedElementsAre("default/a3", "default/a4"));
}

TEST(Victims, SpareALesserPodThatStillFits) {
  EXPECT_THAT(Probe(Cluster("a") + Running("a1", "p2", 3) + Running("a2", "p1", 1) + Urgent(2)).victims,
              ElementsAre("default/a1"));
}

TEST(Victims, SparePodsUnderASpentBudgetFirst) {
  const std::string rest =
      Cluster("a") + Running("a1", "p2", 2) + Running("a2", "p1", 2, 1, "app: db") + Urgent(2);
  EXPECT_THAT(Probe(rest + Budget("disruptionsAllowed: 0"), {.scheduler_only = true}).victims,
              ElementsAre("default/a1"));
  EXPECT_THAT(Probe(rest + Budget("disruptionsAllowed: 1"), {.scheduler_only = true}).victims,
              ElementsAre("default/a2"));
}

TEST(Victims, AreNotProtectedByAnEmptySelectorOrOnceListedAsDisrupted) {
  const std::string rest =
      Cluster("a") + Running("a1", "p2", 2) + Running("a2", "p1", 2, 1, "app: db") + Urgent(2);
  EXPECT_THAT(Probe(rest + Budget("disruptionsAllowed: 0", "")).victims, ElementsAre("default/a2"));
  EXPECT_THAT(
      Probe(rest + Budget("disruptionsAllowed: 0, disruptedPods: {a2: '2024-01-01T00:00:00Z'}")).victims,
      ElementsAre("default/a2"));
}

TEST(Victims, BreakABudgetWhenNothingElseHelps) {
  EXPECT_THAT(
      Probe(Cluster("a") + Running("a1", "p1", 4, 1, "app: db") + Budget("disruptionsAllowed: 0") + Urgent(1))
          .victims,
      ElementsAre("default/a1"));
}

std::string Chosen(const std::string& pods) { return Probe(Cluster("ab") + pods + Urgent(4)).node; }

TEST(Candidates, FewestBrokenBudgetsComeFirst) {
  EXPECT_EQ(
      Chosen(Running("a1", "p1", 4, 1, "app: db") + Running("b1", "p3", 4) + Budget("disruptionsAllowed: 0")),
      "b");
}

TEST(Candidates, ThenTheLowestTopPriority) {
  EXPECT_EQ(Chosen(Running("a1", "p3", 4) + Running("b1", "p2", 2) + Running("b2", "p2", 2)), "b");
}

TEST(Candidates, ThenTheLowestSumOfPriorities) {
  EXPECT_EQ(Chosen(Running("a1", "p3", 2) + Running("a2", "p2", 2) + Running("b1", "p3", 2) +
                   Running("b2", "p1", 2)),
            "b");
  // A further victim adds to the sum even if its priority is negative.
  EXPECT_EQ(Chosen(Running("a1", "p3", 2) + Running("a2", "minus9", 2) + Running("b1", "p3", 4)), "b");
}

TEST(Candidates, ThenTheLatestStart) {
  EXPECT_EQ(Chosen(Running("a1", "p1", 4, 1) + Running("b1", "p1", 4, 2)), "b");
}

TEST(Candidates, EqualOnesAreReportedAsATie) {
  const PodResult pod = Probe(Cluster("ab") + Running("a1", "p1", 4) + Running("b1", "p1", 4) + Urgent(4));
  EXPECT_THAT(pod.tie.value().nodes, UnorderedElementsAre("a", "b"));
}

TEST(DefaultPreemption, SaysWhyEachNodeIsNoCandidate) {
  EXPECT_THAT(
      Probe(Cluster("ab") + Node("c", "", "cpu: 1, pods: 9") + Running("a1", "p9", 4) +
            Running("b1", "p9", 3) + Running("b2", "p1", 1) + Urgent(2))
          .message,
      EndsWith("preemption: 0/3 nodes are available: 1 Insufficient cpu, 1 No preemption victims found for "
               "incoming pod, 1 Preemption is not helpful for scheduling."));
}

TEST(DefaultPreemption, RespectsPreemptionPolicyNever) {
  const std::string polite = Doc("scheduling.k8s.io/v1", "PriorityClass",
                                 "metadata: {name: polite}, value: 9, preemptionPolicy: Never");
  EXPECT_THAT(Probe(Cluster("a") + polite + Running("a1", "p1", 4) +
                    Pod("p", {.requests = "cpu: 1", .spec = "priorityClassName: polite"}))
                  .message,
              EndsWith("preemption: not eligible due to preemptionPolicy=Never."));
}

TEST(DefaultPreemption, WaitsForItsEarlierVictimOnTheNominatedNode) {
  const std::string victim = Pod(
      "a1",
      {.requests = "cpu: 4",
       .on = "a",
       .metadata = kTerminating,
       .status = "conditions: [{type: DisruptionTarget, status: 'True', reason: PreemptionByScheduler}]"});
  const std::string nominated =
      Pod("p", {.requests = "cpu: 1", .spec = "priorityClassName: p9", .status = "nominatedNodeName: a"});
  EXPECT_THAT(
      Probe(Cluster("ab") + victim + Running("b1", "p1", 4) + nominated, {.scheduler_only = true}).message,
      EndsWith("preemption: not eligible due to a terminating pod on the nominated node."));
}

}  // namespace
}  // namespace schedlab::test
