#include <set>

#include "answers/testing.h"
#include "plugins/volumes/testing.h"
#include "share/share.h"

namespace schedlab::test {
namespace {

constexpr const char* kDisks = "disk.example.com";
constexpr const char* kWaits = "volumeBindingMode: WaitForFirstConsumer";
constexpr const char* kByZone = "topologyKeys: [topology.kubernetes.io/zone]";

std::string ThreeZones() { return InZone("a", "one") + InZone("b", "two") + InZone("c", "three"); }

std::string Consumer() { return Claim("data", {.storage_class = "s"}) + PodUsing({"data"}); }

std::string Installed(const std::string& spec = "") {
  return Doc("storage.k8s.io/v1", "CSIDriver", "metadata: {name: disk.example.com}, spec: {" + spec + "}");
}

std::string MadeBy(const std::string& provisioner, const std::string& more = "") {
  return Volume("earlier", {.storage_class = "s",
                            .more = "claimRef: {namespace: default, name: other}" + Member(more),
                            .metadata = "annotations: {pv.kubernetes.io/provisioned-by: " + provisioner + "}",
                            .source = "hostPath: {path: /v}"});
}

// The nodes that an Immediate claim's volume reaches, under each of many seeds.
std::set<std::string> Reaches(const std::string& objects) {
  std::set<std::string> seen;
  for (uint32_t seed = 1; seed <= 16; ++seed)
    seen.insert(api::Join(Feasible(Probe(ThreeZones() + objects + Consumer(), {.seed = seed})), ""));
  return seen;
}

TEST(Provisioner, DrawsAZoneWhereTheDriverHasNodesAndSaysSo) {
  const std::string now = StorageClass("s", kDisks, "");
  EXPECT_THAT(Reaches(now), ElementsAre("a", "b", "c"));
  EXPECT_THAT(Reaches(now + CsiNode("a", kDisks, kByZone) + CsiNode("c", kDisks, kByZone)),
              ElementsAre("a", "c"));
  EXPECT_THAT(DiagnosticsOf(Schedule(ThreeZones() + now + Consumer())),
              ElementsAre(HasSubstr("note drawn-zone: StorageClass s does not wait for the pod")));
}

TEST(Provisioner, KeepsToTheAllowedTopologiesEvenWhereNoNodeIs) {
  const auto only = [](const std::string& zones) {
    return StorageClass("s", kDisks,
                        "allowedTopologies: [{matchLabelExpressions: [{key: topology.kubernetes.io/zone, "
                        "values: [" +
                            zones + "]}]}]");
  };
  EXPECT_THAT(Reaches(only("two, three")), ElementsAre("b", "c"));
  EXPECT_THAT(Reaches(only("four")), ElementsAre(""));
  EXPECT_THAT(DiagnosticsOf(Schedule(ThreeZones() + only("two") + Consumer())), IsEmpty());
}

TEST(Provisioner, AVolumeWithoutTopologyReachesEveryNode) {
  const std::string now = StorageClass("s", kDisks, "");
  const std::string share = Installed("attachRequired: false");
  EXPECT_THAT(Reaches(now + CsiNode("a", kDisks, "")), ElementsAre("abc"));
  EXPECT_THAT(Reaches(now + share), ElementsAre("abc"));
  EXPECT_THAT(Reaches(now + share + CsiNode("a", kDisks, kByZone)), ElementsAre("abc"));
  EXPECT_THAT(Reaches(now + share + CsiNode("a", kDisks, "topologyKeys: [kubernetes.io/hostname]")),
              ElementsAre("a"));
  EXPECT_THAT(Reaches(StorageClass("s", "example.com/nfs", "")), ElementsAre("abc"));
}

TEST(Provisioner, LearnsTheTopologyFromAVolumeThatTheClassHasMade) {
  EXPECT_THAT(Reaches(StorageClass("s", "example.com/x", "") + MadeBy("example.com/x", OnlyOn("a"))),
              ElementsAre("a", "b", "c"));
  EXPECT_THAT(Reaches(StorageClass("s", "nfs", "") + MadeBy("nfs")), ElementsAre("abc"));
}

TEST(Provisioner, ALocalPathStaysOnTheNodeOfItsFirstPod) {
  const std::string first =
      Pod("first", {.spec = Mounting({"data"}) + ", nodeSelector: {kubernetes.io/hostname: b}"});
  EXPECT_THAT(Feasible(Probe(Node("a") + Node("b") + StorageClass("s", "rancher.io/local-path") + first +
                             Consumer())),
              ElementsAre("b"));
}

std::string Database() {
  const auto claim = [](const std::string& name) {
    return "{metadata: {name: " + name +
           "}, spec: {storageClassName: s, accessModes: [ReadWriteOnce], resources: {requests: {storage: "
           "1Gi}}}}";
  };
  return ThreeZones() + StorageClass("s", kDisks, "") +
         Apps("StatefulSet", "ledger", 3, "", "",
              "volumeClaimTemplates: [" + claim("data") + ", " + claim("logs") + "]");
}

TEST(Provisioner, KeepsAReplicasClaimsTogetherAndDealsReplicasRoundTheZones) {
  for (uint32_t seed = 1; seed <= 4; ++seed) {
    std::set<std::string> nodes;
    for (const PodResult& pod : Schedule(Database(), {.seed = seed}).pods) nodes.insert(pod.node);
    EXPECT_THAT(nodes, ElementsAre("a", "b", "c"));
    EXPECT_THAT(MakeShare(Start(Database(), {.seed = seed}), {Hide::kSecretsAndNames})->differences,
                IsEmpty());
  }
}

TEST(Provisioner, DeletesAVolumeWithItsClaim) {
  const std::string scratch =
      Mounting({"ephemeral: {volumeClaimTemplate: {spec: {storageClassName: s, accessModes: [ReadWriteOnce], "
                "resources: "
                "{requests: {storage: 1Gi}}}}}"});
  ExpectMet(InZone("a", "one") + StorageClass("s", kDisks) + Apps("StatefulSet", "db", 1, "", scratch),
            {Applying(InZone("b", "two")), "drain: {node: a}", "expect: {pod: db-0, ready: 1, onNodes: b}"});
}

std::string WithOtherDriver() { return Node("a") + CsiNode("a", "other.example.com", ""); }

TEST(Provisioner, ThatIsNotInstalledMakesNothing) {
  const Result now = Schedule(WithOtherDriver() + StorageClass("s", kDisks, "") + Consumer());
  EXPECT_THAT(PodOf(now, "p").message, HasSubstr("pod has unbound immediate PersistentVolumeClaims"));
  const Result later = Schedule(WithOtherDriver() + StorageClass("s", kDisks, kWaits) + Consumer());
  EXPECT_EQ(PodOf(later, "p").status, PodOutcome::kError);
  EXPECT_EQ(PodOf(later, "p").message,
            R"(running PreBind plugin "VolumeBinding": binding volumes: context deadline exceeded)");
  for (const Result* result : {&now, &later}) {
    EXPECT_THAT(
        DiagnosticsOf(*result),
        ElementsAre(EndsWith("not-provisioned: claim default/data gets no volume: StorageClass s needs "
                             "the driver disk.example.com, which is not installed")));
  }
}

TEST(Provisioner, IsAbsentOnlyIfNothingNamesIt) {
  const auto node = [](const std::string& objects, const std::string& provisioner = kDisks) {
    const std::string yaml = objects + StorageClass("s", provisioner, "") + Consumer();
    EXPECT_THAT(MakeShare(Start(yaml), {Hide::kSecretsAndNames})->differences, IsEmpty());
    return Probe(yaml).node;
  };
  EXPECT_EQ(node(Node("a")), "a");
  EXPECT_EQ(node(WithOtherDriver() + Installed()), "a");
  EXPECT_EQ(node(WithOtherDriver() + Volume("earlier")), "a");
  EXPECT_EQ(node(WithOtherDriver() + MadeBy(kDisks)), "a");
  EXPECT_EQ(node(WithOtherDriver() + CsiNode("b", kDisks, "")), "a");
  EXPECT_EQ(node(WithOtherDriver(), "rancher.io/local-path"), "a");
  EXPECT_EQ(node(WithOtherDriver(), "kubernetes.io/aws-ebs"), "");
  EXPECT_EQ(node(Node("a") + CsiNode("a", "ebs.csi.aws.com", ""), "kubernetes.io/aws-ebs"), "a");
}

TEST(Provisioner, ServesTheWaitingClaimsOnceItIsInstalled) {
  for (const char* mode : {"", kWaits}) {
    ExpectMet(WithOtherDriver() + StorageClass("s", kDisks, mode) + Consumer(),
              {"expect: {pod: p, unschedulable: 1}", Applying(Installed()), "expect: {pod: p, ready: 1}"});
  }
}

TEST(Provisioner, HasHadItsChanceWithAClaimThatIsUnboundInADump) {
  const Result result = Schedule(
      Node("a") +
      Doc("storage.k8s.io/v1", "StorageClass", "metadata: {name: s, uid: u}, provisioner: disk.example.com") +
      Claim("data", {.storage_class = "s", .metadata = "namespace: default, uid: v"}) + PodUsing({"data"}));
  EXPECT_EQ(PodOf(result, "p").status, PodOutcome::kUnschedulable);
  EXPECT_THAT(DiagnosticsOf(result), ElementsAre(HasSubstr("got no volume from disk.example.com")));
}

TEST(Provisioner, IsNeitherAskedNorMissedByTheSchedulerAlone) {
  const std::string only = Doc("schedlab/v1", "Scenario", "schedulerOnly: true") + Consumer();
  EXPECT_EQ(Probe(Node("a") + StorageClass("s", kDisks, "") + only).status, PodOutcome::kUnschedulable);
  const Result later = Schedule(WithOtherDriver() + StorageClass("s", kDisks, kWaits) + only);
  EXPECT_EQ(PodOf(later, "p").node, "a");
  EXPECT_THAT(DiagnosticsOf(later), IsEmpty());
}

}  // namespace
}  // namespace schedlab::test
