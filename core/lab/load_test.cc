// Loads, in a plain run's waits and in the lab.
#include "controllers/arrivals.h"
#include "lab/testing.h"
#include "plugins/stand_in/testing.h"
#include "simulation/input.h"

namespace schedlab::test {
namespace {

std::vector<controllers::Arrival> ArrivalsOf(const std::string& members, uint32_t seed = 1) {
  const schedlab::Run run = Start(Load("web", members));
  std::vector<controllers::Arrival> all;
  for (controllers::Arrivals arrivals(run.input().loads.at(0), seed, 0); arrivals.next() != nullptr;
       arrivals.Advance())
    all.push_back(*arrivals.next());
  return all;
}

double ShareOf(const std::vector<controllers::Arrival>& all, const auto& holds) {
  return static_cast<double>(std::ranges::count_if(all, holds)) / static_cast<double>(all.size());
}

// When and where each pod was bound.
std::map<std::string, std::string> Bindings(const std::string& yaml, const std::string& table) {
  schedlab::Run run(WithTable(yaml + Doc("schedlab/v1", "Scenario", "steps: [{wait: 999h}]"), table), {});
  run.Finish();
  std::map<std::string, std::string> bindings;
  for (const Event& event : run.Events()) {
    if (event.reason == "Scheduled") bindings[event.object] = fmt::format("{} {}", event.time, event.message);
  }
  return bindings;
}

TEST(Load, ArrivesAtItsRateAlongItsDailyCurve) {
  const auto all = ArrivalsOf("rate: 400/h, length: 2d, start: 1h, daily: [1, 3, 0, 4], duration: 1m");
  EXPECT_NEAR(all.size(), 19'200, 400);
  const auto in_quarter = [&](int64_t quarter) {
    return ShareOf(all, [&](const auto& one) { return (one.time - 3600) % 86'400 / 21'600 == quarter; });
  };
  EXPECT_NEAR(in_quarter(0), 0.125, 0.01);
  EXPECT_NEAR(in_quarter(1), 0.375, 0.01);
  EXPECT_EQ(in_quarter(2), 0);
  EXPECT_GE(all.front().time, 3600);
}

TEST(Load, DrawsByEachSpread) {
  const auto within = [](const std::string& spread, int64_t seconds) {
    return ShareOf(ArrivalsOf("rate: 400/h, duration: " + spread),
                   [&](const auto& one) { return one.duration <= seconds; });
  };
  EXPECT_NEAR(within("[1m, 2m, 3m, 4m]", 60), 0.25, 0.02);
  EXPECT_NEAR(within("{oneOf: [1m, 2m], weights: [9, 1]}", 60), 0.9, 0.02);
  EXPECT_NEAR(within("{min: 10m, max: 20m}", 720), 0.2, 0.02);
  EXPECT_NEAR(within("{mean: 10m}", 600), 0.632, 0.02);
  EXPECT_NEAR(within("{median: 10m, p90: 1h}", 600), 0.5, 0.02);
  EXPECT_NEAR(within("{median: 10m, p90: 1h}", 3600), 0.9, 0.02);
  EXPECT_EQ(within("{mean: 10m, max: 15m}", 900), 1);
}

TEST(Load, AnotherRateBringsTheSamePodsAndAnotherSeedOthers) {
  const auto tenth = [](const std::string& rate, uint32_t seed) {
    return ArrivalsOf("duration: {mean: 1h}, rate: " + rate, seed).at(9).duration;
  };
  EXPECT_EQ(tenth("10/h", 1), tenth("1/m", 1));
  EXPECT_NE(tenth("10/h", 1), tenth("10/h", 2));
}

TEST(Load, RefusesWhatCannotBeDrawn) {
  const auto fault = [](const std::string& members) {
    return DiagnosticsOf(Attempt(Load("web", members))).at(0);
  };
  EXPECT_THAT(fault("duration: 1m"), HasSubstr("needs one of `rate` and `trace`"));
  EXPECT_THAT(fault("rate: 5, duration: 1m"), HasSubstr("such as 500/h"));
  EXPECT_THAT(fault("rate: 5/h"), HasSubstr("needs `duration`"));
  EXPECT_THAT(fault("rate: 5/h, duration: 10"), HasSubstr("expected a duration"));
  EXPECT_THAT(fault("rate: 5/h, duration: {median: 1m}"), HasSubstr("`median` and `p90`"));
  EXPECT_THAT(fault("rate: 5/h, duration: 1m, daily: [0, 0]"), HasSubstr("a number above 0"));
  EXPECT_THAT(fault("rate: 5/h, duration: 1m, length: 200d"), HasSubstr("input-limit"));
  EXPECT_THAT(fault("rate: 5/h, duration: 1m, requests: {nvidia.com/gpu: 0.5}"), HasSubstr("whole number"));
  EXPECT_THAT(fault("rate: 5/h, duration: 1m"), HasSubstr("note load-not-played"));
}

TEST(Load, PlaysInAPlainRunWhileAStepWaits) {
  schedlab::Run run(
      WithTable(LabPool("count: 1") + Traced() + Doc("schedlab/v1", "Scenario", "steps: [{wait: 90m}]"),
                "at,for,cpu\n0,1h,4\n10m,1h,4\n20m,1h,4\n2h,1h,4\n"),
      {});
  run.Finish();
  std::vector<std::string> pods;
  for (const PodResult& pod : run.GetResult().pods)
    pods.push_back(fmt::format("{} {} {}", pod.name, ToString(pod.status), pod.workload));
  EXPECT_THAT(pods, ElementsAre("job-2 Succeeded load/job", "job-3 Scheduled load/job",
                                "job-4 Unschedulable load/job"));
}

TEST(Load, WaitsForAQuota) {
  const std::string quota =
      Doc("v1", "ResourceQuota", "metadata: {name: q}, spec: {hard: {requests.cpu: 1}}");
  EXPECT_EQ(MeanOf(Play(LabPool("count: 1") + quota + Traced(), "at,for,cpu\n0,1h,1\n10m,1h,1\n"), "waitMax"),
            3000);
}

TEST(Load, SaysWhenItsPodsAreRefused) {
  const LabReport report = Play(LabPool("count: 1") + Traced("template: {spec: {priorityClassName: nope}}"),
                                "at,for,cpu\n0,1h,1\n");
  EXPECT_EQ(MeanOf(report, "neverPlaced"), 1);
  EXPECT_THAT(document::Lines(report.diagnostics), Contains(HasSubstr("no PriorityClass with name nope")));
}

// A rejection by a rule that reads the pod's name keeps it out of the backlog, and in the scheduler's own
// queue.
// No pod ends as another arrives, which would be a race, or within a back-off of that. No nodes tie, since
// each failed attempt takes a draw from the seed. Pods go by their age, and not by when they last failed.
TEST(Load, TheBacklogPlacesPodsAsTheQueueDoes) {
  for (uint32_t seed = 1; seed <= 3; ++seed) {
    framework::Random random(seed);
    std::string table = "at,for,cpu,class\n";
    for (size_t i = 0, time = 0; i < 120; ++i) {
      time += 1000 * (1 + random.Below(4));
      const std::array<size_t, 3> draws = {random.Below(30), random.Below(4), random.Below(4)};
      table += fmt::format("{}s,{}s,{},{}\n", time, (1000 * draws[0]) + 2, 1 + draws[1],
                           draws[2] == 0 ? "polite" : "");
    }
    const auto with = [&](const std::string& rule) {
      return Bindings(
          LabPool("count: 3") + Node("x") + Traced("", "priorityClassName: class") +
              StandInPlugin("Fake",
                            "queueSort: int(pod.created) - 1000000 * pod.priority, score: "
                            "int(node.name.substring(5)), filter: \"" +
                                rule + "\"") +
              Config("podMaxBackoffSeconds: 1, profiles: [{plugins: {multiPoint: {enabled: [{name: Fake, "
                     "weight: 999}], disabled: [{name: PrioritySort}]}}}]") +
              Doc("scheduling.k8s.io/v1", "PriorityClass",
                  "metadata: {name: polite}, value: 5, preemptionPolicy: Never"),
          table);
    };
    const auto of_backlog = with("node.name != 'x'");
    EXPECT_THAT(of_backlog, SizeIs(120));
    EXPECT_EQ(of_backlog, with("node.name != 'x' || pod.name == ''"));
  }
}

}  // namespace
}  // namespace schedlab::test
