#include "scheduler/scheduler.h"

#include "plugins/stand_in/testing.h"
#include "testing/workloads.h"

namespace schedlab::scheduler {
namespace {

using namespace test;  // NOLINT(google-build-using-namespace)

std::string Classes() { return PriorityClass("mid", 5) + PriorityClass("high", 9); }

TEST(Sampling, AsksForAShareThatShrinksWithTheCluster) {
  EXPECT_EQ(NumFeasibleNodesToFind(0, 99), 99);
  EXPECT_EQ(NumFeasibleNodesToFind(10, 99), 99);
  EXPECT_EQ(NumFeasibleNodesToFind(0, 200), 100);
  EXPECT_EQ(NumFeasibleNodesToFind(0, 1000), 420);
  EXPECT_EQ(NumFeasibleNodesToFind(40, 1000), 400);
  EXPECT_EQ(NumFeasibleNodesToFind(0, 6000), 300);
  EXPECT_EQ(NumFeasibleNodesToFind(100, 6000), 6000);
}

TEST(Sampling, EachPodStartsWhereTheLastStopped) {
  const Result result =
      Schedule(NamedPool("a", 100) + NamedPool("shut", 20, "taints: [{key: k, effect: NoSchedule}]") +
               NamedPool("b", 80) + Pod("p") + Pod("q"));
  const PodResult p = PodOf(result, "p");
  EXPECT_EQ(Feasible(p).size(), 100);
  EXPECT_EQ(NodeOf(p, "shut-19").verdict, Verdict::kFiltered)
      << "the search ends at the first feasible node too many";
  EXPECT_EQ(NodeOf(p, "b-0").verdict, Verdict::kNotExamined);
  const PodResult q = PodOf(result, "q");
  EXPECT_EQ(NodeOf(q, "b-0").verdict, Verdict::kFeasible);
  EXPECT_EQ(NodeOf(q, "a-19").verdict, Verdict::kFeasible);
  EXPECT_EQ(NodeOf(q, "a-20").verdict, Verdict::kNotExamined);
  EXPECT_EQ(NodeOf(q, "shut-0").verdict, Verdict::kNotExamined);
}

TEST(Sampling, WithoutScoringTheFirstNodeWillDo) {
  const Result result = Schedule(TwoNodes() + Pod("p") + Pod("q") +
                                 Config("profiles: [{plugins: {score: {disabled: [{name: '*'}]}}}]"));
  EXPECT_THAT(Feasible(PodOf(result, "p")), ElementsAre("a"));
  EXPECT_THAT(Feasible(PodOf(result, "q")), ElementsAre("b"));
}

TEST(Scheduler, TheSeedBreaksTiesAndTheResultSaysSo) {
  std::set<std::string> chosen;
  for (uint32_t seed = 0; seed < 12; ++seed)
    chosen.insert(PodOf(Schedule(TwoNodes() + Pod("p"), {.seed = seed}), "p").node);
  EXPECT_THAT(chosen, ElementsAre("a", "b"));

  schedlab::Run run = Start(NamedPool("many", 30) + Pod("p"));
  run.Finish();
  EXPECT_EQ(run.GetResult().pods.at(0).tie->count, 30);
  EXPECT_EQ(run.GetResult().pods.at(0).tie->nodes.size(), 10);
  EXPECT_EQ(run.Explain("default", "p")->tie->nodes.size(), 30);
}

TEST(Scheduler, TakesPodsByPriorityThenInputOrder) {
  const Result result = Schedule(Node("a") + Classes() + Pod("first", {.requests = "cpu: 2"}) +
                                 Pod("second", {.requests = "cpu: 2"}) +
                                 Pod("urgent", {.requests = "cpu: 2", .spec = "priorityClassName: high"}));
  EXPECT_EQ(PodOf(result, "urgent").victims.size(), 0);
  EXPECT_EQ(PodOf(result, "first").node, "a");
  EXPECT_EQ(PodOf(result, "second").status, PodOutcome::kUnschedulable);
}

TEST(Scheduler, RetriesAPodThatALaterOneHelps) {
  const std::string near_db =
      "affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: "
      "[{topologyKey: disk, labelSelector: {matchLabels: {app: db}}}]}}";
  const Result result = Schedule(TwoNodes() + Pod("web", {.spec = near_db}) +
                                 Pod("db", {.labels = "app: db", .spec = "nodeSelector: {disk: hdd}"}));
  EXPECT_EQ(PodOf(result, "web").node, "b");
}

TEST(Scheduler, SaysWhatBecameOfPodsThatItDidNotTry) {
  const Result result = Schedule(Pod("lonely") + Pod("other", {.spec = "schedulerName: volcano"}) +
                                 Pod("doomed", {.metadata = "deletionTimestamp: '2025-01-01T00:00:00Z'"}) +
                                 Pod("done", {.status = "phase: Succeeded"}));
  EXPECT_EQ(PodOf(result, "lonely").message, "no nodes available to schedule pods");
  EXPECT_EQ(PodOf(result, "other").status, PodOutcome::kIgnored);
  EXPECT_EQ(PodOf(result, "doomed").status, PodOutcome::kDeleted);
  EXPECT_EQ(result.pods.size(), 3);
}

TEST(Nomination, HoldsTheRoomUntilTheVictimHasLeft) {
  // While `old` leaves there is one cpu free, which `small` would fit into.
  const Result result = Schedule(Node("a") + Classes() + Pod("old", {.requests = "cpu: 3", .on = "a"}) +
                                 Pod("big", {.requests = "cpu: 4", .spec = "priorityClassName: high"}) +
                                 Pod("small", {.requests = "cpu: 1"}));
  EXPECT_EQ(PodOf(result, "big").node, "a");
  EXPECT_THAT(PodOf(result, "big").victims, ElementsAre("default/old"));
  EXPECT_EQ(PodOf(result, "old").status, PodOutcome::kPreempted);
  EXPECT_EQ(PodOf(result, "old").preempted_by, "default/big");
  EXPECT_EQ(PodOf(result, "small").status, PodOutcome::kUnschedulable);
}

TEST(Nomination, IsTriedFirstAndTakenUnscored) {
  const PodResult pod = PodOf(Schedule(TwoNodes() + Pod("p", {.status = "nominatedNodeName: b"})), "p");
  EXPECT_EQ(pod.node, "b");
  EXPECT_EQ(NodeOf(pod, "a").verdict, Verdict::kNotExamined);
}

TEST(Nomination, PutsThePluginThatRefusedItAmongThoseThatNarrowedTheSearch) {
  const std::string only_a =
      "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: "
      "[{matchFields: [{key: metadata.name, operator: In, values: [a]}]}]}}}";
  const Result result = Schedule(
      TwoNodes() + Pod("p", {.requests = "cpu: 9", .spec = only_a, .status = "nominatedNodeName: a"}));
  EXPECT_THAT(PodOf(result, "p").message,
              HasSubstr("1 node(s) didn't satisfy plugin(s) [NodeAffinity NodeResourcesFit]."));
}

TEST(Nomination, WaitsForAVictimThatTheInputHasTerminating) {
  const Result result = Schedule(
      Node("a") + Classes() +
          Pod("old",
              {.requests = "cpu: 3",
               .on = "a",
               .metadata = "deletionTimestamp: '2025-01-01T00:00:00Z'",
               .status =
                   "conditions: [{type: DisruptionTarget, status: 'True', reason: PreemptionByScheduler}]"}) +
          Pod("big",
              {.requests = "cpu: 4", .spec = "priorityClassName: high", .status = "nominatedNodeName: a"}) +
          Pod("small", {.requests = "cpu: 1"}),
      {.scheduler_only = true});
  EXPECT_THAT(PodOf(result, "big").message,
              EndsWith("not eligible due to a terminating pod on the nominated node."));
  EXPECT_THAT(NodeOf(PodOf(result, "small"), "a").reasons.at(0).detail,
              HasSubstr("nominated to this node: default/big"));
}

TEST(Nomination, GivesWayToAHigherPriority) {
  const Result result = Schedule(
      Node("a") + Classes() + Pod("old", {.requests = "cpu: 4", .on = "a"}) +
      Pod("mid", {.requests = "cpu: 4", .spec = "priorityClassName: mid", .status = "nominatedNodeName: a"}) +
      Pod("high", {.requests = "cpu: 4", .spec = "priorityClassName: high"}));
  EXPECT_EQ(PodOf(result, "high").node, "a");
  EXPECT_EQ(PodOf(result, "mid").status, PodOutcome::kUnschedulable);
}

TEST(Scheduler, EndsWhenPodsKeepTimingOutInEachOthersRoom) {
  const Result result = Schedule(Node("a") + Pod("p", {.requests = "cpu: 4"}) +
                                 Pod("q", {.requests = "cpu: 4"}) + Fake("permit: [{status: Wait}]"));
  for (const PodResult& pod : result.pods) EXPECT_THAT(pod.message, HasSubstr("rejected due to timeout"));
}

class QueueTest : public ::testing::Test, public framework::QueueSortPlugin {
 protected:
  bool Less(const framework::QueuedPod& a, const framework::QueuedPod& b) const override {
    return a.info->priority > b.info->priority;
  }

