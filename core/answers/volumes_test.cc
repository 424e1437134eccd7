// What each answer makes of a pod that its volumes hold back.
#include "answers/capacity.h"
#include "answers/check.h"
#include "answers/explain.h"
#include "answers/resilience.h"
#include "answers/testing.h"
#include "plugins/volumes/testing.h"

namespace schedlab::test {
namespace {

// Each replica fills a node.
std::string SharingADisk(int replicas) {
  return Node("a") + Node("b") + Volume("data") + BoundClaim("data") + Web(replicas, "3", Mounting({"data"}));
}

CheckCase OnlyCase(const std::string& yaml) {
  const CheckResult result = Accepted(Check(Files(yaml), {}, {}));
  EXPECT_THAT(result.cases, SizeIs(1));
  return result.cases.at(0);
}

TEST(WaitingForADisk, FailsACheck) {
  EXPECT_EQ(OnlyCase(SharingADisk(1)).status, CheckCase::Status::kPassed);
  const CheckCase two = OnlyCase(SharingADisk(2));
  EXPECT_EQ(two.status, CheckCase::Status::kFailed);
  EXPECT_THAT(two.message, AllOf(StartsWith("1 of 2 pods are ready"), HasSubstr("Multi-Attach error")));
  EXPECT_EQ(OnlyCase(Node("a") + Node("b") + Volume("data") + BoundClaim("data") +
                     Pod("old", {.spec = Mounting({"data"}), .on = "a"}) +
                     Pod("p", {.spec = Mounting({"data"}) + ", nodeName: b"}))
                .status,
            CheckCase::Status::kFailed);
}

TEST(WaitingForADisk, IsExplainedAndMended) {
  const auto run = Finished(SharingADisk(1) + WithSteps("restart: {workload: deploy/web}"));
  const PodExplanation why = ExplainPod(run, "deploy/web");
  EXPECT_THAT(why.summary,
              HasSubstr("but cannot start, because the disk of its claim data attaches to one node"));
  EXPECT_THAT(why.message, StartsWith("Multi-Attach error"));
  EXPECT_THAT(FindFixes(run, "deploy/web")->fixes.at(0).changes, ElementsAre(HasSubstr("maxUnavailable")));
}

TEST(WaitingForADisk, IsNoCapacity) {
  const Room room = Accepted(MeasureCapacity(Start(SharingADisk(1)), {{"web"}})).workloads.at(0).room;
  EXPECT_EQ(room.more, 0U);
  EXPECT_THAT(room.next.value().message, HasSubstr("Multi-Attach error"));
}

TEST(WaitingForADisk, IsALossUntilTheNodeIsDeleted) {
  std::vector<Casualty> casualties;
  for (const Loss& loss : Accepted(TestResilience(Start(SharingADisk(1)), {})).losses) {
    EXPECT_EQ(loss.lost, loss.pods);
    casualties.insert(casualties.end(), loss.casualties.begin(), loss.casualties.end());
  }
  ASSERT_THAT(casualties, SizeIs(1));
  EXPECT_EQ(std::tuple(casualties[0].fate, casualties[0].recovers), std::tuple(Fate::kWaitsForDisk, true));
}

TEST(AbsentProvisioner, IsTheCauseThatEachAnswerGives) {
  for (const char* mode : {"", "volumeBindingMode: WaitForFirstConsumer"}) {
    const std::string yaml = Node("a") + CsiNode("a", "other.example.com", "") +
                             StorageClass("s", "disk.example.com", mode) +
                             Claim("data", {.storage_class = "s"}) + Web(1, "", Mounting({"data"}));
    const auto names_it = HasSubstr(
        "its claim data gets no volume: StorageClass s needs the driver disk.example.com, which is not "
        "installed");
    EXPECT_THAT(ExplainPod(Finished(yaml), "deploy/web").summary, names_it);
    EXPECT_THAT(OnlyCase(yaml).message, names_it);
    EXPECT_THAT(Accepted(MeasureCapacity(Start(yaml), {{"web"}})).workloads.at(0).room.next->message,
                names_it);
  }
}

// A pod runs on a with a claim that is not there.
std::string WithoutItsClaim(const std::string& kind) {
  const std::string volumes = Mounting({"data"});
  return Node("a") + Node("b") +
         Workload(kind, "db",
                  {.pod = volumes, .container = "image: app", .metadata = "namespace: default, uid: u"}) +
         Pod("db-0", {.labels = "app: db",
                      .spec = volumes,
                      .on = "a",
                      .metadata = "namespace: default, uid: v, " + OwnedBy(kind, "db", "u")});
}

TEST(UnlistedClaim, LeavesALossUnjudged) {
  const Resilience answer = Accepted(TestResilience(Start(WithoutItsClaim("ReplicaSet")), {}));
  const Loss loss = answer.losses.at(0);
  EXPECT_EQ(std::tuple(loss.pods, loss.lost, loss.unknown), std::tuple(1U, 0U, 1U));
  EXPECT_EQ(loss.casualties.at(0).fate, Fate::kUnknown);
  EXPECT_EQ(answer.diagnostics.back().code, "unlisted-claim");

  // This one is down whatever its claim, but whether it would recover cannot be told.
  const Casualty stateful =
      Accepted(TestResilience(Start(WithoutItsClaim("StatefulSet")), {})).losses.at(0).casualties.at(0);
  EXPECT_EQ(std::tuple(stateful.fate, stateful.recovers), std::tuple(Fate::kWaitsForNode, std::nullopt));
}

TEST(UnlistedClaim, IsADoubtOnlyWhenThePodMustMove) {
  EXPECT_EQ(OnlyCase(WithoutItsClaim("ReplicaSet")).status, CheckCase::Status::kPassed);
  EXPECT_EQ(OnlyCase(WithoutItsClaim("ReplicaSet") + WithSteps("drain: {node: a}")).status,
            CheckCase::Status::kUnknown);
  EXPECT_EQ(OnlyCase(Node("a") + Web(1, "", Mounting({"data"}))).status, CheckCase::Status::kFailed);
}

TEST(StaticPod, ComesWithEachCopyOfItsNode) {
  const auto needed = [](const std::string& cpu) {
    const std::string proxy = Pod(
        "proxy-a",
        {.requests = "cpu: 100m", .on = "a", .metadata = "annotations: {kubernetes.io/config.mirror: x}"});
    return Accepted(MeasureCapacity(Start(Node("a") + proxy + Web(2, cpu)), {.like = "a"}))
        .nodes_needed.value();
  };
  const NodesNeeded snug = needed("3900m");
  EXPECT_EQ(std::tuple(snug.nodes, snug.daemon_pods, snug.unhelped.size()), std::tuple(1U, 1U, 0U));
  const NodesNeeded whole = needed("4");
  EXPECT_EQ(std::tuple(whole.nodes, whole.unhelped.at(0).pods), std::tuple(0U, 2U));
}

}  // namespace
}  // namespace schedlab::test
