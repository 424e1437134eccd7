#include <future>

#include "answers/explain.h"
#include "controllers/loads.h"
#include "lab/testing.h"
#include "plugins/stand_in/testing.h"
#include "simulation/simulation.h"

namespace schedlab::test {
namespace {

constexpr const char* kPacked =
    "{name: packed, profile: {pluginConfig: [{name: NodeResourcesFit, args: {scoringStrategy: {type: "
    "MostAllocated}}}]}}";

std::string Quiet(const std::string& experiment) {
  return LabPool("count: 6") +
         Load("web", "rate: 30/h, length: 4h, duration: {mean: 10m}, requests: {cpu: 1}") +
         Experiment(experiment);
}

// Pods queue, preempt, claim a growing pool and go in gangs.
std::string Busy() {
  return LabPool("count: 2, zones: [a, b], price: 1, autoscaling: {min: 1, max: 4}") +
         PriorityClass("high", 9) +
         Load("low",
              "rate: 40/h, length: 4h, daily: [1, 9, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, "
              "1, 1, 1, 1], duration: {mean: 10m}, gangSize: [1, 1, 2], requests: {cpu: [1, 2]}") +
         Load("high",
              "rate: 6/h, length: 4h, duration: 5m, requests: {cpu: 3}, template: {spec: {priorityClassName: "
              "high}}") +
         Experiment(fmt::format("seeds: 2, policies: [{{name: default}}, {}]", kPacked));
}

std::vector<std::string> NamesOf(const LabReport& report) {
  std::vector<std::string> names;
  for (const LabVariant& variant : report.variants)
    names.push_back(fmt::format("{} > {}", variant.name, variant.against));
  return names;
}

std::string FirstFault(const std::string& yaml, const LabQuestion& question = {}) {
  const LabReport report = AttemptLab(yaml, "", question);
  EXPECT_THAT(report.outcomes, IsEmpty());
  return document::Lines(report.diagnostics).at(0);
}

TEST(Lab, PlaysTheSameLoadUnderEachPolicy) {
  const LabReport report = AttemptLab(Quiet(fmt::format("policies: [{{name: default}}, {}]", kPacked)));
  EXPECT_THAT(report.diagnostics, IsEmpty());
  EXPECT_THAT(report.seeds, ElementsAre(1, 2, 3, 4, 5));
  const LabFigure pods = FigureOf(report, "pods", "", 1);
  EXPECT_EQ(pods.by_seed, FigureOf(report, "pods").by_seed);
  EXPECT_GT(pods.spread, 0);
  EXPECT_EQ(pods.verdict, LabVerdict::kSame);
  EXPECT_EQ(FigureOf(report, "nodesInUse", "", 1).verdict, LabVerdict::kBetter);
  EXPECT_THAT(report.variants[1].summary, StartsWith("packed against default: better in nodes in use"));
}

TEST(Lab, SaysWhenADifferenceIsWithinTheSpread) {
  const auto verdicts = [](const std::string& seeds) {
    const LabReport report = AttemptLab(
        Quiet("sweep: {object: load/web, field: rate, values: [30/h, 31/h, 60/h]}, seeds: " + seeds));
    return std::array{FigureOf(report, "pods", "", 0).verdict, FigureOf(report, "pods", "", 1).verdict,
                      FigureOf(report, "pods", "", 2).verdict};
  };
  EXPECT_THAT(verdicts("5"),
              ElementsAre(LabVerdict::kBaseline, LabVerdict::kWithinSpread, LabVerdict::kHigher));
  EXPECT_EQ(verdicts("1")[2], LabVerdict::kUnknown);
}

TEST(Lab, TheSpreadIsTheStandardDeviation) {
  const LabFigure pods = FigureOf(AttemptLab(Quiet("seeds: 2")), "pods");
  const auto [first, second] = std::pair(pods.by_seed.at(0).second, pods.by_seed.at(1).second);
  EXPECT_DOUBLE_EQ(pods.mean, (first + second) / 2);
  EXPECT_DOUBLE_EQ(pods.spread * pods.spread, (first - second) * (first - second) / 2);
}

TEST(Lab, ComparesPoliciesAtEachValueOfASweep) {
  const LabReport report = AttemptLab(Quiet(fmt::format("policies: [{{name: default}}, {}]", kPacked)), "",
                                      {.seeds = 1, .sweep = "NodePool/pool:count=3, 9"});
  EXPECT_THAT(NamesOf(report),
              ElementsAre("default, 3 > 0", "packed, 3 > 0", "default, 9 > 2", "packed, 9 > 2"));
  EXPECT_EQ(MeanOf(report, "nodes", "", 1), 3);
  EXPECT_EQ(MeanOf(report, "nodes", "", 2), 9);
}

TEST(Lab, SweepsAFieldOfAPolicy) {
  const LabReport report = AttemptLab(Quiet(fmt::format("policies: [{}]", kPacked)), "",
                                      {.sweep = "experiment:policies[name=packed].profile.pluginConfig[0]."
                                                "args.scoringStrategy.type=LeastAllocated,MostAllocated"});
  EXPECT_THAT(NamesOf(report), ElementsAre("LeastAllocated > 0", "MostAllocated > 0"));
  EXPECT_EQ(FigureOf(report, "nodesInUse", "", 1).verdict, LabVerdict::kBetter);
}

TEST(Lab, APolicyTakesThePlaceOfTheInputsProfileWhereverThatIsFrom) {
  const std::string in_config_map =
      Doc("v1", "ConfigMap",
          "metadata: {name: c}, data: {config.yaml: '{apiVersion: kubescheduler.config.k8s.io/v1, kind: "
          "KubeSchedulerConfiguration}'}") +
      Doc("schedlab/v1", "Scenario", "configMap: c");
  for (const std::string& own :
       {Config("profiles: [{schedulerName: default-scheduler}, {schedulerName: other}]"), in_config_map}) {
    const LabReport report =
        AttemptLab(own + Quiet(fmt::format("policies: [{{name: default}}, {}]", kPacked)));
    EXPECT_THAT(document::Lines(report.diagnostics), IsEmpty());
    EXPECT_EQ(FigureOf(report, "nodesInUse", "", 1).verdict, LabVerdict::kBetter);
  }
}

TEST(Lab, APolicyMayBringObjects) {
  const LabReport report =
      AttemptLab(Quiet("seeds: 1, policies: [{name: a}, {name: b, objects: [{apiVersion: schedlab/v1, kind: "
                       "NodePool, metadata: {name: more}, count: 2, allocatable: {cpu: 1}}]}]"));
  EXPECT_EQ(MeanOf(report, "nodes", "", 0), 6);
  EXPECT_EQ(MeanOf(report, "nodes", "", 1), 8);
}

TEST(Lab, WarnsOfAStandInOnlyIfNoPolicyUsesIt) {
  const std::string rules = StandInPlugin("Used", "score: '1'") + StandInPlugin("Idle", "score: '1'");
  EXPECT_THAT(
      document::Lines(AttemptLab(rules + Quiet("seeds: 1, policies: [{name: a}, {name: b, profile: {plugins: "
                                               "{multiPoint: {enabled: [{name: Used}]}}}}]"))
                          .diagnostics),
      ElementsAre(HasSubstr("no profile enables the stand-in Idle")));
}

TEST(Lab, RefusesWhatCannotBePlayed) {
  EXPECT_THAT(FirstFault(LabPool("count: 1")), HasSubstr("no-load"));
  EXPECT_THAT(FirstFault(Quiet("seeds: 0")), HasSubstr("seeds: must be from 1 to 100"));
  EXPECT_THAT(FirstFault(Quiet("polices: []")), HasSubstr(R"(did you mean "policies"?)"));
  EXPECT_THAT(FirstFault(Quiet("policies: [{name: a}, {name: a}]")),
              HasSubstr("an earlier policy has this name"));
  EXPECT_THAT(
      FirstFault(
          Quiet("policies: [{name: a}, {name: b, profile: {plugins: {score: {enabled: [{name: Nope}]}}}}]")),
      AllOf(StartsWith("6:"), EndsWith(R"((under "b"))")));
  EXPECT_THAT(FirstFault(Quiet("sweep: {object: load/shop, field: rate, values: [1/h]}")),
              HasSubstr("names no object"));
  EXPECT_THAT(FirstFault(Quiet("sweep: {object: load/web, field: rat, values: [1/h]}")),
              HasSubstr("unknown-field"));
  EXPECT_THAT(FirstFault(Quiet("seeds: 1"), {.sweep = "load/web=1"}), HasSubstr("write the sweep as"));
  EXPECT_THAT(FirstFault(Quiet("seeds: 1"), {.sweep = "load/web:rate=9000/s"}), HasSubstr("input-limit"));
}

TEST(Lab, StopsAPolicyThatKeepsFailing) {
  const LabReport report = AttemptLab(
      LabPool("count: 2") + Fake("score: node.free.cpu") + Load("web", "rate: 600/h, duration: 1m"), "",
      {.seeds = 1});
  EXPECT_THAT(document::Lines(report.diagnostics),
              ElementsAre(AllOf(HasSubstr("error scheduler-error"), HasSubstr("invalid score 4000"))));
  EXPECT_THAT(report.outcomes, IsEmpty());
}

TEST(Lab, GivesTheSameReportInSlicesAndOnThreads) {
  const std::string whole = ToJson(AttemptLab(Busy()));
  Lab sliced(WithTable(Busy(), ""), {});
  double share = 0;
  for (LabProgress progress{0, 1}; !progress.done(); share = progress.share) {
    progress = sliced.Advance(97);
    ASSERT_GE(progress.share, share);
  }
  EXPECT_EQ(ToJson(sliced.Report()), whole);

  Lab threaded(WithTable(Busy(), ""), {});
  threaded.Finish([](size_t count, const std::function<void(size_t)>& work) {
    std::vector<std::future<void>> all;
    while (count-- > 0) all.push_back(std::async(std::launch::async, work, count));
    for (std::future<void>& one : all) one.get();
  });
  EXPECT_EQ(ToJson(threaded.Report()), whole);
}

TEST(Lab, ReportsWhileItPlaysAndCanBeCancelled) {
  Lab lab(WithTable(Busy(), ""), {});
  lab.Advance(300);
  const LabReport early = lab.Report();
  EXPECT_THAT(early.outcomes, IsEmpty());
  EXPECT_THAT(early.variants.at(0).timeline.peaks, SizeIs(AllOf(testing::Gt(0U), testing::Lt(144U))));
  lab.Finish(OneByOne, [](size_t done, size_t total) { return done < total / 4; });
  EXPECT_EQ(lab.Report().progress.finished, 1U);
}

// The lab forgets the past as it goes, and a moment's run does not.
TEST(Lab, AMomentIsTheOneThatWasMeasured) {
  Lab lab(WithTable(Busy(), ""), {});
  lab.Finish();
  const LabReport report = lab.Report();
  ASSERT_GT(MeanOf(report, "preemptions"), 0);
  const LabTimeline& timeline = report.variants[1].timeline;
  const std::vector<double> nodes = Named(timeline.series, "nodes").values;
  const std::vector<double> waiting = Named(timeline.series, "waiting").values;
  ASSERT_GT(std::ranges::max(waiting), 5);
  for (size_t i = 0; i < waiting.size(); i += 13) {
    const schedlab::Run run = lab.At(1, 1, timeline.peaks[i]).value();
    EXPECT_EQ(run.simulation()->loads().tally().waiting, waiting[i]) << i;
    EXPECT_NEAR(run.StateAfter(1).value().nodes.size(), nodes[i], 2) << i;
  }
  EXPECT_FALSE(lab.At(2, 1, 0));
}

TEST(Lab, ASlowPodCanBeExplainedWhileItWaits) {
  Lab lab(WithTable(LabPool("count: 1") + Traced(), "at,for,cpu\n0,1h,3\n10m,1h,2\n"), {});
  lab.Finish();
  const LabPod slow = lab.Report().variants.at(0).slowest.at(0);
  EXPECT_THAT(ExplainPod(lab.At(0, slow.seed, slow.at.value()).value(), slow.pod).summary,
              AllOf(StartsWith("job-3 is Pending because"), HasSubstr("cpu")));
}

TEST(Lab, ARequestThatALoadHasSetIsNotPutDownToALimitRange) {
  const Lab lab(WithTable(LabPool("count: 1") + Traced(), "at,for,cpu\n0,1h,5\n"), {});
  EXPECT_EQ(ExplainPod(lab.At(0, 1, 0).value(), "job-2").rules.at(0).note, "");
}

TEST(Lab, AUsersTextStaysTextInCsv) {
  const std::string csv = ToCsv(AttemptLab(Quiet(R"(seeds: 2, policies: [{name: "=SUM(A1), \"x\""}])")));
  EXPECT_THAT(csv, StartsWith("policy,value,outcome,of,unit,mean,spread,verdict,seed 1,seed 2\n"));
  EXPECT_THAT(csv, HasSubstr(R"("'=SUM(A1), ""x""","",nodes,"",count,6,0,Baseline,6,6)"
                             "\n"));
}

}  // namespace
}  // namespace schedlab::test
