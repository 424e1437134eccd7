#include "answers/fixes.h"

#include "answers/testing.h"

namespace schedlab::test {
namespace {

// Also checks each fix's edits against what it claims.
std::vector<Fix> FixesFor(const std::string& yaml, std::string_view pod = "p") {
  std::vector<Fix> fixes = FindFixes(Finished(yaml), pod)->fixes;
  for (const Fix& fix : fixes) {
    const Result after = Schedule(Applied(yaml, fix.edits));
    const auto is_placed = [&](const PodResult& one) {
      return "default/" + one.name == fix.pod && one.status == PodOutcome::kScheduled && one.node == fix.node;
    };
    EXPECT_TRUE(std::ranges::any_of(after.pods, is_placed)) << fix.diff;
    EXPECT_EQ(static_cast<size_t>(std::ranges::count_if(after.pods, IsWaiting)),
              fix.still_waiting + fix.newly_waiting.size())
        << fix.diff;
  }
  return fixes;
}

std::vector<std::string> Titles(const std::string& yaml, std::string_view pod = "p") {
  std::vector<std::string> titles;
  for (const Fix& fix : FixesFor(yaml, pod)) titles.push_back(api::Join(fix.changes, " + "));
  return titles;
}

TEST(Fixes, AddsRoomBeforeItWeakensAWish) {
  EXPECT_THAT(Titles(Node("a") + Tainted("t") + Pod("busy", {.requests = "cpu: 2200m", .on = "a"}) +
                     Pod("p", {.requests = "cpu: 2"})),
              ElementsAre("Add 1 node like a", "Lower the cpu request of pod/p from 2 to 1800m",
                          "Let pod/p tolerate the taint team=x:NoSchedule",
                          "Remove the taint team=x:NoSchedule from node/t"));
}

TEST(Fixes, JoinsChangesWhereOneIsNotEnough) {
  EXPECT_EQ(Titles(Node("t", "disk: ssd", kRoomy, kTainted) + Pod("p", {.spec = "nodeSelector: {disk: sdd}"}))
                .at(0),
            "Change the nodeSelector of pod/p from disk=sdd to ssd + Let pod/p tolerate the taint "
            "team=x:NoSchedule");
}

TEST(Fixes, GoesOnToWhatAFirstChangeUncovers) {
  EXPECT_EQ(Titles(Tainted("t") + Pod("p", {.spec = "schedulingGates: [{name: g}]"})).at(0),
            "Remove the scheduling gates of pod/p + Let pod/p tolerate the taint team=x:NoSchedule");
}

TEST(Fixes, SizesAChangeToPlaceEveryReplica) {
  EXPECT_THAT(
      Titles(NamedPool("pool", 2) + Web(5, "3"), "web"),
      ElementsAre("Add 3 nodes to nodepool/pool", "Lower the cpu request of deployment/web from 3 to 1330m"));
  EXPECT_THAT(Titles(NamedPool("pool", 0) + Web(5, "2"), "web"), ElementsAre("Add 3 nodes to nodepool/pool"));
}

TEST(Fixes, LowersTheContainerThatAsksForMostAndLeavesItsLimit) {
  const std::string pod =
      "---\napiVersion: v1\nkind: Pod\nmetadata: {name: p}\nspec:\n  containers:\n"
      "  - name: app\n    image: app\n    resources:\n      limits: {cpu: 4}  # measured\n"
      "  - {name: proxy, image: proxy, resources: {requests: {cpu: 500m}}}\n";
  EXPECT_THAT(Applied(Node("a") + pod, FixesFor(Node("a") + pod).at(1).edits),
              HasSubstr("limits: {cpu: 4}  # measured\n      requests:\n        cpu: 3500m\n  - {name: "
                        "proxy, image: proxy, resources: {requests: {cpu: 500m}}}"));
}

TEST(Fixes, ChangesNothingElseInAWorkload) {
  const std::string yaml = Tainted("t") + Web(1);
  EXPECT_EQ(Applied(yaml, FixesFor(yaml, "web").at(0).edits),
            Tainted("t") + Web(1, "", "tolerations: [{key: team, value: x, effect: NoSchedule}]"));
}

TEST(Fixes, SeesAMissingUnitAndANodeThatIsTooSmall) {
  EXPECT_EQ(Titles(Node("a") + Pod("p", {.requests = "cpu: 500"})).at(0),
            "Lower the cpu request of pod/p from 500 to 500m");
  EXPECT_THAT(Titles(Node("a") + Pod("p", {.requests = "memory: 12Gi"})),
              Contains("Add 1 node like a, but with 16Gi memory"));
}

TEST(Fixes, ADeletedNodeDoesNotHideAMissingUnit) {
  const std::string steps = Steps({"delete: {node: b}", Applying(Pod("p", {.requests = "cpu: 500"}))});
  EXPECT_EQ(Titles(Node("a") + Node("b", "", "cpu: 600") + steps).at(0),
            "Lower the cpu request of pod/p from 500 to 500m");
}

TEST(Fixes, RelaxesSpreadAndAffinity) {
  EXPECT_THAT(Titles(Node("a") + Tainted("t") + Web(3, "", Spreads("web")), "web"),
              ElementsAre(HasSubstr("nodeTaintsPolicy: Honor"), "Add 2 nodes like a",
                          HasSubstr("Raise maxSkew from 1 to 3"), HasSubstr("ScheduleAnyway")));
  EXPECT_THAT(
      Titles(NamedPool("pool", 4, "zones: [a, b]") + Web(3, "", Avoids("web", "topology.kubernetes.io/zone")),
             "web"),
      ElementsAre(HasSubstr("in a new zone"), HasSubstr("to single nodes"),
                  "Make the pod anti-affinity of deployment/web a preference"));
  EXPECT_THAT(
      Titles(Node("a", "disk: hdd") +
             Pod("p", {.spec = "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: "
                               "{nodeSelectorTerms: [{matchExpressions: [{key: disk, operator: In, values: "
                               "[nvme]}]}]}}}"})),
      ElementsAre("Also allow disk=hdd in the node affinity of pod/p",
                  "Make the node affinity of pod/p a preference"));
}

TEST(Fixes, MendsPodsThatTheSchedulerNeverJudged) {
  EXPECT_THAT(Titles(Node("a") + Pod("p", {.spec = "schedulerName: other"})),
              ElementsAre("Set the schedulerName of pod/p to default-scheduler"));
  EXPECT_THAT(Titles(Node("a") + Node("b", "", "cpu: 8, pods: 9") +
                     Pod("p", {.requests = "cpu: 5", .spec = "nodeName: a"})),
              ElementsAre(HasSubstr("Remove the nodeName")));
}

TEST(Fixes, MendsAClaimAndThenWhatItHid) {
  const std::string yaml =
      NamedPool("pool", 1) +
      Doc("storage.k8s.io/v1", "StorageClass",
          "metadata: {name: fast}, provisioner: a.example, volumeBindingMode: WaitForFirstConsumer") +
      Apps("StatefulSet", "db", 2, "", Avoids("db"),
           "volumeClaimTemplates: [{metadata: {name: data}, spec: {storageClassName: fsat, "
           "accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}]");
  EXPECT_EQ(Titles(yaml, "db").at(0),
            "Use the StorageClass fast for statefulset/db + Add 1 node to nodepool/pool");
}

TEST(Fixes, UncordonsANodeOfADump) {
  const Fix fix = FixesFor(Doc("v1", "Node",
                               "metadata: {name: a, uid: u}, spec: {unschedulable: true, taints: [{key: "
                               "node.kubernetes.io/unschedulable, "
                               "effect: NoSchedule}]}, status: {allocatable: {pods: 9}}") +
                           Pod("p"))
                      .at(0);
  EXPECT_THAT(fix.commands, ElementsAre("kubectl uncordon a"));
}

TEST(Fixes, NeverToleratesADeadNode) {
  EXPECT_THAT(
      Titles(Node("a", "", kRoomy, "taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule}]") +
             Pod("p")),
      ElementsAre("Mend a, so that it is Ready again", "Add 1 node like a"));
}

TEST(Fixes, SaysWhenAnotherPodPays) {
  const std::vector<Fix> fixes =
      FixesFor(Node("a") + PriorityClass("high", 10) + Web(1, "4") + Pod("p", {.requests = "cpu: 4"}));
  ASSERT_EQ(fixes.size(), 2U);
  EXPECT_THAT(fixes[0].warnings, IsEmpty());
  EXPECT_THAT(fixes[1].changes, ElementsAre(HasSubstr("priority class high")));
  EXPECT_THAT(fixes[1].warnings, ElementsAre(HasSubstr("That leaves default/web-")));
}

TEST(Fixes, UnsticksARollout) {
  const std::string update = WithSteps("{apply: " + Web(2, "1", Avoids("web")).substr(4) + "}");
  EXPECT_THAT(Titles(NamedPool("pool", 2) + Web(2, "", Avoids("web")) + update, "web").at(0),
              HasSubstr("Set maxUnavailable of deployment/web to 1"));
}

TEST(Fixes, ForADumpRollsTheOwnerAndGivesCommands) {
  const PodParts replica{.labels = "app: db, controller-revision-hash: db-1",
                         .metadata =
                             "uid: p, ownerReferences: [{apiVersion: apps/v1, kind: StatefulSet, name: db, "
                             "uid: s, controller: true}]",
                         .status = "phase: Pending"};
  const std::string dump =
      Tainted("t") + Pod("db-0", replica) +
      Workload("StatefulSet", "db",
               {.container = "image: app", .metadata = "uid: s", .status = "updateRevision: db-1"});
  const Fix fix = FixesFor(dump, "db-0").at(0);
  EXPECT_THAT(fix.changes, ElementsAre("Let statefulset/db tolerate the taint team=x:NoSchedule",
                                       HasSubstr("Delete the pod db-0")));
  EXPECT_THAT(
      fix.commands,
      ElementsAre(
          R"(kubectl patch statefulset/db -n default --type json -p '[{"op": "add", "path": "/spec/template/spec/tolerations", )"
          R"("value": [{"key": "team", "value": "x", "effect": "NoSchedule"}]}]')",
          "kubectl delete pod db-0 -n default"));
}

TEST(Fixes, HasNoneForAPlacedPodAndCanBeCancelled) {
  const auto run = Finished(Node("a") + Pod("fits") + Pod("p", {.requests = "cpu: 5"}));
  EXPECT_EQ(FindFixes(run, "fits")->runs, 0U);
  EXPECT_THAT(FindFixes(run, "p")->fixes, Not(IsEmpty()));
  EXPECT_FALSE(FindFixes(run, "p", [](size_t, size_t) { return false; }).has_value());
}

TEST(Fixes, DropsEachHostPortOfASidecar) {
  const std::string sidecar =
      "initContainers: [{name: s, image: i, restartPolicy: Always, ports: [{containerPort: 53, hostPort: "
      "53}, {containerPort: 53, hostPort: 53, protocol: UDP}]}]";
  EXPECT_THAT(
      Titles(Node("a") + Web(2, "", sidecar), "web"),
      Contains("Remove hostPort 53/TCP from deployment/web + Remove hostPort 53/UDP from deployment/web"));
}

TEST(Fixes, ADefaultSpreadIsChangedInTheConfiguration) {
  EXPECT_THAT(
      Titles(DefaultSpread() + Node("a") + Tainted("t") + Web(2), "web"),
      Contains("Leave tainted nodes out of the scheduler's default spread over kubernetes.io/hostname "
               "(nodeTaintsPolicy: Honor)"));
}

}  // namespace
}  // namespace schedlab::test
