// Each outcome, on a case that can be worked out on paper.
#include "lab/testing.h"
#include "lab/waits.h"
#include "plugins/stand_in/testing.h"

namespace schedlab::test {
namespace {

// The first two take a node each. The third waits from 10m until the second ends, and the last fits nowhere.
LabReport FourJobs() {
  return Play(LabPool("count: 2, zones: [a, b], price: 0.5") + Traced("length: 2h"),
              "at,for,cpu\n0,1h,3\n0,30m,3\n10m,30m,2\n20m,1h,5\n");
}

TEST(Outcomes, WaitsAreOfThePodsThatRan) {
  const LabReport report = FourJobs();
  EXPECT_EQ(MeanOf(report, "pods"), 4);
  EXPECT_EQ(MeanOf(report, "neverPlaced"), 1);
  EXPECT_EQ(MeanOf(report, "waitMean"), 400);
  EXPECT_EQ(MeanOf(report, "waitMedian"), 0);
  for (const char* tail : {"waitP95", "waitP99", "waitMax"}) EXPECT_EQ(MeanOf(report, tail), 1200);
  const LabVariant& variant = report.variants.at(0);
  EXPECT_EQ(std::pair(variant.percentiles.at(66), variant.percentiles.at(67)),
            std::pair(int64_t{0}, int64_t{1200}));
  ASSERT_THAT(variant.slowest, SizeIs(1));
  EXPECT_EQ(std::tuple(variant.slowest[0].pod, variant.slowest[0].arrival, variant.slowest[0].at),
            std::tuple("default/job-4", 600, 1200));
  EXPECT_EQ(variant.never_placed.at(0).pod, "default/job-5");
  EXPECT_THAT(variant.never_placed[0].message, StartsWith("0/2 nodes are available: 2 Insufficient cpu."));
}

TEST(Outcomes, UtilizationIsWhatWasRequestedOverWhatThereWas) {
  EXPECT_DOUBLE_EQ(MeanOf(FourJobs(), "utilization", "cpu"), (3 + 1.5 + 1) / 16);
  EXPECT_EQ(MeanOf(FourJobs(), "utilization", "memory"), 0);
}

// One core for an hour and one for half, which no job can use, and two for half an hour, which two of three
// cannot.
TEST(Outcomes, StrandedIsWhatIsFreeAndOfNoUse) {
  EXPECT_NEAR(MeanOf(FourJobs(), "stranded", "cpu"), (1 + 0.5 + (2.0 / 3)) / 16, 1e-12);
}

TEST(Outcomes, GpusAreStrandedWhereTheCpuHasRunOut) {
  const LabReport report = Play(LabPool("count: 1", "cpu: 4, memory: 8Gi, nvidia.com/gpu: 4") +
                                    Traced("length: 2h, requests: {nvidia.com/gpu: 1}"),
                                "at,for,cpu\n0,1h,4\n");
  EXPECT_DOUBLE_EQ(MeanOf(report, "utilization", "nvidia.com/gpu"), 1.0 / 8);
  EXPECT_DOUBLE_EQ(MeanOf(report, "stranded", "nvidia.com/gpu"), 3.0 / 8);
}

TEST(Outcomes, NodesAndCostCountTheLengthOfTheLoad) {
  const LabReport report = FourJobs();
  EXPECT_EQ(MeanOf(report, "nodes"), 2);
  EXPECT_EQ(MeanOf(report, "nodesInUse"), 1);
  EXPECT_EQ(MeanOf(report, "nodeHours"), 4);
  EXPECT_EQ(MeanOf(report, "cost"), 2);
  EXPECT_EQ(MeanOf(report, "costInUse"), 1);
}

TEST(Outcomes, ADaemonPutsNoNodeInUse) {
  const std::string daemons =
      Doc("apps/v1", "DaemonSet",
          "metadata: {name: d}, spec: {selector: {matchLabels: {a: b}}, template: {metadata: {labels: {a: "
          "b}}, spec: {containers: [{name: c, image: app}]}}}");
  EXPECT_EQ(MeanOf(Play(LabPool("count: 3") + daemons + Traced(), "at,for,cpu\n0,1h,1\n"), "nodesInUse"), 1);
}

TEST(Outcomes, ThereIsNoCostUnlessEveryNodeHasAPrice) {
  const LabReport report = Play(LabPool("price: 1") + Node("own") + Traced(), "at,for,cpu\n0,1h,1\n");
  EXPECT_THROW(FigureOf(report, "cost"), std::out_of_range);
  EXPECT_THAT(document::Lines(report.diagnostics), Contains(HasSubstr("unknown-price")));
}

// For an hour each zone has one pod, and for another only one has.
TEST(Outcomes, TheFullestZoneIsWeighedByPods) {
  EXPECT_DOUBLE_EQ(MeanOf(Play(LabPool("count: 2, zones: [a, b]") + Traced(), "at,for,cpu\n0,1h,3\n0,2h,3\n"),
                          "fullestZone"),
                   2.0 / 3);
}

// The victim has worked for 15m. It takes 30s to stop, and its replacement starts when the preemptor has
// ended.
TEST(Outcomes, APreemptedPodLosesItsWorkAndBeginsAgain) {
  const LabReport report =
      Play(LabPool("count: 1") + PriorityClass("high", 100) + Traced("", "priorityClassName: class"),
           "at,for,cpu,class\n0,1h,4,\n15m,10m,4,high\n");
  EXPECT_EQ(MeanOf(report, "preemptions"), 1);
  EXPECT_EQ(MeanOf(report, "workLostToPreemption"), 0.25);
  EXPECT_EQ(MeanOf(report, "waitMax", "priority=100"), 30);
  EXPECT_EQ(MeanOf(report, "waitMax", "priority=0"), 630);
  EXPECT_EQ(MeanOf(report, "evictions"), 0);
  EXPECT_EQ(MeanOf(report, "pods"), 2);
}

TEST(Outcomes, ADrainEvicts) {
  const LabReport report =
      Play(LabPool("count: 2") + Traced() +
               Doc("schedlab/v1", "Scenario", "steps: [{wait: 30m}, {drain: {node: pool-0}}]"),
           "at,for,cpu\n0,1h,3\n0,1h,1\n0,1h,3\n");
  EXPECT_GE(MeanOf(report, "evictions"), 1);
  EXPECT_EQ(MeanOf(report, "workLostToEviction"), MeanOf(report, "evictions") / 2);
  EXPECT_EQ(MeanOf(report, "preemptions"), 0);
}

TEST(Outcomes, WaitsGoByALabel) {
  const LabReport report =
      Play(LabPool("count: 1") + Traced("", "labels: {team: team}") + Experiment("groupBy: team, seeds: 1"),
           "at,for,cpu,team\n0,1h,4,red\n0,1h,4,blue\n0,1h,4,\n");
  EXPECT_EQ(MeanOf(report, "waitMedian", "team=red"), 0);
  EXPECT_EQ(MeanOf(report, "waitMedian", "team=blue"), 3600);
  EXPECT_EQ(MeanOf(report, "waitMedian", "team=(none)"), 7200);
}

// The second job's node is asked for at the next scan, and boots for 90s.
TEST(Outcomes, APoolGrowsAndShrinksWithTheLoad) {
  const LabReport report =
      Play(LabPool("count: 1, price: 1, autoscaling: {min: 1, max: 2}") + Traced("length: 4h"),
           "at,for,cpu\n0,4h,4\n1h,1h,4\n");
  EXPECT_THAT(MeanOf(report, "waitMax"), AllOf(testing::Ge(90), testing::Le(100)));
  // It runs its job, and is then unneeded for ten minutes and a scan or two.
  EXPECT_NEAR(MeanOf(report, "nodeHours"), 4 + 1 + (10.0 / 60), 0.01);
  EXPECT_EQ(MeanOf(report, "cost"), MeanOf(report, "nodeHours"));
}

TEST(Outcomes, DevicesAreOneResource) {
  const std::string devices =
      Doc("resource.k8s.io/v1", "DeviceClass", "metadata: {name: gpu}") +
      Doc("resource.k8s.io/v1", "ResourceSlice",
          "metadata: {name: s}, spec: {driver: gpu.example.com, nodeName: a, pool: {name: a, generation: 1, "
          "resourceSliceCount: 1}, devices: [{name: g0}, {name: g1}, {name: g2}]}") +
      Doc("resource.k8s.io/v1", "ResourceClaimTemplate",
          "metadata: {name: two}, spec: {spec: {devices: {requests: [{name: r, exactly: {deviceClassName: "
          "gpu, count: 2}}]}}}");
  const LabReport report = Play(
      Node("a") + devices +
          Traced(
              "length: 4h, template: {spec: {resourceClaims: [{name: g, resourceClaimTemplateName: two}]}}"),
      "at,for,cpu\n0,1h,1\n30m,1h,1\n");
  EXPECT_EQ(MeanOf(report, "waitMax"), 1800);
  EXPECT_DOUBLE_EQ(MeanOf(report, "utilization", "devices"), 4.0 / 12);
  EXPECT_DOUBLE_EQ(MeanOf(report, "stranded", "devices"), 2.0 / 12);
}

// The gang's first pod has a node from 10m, but its second only from 1h. With the rule, it gives that node
// back.
TEST(Outcomes, AGangWaitsUntilAllOfItRuns) {
  const std::string input = LabPool("count: 2") + Traced("", "gangSize: pods");
  const std::string table = "at,for,cpu,pods\n0,1h,4,1\n10m,1h,4,2\n20m,5m,4,1\n";
  const LabReport plain = Play(input, table);
  EXPECT_EQ(MeanOf(plain, "pods"), 4);
  EXPECT_EQ(MeanOf(plain, "waitMean"), ((2 * 50) + 100) * 60 / 4);
  const LabReport ruled = Play(input + Fake("permit: [{gang: \"pod.annotations['schedlab/gang']\", quorum: "
                                            "\"int(pod.annotations['schedlab/gang-size'])\", timeout: 30s}]"),
                               table);
  EXPECT_NEAR(MeanOf(ruled, "waitMean"), 2 * 50 * 60 / 4.0, 15);
}

TEST(Outcomes, TheTimelineHasThePeakOfEachStretch) {
  const LabTimeline timeline = FourJobs().variants.at(0).timeline;
  ASSERT_EQ(timeline.step, 50);
  const std::vector<double> waiting = Named(timeline.series, "waiting").values;
  ASSERT_THAT(waiting, SizeIs(144));
  EXPECT_THAT((std::array{waiting[11], waiting[12], waiting[24], waiting[35], waiting[36]}),
              ElementsAre(0, 1, 2, 2, 1));
  EXPECT_EQ(timeline.peaks.at(24), 1200);
  EXPECT_EQ(Named(timeline.series, "utilization").values.at(0), 0.75);
  EXPECT_EQ(Named(timeline.series, "costPerHour").values.at(143), 1);
}

TEST(Waits, APercentileIsAWaitThatSomePodHadCutToThreeDigits) {
  lab::Waits waits;
  for (int64_t i = 1; i <= 200; ++i) waits.Add(i * 101, 1);
  EXPECT_EQ(waits.Percentile(0), 101);
  EXPECT_EQ(waits.Percentile(1), 202);
  EXPECT_EQ(waits.Percentile(95), 19'100);
  EXPECT_EQ(waits.Percentile(100), 20'200);
}

}  // namespace
}  // namespace schedlab::test