  static api::Time At(int64_t seconds) { return api::Time() + api::Duration::Seconds(seconds); }
  static Queue NewQueue(bool pop_early) {
    return Queue({api::Duration::Seconds(2), api::Duration::Seconds(7), pop_early});
  }

  cluster::Requests none_;
  cluster::PodInfo pod_{0, 0, nullptr, none_};
};

TEST_F(QueueTest, AnErrorIsRetriedAfterADoublingBackOff) {
  Queue queue = NewQueue(/*pop_early=*/true);
  queue.Add(pod_, At(0), *this);
  api::Time now = At(0);
  for (const int64_t next : {2, 6, 13}) {
    queue.PutBack(queue.Pop(now, *this).value(), Queue::Failure::kError, now, *this);
    EXPECT_FALSE(queue.Pop(At(next - 1), *this));
    now = queue.NextDeadline().value();
    EXPECT_EQ(now, At(next));
  }
  queue.PutBack(queue.Pop(now, *this).value(), Queue::Failure::kError, now, *this);
  EXPECT_FALSE(queue.NextDeadline());
}

TEST_F(QueueTest, ARejectedPodWaitsForAChangeAndThenForItsBackOff) {
  for (const bool pop_early : {false, true}) {
    Queue queue = NewQueue(pop_early);
    queue.Add(pod_, At(0), *this);
    queue.PutBack(queue.Pop(At(0), *this).value(), Queue::Failure::kNoNode, At(0), *this);
    EXPECT_FALSE(queue.Pop(At(1), *this));
    EXPECT_FALSE(queue.NextDeadline());
    queue.Notify(Queue::Event::kProgress);
    EXPECT_EQ(queue.Pop(At(1), *this).has_value(), pop_early);
    EXPECT_EQ(queue.Pop(At(2), *this).has_value(), !pop_early);
  }
}

TEST_F(QueueTest, APendingPodNeedsProgressButNoBackOff) {
  Queue queue = NewQueue(/*pop_early=*/false);
  queue.Add(pod_, At(0), *this);
  queue.PutBack(queue.Pop(At(0), *this).value(), Queue::Failure::kPending, At(0), *this);
  queue.Notify(Queue::Event::kReleased);
  EXPECT_FALSE(queue.Pop(At(0), *this));
  queue.Notify(Queue::Event::kProgress);
  EXPECT_TRUE(queue.Pop(At(0), *this));
}

}  // namespace
}  // namespace schedlab::scheduler
