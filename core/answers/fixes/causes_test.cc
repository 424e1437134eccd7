// What lies behind the scheduler's reason, and the fix that comes first for it.
#include "answers/testing.h"
#include "answers/waiting.h"

namespace schedlab::test {
namespace {

struct Diagnosed {
  std::string causes;  // With their quotes.
  std::vector<Fix> fixes;

  std::string first() const { return fixes.empty() ? "" : api::Join(fixes[0].changes, " + "); }
};

Diagnosed Diagnose(const std::string& yaml, std::string_view pod = "p") {
  const schedlab::Run run = Finished(yaml);
  const PodExplanation explanation = ExplainPod(run, pod);
  EXPECT_TRUE(explanation.needs_fix) << explanation.summary;
  Diagnosed found{.fixes = FindFixes(run, pod)->fixes};
  for (const RootCause& cause : explanation.root_causes)
    found.causes += cause.text + " " + cause.quote + "\n";
  return found;
}

std::string Daemon(const std::string& name, const std::string& pod_spec = "") {
  return Apps("DaemonSet", name, 0, "", pod_spec);
}

std::string InPool(const std::string& name, const std::string& labels = "", const std::string& room = kRoomy,
                   const std::string& spec = "") {
  return Node(name, "agentpool: one" + Member(labels), room, spec);
}

std::string Sick(const std::string& name, const std::string& taint, const std::string& condition) {
  return Doc("v1", "Node",
             "metadata: {name: " + name + "}, spec: {taints: [{key: node.kubernetes.io/" + taint +
                 ", effect: NoSchedule}]}, status: {allocatable: {" + kRoomy + "}, conditions: [{" +
                 condition + "}]}");
}

std::string WithoutNetwork(const std::string& name) {
  return Sick(name, "not-ready",
              "type: Ready, status: 'False', reason: KubeletNotReady, message: cni plugin not initialized");
}

std::string WantingGpu(const std::string& resource = "nvidia.com/gpu") {
  return Doc("v1", "Pod",
             "metadata: {name: p}, spec: {containers: [{name: c, image: c, resources: {limits: {" + resource +
                 ": 2}}}]}");
}

std::string BoundDisk(const std::string& key, const std::string& value) {
  return Doc("v1", "PersistentVolume",
             "metadata: {name: v}, spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteOnce], csi: "
             "{driver: "
             "disk.example.com, volumeHandle: v}, claimRef: {namespace: default, name: data}, nodeAffinity: "
             "{required: {nodeSelectorTerms: "
             "[{matchExpressions: [{key: " +
                 key + ", operator: In, values: [" + value + "]}]}]}}}, status: {phase: Bound}") +
         Doc("v1", "PersistentVolumeClaim",
             "metadata: {name: data, annotations: {pv.kubernetes.io/bind-completed: 'yes'}}, spec: "
             "{accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}, volumeName: v}, status: "
             "{phase: Bound}");
}

constexpr const char* kUsesDisk = "volumes: [{name: d, persistentVolumeClaim: {claimName: data}}]";

std::string BudgetOfWeb(const std::string& terms, const std::string& name = "web") {
  return Doc("policy/v1", "PodDisruptionBudget",
             "metadata: {name: " + name + "}, spec: {selector: {matchLabels: {app: web}}, " + terms + "}");
}

TEST(RootCause, ANodeWithoutANetworkIsNotCopied) {
  const std::string cluster = WithoutNetwork("a") + WithoutNetwork("b") + Pod("p");
  const Diagnosed found = Diagnose(cluster);
  EXPECT_THAT(found.causes, AllOf(HasSubstr("A new node would have that too"),
                                  HasSubstr("KubeletNotReady: cni plugin not initialized")));
  EXPECT_EQ(found.first(), "Install a network plugin (CNI)");
  EXPECT_THAT(found.fixes, SizeIs(1));
  EXPECT_EQ(PodOf(Schedule(cluster + Steps({"addNodes: {like: a}"})), "p").status,
            PodOutcome::kUnschedulable);
}

TEST(RootCause, ANetworkPluginThatCannotStartIsNamed) {
  const Diagnosed found = Diagnose(WithoutNetwork("a") + Daemon("calico-node") + Daemon("logs") + Pod("p"));
  EXPECT_THAT(found.causes, HasSubstr("daemonset/calico-node in default should provide that"));
  EXPECT_EQ(found.first(),
            "Let daemonset/calico-node tolerate the taint node.kubernetes.io/not-ready:NoSchedule");
}

TEST(RootCause, OneSickNodeIsMendedOrReplaced) {
  const Diagnosed found = Diagnose(
      Sick("a", "disk-pressure", "type: DiskPressure, status: 'True', message: kubelet has disk pressure") +
      Pod("p"));
  EXPECT_THAT(found.causes, HasSubstr("a has DiskPressure=True. kubelet has disk pressure"));
  EXPECT_THAT(Told(found.fixes, [](const Fix& fix) { return fix.changes[0]; }),
              ElementsAre("Relieve the DiskPressure of a", "Add 1 node like a"));
}

TEST(RootCause, ASickNodeThatWouldNotDoAnywayIsNotBlamed) {
  EXPECT_EQ(Diagnose(WithoutNetwork("a") + Node("b") + Pod("p", {.requests = "cpu: 9"})).causes, "");
}

TEST(RootCause, AGpuNodeLacksItsPlugin) {
  const std::string peer = InPool("b", "", std::string(kRoomy) + ", nvidia.com/gpu: 2") +
                           Doc("v1", "Pod",
                               "metadata: {name: busy}, spec: {nodeName: b, containers: [{name: c, image: c, "
                               "resources: {limits: {nvidia.com/gpu: 2}}}]}");
  EXPECT_EQ(Diagnose(Node("a", "nvidia.com/gpu.present: 'true'") + Node("c") + WantingGpu()).first(),
            "Get the device plugin for nvidia.com/gpu working on a");
  const Diagnosed found =
      Diagnose(InPool("a") + peer +
               Daemon("nvidia-device-plugin", "nodeSelector: {kubernetes.io/hostname: b}") + WantingGpu());
  EXPECT_THAT(found.causes,
              AllOf(HasSubstr("a advertises no nvidia.com/gpu, though b, which is of the same make, has 2"),
                    HasSubstr("it selects kubernetes.io/hostname=b")));
  EXPECT_EQ(found.first(), "Get daemonset/nvidia-device-plugin working on a");
}

TEST(RootCause, ANodeWithoutTheHardwareIsNotBlamed) {
  const Diagnosed found = Diagnose(Node("a") + WantingGpu());
  EXPECT_EQ(found.causes, "");
  EXPECT_EQ(found.first(), "Add 1 node like a, but with 2 nvidia.com/gpu");
}

TEST(RootCause, AResourceIsMisspelt) {
  EXPECT_EQ(
      Diagnose(Node("a", "", std::string(kRoomy) + ", nvidia.com/gpu: 2") + WantingGpu("nvidia.com/gpus"))
          .first(),
      "Change nvidia.com/gpus to nvidia.com/gpu in pod/p");
}

TEST(RootCause, ACsiDriverMissesATaintedNode) {
  const Diagnosed found = Diagnose(
      Node("a", "disk.example.com/site: one") + Node("t", "role: db", kRoomy, kTainted) + Daemon("logs") +
      Daemon("csi-node") + BoundDisk("disk.example.com/site", "one") +
      Pod("p", {.spec = std::string("nodeSelector: {role: db}, tolerations: [{operator: Exists}], ") +
                        kUsesDisk}));
  EXPECT_THAT(
      found.causes,
      HasSubstr("t lacks the label disk.example.com/site, which the CSI driver disk.example.com sets"));
  EXPECT_EQ(found.first(), "Let daemonset/csi-node tolerate the taint team=x:NoSchedule");
  EXPECT_EQ(found.fixes.at(0).kind, FixKind::kRepair);
}

TEST(RootCause, ANodeIsUnlikeTheRestOfItsPool) {
  const std::string busy =
      Pod("x", {.requests = "cpu: 4", .on = "b"}) + Pod("z", {.requests = "cpu: 4", .on = "c"});
  EXPECT_EQ(Diagnose(InPool("a") + InPool("b", "disk: ssd") + InPool("c", "disk: ssd") + busy +
                     Pod("p", {.requests = "cpu: 4", .spec = "nodeSelector: {disk: ssd}"}))
                .first(),
            "Label node/a with disk=ssd");
  const Diagnosed tainted = Diagnose(InPool("a", "", kRoomy, kTainted) + InPool("b") + InPool("c") + busy +
                                     Pod("p", {.requests = "cpu: 4"}));
  EXPECT_EQ(tainted.first(), "Remove the taint team=x:NoSchedule from node/a");
  EXPECT_EQ(tainted.fixes.at(0).kind, FixKind::kUndo);
}

TEST(RootCause, AVolumesZoneHasNoNode) {
  const Diagnosed found =
      Diagnose(Node("a", "topology.kubernetes.io/zone: east, disk.example.com/zone: east") +
               BoundDisk("disk.example.com/zone", "west") + Pod("p", {.spec = kUsesDisk}));
  EXPECT_THAT(found.causes, HasSubstr("Its volume v is in west, where no node is left"));
  EXPECT_EQ(found.first(), "Add 1 node like a, but in west");
}

TEST(RootCause, AVolumeIsReleasedOrNearlyRight) {
  const auto with = [](const std::string& size, const std::string& more, const std::string& phase) {
    return Node("a") + DefaultLocalClass() + Apps("StatefulSet", "db", 1, "", "", kDataClaims) +
           Doc("v1", "PersistentVolume",
               "metadata: {name: v}, spec: {storageClassName: local, capacity: {storage: " + size +
                   "}, accessModes: [ReadWriteOnce], hostPath: {path: /v}" + Member(more) +
                   "}, status: {phase: " + phase + "}");
  };
  const Diagnosed released =
      Diagnose(with("9Gi", "claimRef: {namespace: default, name: data-db-0, uid: gone}", "Released"), "db");
  EXPECT_THAT(released.causes, HasSubstr("is Released"));
  EXPECT_EQ(released.first(), "Clear spec.claimRef of persistentvolume/v");
  EXPECT_THAT(Diagnose(with("1Mi", "", "Available"), "db").causes, HasSubstr("The free volume v has 1Mi"));
}

TEST(RootCause, APodIsOfAnOldTemplate) {
  const Diagnosed found = Diagnose(
      Node("a") + Apps("StatefulSet", "db", 2, "9") + Steps({Applying(Apps("StatefulSet", "db", 2, "1"))}),
      "db");
  EXPECT_THAT(found.causes, HasSubstr("db-0 is of an old revision"));
  EXPECT_THAT(found.fixes, SizeIs(1));
  EXPECT_THAT(found.first(), StartsWith("Delete the pod db-0"));
}

TEST(RootCause, TheChangeThatCausedItIsTakenBackFirst) {
  const Diagnosed found = Diagnose(Node("a") + Web(2, "1") + Steps({Applying(Web(2, "3"))}), "web");
  EXPECT_THAT(found.causes, HasSubstr("changes the cpu request from 1 to 3"));
  EXPECT_EQ(found.first(), "Take back the change to deployment/web");
  EXPECT_TRUE(std::ranges::is_sorted(found.fixes, {}, &Fix::kind));
  for (const Fix& fix : found.fixes) EXPECT_THAT(fix.risk, Not(IsEmpty()));
}

TEST(RootCause, AChangeThatIsBesideThePointIsNotBlamed) {
  const std::string update = Steps({Applying(Web(2, "1", Avoids("web")))});
  EXPECT_EQ(Diagnose(NamedPool("pool", 2) + Web(2, "", Avoids("web")) + update, "web").causes, "");
}

TEST(RootCause, TheKubeletAllowsFewPods) {
  const Diagnosed found =
      Diagnose(Node("a", "", "cpu: 4, memory: 8Gi, pods: 2") + Daemon("cni") + Web(3), "web");
  EXPECT_THAT(found.causes, HasSubstr("allows 2 pods, of which daemons take 1"));
  EXPECT_EQ(found.first(), "Raise the kubelet's maxPods from 2 to at least 4 on a");
}

TEST(RootCause, APodThatNeverPreemptsIsBehindAPlaceholder) {
  const auto behind = [](int priority) {
    return Diagnose(Node("a") + PriorityClass("low", priority) +
                    Doc("scheduling.k8s.io/v1", "PriorityClass",
                        "metadata: {name: polite}, value: 9, preemptionPolicy: Never") +
                    Pod("held", {.requests = "cpu: 4", .spec = "priorityClassName: low", .on = "a"}) +
                    Pod("p", {.requests = "cpu: 4", .spec = "priorityClassName: polite"}))
        .first();
  };
  EXPECT_THAT(behind(-1), HasSubstr("a priority class of the same value that preempts"));
  EXPECT_EQ(behind(1), "Add 1 node like a");
}

TEST(RootCause, KarpenterKnowsNoSuchLabel) {
  EXPECT_EQ(Diagnose(Node("a") +
                     Doc("karpenter.sh/v1", "NodePool",
                         "metadata: {name: k}, spec: {template: {spec: {requirements: []}}}") +
                     Pod("p", {.spec = "nodeSelector: {team: x}"}))
                .first(),
            "Let Karpenter's pool k give the label team=x");
}

TEST(RootCause, AnExtenderMakesNodesLookEmpty) {
  const auto causes = [](const std::string& more) {
    return ExplainPod(
               Finished(Node("a") + Node("b") + Pod("p") +
                        Config("extenders: [{urlPrefix: 'http://e', filterVerb: f" + Member(more) + "}]") +
                        Doc("schedlab/v1", "StandInExtender", "urlPrefix: 'http://e', filter: []")),
               "p")
        .root_causes;
  };
  EXPECT_THAT(causes("").at(0).text, HasSubstr("nodeCacheCapable"));
  EXPECT_THAT(causes("nodeCacheCapable: true"), IsEmpty());
}

TEST(BlockedDrain, ABudgetThatAllowsNothingGetsAReplica) {
  const std::string cluster = Node("a") + Web(1) + BudgetOfWeb("minAvailable: 1");
  const Diagnosed found = Diagnose(cluster + Steps({Applying(Node("b")), "drain: {node: a}"}), "web");
  EXPECT_THAT(found.causes, HasSubstr("can never allow an eviction"));
  EXPECT_THAT(Told(found.fixes, [](const Fix& fix) { return fix.changes[0] + ": " + fix.outcome; }),
              ElementsAre("Raise replicas of deployment/web to 2: The drain then ends.",
                          HasSubstr("to maxUnavailable: 1: The drain then ends.")));
  EXPECT_THAT(DiagnosticsOf(Attempt(cluster)), ElementsAre(HasSubstr("budget-allows-no-eviction")));
  EXPECT_THAT(DiagnosticsOf(Attempt(Node("a") + Web(2) + BudgetOfWeb("minAvailable: 1"))), IsEmpty());
}

TEST(BlockedDrain, AReplacementThatHasNoPlaceGetsANode) {
  const Diagnosed found = Diagnose(NamedPool("pool", 1) + Web(2, "1") + BudgetOfWeb("maxUnavailable: 1") +
                                       Steps({"drain: {node: pool-0}"}),
                                   "web");
  EXPECT_EQ(found.first(), "Add 1 node to nodepool/pool");
}

TEST(BlockedDrain, TwoBudgetsSelectOnePod) {
  EXPECT_THAT(Diagnose(Node("a") + Web(2) + BudgetOfWeb("maxUnavailable: 1") +
                           BudgetOfWeb("maxUnavailable: 1", "again") +
                           Steps({Applying(Node("b")), "drain: {node: a}"}),
                       "web")
                  .first(),
              StartsWith("Delete poddisruptionbudget/"));
}

TEST(RefusedPod, GetsFixesForEachKindOfRefusal) {
  const auto quota = [](const std::string& hard) {
    return Doc("v1", "ResourceQuota", "metadata: {name: q}, spec: {hard: {" + hard + "}}");
  };
  const auto range = [](const std::string& limits) {
    return Doc("v1", "LimitRange",
               "metadata: {name: r}, spec: {limits: [{type: Container, " + limits + "}]}");
  };
  for (const auto& [objects, fix] : std::vector<std::pair<std::string, std::string>>{
           {quota("requests.cpu: 1") + Web(3, "1"), "Raise requests.cpu to 3 in resourcequota/q"},
           {quota("limits.memory: 9Gi") + Web(2), "State limits.memory in each container of deployment/web"},
           {range("min: {cpu: 500m}") + Web(1, "100m"),
            "Bring the resources of deployment/web within limitrange/r"},
           {range("default: {cpu: 500m}") + Web(1, "1"),
            "Raise the limits of deployment/web to its requests"},
           {PriorityClass("urgent", 9) + Web(1, "", "priorityClassName: urgnet"),
            "Change the priorityClassName of deployment/web to urgent"},
           {Doc("v1", "Namespace",
                "metadata: {name: default, labels: {pod-security.kubernetes.io/enforce: restricted}}") +
                Web(1),
            "Give deployment/web the securityContext that the standard asks for"},
           {PriorityClass("urgent", 9) + Pod("web", {.spec = "priorityClassName: urgnet"}),
            "Change the priorityClassName of pod/web to urgent"}}) {
    const Diagnosed found = Diagnose(Node("a") + objects, "web");
    EXPECT_THAT(found.causes, Not(IsEmpty())) << objects;
    EXPECT_EQ(found.first(), fix);
  }
}

TEST(Waiting, GroupsPodsByTheirCause) {
  const Waiting waiting =
      *ExplainWaiting(Finished(Node("a") + Pod("fits") + Web(3, "9") + Apps("Deployment", "api", 1, "8") +
                               Pod("p", {.spec = "nodeSelector: {disk: ssd}"})),
                      {.groups_with_fixes = 1});
  ASSERT_THAT(waiting.groups, SizeIs(2));
  EXPECT_THAT(waiting.groups[0].owners, ElementsAre("default/deployment/web", "default/deployment/api"));
  EXPECT_EQ(waiting.groups[0].pods, 4U);
  EXPECT_THAT(waiting.groups[0].example.fixes->fixes, Not(IsEmpty()));
  EXPECT_THAT(waiting.groups[1].example.summary, HasSubstr("disk=ssd"));
  EXPECT_FALSE(waiting.groups[1].example.fixes.has_value());
  EXPECT_THAT(ExplainWaiting(Finished(Node("a") + Pod("fits")))->groups, IsEmpty());
}

}  // namespace
}  // namespace schedlab::test
