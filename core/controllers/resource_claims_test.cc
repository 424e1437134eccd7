#include "controllers/devices_testing.h"

namespace schedlab::test {
namespace {

std::string OwnUser(const std::string& name, const std::string& more = "") {
  return Pod(name, {.spec = kOwnGpu + Member(more)});
}

std::string SharingUser(const std::string& name, const std::string& more = "") {
  return Pod(name, {.spec = kSharedGpu + Member(more)});
}

std::string SharedClaim() { return Resource("ResourceClaim", "shared", OneGpu()); }

std::string ClaimQuota(int devices) {
  return Doc("v1", "ResourceQuota",
             "metadata: {name: q}, spec: {hard: {gpu.deviceclass.resource.k8s.io/devices: " +
                 std::to_string(devices) + "}}");
}

TEST(ResourceClaims, EachReplicaGetsAClaimOfItsOwn) {
  const Result result = Schedule(GpuNode("a", 2) + GpuTemplate() +
                                 Workload("StatefulSet", "w", {.spec = "replicas: 3", .pod = kOwnGpu}));
  EXPECT_THAT(DevicesOf(result, "w-0"), ElementsAre("a/gpu-0"));
  EXPECT_THAT(DevicesOf(result, "w-1"), ElementsAre("a/gpu-1"));
  EXPECT_THAT(PodOf(result, "w-2").message, HasSubstr("1 cannot allocate all claims"));
  EXPECT_EQ(PodOf(result, "w-0").claims.at(0).name, "gpu");
  EXPECT_THAT(PodOf(result, "w-0").claims.at(0).resource_claim, AllOf(StartsWith("w-0-gpu-"), SizeIs(13)));
}

TEST(ResourceClaims, ALongNameIsCut) {
  const std::string name(100, 'x');
  const Result result = Schedule(GpuNode("a", 1) + GpuTemplate() + OwnUser(name));
  EXPECT_THAT(PodOf(result, name).claims.at(0).resource_claim,
              AllOf(StartsWith(std::string(54, 'x') + "-g"), SizeIs(61)));
}

TEST(ResourceClaims, ADeviceIsFreeOnlyWhenItsPodHasGone) {
  const Result result = ExpectMet(GpuNode("a", 1) + GpuTemplate() + OwnUser("first") + OwnUser("second"),
                                  {"delete: {pod: first}"});
  EXPECT_THAT(DevicesOf(result, "second"), ElementsAre("a/gpu-0"));
  EXPECT_GE(result.steps.at(0).time, 30);
}

TEST(ResourceClaims, APodThatFinishesFreesItsDevice) {
  const std::string brief = Pod("brief", {.spec = kOwnGpu + Member("restartPolicy: Never"),
                                          .metadata = "annotations: {schedlab/duration: 10s}"});
  const Result result = ExpectMet(GpuNode("a", 1) + GpuTemplate() + brief + OwnUser("next"), {"wait: 1m"});
  EXPECT_THAT(DevicesOf(result, "next"), ElementsAre("a/gpu-0"));
}

TEST(ResourceClaims, ASharedClaimIsFreedWithItsLastPod) {
  const std::string objects = GpuNode("a", 1) + GpuTemplate() + SharedClaim() + SharingUser("one") +
                              SharingUser("two") + OwnUser("other");
  EXPECT_THAT(DevicesOf(ExpectMet(objects, {"delete: {pod: one}"}), "other"), IsEmpty());
  EXPECT_THAT(DevicesOf(ExpectMet(objects, {"delete: {pod: one}", "delete: {pod: two}"}), "other"),
              ElementsAre("a/gpu-0"));
}

TEST(ResourceClaims, AClaimInUseIsDeletedOnlyAfterItsPod) {
  const std::string objects =
      GpuNode("a", 1) + GpuTemplate() + SharedClaim() + SharingUser("one") + OwnUser("other");
  const Result held = ExpectMet(objects, {"delete: {object: resourceclaim/shared}"});
  EXPECT_THAT(DevicesOf(held, "one"), ElementsAre("a/gpu-0"));
  EXPECT_THAT(DevicesOf(held, "other"), IsEmpty());
  const Result freed = ExpectMet(objects, {"delete: {object: resourceclaim/shared}", "delete: {pod: one}",
                                           Applying(SharingUser("late"))});
  EXPECT_THAT(DevicesOf(freed, "other"), ElementsAre("a/gpu-0"));
  EXPECT_EQ(PodOf(freed, "late").status, PodOutcome::kGated);
}

TEST(ResourceClaims, APodWaitsForItsTemplate) {
  const Result without = Schedule(GpuNode("a", 1) + OwnUser("p"));
  EXPECT_EQ(PodOf(without, "p").status, PodOutcome::kGated);
  EXPECT_THAT(
      DiagnosticsOf(without),
      Contains(HasSubstr(R"(failed-create: PodResourceClaim gpu: resource claim template "one-gpu")")));
  const Result with = ExpectMet(GpuNode("a", 1) + OwnUser("p"), {Applying(GpuTemplate())});
  EXPECT_THAT(DevicesOf(with, "p"), ElementsAre("a/gpu-0"));
  EXPECT_THAT(DiagnosticsOf(with), Not(Contains(HasSubstr("failed-create"))));
}

TEST(ResourceClaims, AQuotaRefusesAClaimUntilAnotherHasGone) {
  const std::string objects = GpuNode("a", 3) + GpuTemplate() + ClaimQuota(1) +
                              Workload("Deployment", "w", {.spec = "replicas: 3", .pod = kOwnGpu});
  const Result refused = Schedule(objects);
  EXPECT_THAT(Statuses(refused), ElementsAre(Pair("Gated", 2), Pair("Scheduled", 1)));
  EXPECT_THAT(refused.workloads.at(0).message, HasSubstr("exceeded quota: q"));
  EXPECT_THAT(DiagnosticsOf(refused), Contains(HasSubstr("failed-create")).Times(1));
  EXPECT_THAT(Statuses(ExpectMet(objects, {Applying(ClaimQuota(2))})),
              ElementsAre(Pair("Gated", 1), Pair("Scheduled", 2)));
  const Result in_turn = ExpectMet(
      GpuNode("a", 3) + GpuTemplate() + ClaimQuota(1) + OwnUser("p") + OwnUser("r"), {"delete: {pod: p}"});
  EXPECT_THAT(DevicesOf(in_turn, "r"), SizeIs(1));
}

TEST(ResourceClaims, APodThatNamesItsNodeGetsNoDevices) {
  const Result result = Schedule(GpuNode("a", 1) + GpuTemplate() + OwnUser("p", "nodeName: a"));
  EXPECT_TRUE(PodOf(result, "p").awaits_devices);
  EXPECT_THAT(PodOf(result, "p").attach_error, HasSubstr("is not allowed to use ResourceClaim p-gpu-"));
  EXPECT_THAT(DiagnosticsOf(result), Contains(HasSubstr("unallocated-claim")));
}

TEST(ResourceClaims, APodThatNamesItsNodeStartsOnAClaimThatAnotherHasHadAllocated) {
  const Result result =
      ExpectMet(GpuNode("a", 1) + SharedClaim() + SharingUser("p", "nodeName: a") + SharingUser("r"),
                {"delete: {pod: r}"});
  EXPECT_EQ(PodOf(result, "p").attach_error, "");
  EXPECT_THAT(DevicesOf(result, "p"), ElementsAre("a/gpu-0"));
  EXPECT_THAT(DiagnosticsOf(result), Not(Contains(HasSubstr("unallocated-claim"))));
}

TEST(ResourceClaims, TheClaimForAnExtendedResourceGoesWithItsPod) {
  const auto user = [](const std::string& name) {
    return Doc(
        "v1", "Pod",
        "metadata: {name: " + name +
            "}, spec: {containers: [{name: c, image: app, resources: {limits: {example.com/gpu: 1}}}]}");
  };
  const std::string objects =
      Node("a", "", "cpu: 4, memory: 8Gi, pods: 9, example.com/gpu: 0") + Gpus("a", 1) +
      Resource("DeviceClass", "gpu", "extendedResourceName: example.com/gpu") + user("p") + user("r");
  const Result result = Schedule(objects + Steps({"delete: {pod: p}"}), {.kubernetes = "1.36"});
  EXPECT_THAT(DevicesOf(result, "r"), ElementsAre("a/gpu-0"));
  EXPECT_TRUE(PodOf(result, "r").kubelet.value().admitted);
}

}  // namespace
}  // namespace schedlab::test
