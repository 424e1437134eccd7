// What is kept to spare large workloads and long Scenarios their repeated work, held to doing without it.
#include "answers/testing.h"
#include "simulation/simulation.h"

namespace schedlab::test {
namespace {

std::string StoryOf(const Run& run) { return ToJson(run.GetResult()) + ToJson(run.Events()); }

// A fork begins with no index of a workload's members.
void ExpectSameWhenForkedThroughout(const std::string& yaml) {
  Run forked = Start(yaml);
  for (bool done = false; !done;) {
    const Run original = std::move(forked);
    forked = original;
    done = forked.Advance(1).done;
  }
  const Run kept = Finished(yaml);
  EXPECT_GT(kept.Events().size(), 600);
  EXPECT_THAT(Failures(kept.GetResult()), IsEmpty());
  EXPECT_TRUE(StoryOf(kept) == StoryOf(forked));
}

std::string UpsAndDowns(const std::string& workload) {
  return Doc("policy/v1", "PodDisruptionBudget",
             "metadata: {name: web}, spec: {maxUnavailable: 2, selector: {matchLabels: {app: web}}}") +
         Steps({"wait: 3m", "scale: {replicas: 290, workload: " + workload + "}", "drain: {node: p-1}",
                "restart: {workload: " + workload + "}", "delete: {node: p-2}", "wait: 10m",
                "scale: {replicas: 262, workload: " + workload + "}",
                "expect: {ready: 262, workload: " + workload + "}"});
}

TEST(LongRuns, ALargeDeploymentMovesAPodAtATime) {
  const std::string slowly =
      "minReadySeconds: 2, strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 1}}";
  ExpectSameWhenForkedThroughout(Pool(9) + Apps("Deployment", "web", 270, "10m", "", slowly) +
                                 UpsAndDowns("deployment/web"));
}

TEST(LongRuns, ALargeStatefulSetMovesAPodAtATime) {
  for (const std::string policy : {"OrderedReady", "Parallel"}) {
    ExpectSameWhenForkedThroughout(
        Pool(9) + Apps("StatefulSet", "web", 270, "10m", "", "podManagementPolicy: " + policy) +
        UpsAndDowns("statefulset/web"));
  }
}

TEST(LongRuns, ALargeDeploymentShrinksFirstWhereItsPodsAreCrowded) {
  const std::string nodes = Node("crowded", "", "cpu: 4, memory: 8Gi, pods: 200") +
                            Node("roomy", "", "cpu: 4, memory: 8Gi, pods: 100");
  const Result result = ExpectMet(nodes + Web(300), {"scale: {workload: deployment/web, replicas: 290}",
                                                     "scale: {workload: deployment/web, replicas: 260}"});
  std::map<std::string, int> running;
  for (const PodResult& pod : result.pods) running[pod.node] += pod.status == PodOutcome::kScheduled ? 1 : 0;
  EXPECT_THAT(running, ElementsAre(Pair("crowded", 160), Pair("roomy", 100)));
}

// Steps that are appended to a run try every Pending pod again.
TEST(LongRuns, PendingPodsArePassedOverOnlyWhileNothingCouldHelp) {
  const std::string objects =
      Pool(4) + Tainted("spare") + Web(300, "3") + Apps("Deployment", "small", 0, "10m");
  std::vector<std::string> steps(90);
  for (size_t i = 0; i < steps.size(); ++i)
    steps[i] = fmt::format("scale: {{workload: deployment/small, replicas: {}}}", i % 3);
  for (const char* helpful :
       {"addNodes: {pool: p, count: 2}", "taint: {node: spare, remove: team}", "cordon: {node: p-0}",
        "delete: {pods: {app: small}}", "scale: {workload: deployment/web, replicas: 290}",
        "uncordon: {node: p-0}", "addNodes: {pool: p}", "wait: 1m"})
    steps.emplace_back(helpful);
  const schedlab::Run passing = Finished(objects + Steps(steps));
  schedlab::Run plain = Start(objects);
  plain.Then("[{" + api::Join(steps, "}, {") + "}]");
  plain.Finish();

  const auto outline = [](const schedlab::Run& run) {
    const Result result = run.GetResult();
    std::vector<std::string> lines = Told(result.steps, [](const StepResult& step) {
      return fmt::format("{}: {} placed, {} Pending", step.description, step.scheduled, step.pending);
    });
    for (const PodResult& pod : result.pods) {
      if (pod.status == PodOutcome::kUnschedulable) lines.push_back(pod.message);
    }
    return lines;
  };
  EXPECT_EQ(outline(passing), outline(plain));
  EXPECT_THAT(outline(passing), Contains(EndsWith("282 Pending")));
  EXPECT_LT(passing.simulation()->scheduler().retry_count() + 3000,
            plain.simulation()->scheduler().retry_count());
}

}  // namespace
}  // namespace schedlab::test
