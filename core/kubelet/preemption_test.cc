#include "kubelet/preemption.h"

#include "kubelet/pods.h"
#include "kubelet/testing.h"

namespace schedlab::kubelet {
namespace {

constexpr const char* kWhole = "cpu: 1, memory: 1Gi";

QosClass QosOf(const Parts& parts) { return QosClassOf(Decoded(PodDoc("p", parts)).pod()); }

TEST(QosClass, CountsOnlyCpuAndMemoryAboveZero) {
  EXPECT_EQ(QosOf({}), QosClass::kBestEffort);
  EXPECT_EQ(QosOf({Asking("cpu: 0")}), QosClass::kBestEffort);
  EXPECT_EQ(QosOf({Asking("a.io/gpu: 1", "a.io/gpu: 1")}), QosClass::kBestEffort);
  EXPECT_EQ(QosOf({Asking("memory: 1")}), QosClass::kBurstable);
}

TEST(QosClass, GuaranteedNeedsBothLimitsOnEveryContainer) {
  EXPECT_EQ(QosOf({Asking(kWhole, kWhole)}), QosClass::kGuaranteed);
  EXPECT_EQ(QosOf({Asking("cpu: 1", "cpu: 1")}), QosClass::kBurstable);
  EXPECT_EQ(QosOf({Asking("cpu: 0, memory: 1Gi", kWhole)}), QosClass::kBurstable);
  EXPECT_EQ(QosOf({Asking(kWhole, kWhole), "initContainers: [{name: i}]"}), QosClass::kBurstable);
}

TEST(QosClass, PodLevelResourcesHideTheContainers) {
  EXPECT_EQ(QosOf({.spec = "resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1, memory: 1Gi}}"}),
            QosClass::kGuaranteed);
  EXPECT_EQ(QosOf({Asking(kWhole, kWhole), "resources: {requests: {cpu: 1, memory: 1Gi}}"}),
            QosClass::kBurstable);
  EXPECT_EQ(QosOf({Asking(kWhole, kWhole), "resources: {}"}), QosClass::kBestEffort);
}

TEST(Criticality, ComesFromPriorityOrSource) {
  const auto critical = [](const Parts& parts) { return IsCritical(Decoded(PodDoc("p", parts)).pod()); };
  EXPECT_TRUE(critical({.spec = kClusterCritical}));
  EXPECT_TRUE(critical({.metadata = kFromFile}));
  EXPECT_TRUE(critical({.metadata = kMirror}));
  EXPECT_FALSE(critical({.spec = "priority: 1999999999"}));
  EXPECT_FALSE(critical({.metadata = "annotations: {kubernetes.io/config.source: api}"}));
  EXPECT_FALSE(critical({.metadata = "annotations: {scheduler.alpha.kubernetes.io/critical-pod: ''}"}));
}

TEST(Criticality, AmongCriticalPodsOnlyAHigherPriorityPreempts) {
  const auto may = [](const Parts& preemptor, const Parts& victim) {
    const Decoded both(PodDoc("a", preemptor) + PodDoc("b", victim));
    return MayPreempt(both.pod(0), both.pod(1));
  };
  EXPECT_TRUE(may({.spec = "priority: 0", .metadata = kFromFile}, {.spec = "priority: 1000"}));
  EXPECT_TRUE(may({.spec = kNodeCritical}, {.spec = kClusterCritical}));
  EXPECT_TRUE(may({.spec = kClusterCritical}, {.spec = "priority: 0", .metadata = kMirror}));
  EXPECT_FALSE(may({.spec = kClusterCritical}, {.spec = kClusterCritical}));
  EXPECT_FALSE(may({.spec = kClusterCritical}, {.spec = kNodeCritical}));
  EXPECT_FALSE(may({.spec = kNodeCritical}, {.metadata = kFromFile}));
}

TEST(Requirements, SubtractDropsWhatIsMet) {
  const Requirements required = {{"pods", 1}, {"cpu", 700}, {"memory", 64}};
  EXPECT_EQ(ToString(Subtract(required, {{"pods", 1}, {"cpu", 200}})),
            "[(res: cpu, q: 500), (res: memory, q: 64), ]");
  EXPECT_EQ(ToString(Subtract(required, {{"pods", 1}, {"cpu", 900}, {"memory", 64}})), "[]");
}

TEST(Requirements, DistanceSquaresEachUnmetShare) {
  const Requirements required = {{"cpu", 800}, {"memory", 64}};
  EXPECT_EQ(Distance(required, {}), 2);
  EXPECT_EQ(Distance(required, {{"cpu", 400}, {"memory", 48}}), 0.25 + 0.0625);
  EXPECT_EQ(Distance(required, {{"cpu", 5000}, {"memory", 64}}), 0);
}

TEST(Requirements, APodFreesWhatItRequests) {
  const auto freed = [](const Parts& parts) { return FreedBy(*Decoded(PodDoc("p", parts)).pod().spec); };
  EXPECT_EQ(freed({}), (Freed{{"pods", 1}}));
  EXPECT_EQ(freed({Asking("cpu: 1"), "initContainers: [" + Asking("cpu: 2") + "]"}),
            (Freed{{"pods", 1}, {"cpu", 2000}}));
  EXPECT_EQ(freed({Asking("cpu: 1"), "overhead: {cpu: 50m, memory: 9}"}),
            (Freed{{"pods", 1}, {"cpu", 1050}}));
  EXPECT_EQ(freed({Asking("ephemeral-storage: 5"), "resources: {requests: {cpu: 3}}"}),
            (Freed{{"pods", 1}, {"cpu", 3000}}));
}

std::string Burstable(const std::string& name, const std::string& requests) {
  return PodDoc(name, {Asking(requests)});
}

std::string Guaranteed(const std::string& name, const std::string& cpu) {
  const std::string amounts = "memory: 1, cpu: " + cpu;
  return PodDoc(name, {Asking(amounts, amounts)});
}

// The victims' names, or else what is unmet.
std::vector<std::string> Choose(const std::string& pods, const Requirements& requirements) {
  const Decoded running(pods);
  const Decoded preemptor(PodDoc("critical", {.spec = kClusterCritical}));
  const VictimChoice choice = ChooseVictims(preemptor.pod(), running.pods(), requirements);
  std::vector<std::string> names;
  names.reserve(choice.victims.size());
  for (const size_t victim : choice.victims) names.push_back(running.pod(victim).metadata.name);
  if (!choice.unmet.empty()) names.push_back(ToString(choice.unmet));
  return names;
}

TEST(ChooseVictims, TakesFromTheLowestClassThatHelps) {
  const std::string pods = Guaranteed("firm", "2") + Burstable("loose", "cpu: 1") + PodDoc("idle");
  EXPECT_THAT(Choose(pods, {}), IsEmpty());
  EXPECT_THAT(Choose(pods, {{"pods", 1}}), ElementsAre("idle"));
  EXPECT_THAT(Choose(pods, {{"cpu", 1000}}), ElementsAre("loose"));
  EXPECT_THAT(Choose(pods, {{"pods", 3}}), ElementsAre("idle", "loose", "firm"));
}

TEST(ChooseVictims, SparesLowerPodsThatAHigherVictimMakesNeedless) {
  const std::string pods = Guaranteed("firm", "2") + Burstable("loose", "cpu: 1") + PodDoc("idle");
  EXPECT_THAT(Choose(pods, {{"pods", 1}, {"cpu", 1500}}), ElementsAre("firm"));
  EXPECT_THAT(Choose(pods, {{"cpu", 2500}}), ElementsAre("loose", "firm"));
}

TEST(ChooseVictims, TakesTheNearestThenTheSmallest) {
  const std::string pods = Burstable("s", "cpu: 1") + Burstable("l", "cpu: 4") + Burstable("m", "cpu: 2");
  EXPECT_THAT(Choose(pods, {{"cpu", 1500}}), ElementsAre("m"));
  EXPECT_THAT(Choose(pods, {{"cpu", 4500}}), ElementsAre("l", "s"));
  EXPECT_THAT(
      Choose(Burstable("lean", "cpu: 4, memory: 1") + Burstable("fat", "cpu: 1, memory: 2"), {{"cpu", 1000}}),
      ElementsAre("lean"));
}

TEST(ChooseVictims, TakesTheLastOfEqualPodsAndIgnoresTheirPriority) {
  EXPECT_THAT(
      Choose(PodDoc("low", {.spec = "priority: 1"}) + PodDoc("high", {.spec = "priority: 9"}), {{"pods", 1}}),
      ElementsAre("high"));
}

TEST(ChooseVictims, TakesNobodyIfAllWouldNotDo) {
  const std::string pods =
      Burstable("loose", "cpu: 1") + PodDoc("peer", {Asking("cpu: 8"), kClusterCritical});
  EXPECT_THAT(Choose(pods, {{"pods", 1}, {"cpu", 1300}}), ElementsAre("[(res: cpu, q: 300), ]"));
}

}  // namespace
}  // namespace schedlab::kubelet
