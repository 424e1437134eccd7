// VolumeRestrictions, NodeVolumeLimits, VolumeZone, and the migration of in-tree volumes.

#include "plugins/volumes/testing.h"

namespace schedlab::test {
namespace {

std::string Holder(const std::string& node, const std::string& volume) {
  return Pod("on-" + node, {.spec = Mounting({volume}), .on = node});
}

std::string Bound(const std::string& name, const StorageParts& volume = {}) {
  return Volume(name, volume) + BoundClaim(name);
}

TEST(VolumeRestrictions, SharesAnInlineDiskOnlyBetweenReadersAndNeverOnEbs) {
  const auto why = [](const std::string& held, const std::string& wanted) {
    return Why(Probe(Node("a") + Holder("a", held) + PodUsing({wanted})), "a");
  };
  const std::string taken = "node(s) had no available disk | disk d is held by default/on-a";
  const std::string reader = "gcePersistentDisk: {pdName: d, readOnly: true}";
  const std::string ebs_reader = "awsElasticBlockStore: {volumeID: d, readOnly: true}";
  EXPECT_EQ(why(reader, reader), "");
  EXPECT_EQ(why(reader, "gcePersistentDisk: {pdName: d}"), taken);
  EXPECT_EQ(why(ebs_reader, ebs_reader), taken);
  EXPECT_EQ(why("rbd: {image: d, monitors: [m1, m2]}", "rbd: {image: d, monitors: [m2]}"), taken);
  EXPECT_EQ(why("rbd: {image: d, monitors: [m1]}", "rbd: {image: d, monitors: [m2]}"), "");
}

TEST(VolumeRestrictions, AReadWriteOncePodClaimInUseRejectsEveryNodeUntilItsUserIsPreempted) {
  const std::string rest = Node("a") + Node("b") + PriorityClass("high", 1) + Volume("data") +
                           BoundClaim("data", {.modes = "ReadWriteOncePod"}) + Holder("b", "data");
  EXPECT_THAT(Why(Probe(rest + PodUsing({"data"})), "a"),
              EndsWith("already in-use by another pod | claim data is in use by default/on-b"));
  const PodResult urgent = Probe(rest + Pod("p", {.spec = "priorityClassName: high, " + Mounting({"data"})}));
  EXPECT_EQ(urgent.node, "b");
  EXPECT_THAT(urgent.victims, ElementsAre("default/on-b"));
}

std::string Limited(const std::string& node, const std::string& driver = "disk.example.com") {
  return Node(node) + CsiNode(node, driver, "allocatable: {count: 1}");
}

TEST(NodeVolumeLimits, CountsEachVolumeOnce) {
  const PodResult pod =
      Probe(Limited("a") + Limited("b") + Node("c") + Bound("data") + Bound("other") + Holder("a", "other") +
            Holder("b", "data") + Holder("c", "other") + PodUsing({"data"}));
  EXPECT_THAT(Feasible(pod), ElementsAre("b", "c"));
  EXPECT_EQ(Why(pod, "a"),
            "node(s) exceed max volume count | needs 1 more of disk.example.com, which has 1 of 1 attached");
}

TEST(NodeVolumeLimits, CountsAnAttachmentWithoutAPodEvenOfTheVolumeThatIsWanted) {
  const std::string attachment =
      Doc("storage.k8s.io/v1", "VolumeAttachment",
          "metadata: {name: left}, spec: {attacher: disk.example.com, nodeName: a, source: "
          "{persistentVolumeName: data}}");
  EXPECT_THAT(Feasible(Probe(Limited("a") + Limited("b") + Bound("data") + attachment + PodUsing({"data"}))),
              ElementsAre("b"));
}

TEST(NodeVolumeLimits, CountsInTreeVolumesAgainstTheirDriver) {
  const std::string ebs = "ebs.csi.aws.com";
  const std::string rest = Limited("a", ebs) + Limited("b", ebs) + Limited("c", ebs) +
                           Holder("a", "awsElasticBlockStore: {volumeID: 'aws://east/vol-1'}") +
                           Holder("b", "awsElasticBlockStore: {volumeID: vol-2}");
  EXPECT_THAT(
      Feasible(Probe(rest + Bound("data", {.source = "csi: {driver: ebs.csi.aws.com, volumeHandle: vol-1}"}) +
                     PodUsing({"data"}))),
      ElementsAre("a", "c"));
  EXPECT_THAT(Feasible(Probe(rest + StorageClass("gp2", "kubernetes.io/aws-ebs") +
                             Claim("data", {.storage_class = "gp2"}) + PodUsing({"data"}))),
              ElementsAre("c"));
}

TEST(VolumeZone, KeepsAPodInOneOfItsVolumesZones) {
  const PodResult pod =
      Probe(InZone("a", "east") + InZone("b", "west") + InZone("c", "north") + Node("d") +
            Node("e", "topology.kubernetes.io/region: earth") +
            Bound("data", {.metadata = "labels: {failure-domain.beta.kubernetes.io/zone: east__west}"}) +
            PodUsing({"data"}));
  EXPECT_THAT(Feasible(pod), ElementsAre("a", "b", "d"));
  EXPECT_EQ(Why(pod, "c"),
            "node(s) had no available volume zone | volume data is in "
            "failure-domain.beta.kubernetes.io/zone=east__west");
}

TEST(CsiMigration, MovesAVolumesZoneToTheDriversLabelOnMigratedNodes) {
  const auto migrated = [](const std::string& node) {
    return CsiNode(node, "ebs.csi.aws.com", "", "kubernetes.io/aws-ebs");
  };
  EXPECT_THAT(Feasible(Probe(InZone("a", "east") + InZone("b", "east") + migrated("b") +
                             Node("c", "topology.ebs.csi.aws.com/zone: east") + migrated("c") +
                             Bound("data", {.more = OnlyOn("east", kZone),
                                            .source = "awsElasticBlockStore: {volumeID: vol-1}"}) +
                             PodUsing({"data"}))),
              ElementsAre("a", "c"));
}

TEST(CsiMigration, AnInlineVolumeThatCannotBeTranslatedIsAnErrorWhereThereIsACsiNode) {
  const std::string pod = PodUsing({"awsElasticBlockStore: {volumeID: 'aws://east/disk'}"});
  EXPECT_EQ(Probe(Node("a") + pod).node, "a");
  EXPECT_EQ(Probe(Limited("a") + pod).message,
            "running \"NodeVolumeLimits\" filter plugin: converting volume(v0) from inline to csi: failed to "
            "translate "
            "Kubernetes ID to EBS Volume ID Invalid format for AWS volume (aws://east/disk)");
}

TEST(CsiMigration, AVolumeThatCannotBeTranslatedIsUncountedOrOnAMigratedNodeAnError) {
  const auto regional = [](const std::string& zones, const std::string& migrated) {
    return Probe(Node("a") + CsiNode("a", "pd.csi.storage.gke.io", "allocatable: {count: 0}", migrated) +
                 Bound("data", {.metadata = "labels: {topology.kubernetes.io/zone: " + zones + "}",
                                .source = "gcePersistentDisk: {pdName: d}"}) +
                 PodUsing({"data"}));
  };
  EXPECT_EQ(regional("us-east1-a__us-east1-b", "").status, PodOutcome::kUnschedulable);
  EXPECT_EQ(regional("east__west", "").node, "a");
  const std::string failed =
      "running \"VolumeBinding\" filter plugin: could not translate pv: failed to get region from zones: ";
  EXPECT_EQ(regional("east__west", "kubernetes.io/gce-pd").message,
            failed + "zone in unexpected format, expected: {locale}-{region}-{zone}, got: east");
  EXPECT_EQ(regional("us-east1-a__us-west1-a", "kubernetes.io/gce-pd").message,
            failed + "multiple or no regions gotten from zones, got: map[us-east1:{} us-west1:{}]");
}

}  // namespace
}  // namespace schedlab::test
