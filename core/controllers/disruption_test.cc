#include "testing/workloads.h"

namespace schedlab::test {
namespace {

// Each node is full. Without a budget, preemption takes the `web` pods, which are of lower priority than
// `db`.
std::vector<std::string> Victims(const std::string& budget, int preemptors,
                                 const std::string& web_status = "", const RunOptions& options = {}) {
  std::string yaml =
      PriorityClass("mid", 5) + PriorityClass("high", 9) + Node("d") +
      Pod("db", {.requests = "cpu: 4", .spec = "priorityClassName: mid", .on = "d"}) +
      Doc("apps/v1", "ReplicaSet",
          "metadata: {name: web, uid: u1}, spec: {replicas: 3, selector: {matchLabels: {app: web}}}") +
      Doc("policy/v1", "PodDisruptionBudget",
          "metadata: {name: b}, spec: {selector: {matchLabels: {app: web}}, " + budget + "}");
  for (const std::string n : {"1", "2", "3"}) {
    yaml += Node("w" + n) + Pod("web" + n, {.labels = "app: web",
                                            .requests = "cpu: 4",
                                            .on = "w" + n,
                                            .metadata = OwnedBy("ReplicaSet", "web", "u1"),
                                            .status = n == "1" ? web_status : ""});
  }
  for (int i = 0; i < preemptors; ++i)
    yaml += Pod("p" + std::to_string(i), {.requests = "cpu: 4", .spec = "priorityClassName: high"});
  std::vector<std::string> kinds;
  for (const PodResult& pod : Schedule(yaml, options).pods) {
    for (const std::string& victim : pod.victims) kinds.emplace_back(victim == "default/db" ? "db" : "web");
  }
  return kinds;
}

TEST(Disruption, ABudgetWithoutAStatusIsComputedAndSpent) {
  EXPECT_THAT(Victims("minAvailable: 3", 1), ElementsAre("db"));
  EXPECT_THAT(Victims("minAvailable: 2", 2), ElementsAre("web", "db"));
  EXPECT_THAT(Victims("maxUnavailable: 2", 3), ElementsAre("web", "web", "db"));
}

TEST(Disruption, PercentagesRoundUp) {
  EXPECT_THAT(Victims("minAvailable: 67%", 1), ElementsAre("db"));
  EXPECT_THAT(Victims("maxUnavailable: 1%", 2), ElementsAre("web", "db"));
}

TEST(Disruption, APodThatIsNotReadyIsNotHealthy) {
  EXPECT_THAT(Victims("minAvailable: 2", 1, "conditions: [{type: Ready, status: 'False'}]"),
              ElementsAre("db"));
}

TEST(Disruption, AGivenStatusStandsOnlyForTheSchedulerAlone) {
  const std::string lax = "minAvailable: 3}, status: {disruptionsAllowed: 5";
  const std::string strict = "minAvailable: 0}, status: {disruptionsAllowed: 0";
  EXPECT_THAT(Victims(lax, 1), ElementsAre("db"));
  EXPECT_THAT(Victims(strict, 1), ElementsAre("web"));
  EXPECT_THAT(Victims(lax, 2, "", {.scheduler_only = true}), ElementsAre("web", "web"));
  EXPECT_THAT(Victims(strict, 1, "", {.scheduler_only = true}), ElementsAre("db"));
}

std::string WebBudget(const std::string& spec, const std::string& status = "") {
  return Doc("policy/v1", "PodDisruptionBudget",
             "metadata: {name: b}, spec: {selector: {matchLabels: {app: web}}, " + spec + "}, status: {" +
                 status + "}");
}

std::vector<std::string> DrainOfA(const std::string& objects) {
  return Failures(Schedule(Node("a") + Node("b") + objects + Steps({"drain: {node: a}"})));
}

TEST(Disruption, AFinishedJobsPodStopsABudgetThatNeedsTheScaleUntilItIsDrainedToo) {
  const auto with_job_on = [](const std::string& node, const std::string& budget) {
    return DrainOfA(
        Workload("Deployment", "web", {.spec = "replicas: 2"}) + WebBudget(budget) +
        Pod("migrate",
            {.labels = "app: web",
             .spec = "nodeName: " + node,
             .metadata =
                 "ownerReferences: [{apiVersion: batch/v1, kind: Job, name: m, uid: u, controller: true}]",
             .status = "phase: Succeeded"}));
  };
  EXPECT_THAT(with_job_on("b", "maxUnavailable: 1"),
              ElementsAre(HasSubstr("jobs.batch does not implement the scale")));
  EXPECT_THAT(with_job_on("b", "minAvailable: 50%"), SizeIs(1));
  EXPECT_THAT(with_job_on("b", "minAvailable: 1"), IsEmpty());
  EXPECT_THAT(with_job_on("a", "maxUnavailable: 1"), IsEmpty());
}

TEST(Disruption, ACustomOwnersScaleComesFromTheStatusOrElseFromItsPods) {
  std::string pods;
  for (const char* name : {"w1", "w2", "w3"})
    pods += Pod(name, {.labels = "app: web", .on = "a", .metadata = OwnedBy("CloneSet", "web", "u")});
  EXPECT_THAT(DrainOfA(pods + WebBudget("maxUnavailable: 1")), IsEmpty());
  EXPECT_THAT(DrainOfA(pods + WebBudget("maxUnavailable: 1", "expectedPods: 3")), IsEmpty());
  EXPECT_THAT(DrainOfA(pods + WebBudget("maxUnavailable: 1", "expectedPods: 4")),
              ElementsAre(HasSubstr("needs 3 healthy pods and has 3")));
  EXPECT_THAT(
      DrainOfA(pods +
               WebBudget("maxUnavailable: 1",
                         "conditions: [{type: DisruptionAllowed, status: 'False', reason: SyncFailed}]")),
      ElementsAre(HasSubstr("has no scale")));
}

TEST(Drain, ListsThePodsOnceSoAReplacementMayComeBack) {
  const Result result =
      ExpectMet(Node("a") + Workload("Deployment", "web", {.pod = "tolerations: [{operator: Exists}]"}),
                {"drain: {node: a}", "expect: {workload: deploy/web, evicted: 1, ready: 1, onNodes: a}"});
  EXPECT_THAT(result.pods, SizeIs(2));
}

}  // namespace
}  // namespace schedlab::test
