#include "testing/scenario.h"

namespace schedlab::test {
namespace {

constexpr const char* kNamed = "nodeName: here";
constexpr const char* kNamedAndCritical = "nodeName: here, priorityClassName: system-node-critical";

TEST(Kubelet, JudgesPodsThatNameTheirNodeInOrderAndARefusedOneHoldsNothing) {
  const Result result =
      Schedule(Node("here") + Pod("first", {.requests = "cpu: 3", .spec = kNamed}) +
               Pod("second", {.requests = "cpu: 2", .spec = kNamed}) + Pod("queued", {.requests = "cpu: 1"}));
  EXPECT_TRUE(PodOf(result, "first").kubelet.value().admitted);
  const PodResult second = PodOf(result, "second");
  EXPECT_EQ(second.status, PodOutcome::kScheduled);
  EXPECT_EQ(second.node, "here");
  EXPECT_FALSE(second.kubelet.value().admitted);
  EXPECT_EQ(second.kubelet.value().reason, "OutOfcpu");
  EXPECT_EQ(
      second.kubelet.value().message,
      "Pod was rejected: Node didn't have enough resource: cpu, requested: 2000, used: 3000, capacity: 4000");
  EXPECT_EQ(PodOf(result, "queued").node, "here");
  EXPECT_TRUE(PodOf(result, "queued").kubelet.value().admitted);
}

TEST(Kubelet, RefusesWhatALaxSchedulerBinds) {
  const Result result =
      Schedule(Config("profiles: [{plugins: {filter: {disabled: [{name: NodeResourcesFit}]}}}]") +
               Node("here") + Pod("huge", {.requests = "memory: 9Gi"}));
  EXPECT_EQ(PodOf(result, "huge").status, PodOutcome::kScheduled);
  EXPECT_EQ(PodOf(result, "huge").kubelet.value().reason, "OutOfmemory");
}

TEST(Kubelet, HeedsPressureThatNoTaintShows) {
  const std::string node = Doc("v1", "Node",
                               "metadata: {name: here}, status: {allocatable: {cpu: 1, pods: 9}, conditions: "
                               "[{type: MemoryPressure, status: 'True'}]}");
  const Result result = Schedule(node + Pod("best-effort") + Pod("burstable", {.requests = "cpu: 1"}));
  EXPECT_EQ(PodOf(result, "best-effort").status, PodOutcome::kScheduled);
  EXPECT_EQ(PodOf(result, "best-effort").kubelet.value().reason, "Evicted");
  EXPECT_TRUE(PodOf(result, "burstable").kubelet.value().admitted);
}

TEST(Kubelet, EvictsForACriticalPodAndTheRoomLeftOverIsUsed) {
  const Result result = Schedule(Node("here") + Pod("batch", {.requests = "cpu: 4", .on = "here"}) +
                                 Pod("agent", {.requests = "cpu: 1", .spec = kNamedAndCritical}) +
                                 Pod("queued", {.requests = "cpu: 3"}));
  const PodResult agent = PodOf(result, "agent");
  EXPECT_TRUE(agent.kubelet.value().admitted);
  EXPECT_THAT(agent.kubelet.value().victims, ElementsAre("default/batch"));
  EXPECT_THAT(agent.victims, IsEmpty());
  const PodResult batch = PodOf(result, "batch");
  EXPECT_EQ(batch.status, PodOutcome::kEvicted);
  EXPECT_EQ(batch.preempted_by, "default/agent");
  EXPECT_EQ(batch.message, "Preempted in order to admit critical pod");
  EXPECT_EQ(PodOf(result, "queued").node, "here");
}

TEST(Kubelet, AStaticPodEvictsAPodThatWasJustAdmitted) {
  const Result result = Schedule(Node("here") + Pod("batch", {.requests = "cpu: 4", .spec = kNamed}) +
                                 Pod("etcd", {.requests = "cpu: 1",
                                              .spec = kNamed,
                                              .metadata = "annotations: {kubernetes.io/config.mirror: a}"}));
  EXPECT_EQ(PodOf(result, "batch").status, PodOutcome::kEvicted);
  EXPECT_THAT(PodOf(result, "etcd").kubelet.value().victims, ElementsAre("default/batch"));
}

TEST(Kubelet, AVictimThatCannotBeKilledKeepsItsRoom) {
  const Result result = Schedule(
      Node("here") +
      Pod("stuck",
          {.requests = "cpu: 4", .on = "here", .metadata = "annotations: {schedlab/kill-fails: 'true'}"}) +
      Pod("agent", {.requests = "cpu: 1", .spec = kNamedAndCritical}) +
      Pod("queued", {.requests = "cpu: 1"}));
  const KubeletVerdict verdict = PodOf(result, "agent").kubelet.value();
  EXPECT_TRUE(verdict.admitted);
  EXPECT_THAT(verdict.victims, IsEmpty());
  EXPECT_THAT(verdict.failed_kills, ElementsAre("default/stuck"));
  EXPECT_EQ(PodOf(result, "queued").status, PodOutcome::kUnschedulable);
}

TEST(Kubelet, TheSchedulersVictimsAreNotItsOwn) {
  const Result result =
      Schedule(Node("here") + Pod("batch", {.requests = "cpu: 4", .on = "here"}) +
               Pod("agent", {.requests = "cpu: 1", .spec = "priorityClassName: system-node-critical"}));
  EXPECT_EQ(PodOf(result, "batch").status, PodOutcome::kPreempted);
  EXPECT_TRUE(PodOf(result, "agent").kubelet.value().admitted);
  EXPECT_THAT(PodOf(result, "agent").kubelet.value().victims, IsEmpty());
}

}  // namespace
}  // namespace schedlab::test
