#include "answers/diff.h"

#include "answers/testing.h"

namespace schedlab::test {
namespace {

Diff DiffOf(const std::string& before, const std::string& after, uint32_t seed = 1) {
  return Accepted(Compare(Files(before), {.seed = seed}, Files(after), {.seed = seed + 100}));
}

// A node that takes no other pod than the decoy. Placing that uses up a draw, so later ties fall otherwise.
std::string Aside() {
  return Node("aside", "", "cpu: 1, memory: 1Gi, pods: 1", "taints: [{key: k, effect: NoSchedule}]");
}

std::string Decoy() {
  return Pod(
      "decoy",
      {.spec = "tolerations: [{key: k, operator: Exists}], nodeSelector: {kubernetes.io/hostname: aside}"});
}

std::vector<std::string> Changes(const Diff& diff) {
  const auto where = [](const std::optional<Standing>& pod) {
    return !pod ? "-" : pod->node.empty() ? pod->status : pod->node;
  };
  return Told(diff.changes, [&](const PodChange& change) {
    const std::string& name = (change.after ? change.after : change.before)->name;
    return std::string(ToString(change.kind)) + " " + (change.workload.empty() ? name : change.workload) +
           " " + where(change.before) + " " + where(change.after);
  });
}

std::vector<std::string> Placements(const std::string& yaml, uint32_t seed) {
  std::vector<std::string> nodes;
  for (const PodResult& pod : Finished(yaml, {.seed = seed}).GetResult().pods) {
    if (pod.name != "decoy") nodes.push_back(pod.node);
  }
  return nodes;
}

std::string Strategy(const std::string& type) {
  return Config("profiles: [{pluginConfig: [{name: NodeResourcesFit, args: {scoringStrategy: {type: " + type +
                "}}}]}]");
}

// Ties at every turn, a preemption, and pods that find no room.
std::string Crowded() {
  return NamedPool("w", 6, "zones: [a, b, c]") + PriorityClass("high", 10) + Web(5, "1") +
         Apps("StatefulSet", "db", 2, "1500m") + Apps("Deployment", "batch", 9, "1700m") +
         WithSteps("{apply: " +
                   Pod("urgent", {.requests = "cpu: 3", .spec = "priorityClassName: high"}).substr(4) + "}");
}

TEST(Diff, AnotherSeedIsNoEffect) {
  ASSERT_NE(Placements(Crowded(), 1), Placements(Crowded(), 101));
  for (uint32_t seed = 1; seed <= 10; ++seed) {
    const Diff diff = DiffOf(Crowded(), Crowded(), seed);
    EXPECT_THAT(Changes(diff), IsEmpty()) << seed;
    EXPECT_EQ(diff.unchanged, 17U);
    EXPECT_GT(diff.after->preempted, 0U);
  }
}

TEST(Diff, WhatFollowsFromOtherDrawsIsNoEffect) {
  const std::string before = Aside() + Crowded();
  for (uint32_t seed = 1; seed <= 10; ++seed) {
    ASSERT_NE(Placements(before, seed), Placements(Decoy() + before, seed));
    EXPECT_THAT(Changes(DiffOf(before, Decoy() + before, seed)), ElementsAre("Added decoy - aside")) << seed;
  }
}

TEST(Diff, AnotherSeedScalesDownTheSamePods) {
  const std::string yaml =
      NamedPool("w", 8) + Web(8, "1") + WithSteps("{scale: {workload: deployment/web, replicas: 4}}");
  EXPECT_THAT(Changes(DiffOf(yaml, yaml)), IsEmpty());
}

TEST(Diff, APodThatOnlyTheLuckOfATieKeptOutIsNoEffect) {
  // `large` fits only if `small` leaves it node a.
  const std::string yaml = Aside() + Node("a", "disk: ssd") + Node("b") +
                           Pod("small", {.requests = "cpu: 1"}) +
                           Pod("large", {.requests = "cpu: 4", .spec = "nodeSelector: {disk: ssd}"});
  int differing = 0;
  for (uint32_t seed = 1; seed <= 8; ++seed) {
    if (Placements(yaml, seed) != Placements(Decoy() + yaml, seed)) ++differing;
    EXPECT_THAT(Changes(DiffOf(yaml, Decoy() + yaml, seed)), ElementsAre("Added decoy - aside"));
  }
  EXPECT_GT(differing, 0);
}

TEST(Diff, IrrelevantChangesHaveNoEffect) {
  const std::string apps = Web(7, "500m") + Apps("Deployment", "api", 4, "1");
  const std::string before = NamedPool("w", 6, "zones: [a, b]") + apps;
  for (const std::string& after : {
           NamedPool("w", 6, "zones: [a, b], labels: {team: x}") + apps,
           Aside() + before,
           NamedPool("w", 6, "zones: [a, b]") +
               Pod("huge", {.requests = "cpu: 9", .status = "phase: Failed"}) + apps,
           // The pods get other names.
           NamedPool("w", 6, "zones: [a, b]") + Web(7, "500m", "hostname: x") +
               Apps("Deployment", "api", 4, "1"),
           before + Config("profiles: [{plugins: {score: {enabled: [{name: ImageLocality, weight: 9}]}}}]"),
       }) {
    EXPECT_THAT(Changes(DiffOf(before, after)), IsEmpty()) << after;
  }
}

TEST(Diff, APodThatIsPlacedAfreshTakesItsOldNodeInATie) {
  for (uint32_t seed = 1; seed <= 5; ++seed)
    EXPECT_THAT(
        Changes(DiffOf(NamedPool("w", 9) + Pod("p", {.on = "w-4"}), NamedPool("w", 9) + Pod("p"), seed)),
        IsEmpty());
}

TEST(Diff, ARenamedPodOrWorkloadIsTheSame) {
  const auto input = [](const std::string& pod, const std::string& workload) {
    return NamedPool("w", 5) + Pod(pod, {.requests = "cpu: 1"}) + Apps("Deployment", workload, 3, "2");
  };
  const Diff diff = DiffOf(Aside() + input("one", "web"), Aside() + Decoy() + input("two", "shop"));
  EXPECT_THAT(Changes(diff), ElementsAre("Added decoy - aside"));
  EXPECT_EQ(diff.renamed, 2U);
}

TEST(Diff, AnAddedPodKeepsOutOfTheWayWhereItCan) {
  const std::string pods = Pod("a", {.requests = "cpu: 1"}) + Pod("b", {.requests = "cpu: 1"});
  for (uint32_t seed = 1; seed <= 5; ++seed) {
    EXPECT_THAT(Changes(DiffOf(NamedPool("w", 3) + pods,
                               NamedPool("w", 3) + Pod("new", {.requests = "cpu: 2"}) + pods, seed)),
                ElementsAre(StartsWith("Added new - w-")));
  }
}

TEST(Diff, WhereASampleBeginsIsChanceToo) {
  // The added pod's search moves the start of the next by a hundred nodes.
  const std::string input = NamedPool("w", 250) + Web(20, "1");
  EXPECT_THAT(Changes(DiffOf(input, Pod("first") + input)), ElementsAre(StartsWith("Added first")));
}

TEST(Diff, ASmallerSampleStillGoesRoundAllNodes) {
  const std::string input = NamedPool("w", 300) + Web(300, "1");
  const Diff diff =
      DiffOf(input + Config("percentageOfNodesToScore: 100"), input + Config("percentageOfNodesToScore: 1"));
  EXPECT_GT(diff.after->cluster.nodes_in_use, 280U);
}

TEST(Diff, PackingMovesPodsAndFreesNodes) {
  const std::string input = NamedPool("w", 4, "zones: [a, b]") +
                            Pod("p", {.requests = "cpu: 1, memory: 2Gi"}) +
                            Pod("q", {.requests = "cpu: 1, memory: 2Gi"});
  const Diff diff = DiffOf(input, input + Strategy("MostAllocated"));
  ASSERT_THAT(Changes(diff), ElementsAre(StartsWith("Moved q ")));
  EXPECT_THAT(diff.changes[0].reason, HasSubstr("(NodeResourcesFit +25)"));
  EXPECT_EQ(diff.before->cluster.nodes_in_use, 2U);
  EXPECT_EQ(diff.after->cluster.nodes_in_use, 1U);
  const ResourceUse& cpu = diff.after->cluster.resources[0];
  EXPECT_EQ(std::tuple(cpu.resource, cpu.requested, cpu.allocatable, cpu.busiest_percent),
            std::tuple("cpu", 2000, 16000, 50));
  EXPECT_THAT((std::vector{diff.after->zones[0].pods, diff.after->zones[1].pods}),
              testing::UnorderedElementsAre(0, 2));
}

TEST(Diff, AHugeFootprintDoesNotWrap) {
  const std::string input = Node("a", "", "memory: 7Ei") + Node("b", "", "memory: 7Ei");
  EXPECT_EQ(DiffOf(input, input).after->cluster.resources[1].allocatable, INT64_MAX);
}

TEST(Diff, TellsWhatFitsNowAndWhatNoLongerDoes) {
  const auto input = [](const std::string& web, const std::string& job) {
    return Node("a") + Web(1, web) + Pod("job", {.requests = "cpu: " + job});
  };
  const Diff diff = DiffOf(input("1", "9"), input("9", "1"));
  EXPECT_THAT(Changes(diff),
              ElementsAre("NoLongerFits deployment/web a Unschedulable", "NewlyFits job Unschedulable a"));
  EXPECT_THAT(diff.changes[0].after->message, HasSubstr("1 Insufficient cpu"));
}

TEST(Diff, ReplicasThatAreNeverMadeNoLongerFit) {
  EXPECT_THAT(
      Changes(DiffOf(Node("a") + Apps("StatefulSet", "db", 3, "1"),
                     Node("a") + Apps("StatefulSet", "db", 3, "3"))),
      ElementsAre("NoLongerFits statefulset/db a Unschedulable", "NoLongerFits statefulset/db a NotCreated"));
}

TEST(Diff, AVictimNoLongerFits) {
  const std::string before =
      Node("a") + PriorityClass("high", 10) + Pod("old", {.requests = "cpu: 3", .on = "a"});
  const Diff diff =
      DiffOf(before, before + Pod("new", {.requests = "cpu: 2", .spec = "priorityClassName: high"}));
  EXPECT_THAT(Changes(diff), ElementsAre("NoLongerFits old a Preempted", "Added new - a"));
  EXPECT_EQ(diff.changes[0].after->message, "preempted by default/new");
}

TEST(Diff, ADaemonSetsPodDoesNotMove) {
  const std::string apps = Apps("DaemonSet", "agent", 0, "1") + Web(1, "1");
  const Diff diff = DiffOf(Node("a") + apps, Node("b") + apps);
  EXPECT_THAT(Changes(diff), ElementsAre("Moved deployment/web a b", "Added daemonset/agent - b",
                                         "Removed daemonset/agent a -"));
  EXPECT_EQ(diff.changes[0].reason, "a is gone");
}

TEST(Diff, SaysWhatItCannotTell) {
  const auto codes = [](const Diff& diff) { return Told(diff.diagnostics, &Diagnostic::code); };
  const std::string dump = Node("a") + Pod("p", {.on = "a"});
  EXPECT_THAT(codes(DiffOf(dump, dump)), IsEmpty());
  EXPECT_THAT(codes(DiffOf(dump, dump + Strategy("MostAllocated"))), ElementsAre("already-bound"));
  EXPECT_THAT(codes(DiffOf(NamedPool("a", 150) + Web(2, "1"), NamedPool("b", 150) + Web(2, "1"))),
              ElementsAre("sampled"));
}

TEST(Diff, ARefusedConfigurationComparesNothing) {
  const Diff diff = Compare(Files(Node("a")), {}, Files(Node("a") + Strategy("Nonsense")), {}).value();
  EXPECT_TRUE(HasErrors(diff.diagnostics));
  EXPECT_FALSE(diff.before || diff.after);
}

TEST(Diff, CanBeCancelled) {
  EXPECT_FALSE(Compare(Files(Crowded()), {}, Files(Crowded()), {}, [](size_t, size_t) { return false; }));
}

}  // namespace
}  // namespace schedlab::test
