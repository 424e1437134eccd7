#include "answers/testing.h"
#include "plugins/volumes/testing.h"
#include "share/share.h"

namespace schedlab::test {
namespace {

std::string DiskDriver(const std::string& spec) {
  return Doc("storage.k8s.io/v1", "CSIDriver", "metadata: {name: disk.example.com}, spec: {" + spec + "}");
}

std::string Disk(const StorageParts& parts = {}) {
  return Volume("data", parts) + BoundClaim("data", {.modes = parts.modes});
}

// It runs on a.
std::string Holder(const std::string& volume = "data") {
  return Pod("old", {.spec = Mounting({volume}), .on = "a"});
}

std::string Newcomer(const std::string& node, const std::string& volume = "data") {
  return Pod("p", {.spec = Mounting({volume}) + ", nodeSelector: {kubernetes.io/hostname: " + node + "}"});
}

std::string AttachErrorOnB(const std::string& objects, const std::string& volume = "data") {
  const PodResult pod = Probe(Node("a") + Node("b") + objects + Holder(volume) + Newcomer("b", volume));
  EXPECT_EQ(pod.node, "b");
  return pod.attach_error;
}

std::string Attachment(const std::string& node) {
  return Doc("storage.k8s.io/v1", "VolumeAttachment",
             "metadata: {name: at}, spec: {attacher: disk.example.com, nodeName: " + node +
                 ", source: {persistentVolumeName: data}}");
}

// One replica, which fills its node.
std::string Server(const std::string& spec = "") {
  return Node("a") + Node("b") + Disk() + Apps("Deployment", "web", 1, "3", Mounting({"data"}), spec);
}

constexpr const char* kUsedByOld =
    R"(Multi-Attach error for volume "data" Volume is already used by pod(s) old)";

TEST(Attachment, ADiskServesThePodsOfOneNode) {
  EXPECT_EQ(AttachErrorOnB(Disk()), kUsedByOld);
  EXPECT_EQ(AttachErrorOnB(Disk() + DiskDriver("")), kUsedByOld);
  EXPECT_EQ(Probe(Node("a") + Disk() + Holder() + Newcomer("a")).attach_error, "");
}

TEST(Attachment, OnlyDisksThatAttachToOneNodeHoldAPodBack) {
  EXPECT_EQ(AttachErrorOnB(Disk() + DiskDriver("attachRequired: false")), "");
  EXPECT_EQ(AttachErrorOnB(Disk({.modes = "ReadWriteOnce, ReadWriteMany"})), "");
  EXPECT_EQ(AttachErrorOnB(Disk({.modes = "ReadWriteOnce, ReadOnlyMany"})), "");
  EXPECT_EQ(AttachErrorOnB(Disk({.source = "nfs: {server: s, path: /}"})), "");
  EXPECT_EQ(
      AttachErrorOnB(Disk({.source = "iscsi: {targetPortal: t, iqn: iqn.2001-04.com.example:a, lun: 0}"})),
      kUsedByOld);
  EXPECT_EQ(AttachErrorOnB(Disk({.modes = "ReadWriteMany", .source = "gcePersistentDisk: {pdName: d}"})),
            kUsedByOld);
  EXPECT_THAT(AttachErrorOnB("", "awsElasticBlockStore: {volumeID: vol-1}"), EndsWith("used by pod(s) old"));
  EXPECT_EQ(AttachErrorOnB("", "gcePersistentDisk: {pdName: d, readOnly: true}"), "");
}

TEST(Attachment, IsNoneOfTheSchedulersBusiness) {
  EXPECT_EQ(AttachErrorOnB(Disk() + Doc("schedlab/v1", "Scenario", "schedulerOnly: true")), "");
}

TEST(Attachment, PodsThatRunOnTwoNodesShowThatADiskIsShared) {
  EXPECT_EQ(AttachErrorOnB(Disk() + Node("c") + Pod("other", {.spec = Mounting({"data"}), .on = "c"})), "");
}

TEST(Attachment, DoesNotNameThePodsOfAnotherNamespace) {
  const std::string volume = Mounting({"cinder: {volumeID: v}"});
  const std::string other = Doc("v1", "Namespace", "metadata: {name: x}") +
                            Pod("secret", {.spec = volume, .on = "a", .metadata = "namespace: x"});
  EXPECT_THAT(AttachErrorOnB(other, "cinder: {volumeID: v}"),
              EndsWith("used by pod(s) old and 1 pod(s) in different namespaces"));
}

TEST(Attachment, ThePodStartsOnceTheDiskIsFree) {
  ExpectMet(Node("a") + Node("b") + Disk() + Holder() + Newcomer("b"),
            {"expect: {pod: p, scheduled: 1, ready: 0, message: Multi-Attach}", "delete: {pod: old}",
             "expect: {pod: p, ready: 1}"});
}

TEST(Attachment, APendingPodOfADumpWaitsForTheNodeOfTheVolumeAttachment) {
  const auto pending = [](const std::string& name, const std::string& node) {
    return Pod(name, {.spec = Mounting({"data"}) + ", nodeName: " + node, .status = "phase: Pending"});
  };
  const std::string dump = Node("a") + Node("b") + Disk() + pending("p", "b") + pending("old", "a");
  EXPECT_EQ(Probe(dump + Attachment("a")).attach_error, kUsedByOld);
  ExpectMet(dump + Attachment("a"), {"delete: {pod: old}", "expect: {pod: p, ready: 1}"});
}

TEST(Attachment, ARollingUpdateHangsUnlessTheOldPodMayGoFirst) {
  const auto restarted = [](const std::string& strategy) {
    return Schedule(Server(strategy) + Steps({"restart: {workload: deploy/web}"})).workloads.at(0);
  };
  const WorkloadResult hung = restarted("");
  EXPECT_EQ(std::tuple(hung.state, hung.ready, hung.updated), std::tuple(WorkloadState::kStalled, 1, 1));
  EXPECT_THAT(hung.message, AllOf(HasSubstr("the disk of its claim data attaches to one node at a time"),
                                  HasSubstr("Multi-Attach error")));
  EXPECT_EQ(restarted("strategy: {type: Recreate}").state, WorkloadState::kComplete);
  EXPECT_EQ(restarted("strategy: {rollingUpdate: {maxUnavailable: 1}}").state, WorkloadState::kComplete);
}

TEST(Attachment, APodThatWaitsIsPendingSoNoBudgetKeepsIt) {
  const std::string budget =
      Doc("policy/v1", "PodDisruptionBudget", "metadata: {name: all}, spec: {minAvailable: 2, selector: {}}");
  ExpectMet(Node("a") + Node("b") + Disk() + Holder() + Newcomer("b") + budget,
            {"drain: {node: b}", "expect: {pod: p, evicted: 1}"});
}

TEST(Attachment, AStatedDurationBeginsWhenThePodStarts) {
  const std::string task = Pod("p", {.spec = Mounting({"data"}) + ", restartPolicy: Never, nodeName: b",
                                     .metadata = "annotations: {schedlab/duration: 10m}"});
  ExpectMet(Node("a") + Node("b") + Disk() + Holder() + task,
            {"wait: 1h", "expect: {pod: p, scheduled: 1, ready: 0}", "delete: {pod: old}", "wait: 9m",
             "expect: {pod: p, ready: 1}", "wait: 2m", "expect: {pod: p, scheduled: 0}"});
}

// The replica is on a, where it stays terminating.
std::vector<std::string> AfterFailure(const std::vector<std::string>& more) {
  std::vector<std::string> steps = {"uncordon: {node: b}", "fail: {node: a}", "wait: 1h",
                                    "expect: {workload: deploy/web, scheduled: 1, ready: 0}"};
  steps.insert(steps.end(), more.begin(), more.end());
  steps.emplace_back("expect: {workload: deploy/web, ready: 1}");
  return steps;
}

std::string ServerOnA() {
  return Node("a") + Node("b", "", kRoomy, "unschedulable: true") + Disk() + Web(1, "3", Mounting({"data"}));
}

TEST(Attachment, IsForcedSixMinutesAfterADeadNodeIsDeleted) {
  const Result result = ExpectMet(ServerOnA(), AfterFailure({"delete: {node: a}"}));
  EXPECT_EQ(result.steps[4].time - result.steps[3].time, 360);
}

TEST(Attachment, EndsAtOnceOnANodeThatIsOutOfService) {
  const Result result = ExpectMet(
      ServerOnA(),
      AfterFailure({"taint: {node: a, add: 'node.kubernetes.io/out-of-service=nodeshutdown:NoExecute'}"}));
  EXPECT_LT(result.steps[4].time - result.steps[3].time, 360);
}

TEST(Attachment, TheClockDoesNotRunForADiskThatNobodyWants) {
  EXPECT_EQ(ExpectMet(Node("a") + Disk() + Holder(), {"delete: {node: a}"}).steps[0].time, 0);
}

TEST(Attachment, ADetachedDiskNoLongerCountsAgainstTheNodesLimit) {
  ExpectMet(Node("a") + CsiNode("a", "disk.example.com", "allocatable: {count: 1}") + Disk() + Holder() +
                Attachment("a") + Volume("next") + BoundClaim("next") + PodUsing({"next"}),
            {"expect: {pod: p, unschedulable: 1}", "delete: {pod: old}", "expect: {pod: p, ready: 1}"});
}

TEST(Attachment, SurvivesALink) {
  for (const std::string& driver : {DiskDriver(""), DiskDriver("attachRequired: false")}) {
    const std::string yaml = Server() + driver + Steps({"restart: {workload: deploy/web}"});
    const Share share = MakeShare(Start(yaml), {Hide::kSecretsAndNames}).value();
    EXPECT_THAT(share.differences, IsEmpty());
    EXPECT_EQ(share.result.workloads.at(0).state, Schedule(yaml).workloads.at(0).state);
  }
}

}  // namespace
}  // namespace schedlab::test
