// No answer may depend on the threads that the caller lends.
#include <atomic>
#include <thread>

#include "answers/capacity.h"
#include "answers/check.h"
#include "answers/fixes.h"
#include "answers/resilience.h"
#include "answers/testing.h"
#include "random_scenario.h"

namespace schedlab::test {
namespace {

constexpr size_t kLentThreads = 3;

RunOptions WithThreads() {
  RunOptions options;
  options.threads = {kLentThreads, [](size_t count, const std::function<void(size_t)>& work) {
                       std::atomic<size_t> next = 0;
                       std::array<std::jthread, kLentThreads> threads;
                       for (std::jthread& thread : threads) {
                         thread = std::jthread([&] {
                           for (size_t i = next++; i < count; i = next++) work(count - 1 - i);
                         });
                       }
                     }};
  return options;
}

std::string EveryAnswer(uint32_t seed, const RunOptions& options) {
  conformance::RandomScenario scenario(seed, 6 + seed);
  const std::string step = scenario.Step();
  const std::string yaml = scenario.yaml + Pod("large", {.requests = "cpu: 40"}) + WithSteps(step);
  Run run = Start(yaml, options);
  run.Then("[" + scenario.Step() + "]");
  run.Finish();
  const Fixes fixes = FindFixes(run, "large").value();
  EXPECT_GT(fixes.runs, 1);
  return ToJson(fixes) + ToJson(TestResilience(run, {}).value()) +
         ToJson(TestResilience(run, {.by = "zone"}).value()) + ToJson(MeasureCapacity(run, {}).value()) +
         ToJson(MeasureCapacity(run, {.workloads = {"app3", "app4"}}).value()) +
         ToJson(Check(Files(yaml), options, {.seeds = 4}).value());
}

TEST(Threads, ChangeNoAnswer) {
  for (uint32_t seed = 1; seed <= 6; ++seed)
    EXPECT_EQ(EveryAnswer(seed, WithThreads()), EveryAnswer(seed, {})) << "seed " << seed;
}

TEST(Threads, HearOfProgressOneAtATimeAndStopWhenCancelled) {
  const std::string yaml = Pool(40) + Web(60, "1") + Apps("Deployment", "api", 9, "1");
  const schedlab::Run run = Finished(yaml, WithThreads());
  std::atomic<int> inside = 0;
  const OnProgress cancel = [&](size_t done, size_t) {
    EXPECT_EQ(++inside, 1);
    std::this_thread::yield();
    --inside;
    return done == 0;
  };
  EXPECT_FALSE(TestResilience(run, {}, cancel));
  EXPECT_FALSE(Check(Files(yaml), WithThreads(), {.seeds = 40}, cancel));
}

// Long lists are decoded and admitted in batches, each of which knows nothing of the others.
TEST(Threads, AdmitEachOfManyPodsInItsTurn) {
  const auto in = [](const std::string& name) { return PodParts{.metadata = "namespace: " + name}; };
  const std::map<int, std::string> unusual = {
      {100, Pod("first", in("few"))},
      {200, Pod("twice", {.labels = "copy: one"})},
      {600, Pod("second", in("few"))},
      {700, Pod("twice", {.labels = "copy: two"})},
      {800, Pod("lost", {.spec = "priorityClassName: gone"})},
      {900, Pod("elsewhere", in("unnamed"))},
      {1050, Pod("high", {.spec = "priorityClassName: high"})},
  };
  std::string items;
  for (int i = 0; i < 1100; ++i)
    items += "- " + (unusual.contains(i) ? unusual.at(i) : Pod("p" + std::to_string(i))).substr(4);
  const std::string rest =
      PriorityClass("high", 10) +
      Doc("v1", "ResourceQuota", "metadata: {name: q, namespace: few}, spec: {hard: {pods: 1}}") +
      Node("a", "", "cpu: 1, memory: 1Gi, pods: 1000");
  const std::string yaml = "apiVersion: v1\nkind: List\nitems:\n" + items + rest;

  Workspace workspace;
  workspace.SetFiles({{"test.yaml", yaml}}, WithThreads().threads.for_each);
  schedlab::Run run(workspace, WithThreads());
  run.Finish();
  const Result result = run.GetResult();
  EXPECT_EQ(ToJson(result), ToJson(Finished(yaml).GetResult()));
  EXPECT_THAT(Statuses(result),
              ElementsAre(Pair("Rejected", 2), Pair("Scheduled", 1000), Pair("Unschedulable", 97)));
  EXPECT_THAT(PodOf(result, "second").message, HasSubstr("exceeded quota: q"));
  EXPECT_THAT(PodOf(result, "lost").message, HasSubstr("no PriorityClass with name gone"));
  EXPECT_EQ(PodOf(result, "elsewhere").namespace_name, "unnamed");
  EXPECT_EQ(PodOf(result, "high").node, "a");
}

}  // namespace
}  // namespace schedlab::test
