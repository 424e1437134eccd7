#include "plugins/volumes/testing.h"

namespace schedlab::test {
namespace {

constexpr const char* kDriver = "disk.example.com";

std::string ZonalNodes() { return InZone("a", "east") + InZone("b", "west") + InZone("c", "east"); }

std::string Classes() { return StorageClass("local", kNoProvisioner) + StorageClass("csi", kDriver); }

std::string Local(const std::string& name, const std::string& node, StorageParts parts = {}) {
  parts.storage_class = "local";
  parts.more = OnlyOn(node) + Member(parts.more);
  if (parts.phase.empty()) parts.phase = "Available";
  return Volume(name, parts);
}

std::string Capacity(const std::string& zone, const std::string& sizes) {
  return Doc(
      "storage.k8s.io/v1", "CSIStorageCapacity",
      fmt::format(
          "metadata: {{name: {0}}}, storageClassName: csi, nodeTopology: {{matchLabels: {{{1}: {0}}}}}, {2}",
          zone, kZone, sizes));
}

std::string TracksCapacity() {
  return Doc("storage.k8s.io/v1", "CSIDriver",
             "metadata: {name: disk.example.com}, spec: {storageCapacity: true}");
}

std::string On(const std::string& node, const std::string& name, const std::string& claim) {
  return Pod(name, {.spec = Mounting({claim}) + ", nodeSelector: {kubernetes.io/hostname: " + node + "}"});
}

TEST(VolumeBinding, KeepsAPodWithinReachOfItsBoundVolume) {
  const PodResult pod =
      Probe(ZonalNodes() + Volume("data", {.more = OnlyOn("b")}) + BoundClaim("data") + PodUsing({"data"}));
  EXPECT_THAT(Feasible(pod), ElementsAre("b"));
  EXPECT_EQ(Why(pod, "a"),
            "node(s) didn't match PersistentVolume's node affinity | claim data is bound to volume data, "
            "which this "
            "node cannot reach");
}

// Filter does not read the zone label of a free disk, so the pod first goes to the node that it prefers.
TEST(VolumeBinding, FollowsAMigratedDiskThatPreBindFindsInAnotherZone) {
  const std::string driver = "pd.csi.storage.gke.io";
  const std::string prefers_a =
      ", affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: "
      "{matchExpressions: [{key: topology.gke.io/zone, operator: In, values: [east]}]}}]}}";
  const PodResult pod = Probe(
      Node("a", "topology.gke.io/zone: east") + Node("b", "topology.gke.io/zone: west") + Classes() +
      CsiNode("a", driver, "", "kubernetes.io/gce-pd") + CsiNode("b", driver, "", "kubernetes.io/gce-pd") +
      Volume("disk", {.storage_class = "local",
                      .metadata = "labels: {topology.kubernetes.io/zone: west}",
                      .source = "gcePersistentDisk: {pdName: disk}",
                      .phase = "Available"}) +
      Claim("data", {.storage_class = "local"}) + Pod("p", {.spec = Mounting({"data"}) + prefers_a}));
  EXPECT_EQ(pod.node, "b");
}

TEST(VolumeBinding, RejectsAPodWhoseClaimIsUnusable) {
  const auto expect = [](const std::string& objects, const std::string& reason) {
    EXPECT_THAT(Probe(Node("a") + Classes() + objects + PodUsing({"data"})).message,
                StartsWith("0/1 nodes are available: " + reason + "."));
  };
  expect("", R"(persistentvolumeclaim "data" not found)");
  expect(Claim("data"), "pod has unbound immediate PersistentVolumeClaims");
  expect(BoundClaim("data", {.phase = "Lost"}),
         R"(persistentvolumeclaim "data" bound to non-existent persistentvolume "data")");
  expect(Claim("data",
               {.storage_class = "csi", .metadata = kTerminating + Member("finalizers: [example.com/hold]")}),
         R"(persistentvolumeclaim "data" is being deleted)");
  expect(BoundClaim("data"), R"(persistentvolume "data" not found)");
  expect(BoundClaim("data") + Profile("plugins: {multiPoint: {disabled: [{name: VolumeZone}]}}"),
         "1 node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)");
}

TEST(VolumeBinding, MatchesOnlyAFreeVolumeThatSuitsTheClaim) {
  const PodResult pod = Probe(
      ZonalNodes() + Classes() + Local("small", "a", {.size = "1Gi"}) +
      Local("shared", "a", {.modes = "ReadOnlyMany"}) + Local("block", "a", {.more = "volumeMode: Block"}) +
      Local("released", "c", {.phase = "Released"}) +
      Local("taken", "c", {.more = "claimRef: {namespace: default, name: other}"}) + Local("good", "b") +
      Claim("data", {.storage_class = "local"}) + PodUsing({"data"}));
  EXPECT_THAT(Feasible(pod), ElementsAre("b"));
  EXPECT_EQ(Why(pod, "a"),
            "node(s) didn't find available persistent volumes to bind | claim data needs 5Gi of class local, "
            "and no "
            "such volume is free or can be provisioned here");
}

TEST(VolumeBinding, AReservedVolumeIsTheClaimsOnlyChoice) {
  EXPECT_THAT(Feasible(Probe(ZonalNodes() + Classes() + Local("free", "a") +
                             Local("mine", "b", {.more = "claimRef: {namespace: default, name: data}"}) +
                             Claim("data", {.storage_class = "local"}) + PodUsing({"data"}))),
              ElementsAre("b"));
}

TEST(VolumeBinding, TwoClaimsNeedTwoVolumes) {
  EXPECT_THAT(Feasible(Probe(ZonalNodes() + Classes() + Local("a1", "a") + Local("b1", "b") +
                             Local("b2", "b") + Claim("one", {.storage_class = "local"}) +
                             Claim("two", {.storage_class = "local"}) + PodUsing({"one", "two"}))),
              ElementsAre("b"));
}

TEST(VolumeBinding, ProvisionsOnlyInAllowedTopologies) {
  const std::string western =
      StorageClass("csi", kDriver,
                   "volumeBindingMode: WaitForFirstConsumer, allowedTopologies: "
                   "[{matchLabelExpressions: [{key: topology.kubernetes.io/zone, values: [west]}]}]");
  EXPECT_THAT(
      Feasible(Probe(ZonalNodes() + western + Claim("data", {.storage_class = "csi"}) + PodUsing({"data"}))),
      ElementsAre("b"));
}

TEST(VolumeBinding, MaximumVolumeSizeOverridesCapacity) {
  const PodResult pod = Probe(ZonalNodes() + Classes() + TracksCapacity() +
                              Capacity("east", "capacity: 99Gi, maximumVolumeSize: 4Gi") +
                              Capacity("west", "capacity: 1Gi, maximumVolumeSize: 5Gi") +
                              Claim("data", {.storage_class = "csi"}) + PodUsing({"data"}));
  EXPECT_THAT(Feasible(pod), ElementsAre("b"));
  EXPECT_THAT(Why(pod, "a"), StartsWith("node(s) did not have enough free storage | claim data needs 5Gi"));
}

TEST(VolumeBinding, AClaimWithASelectedNodeHoldsThePodThereAndIsCheckedFirst) {
  const std::string rest =
      ZonalNodes() + Classes() + Claim("small", {.storage_class = "local", .size = "1Gi"}) +
      Claim("data",
            {.storage_class = "csi", .metadata = "annotations: {volume.kubernetes.io/selected-node: c}"});
  EXPECT_THAT(Feasible(Probe(rest + PodUsing({"data"}))), ElementsAre("c"));
  EXPECT_THAT(Why(Probe(rest + TracksCapacity() + PodUsing({"small", "data"})), "c"),
              StartsWith("node(s) did not have enough free storage"));
}

TEST(VolumeBinding, CannotPreBindAClaimWithoutReserve) {
  EXPECT_EQ(Probe(Profile("plugins: {reserve: {disabled: [{name: VolumeBinding}]}}") + Node("a") +
                  Volume("data") + BoundClaim("data") + PodUsing({"data"}))
                .message,
            R"(running PreBind plugin "VolumeBinding": failed to get cached bindings for pod "default/p")");
}

TEST(NextPod, FindsTheSmallestVolumeTaken) {
  const Result result = Schedule(ZonalNodes() + Classes() + Local("big", "a", {.size = "9Gi"}) +
                                 Local("snug", "a") + Claim("one", {.storage_class = "local"}) +
                                 Claim("two", {.storage_class = "local", .size = "9Gi"}) +
                                 Claim("three", {.storage_class = "local"}) + PodUsing({"one"}, "first") +
                                 PodUsing({"two"}, "second") + PodUsing({"three"}, "third"));
  EXPECT_EQ(PodOf(result, "first").node, "a");
  EXPECT_EQ(PodOf(result, "second").node, "a");
  EXPECT_EQ(PodOf(result, "third").status, PodOutcome::kUnschedulable);
}

TEST(NextPod, FollowsAProvisionedVolumeToItsZoneOrToTheDriversTopology) {
  const std::string rest = ZonalNodes() + Classes() + Claim("data", {.storage_class = "csi"}) +
                           On("a", "first", "data") + PodUsing({"data"});
  EXPECT_THAT(Feasible(Probe(rest)), ElementsAre("a", "c"));
  EXPECT_THAT(Feasible(Probe(rest + CsiNode("a", kDriver, "topologyKeys: [kubernetes.io/hostname]"))),
              ElementsAre("a"));
}

TEST(NextPod, FindsCapacityAndAttachmentsUsedUp) {
  const std::string rest = ZonalNodes() + Classes() + Claim("one", {.storage_class = "csi"}) +
                           Claim("two", {.storage_class = "csi"}) + On("a", "first", "one") +
                           PodUsing({"two"});
  const std::string pools =
      TracksCapacity() + Capacity("east", "capacity: 8Gi") + Capacity("west", "capacity: 8Gi");
  EXPECT_THAT(Feasible(Probe(rest + pools)), ElementsAre("b"));
  EXPECT_THAT(Feasible(Probe(rest + CsiNode("a", kDriver, "allocatable: {count: 1}"))),
              ElementsAre("b", "c"));
}

}  // namespace
}  // namespace schedlab::test
