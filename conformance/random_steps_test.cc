// Seeded scenarios with steps, held to what a fresh start or another way gives.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "plugins/in_tree.h"
#include "random_scenario.h"
#include "simulation/simulation.h"
#include "suite/cache_check.h"
#include "testing/scenario.h"

namespace schedlab::conformance {
namespace {

// With `allocations` the scenario has devices, and the allocated claims after each step are added to it.
void CheckEachStep(uint32_t seed, size_t nodes, int steps, const std::string& release = "",
                   size_t* allocations = nullptr) {
  RandomScenario scenario(seed, nodes, /*with_devices=*/allocations != nullptr);
  schedlab::Run run = test::Start(scenario.yaml, {.kubernetes = release});
  ASSERT_FALSE(HasErrors(run.input().diagnostics));
  const schedlab::Run unused = run;
  std::string taken;
  for (int i = 0; i <= steps; ++i) {
    ASSERT_EQ(FinishCheckingCaches(run, unused), "") << "seed " << seed << "\n" << scenario.yaml << taken;
    run.simulation()->cluster().store().ForEach<api::ResourceClaim>([&](const auto& claim) {
      if (allocations != nullptr && claim->status.allocation) ++*allocations;
    });
    const std::string step = scenario.Step();
    taken += "- " + step + "\n";
    run.Then("[" + step + "]");
  }
  ASSERT_THAT(run.simulation()->checkpoints(), testing::SizeIs(steps + 1));
}

TEST(Caches, AgreeWithAFreshStartInSmallClusters) {
  for (uint32_t seed = 1; seed <= 40; ++seed)
    ASSERT_NO_FATAL_FAILURE(CheckEachStep(seed, 3 + (seed % 6), 25));
}

// The first grows past one word of a NodeSet. In the second the scheduler looks at a sample.
TEST(Caches, AgreeWithAFreshStartInLargerClusters) {
  ASSERT_NO_FATAL_FAILURE(CheckEachStep(41, 58, 14));
  ASSERT_NO_FATAL_FAILURE(CheckEachStep(42, 120, 10));
}

TEST(Caches, AgreeWithAFreshStartWhenStepsOfEveryKindMeetDevices) {
  for (const std::string release : {"1.34", "1.35", "1.36"}) {
    size_t allocations = 0;
    for (uint32_t seed = 1; seed <= 8; ++seed)
      ASSERT_NO_FATAL_FAILURE(CheckEachStep(seed, 3 + (seed % 6), 25, release, &allocations)) << release;
    EXPECT_GT(allocations, 500) << release;
  }
}

TEST(Caches, AgreeWithAFreshStartWhileNodesComeAndGo) {
  size_t added = 0;
  size_t removed = 0;
  for (uint32_t seed = 1; seed <= 16; ++seed) {
    RandomScenario scenario(seed, 3 + (seed % 6), /*with_devices=*/seed > 12);
    scenario.AddAutoscalers();
    schedlab::Run run = test::Start(scenario.yaml, {.kubernetes = seed > 12 ? "1.36" : ""});
    for (int i = 0; i < 15; ++i) run.Then("[" + scenario.Step() + "]");
    ASSERT_EQ(FinishCheckingCaches(run), "") << "seed " << seed;
    for (const Event& event : run.Events()) {
      added += event.reason == "TriggeredScaleUp" ? 1 : 0;
      removed += event.reason == "ScaleDown" ? 1 : 0;
    }
    EXPECT_THAT(test::DiagnosticsOf(run.GetResult()),
                testing::Not(testing::Contains(testing::HasSubstr("input-limit"))));
  }
  EXPECT_GT(added, 30);
  EXPECT_GT(removed, 30);
}

// It keeps each node's first score, though pods come.
class StaleScorer : public framework::Plugin, public framework::ScorePlugin {
 public:
  explicit StaleScorer(const framework::PluginContext&) {}

  framework::Status Score(const framework::Cycle& cycle, std::span<const cluster::NodeId> nodes,
                          std::span<int64_t> scores) override {
    for (size_t i = 0; i < nodes.size(); ++i)
      scores[i] = known_.emplace(nodes[i], cycle.cluster().PodsOn(nodes[i]).size()).first->second;
    return {};
  }

 private:
  std::map<cluster::NodeId, int64_t> known_;
};

TEST(Caches, OneThatIsStaleIsFound) {
  framework::Registry registry = plugins::InTreeRegistry();
  registry.Add<StaleScorer>("Stale");
  schedlab::Run run =
      test::Start(test::Node("a") + test::Node("b") + test::Pod("p") + test::Pod("q") +
                      "--- {apiVersion: kubescheduler.config.k8s.io/v1, kind: KubeSchedulerConfiguration, "
                      "profiles: [{plugins: {score: {enabled: [{name: Stale}]}}}]}",
                  {.registry = &registry});
  EXPECT_EQ(FinishCheckingCaches(run), "attempt 1, of default/q: the scores");
}

// All that looks back over a run.
std::string PastOf(const Run& run) {
  std::string text = ToJson(run.GetResult(/*explain=*/true)) + ToJson(run.Events());
  for (size_t step = run.simulation()->checkpoints().size(); step-- > 0;)
    text += ToJson(*run.StateAfter(step));
  return text;
}

TEST(Journal, WhatWasCutIsFoundByRunningAgain) {
  for (uint32_t seed = 1; seed <= 8; ++seed) {
    const bool with_devices = seed > 6;
    const std::string release = with_devices ? "1.36" : "";
    RandomScenario scenario(seed, with_devices ? 8 : 20, with_devices);
    schedlab::Run whole = test::Start(scenario.yaml, {.kubernetes = release});
    schedlab::Run cut = test::Start(scenario.yaml, {.kubernetes = release, .longest_journal = 0});
    for (int i = 0; i < 12; ++i) {
      const std::string step = "[" + scenario.Step() + "]";
      for (schedlab::Run* run : {&whole, &cut}) {
        run->Then(step);
        run->Finish();
      }
    }
    EXPECT_EQ(whole.simulation()->cluster().store().journal().first(), 0);
    EXPECT_GT(cut.simulation()->cluster().store().journal().first(), 0);
    EXPECT_EQ(PastOf(cut), PastOf(whole)) << "seed " << seed;
  }
}

}  // namespace
}  // namespace schedlab::conformance
