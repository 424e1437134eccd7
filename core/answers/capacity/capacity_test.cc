#include "answers/capacity.h"

#include "answers/testing.h"

namespace schedlab::test {
namespace {

Capacity Ask(const std::string& yaml, const CapacityQuestion& question) {
  return Accepted(MeasureCapacity(Start(yaml), question));
}

Room RoomOf(const std::string& yaml, const std::string& name = "web") {
  return Ask(yaml, {{name}}).workloads.at(0).room;
}

NodesNeeded Need(const std::string& yaml, const std::vector<std::string>& workloads = {}) {
  return Ask(yaml, {workloads, "w"}).nodes_needed.value();
}

TEST(Capacity, CountsWhatFitsAndNamesWhatStopsTheNext) {
  const Room room = RoomOf(NamedPool("w", 2) + Apps("DaemonSet", "agent", 0, "500m") + Web(3, "300m"));
  EXPECT_EQ(room.more, 19U);  // 11 a node.
  EXPECT_EQ(room.nodes.at("w-0") + room.nodes.at("w-1"), 19U);
  EXPECT_THAT(room.next->message, HasSubstr("0/2 nodes are available: 2 Insufficient cpu."));
  ASSERT_EQ(room.next->obstacles.size(), 1U);
  EXPECT_EQ(room.next->obstacles[0].nodes, 2U);
  EXPECT_EQ(room.next->obstacles[0].example_detail, "needs 300m, 200m of 4 free");
  EXPECT_FALSE(room.by_preemption);
}

TEST(Capacity, IsExactForEveryCount) {
  for (size_t slots = 1; slots <= 20; ++slots)
    EXPECT_EQ(
        RoomOf(Node("a", "", "cpu: " + std::to_string(slots) + ", memory: 1Gi, pods: 110") + Web(1, "1"))
            .more,
        slots - 1);
}

TEST(Capacity, HonoursRulesAndNotOnlyRoom) {
  const Room room = RoomOf(NamedPool("w", 5) + Apps("StatefulSet", "db", 2, "100m", Avoids("db")), "sts/db");
  EXPECT_EQ(room.more, 3U);
  EXPECT_EQ(room.next->obstacles.at(0).plugin, "InterPodAffinity");
}

TEST(Capacity, NodesThatWereNeverOpenDoNotStopTheNext) {
  const Room room = RoomOf(NamedPool("gpu", 5, "taints: [{key: gpu, effect: NoSchedule}]") +
                           Node("a", "", "cpu: 8, memory: 1Gi, pods: 9") + Web(1, "5"));
  ASSERT_EQ(room.next->obstacles.size(), 2U);
  const Obstacle& first = room.next->obstacles[0];
  EXPECT_EQ(std::tuple(first.message, first.nodes, first.bars), std::tuple("Insufficient cpu", 1U, false));
  EXPECT_TRUE(room.next->obstacles[1].bars);
}

TEST(Capacity, AWorkloadThatIsShortHasNoRoom) {
  const Room room = RoomOf(Node("a") + Web(5, "1"));
  EXPECT_EQ(room.more, 0U);
  EXPECT_THAT(room.next->message, HasSubstr("Insufficient cpu"));
}

TEST(Capacity, KeepsRoomWonByPreemptionApart) {
  const Room room = RoomOf(Node("a") + PriorityClass("high", 10) + Apps("Deployment", "batch", 2, "1") +
                           Web(1, "1", "priorityClassName: high"));
  EXPECT_EQ(room.more, 1U);
  EXPECT_THAT(room.next->message, HasSubstr("Insufficient cpu"));
  EXPECT_EQ(room.by_preemption.value().more, 3U);
  EXPECT_EQ(room.by_preemption->victims, 2U);
}

TEST(Capacity, SeveralWorkloadsShareTheRoom) {
  const Capacity capacity = Ask(NamedPool("w", 1) + Web(1, "500m") + Apps("Deployment", "api", 1, "250m"),
                                {{"web", "deployment/api"}});
  EXPECT_EQ(capacity.workloads.at(0).room.more, 6U);
  EXPECT_EQ(capacity.workloads.at(1).room.more, 13U);
  EXPECT_EQ(capacity.together.value().more, 4U);
  EXPECT_THAT(capacity.together->nodes, ElementsAre(Pair("w-0", 8)));
}

TEST(Capacity, CopiesAPod) {
  const Room room =
      RoomOf(NamedPool("w", 3) + Pod("solo", {.labels = "app: solo", .spec = Avoids("solo"), .on = "w-1"}),
             "pod/solo");
  EXPECT_THAT(room.nodes, ElementsAre(Pair("w-0", 1), Pair("w-2", 1)));
  EXPECT_EQ(room.next->workload, "pod/solo");
}

TEST(Capacity, SurveysWhatCanBeScaledUpToALimit) {
  const Capacity capacity =
      Ask(NamedPool("w", 1) + Web(1, "10m") + Apps("DaemonSet", "agent", 0, "1"), {.max = 5});
  ASSERT_EQ(capacity.workloads.size(), 1U);
  EXPECT_EQ(capacity.workloads[0].room.more, 5U);
  EXPECT_FALSE(capacity.workloads[0].room.next);
}

TEST(Capacity, FillsAnEmptyPoolWithRoomForDaemonSets) {
  EXPECT_EQ(Need(NamedPool("w", 0) + Web(20, "1")).nodes, 5U);
  const NodesNeeded need =
      Need(NamedPool("w", 0, "zones: [a, b]") + Web(20, "1") + Apps("DaemonSet", "agent", 0, "500m"));
  EXPECT_EQ(std::tuple(need.nodes, need.waiting, need.daemon_pods), std::tuple(7U, 20U, 7U));
  EXPECT_THAT(need.unhelped, IsEmpty());
}

TEST(Capacity, CountsNodesForReplicasNotYetMade) {
  EXPECT_EQ(Need(NamedPool("w", 1) + Apps("StatefulSet", "db", 6, "1", Avoids("db"))).nodes, 5U);
  EXPECT_EQ(Need(NamedPool("w", 1) + Web(2, "1")).nodes, 0U);
  EXPECT_EQ(Need(NamedPool("w", 1) + Web(2, "1"), {"web=13"}).nodes, 3U);
  EXPECT_EQ(Ask(Node("a") + Web(9, "1"), {.like = "a"}).nodes_needed.value().nodes, 2U);
}

TEST(Capacity, ReachesThePoolsLastZone) {
  EXPECT_EQ(Need(NamedPool("w", 0, "zones: [a, b, c, d, e]") +
                 Web(1, "1", "nodeSelector: {topology.kubernetes.io/zone: e}"))
                .nodes,
            5U);
}

TEST(Capacity, NamesPodsThatNoNodeOfThePoolHelps) {
  const NodesNeeded need = Need(NamedPool("w", 0) + Web(8, "1") + Apps("Deployment", "huge", 2, "5"));
  EXPECT_EQ(need.nodes, 2U);
  ASSERT_EQ(need.unhelped.size(), 1U);
  EXPECT_EQ(std::tuple(need.unhelped[0].workload, need.unhelped[0].pods), std::tuple("deployment/huge", 2U));
}

TEST(Capacity, SaysWhyAPoolHelpsNothing) {
  const NodesNeeded need = Need(NamedPool("w", 0, "taints: [{key: gpu, effect: NoSchedule}]") + Web(1, "1"));
  EXPECT_EQ(need.nodes, 0U);
  EXPECT_EQ(need.unhelped.at(0).obstacles.at(0).plugin, "TaintToleration");
}

TEST(Capacity, AddsNodesRatherThanPreemptForGood) {
  const NodesNeeded need =
      Need(NamedPool("w", 1) + PriorityClass("high", 10) + Pod("old", {.requests = "cpu: 3", .on = "w-0"}) +
               Web(1, "1", "priorityClassName: high"),
           {"web=4"});
  EXPECT_EQ(std::tuple(need.nodes, need.victims), std::tuple(1U, 0U));
}

TEST(Capacity, RefusesAQuestionThatItCannotAnswer) {
  const auto run = Start(NamedPool("w", 1) + Web(1, "1") + Apps("StatefulSet", "web", 1, "1") +
                         Apps("DaemonSet", "agent", 0, "1"));
  for (const auto& [question, cause] : std::vector<std::pair<CapacityQuestion, std::string>>{
           {{{"web"}}, "it could be any of default/deployment/web, default/statefulset/web"},
           {{{"age"}}, "no such workload; it has default/daemonset/agent"},
           {{{"ds/agent"}}, "has no number of replicas"},
           {{{"deploy/web=3"}}, "needs a pool"},
           {{{"deploy/web=x"}, "w"}, "must be a number"},
           {{{"deploy/web", "default/Deployment/web"}}, "named twice"},
           {{{}, "absent"}, "absent"},
           {{{}, "w", "w-0"}, "not both"}}) {
    const Capacity capacity = MeasureCapacity(run, question).value();
    ASSERT_TRUE(HasErrors(capacity.diagnostics)) << cause;
    EXPECT_THAT(capacity.diagnostics.back().message, HasSubstr(cause));
  }
}

TEST(Capacity, CanBeCancelledAtAnyTime) {
  const auto run = Start(NamedPool("w", 1) + Web(6, "1"));
  const CapacityQuestion question{{"web"}, "w"};
  size_t calls = 0;
  ASSERT_TRUE(MeasureCapacity(run, question, [&](size_t, size_t) { return ++calls > 0; }));
  for (size_t allowed = 0; allowed < calls; ++allowed) {
    size_t made = 0;
    EXPECT_FALSE(MeasureCapacity(run, question, [&](size_t, size_t) { return made++ < allowed; }));
  }
}

}  // namespace
}  // namespace schedlab::test
