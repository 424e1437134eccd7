#include "testing/workloads.h"

namespace schedlab::test {
namespace {

TEST(Terminations, APodThatCameTerminatingLeavesUnlessOnlyTheSchedulerIsAsked) {
  const std::string yaml =
      Node("a") + Pod("new", {.requests = "cpu: 4"}) +
      Pod("old", {.requests = "cpu: 4", .on = "a", .metadata = "deletionTimestamp: '2025-01-01T00:00:00Z'"});
  EXPECT_EQ(PodOf(Schedule(yaml), "new").node, "a");
  EXPECT_EQ(PodOf(Schedule(yaml + Doc("schedlab/v1", "Scenario", "schedulerOnly: true")), "new").status,
            PodOutcome::kUnschedulable);
}

TEST(Terminations, TheOutOfServiceTaintFreesThePodsOfAFailedNode) {
  const std::string objects = Node("a") + Workload("StatefulSet", "db");
  const std::string taint =
      "taint: {node: a, add: 'node.kubernetes.io/out-of-service=nodeshutdown:NoExecute'}";
  const std::string back = "expect: {workload: sts/db, ready: 1, onNodes: b}";
  ExpectMet(objects, {Applying(Node("b")), "fail: {node: a}", taint, back});
  ExpectMet(objects, {Applying(Node("b")), "fail: {node: a}", "wait: 1h",
                      "expect: {workload: sts/db, ready: 0}", taint, back});
}

TEST(NodeLifecycle, ANodeCountsAsFailedAfterItsReleasesGrace) {
  const std::string yaml = Node("a") + Node("b") + Steps({"fail: {node: a}"});
  EXPECT_EQ(Schedule(yaml, {.kubernetes = "1.31"}).steps.at(0).time, 40);
  EXPECT_EQ(Schedule(yaml, {.kubernetes = "1.32"}).steps.at(0).time, 50);
}

}  // namespace
}  // namespace schedlab::test
