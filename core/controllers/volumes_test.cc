#include "plugins/volumes/testing.h"
#include "testing/workloads.h"

namespace schedlab::test {
namespace {

constexpr const char* kForData = "claimRef: {namespace: default, name: data}";

// It reaches only the node of the same name, so a pod's node tells which volume its claim got.
std::string At(const std::string& node, StorageParts parts = {}) {
  parts.more = OnlyOn(node) + Member(parts.more);
  return Node(node) + Volume(node, parts);
}

// Empty if the claim named data stays unbound.
std::string VolumeOfData(const std::string& objects) {
  const PodResult pod = Probe(objects + PodUsing({"data"}));
  if (pod.node.empty()) {
    EXPECT_THAT(pod.message, HasSubstr("pod has unbound immediate PersistentVolumeClaims"));
  }
  return pod.node;
}

TEST(ImmediateClaim, BindsToTheSmallestVolumeWithTheFewestAccessModes) {
  EXPECT_EQ(VolumeOfData(At("a", {.size = "9Gi"}) + At("b", {.size = "6Gi"}) + At("c", {.size = "1Gi"}) +
                         At("d", {.modes = "ReadWriteOnce, ReadWriteMany"}) +
                         At("e", {.storage_class = "other"}) + Claim("data")),
            "b");
}

TEST(ImmediateClaim, BindsToAVolumeReservedForItWhateverItsClass) {
  EXPECT_EQ(VolumeOfData(At("a") + At("b", {.storage_class = "other", .more = kForData}) + Claim("data")),
            "b");
  EXPECT_EQ(VolumeOfData(At("a") + At("b", {.modes = "ReadOnlyMany", .more = kForData}) + Claim("data")),
            "a");
}

TEST(ImmediateClaim, BindsToTheVolumeItNamesIfThatWillDo) {
  const std::string claim =
      Claim("data", {.more = "volumeName: b, selector: {matchLabels: {absent: label}}"});
  EXPECT_EQ(VolumeOfData(At("a") + At("b") + claim), "b");
  EXPECT_EQ(VolumeOfData(At("a") + At("b", {.size = "1Gi"}) + claim), "");
  EXPECT_EQ(VolumeOfData(At("a") + At("b", {.storage_class = "other"}) + claim), "");
  EXPECT_EQ(
      VolumeOfData(At("a") + At("b", {.storage_class = "other", .size = "1Gi", .more = kForData}) + claim),
      "b");
}

TEST(ImmediateClaim, LeavesAVolumeToTheClaimThatNamesIt) {
  const std::string rest = At("a") + At("b", {.size = "9Gi"}) + Claim("data");
  EXPECT_EQ(PodOf(Schedule(rest + Claim("later", {.more = "volumeName: a"}) + PodUsing({"data"})), "p").node,
            "b");
  EXPECT_EQ(PodOf(Schedule(rest + BoundClaim("a") + PodUsing({"data"})), "p").node, "b");
}

TEST(ImmediateClaim, StaysUnboundIfItsClassMakesNoVolumes) {
  EXPECT_EQ(VolumeOfData(Node("a") + Claim("data", {.storage_class = "now"}) +
                         StorageClass("now", kNoProvisioner, "")),
            "");
}

std::string WithScratch() {
  return PodUsing(
      {"ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: "
       "{storage: 1Gi}}}}}"});
}

TEST(EphemeralClaim, IsMadeWithTheDefaultClass) {
  EXPECT_THAT(
      Feasible(Probe(At("a") + At("b", {.storage_class = "local"}) + DefaultLocalClass() + WithScratch())),
      ElementsAre("b"));
}

TEST(EphemeralClaim, IsNotTakenOverFromAnotherOwner) {
  EXPECT_THAT(Probe(At("a") + Claim("p-v0") + WithScratch()).message,
              HasSubstr("PVC default/p-v0 was not created for pod default/p (pod is not owner)"));
}

}  // namespace
}  // namespace schedlab::test
