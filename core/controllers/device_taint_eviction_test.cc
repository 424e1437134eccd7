#include "controllers/devices_testing.h"

namespace schedlab::test {
namespace {

constexpr const char* kBroken = "taints: [{key: example.com/broken, effect: NoExecute}]";

std::string Tolerating(const std::string& toleration) {
  return GpuTemplate("tolerations: [{key: example.com/broken, operator: Exists" + Member(toleration) + "}]");
}

Result PlayTaints(const std::string& objects, const std::vector<std::string>& steps) {
  return Schedule(objects + (steps.empty() ? "" : Steps(steps)), {.kubernetes = "1.36"});
}

PodOutcome FateOf(const std::string& claim_template, std::vector<std::string> steps) {
  steps.insert(steps.begin(), Applying(Gpus("a", 1, kBroken)));
  return PodOf(PlayTaints(GpuNode("a", 1) + claim_template + Pod("p", {.spec = kOwnGpu}), steps), "p").status;
}

TEST(DeviceTaintEviction, ThePodOfATaintedDeviceIsReplacedOnAnother) {
  const Result result =
      PlayTaints(GpuNode("a", 2) + GpuTemplate() + Workload("Deployment", "w", {.pod = kOwnGpu}),
                 {Applying(Gpus("a", 2, kBroken))});
  ASSERT_THAT(result.pods, SizeIs(2));
  EXPECT_EQ(result.pods[0].status, PodOutcome::kEvicted);
  EXPECT_EQ(result.pods[0].message, "Device Taint manager: deleting due to NoExecute taint");
  EXPECT_THAT(DevicesOf(result, result.pods[1].name), ElementsAre("a/gpu-1"));
}

TEST(DeviceTaintEviction, NoScheduleEvictsNobody) {
  const Result result = PlayTaints(GpuNode("a", 1) + GpuTemplate() + Pod("p", {.spec = kOwnGpu}),
                                   {Applying(Gpus("a", 1, "taints: [{key: k, effect: NoSchedule}]"))});
  EXPECT_EQ(PodOf(result, "p").status, PodOutcome::kScheduled);
}

TEST(DeviceTaintEviction, ATolerationMustNameTheEffect) {
  EXPECT_EQ(FateOf(Tolerating("effect: NoExecute"), {"wait: 1h"}), PodOutcome::kScheduled);
  EXPECT_EQ(FateOf(Tolerating(""), {}), PodOutcome::kEvicted);
}

TEST(DeviceTaintEviction, TolerationSecondsRunFromTheTaint) {
  const std::string brief = Tolerating("effect: NoExecute, tolerationSeconds: 60");
  EXPECT_EQ(FateOf(brief, {"wait: 59s"}), PodOutcome::kScheduled);
  EXPECT_EQ(FateOf(brief, {"wait: 30s", Applying(Gpus("a", 1, kBroken)), "wait: 31s"}), PodOutcome::kEvicted);
  EXPECT_EQ(FateOf(brief, {"wait: 30s", Applying(Gpus("a", 1, "taints: []")), "wait: 1h"}),
            PodOutcome::kScheduled);
}

TEST(DeviceTaintEviction, ARuleTaintsAsADriverDoes) {
  const std::string rule = Doc("resource.k8s.io/v1beta2", "DeviceTaintRule",
                               "metadata: {name: r}, spec: {deviceSelector: {device: gpu-1}, "
                               "taint: {key: example.com/broken, effect: NoExecute}}");
  const Result result =
      Schedule(GpuNode("a", 2) + GpuTemplate() + Pod("p", {.spec = kOwnGpu}) + Pod("r", {.spec = kOwnGpu}) +
                   Steps({Applying(rule)}) + "featureGates: {DRADeviceTaintRules: true}\n",
               {.kubernetes = "1.36"});
  EXPECT_EQ(PodOf(result, "p").status, PodOutcome::kScheduled);
  EXPECT_EQ(PodOf(result, "r").status, PodOutcome::kEvicted);
}

TEST(DeviceTaintEviction, AnOwnerThatWouldLoseEveryPodLetsTheRunSettle) {
  const Result result = PlayTaints(
      GpuNode("a", 1, kBroken) + Tolerating("") + Workload("Deployment", "w", {.pod = kOwnGpu}), {});
  EXPECT_EQ(result.workloads.at(0).ready, 0);
  EXPECT_THAT(result.workloads.at(0).message,
              HasSubstr("each pod that gets the device gpu.example.com/a/gpu-0 is evicted at once"));
}

}  // namespace
}  // namespace schedlab::test
