#include "testing/workloads.h"

namespace schedlab::test {
namespace {

std::string Batch(const std::string& spec, const std::string& duration = "", const std::string& status = "") {
  return Workload(
      "Job", "j",
      {.spec = spec,
       .pod = "restartPolicy: Never",
       .status = status,
       .pod_metadata = duration.empty() ? "" : "annotations: {schedlab/duration: " + duration + "}"});
}

// Its ready pods, or why it has failed.
std::string FateOfJob(const std::string& job, const std::vector<std::string>& steps) {
  const WorkloadResult result = Named(Schedule(Pool(3) + job + Steps(steps)).workloads, "j");
  return result.message.empty() ? std::to_string(result.ready) : result.message;
}

constexpr const char* kEvict = "taint: {nodes: [p-0, p-1, p-2], add: 'k:NoExecute'}";
constexpr const char* kLetBack = "taint: {nodes: [p-0, p-1, p-2], remove: k}";
constexpr const char* kDeleteJobPods = "delete: {pods: {app: j}}";

TEST(Job, FailsOnceMorePodsAreLostThanItsBackoffLimit) {
  EXPECT_THAT(FateOfJob(Batch("backoffLimit: 0"), {kDeleteJobPods}), HasSubstr("BackoffLimitExceeded"));
  EXPECT_EQ(FateOfJob(Batch("backoffLimit: 1"), {kDeleteJobPods}), "1");
  EXPECT_THAT(FateOfJob(Batch("backoffLimit: 1"), {kDeleteJobPods, kDeleteJobPods}),
              HasSubstr("BackoffLimitExceeded"));
  EXPECT_THAT(FateOfJob(Batch("", "", "failed: 6"), {kDeleteJobPods}), HasSubstr("BackoffLimitExceeded"));
  EXPECT_EQ(FateOfJob(Batch("", "", "failed: 5"), {kDeleteJobPods}), "1");
}

TEST(Job, ThePodsThatItDeletesItselfAreNoFailures) {
  EXPECT_EQ(FateOfJob(Batch("backoffLimit: 0, parallelism: 3"), {"scale: {workload: job/j, replicas: 1}"}),
            "1");
}

TEST(Job, TheFirstRuleOfItsFailurePolicyThatMatchesDecides) {
  const auto job = [](const std::string& rules) {
    return Batch("backoffLimit: 0, podFailurePolicy: {rules: [" + rules + "]}");
  };
  const std::string ignore = "{action: Ignore, onPodConditions: [{type: DisruptionTarget}]}";
  const std::string fail = "{action: FailJob, onExitCodes: {operator: NotIn, values: [1]}}";
  EXPECT_EQ(FateOfJob(job(ignore + ", " + fail), {kEvict, kLetBack}), "1");
  EXPECT_THAT(FateOfJob(job(fail + ", " + ignore), {kEvict, kLetBack}),
              EndsWith("failed with exit code 143 matching FailJob rule at index 0"));
  EXPECT_THAT(FateOfJob(job(ignore), {kDeleteJobPods}), HasSubstr("BackoffLimitExceeded"));
}

TEST(Job, AnIndexHasItsOwnLimit) {
  const std::string indexed =
      "completionMode: Indexed, completions: 3, parallelism: 3, backoffLimitPerIndex: 0";
  const std::string one = "delete: {pods: {batch.kubernetes.io/job-completion-index: '1'}}";
  EXPECT_EQ(FateOfJob(Batch(indexed), {one}), "2");
  EXPECT_THAT(FateOfJob(Batch(indexed + ", maxFailedIndexes: 0"), {one}),
              HasSubstr("MaxFailedIndexesExceeded"));
  EXPECT_THAT(FateOfJob(Batch(indexed, "1m"), {one, "wait: 5m"}), HasSubstr("Job has failed indexes"));
}

TEST(Job, ItsDeadlineRunsWhileAStepWaits) {
  EXPECT_EQ(FateOfJob(Batch("activeDeadlineSeconds: 60"), {"wait: 59s"}), "1");
  EXPECT_THAT(FateOfJob(Batch("activeDeadlineSeconds: 60"), {"wait: 60s"}), HasSubstr("DeadlineExceeded"));
  EXPECT_EQ(FateOfJob(Batch("activeDeadlineSeconds: 60", "30s"), {"wait: 1h"}), "0");
}

TEST(Job, PodsOfAStatedDurationRunInWaves) {
  const std::string job =
      Node("a") + Batch("completionMode: Indexed, completions: 150, parallelism: 6", "10m");
  EXPECT_THAT(Statuses(Schedule(job + Steps({"wait: 25m"}))),
              ElementsAre(Pair("Scheduled", 4), Pair("Succeeded", 8), Pair("Unschedulable", 2)));
  const Result end = Schedule(job + Steps({"wait: 7h"}));
  EXPECT_THAT(Statuses(end), ElementsAre(Pair("Succeeded", 150)));
  EXPECT_EQ(end.workloads.at(0).state, WorkloadState::kComplete);
}

TEST(PodLifetimes, APodsOwnDeadlineFreesItsNode) {
  const Result result =
      Schedule(Node("a") + Pod("p", {.requests = "cpu: 4", .spec = "activeDeadlineSeconds: 5"}) +
               Pod("q", {.requests = "cpu: 4"}) + Steps({"wait: 1m"}));
  EXPECT_EQ(PodOf(result, "p").status, PodOutcome::kFailed);
  EXPECT_EQ(PodOf(result, "q").node, "a");
}

TEST(PodLifetimes, ADurationThatCannotHoldIsAnError) {
  EXPECT_THAT(DiagnosticsOf(Attempt(Node("a") + Batch("", "soon"))),
              Contains(HasSubstr("must be a duration")));
  EXPECT_THAT(
      DiagnosticsOf(Attempt(Node("a") + Pod("p", {.metadata = "annotations: {schedlab/duration: 1m}"}))),
      Contains(HasSubstr("needs the restartPolicy Never")));
}

TEST(Job, TheServerRefusesAFailurePolicyThatCannotWork) {
  const auto errors = [](const std::string& spec) { return DiagnosticsOf(Attempt(Node("a") + Batch(spec))); };
  EXPECT_THAT(errors("backoffLimit: -1"), Contains(HasSubstr("spec.backoffLimit: Invalid value: -1")));
  EXPECT_THAT(errors("backoffLimitPerIndex: 1"), Contains(HasSubstr("requires indexed completion mode")));
  EXPECT_THAT(errors("podFailurePolicy: {rules: [{action: Ignore}]}"),
              Contains(HasSubstr("one of OnExitCodes and")));
  EXPECT_THAT(
      errors("podFailurePolicy: {rules: [{action: Count, onExitCodes: {operator: In, values: [2, 1]}}]}"),
      Contains(HasSubstr("must be ordered")));
}

}  // namespace
}  // namespace schedlab::test
