#include "kubelet/admission.h"

#include "kubelet/predicates.h"
#include "kubelet/testing.h"

namespace schedlab::kubelet {
namespace {

constexpr const char* kPort = "{name: c, ports: [{containerPort: 80, hostPort: 80}]}";

struct NodeParts {
  std::string allocatable = "cpu: 4, memory: 1000, pods: 9";
  std::string labels;
  std::string taints;
  std::string conditions;
};

std::string Node(const NodeParts& parts = {}) {
  return "--- {apiVersion: v1, kind: Node, metadata: {name: here, labels: {" + parts.labels +
         "}}, spec: {taints: [" + parts.taints + "]}, status: {allocatable: {" + parts.allocatable +
         "}, conditions: [" + parts.conditions + "]}}\n";
}

std::string Running(const std::string& name, Parts parts) {
  parts.spec = "nodeName: here, " + parts.spec;
  parts.status = "phase: Running, " + parts.status;
  return PodDoc(name, parts);
}

// Places every pod of `scene`, which are numbered from 0, and then admits one more.
Verdict Arrive(const std::string& scene, const Parts& parts = {}) {
  const Decoded input(scene + PodDoc("new", parts));
  cluster::Cluster cluster(input.objects);
  cluster::PodId last = 0;
  for (const auto& pod : input.pods()) last = cluster.CreatePod(pod, 0);
  return Admit(cluster, last);
}

std::string Text(const Verdict& verdict) {
  return verdict.admitted ? "admitted" : verdict.reason + " / " + verdict.message;
}

TEST(InsufficientResources, ListsEachWithItsFigures) {
  const Decoded input(Node({"cpu: 1, memory: 10, pods: 1, a.io/gpu: 0"}) +
                      PodDoc("old", {Asking("cpu: 600m, memory: 4")}));
  const Decoded pod(PodDoc("new", {Asking("cpu: 500m, memory: 6, a.io/gpu: 2, ephemeral-storage: 3")}));
  const auto lacking =
      InsufficientResources(*pod.pod().spec, input.pods(), *input.objects.All<api::Node>()[0]);
  ASSERT_THAT(lacking,
              ElementsAre(InsufficientResource{"pods", 1, 1, 1}, InsufficientResource{"cpu", 500, 600, 1000},
                          InsufficientResource{"ephemeral-storage", 3, 0, 0},
                          InsufficientResource{"a.io/gpu", 2, 0, 0}));
  EXPECT_EQ(lacking[1].Shortfall(), 100);
}

TEST(Admit, FillsANodeExactly) {
  const std::string scene = Node() + Running("old", {Asking("cpu: 3")});
  EXPECT_EQ(Text(Arrive(scene, {Asking("cpu: 1")})), "admitted");
  EXPECT_EQ(
      Text(Arrive(scene, {Asking("cpu: 1001m, memory: 2000")})),
      "OutOfcpu / Pod was rejected: Node didn't have enough resource: cpu, requested: 1001, used: 3000, "
      "capacity: 4000");
  EXPECT_EQ(Text(Arrive(Node({"pods: 2"}) + Running("old", {}))), "admitted");
  EXPECT_EQ(Arrive(Node({"pods: 1"}) + Running("old", {})).reason, "OutOfpods");
}

TEST(Admit, IgnoresAnOverdrawnResourceThatThePodDoesNotAskFor) {
  EXPECT_EQ(Text(Arrive(Node() + Running("old", {Asking("cpu: 9")}), {Asking("memory: 5")})), "admitted");
}

TEST(Admit, DropsOnlyExtendedResourcesThatTheNodeDoesNotList) {
  EXPECT_EQ(Text(Arrive(Node(), {Asking("a.io/gpu: 1")})), "admitted");
  EXPECT_EQ(Arrive(Node({"pods: 9, a.io/gpu: 0"}), {Asking("a.io/gpu: 1")}).reason, "OutOfa.io/gpu");
  EXPECT_EQ(Arrive(Node(), {Asking("hugepages-2Mi: 2Mi")}).reason, "OutOfhugepages-2Mi");
  EXPECT_EQ(Arrive(Node(), {.spec = "overhead: {a.io/gpu: 1}"}).reason, "OutOfa.io/gpu");
}

TEST(Admit, CountsOnlyThePodsThatItKnows) {
  const Parts big = {Asking("cpu: 3")};
  EXPECT_EQ(Text(Arrive(Node() + PodDoc("named", {big.container, "nodeName: here"}), big)), "admitted");
  EXPECT_EQ(
      Text(Arrive(Node() + PodDoc("assumed", {.container = big.container, .status = "phase: Pending"}), big)),
      "admitted");
  EXPECT_EQ(Text(Arrive(Node() + PodDoc("named", {kPort, "nodeName: here"}), {kPort})), "admitted");
  const Parts started = {.container = big.container, .status = "startTime: '2025-01-01T00:00:00Z'"};
  EXPECT_EQ(Arrive(Node() + PodDoc("started", started), big).reason, "OutOfcpu");
}

TEST(Admit, CountsWhatAResizingPodWasGranted) {
  const std::string scene =
      Node() + Running("growing", {.container = Asking("cpu: 4"),
                                   .status = "containerStatuses: [{name: c, allocatedResources: {cpu: 1}, "
                                             "resources: {requests: {cpu: 1}}}]"});
  EXPECT_EQ(Text(Arrive(scene, {Asking("cpu: 3")})), "admitted");
  EXPECT_EQ(Arrive(scene, {Asking("cpu: 3001m")}).reason, "OutOfcpu");
}

TEST(Admit, ChecksSelectorAffinityAndName) {
  const std::string node = Node({.labels = "disk: ssd"});
  const auto affinity = [](const std::string& op) {
    return "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: "
           "[{matchExpressions: [{key: disk, operator: " +
           op + "}]}]}}}";
  };
  EXPECT_EQ(Text(Arrive(node, {.spec = "nodeSelector: {disk: ssd}, " + affinity("Exists")})), "admitted");
  EXPECT_EQ(Arrive(node, {.spec = affinity("DoesNotExist")}).reason, "NodeAffinity");
  EXPECT_EQ(Text(Arrive(node, {.spec = "nodeSelector: {disk: hdd}"})),
            "NodeAffinity / Pod was rejected: Predicate NodeAffinity failed: node(s) didn't match Pod's node "
            "affinity/selector");
  EXPECT_EQ(
      Text(Arrive(node, {.spec = "nodeName: there"})),
      "NodeName / Pod was rejected: Predicate NodeName failed: node(s) didn't match the requested node name");
}

TEST(Admit, ChecksHostPorts) {
  const std::string scene = Node() + Running("old", {kPort});
  EXPECT_EQ(Text(Arrive(scene, {"{name: c, ports: [{hostPort: 80, protocol: UDP}]}"})), "admitted");
  EXPECT_EQ(
      Text(Arrive(scene, {kPort})),
      "NodePorts / Pod was rejected: Predicate NodePorts failed: node(s) didn't have free ports for the "
      "requested pod ports");
}

TEST(Admit, HeedsOnlyNoExecuteTaintsAndNotForStaticPods) {
  const std::string node = Node({.taints = "{key: a, effect: NoSchedule}, {key: b, effect: NoExecute}"});
  EXPECT_EQ(
      Text(Arrive(node, {.spec = kNodeCritical})),
      "TaintToleration / Pod was rejected: Predicate TaintToleration failed: node(s) had taints that the "
      "pod didn't tolerate");
  EXPECT_EQ(Text(Arrive(node, {.spec = "tolerations: [{key: b, operator: Exists}]"})), "admitted");
  EXPECT_EQ(Text(Arrive(node, {.metadata = kFromFile})), "admitted");
  EXPECT_EQ(Text(Arrive(node, {.metadata = kMirror})), "admitted");
}

TEST(Admit, ChecksTheOperatingSystem) {
  const std::string windows = Node({.labels = "kubernetes.io/os: windows"});
  EXPECT_EQ(Text(Arrive(Node(), {.spec = "os: {name: linux}"})), "admitted");
  EXPECT_EQ(Text(Arrive(windows, {.spec = "os: {name: windows}"})), "admitted");
  EXPECT_EQ(Arrive(Node(), {.spec = "os: {name: windows}"}).reason, "PodOSNotSupported");
  EXPECT_EQ(Arrive(windows, {.metadata = "labels: {kubernetes.io/os: linux}"}).reason,
            "PodOSSelectorNodeLabelDoesNotMatch");
  EXPECT_EQ(Arrive(windows, {.spec = "resources: {requests: {cpu: 1}}"}).reason,
            "PodLevelResourcesNotSupported");
}

TEST(Admit, MemoryPressureKeepsOutBestEffortPods) {
  const std::string node =
      Node({.conditions = "{type: Ready, status: 'True'}, {type: MemoryPressure, status: "
                          "'True'}, {type: DiskPressure, status: 'False'}"});
  EXPECT_EQ(Text(Arrive(node)), "Evicted / Pod was rejected: The node had condition: [MemoryPressure]. ");
  EXPECT_EQ(Text(Arrive(node, {Asking("cpu: 1m")})), "admitted");
  EXPECT_EQ(
      Text(Arrive(node,
                  {.spec = "tolerations: [{key: node.kubernetes.io/memory-pressure, operator: Exists}]"})),
      "admitted");
}

TEST(Admit, OtherPressureKeepsOutAllButCriticalPods) {
  for (const std::string type : {"DiskPressure", "PIDPressure"}) {
    const std::string node =
        Node({.conditions = "{type: MemoryPressure, status: 'True'}, {type: " + type + ", status: 'True'}"});
    EXPECT_EQ(Text(Arrive(node, {Asking("cpu: 9"), "tolerations: [{operator: Exists}]"})),
              "Evicted / Pod was rejected: The node had condition: [MemoryPressure " + type + "]. ");
    EXPECT_EQ(Text(Arrive(node, {.spec = kClusterCritical})), "admitted");
  }
}

TEST(Admit, OnlyACriticalPodEvicts) {
  const std::string scene =
      Node() + Running("big", {Asking("cpu: 3")}) + Running("small", {Asking("cpu: 1")});
  const Verdict critical = Arrive(scene, {Asking("cpu: 1"), kClusterCritical});
  EXPECT_EQ(Text(critical), "admitted");
  EXPECT_THAT(critical.evicted, ElementsAre(1));
  const Verdict important = Arrive(scene, {Asking("cpu: 1"), "priority: 1000000000"});
  EXPECT_EQ(important.reason, "OutOfcpu");
  EXPECT_THAT(important.evicted, IsEmpty());
}

TEST(Admit, EvictsNobodyForACriticalPodThatFailsAnotherCheck) {
  const std::string scene = Node({"pods: 1"}) + Running("old", {kPort});
  EXPECT_EQ(Arrive(scene, {kPort}).reason, "OutOfpods");
  const Verdict verdict = Arrive(scene, {kPort, kClusterCritical});
  EXPECT_EQ(verdict.reason, "NodePorts");
  EXPECT_THAT(verdict.evicted, IsEmpty());
}

TEST(Admit, SaysWhatEvictionCouldNotFree) {
  const Verdict verdict = Arrive(
      Node() + Running("peer", {Asking("cpu: 3"), kClusterCritical}) + Running("small", {Asking("cpu: 1")}),
      {Asking("cpu: 1500m"), kClusterCritical});
  EXPECT_EQ(
      Text(verdict),
      "UnexpectedAdmissionError / Pod was rejected: Unexpected error while attempting to recover from "
      "admission failure: preemption: error finding a set of pods to preempt: no set of running pods found "
      "to reclaim resources: [(res: cpu, q: 500), ]");
  EXPECT_THAT(verdict.evicted, IsEmpty());
}

TEST(Admit, GoesOnAfterAKillThatFails) {
  const Parts stuck = {.container = Asking("cpu: 3"),
                       .metadata = "annotations: {schedlab/kill-fails: 'true'}"};
  const Verdict verdict = Arrive(Node() + Running("stuck", stuck) + Running("small", {Asking("cpu: 1")}),
                                 {Asking("cpu: 4"), kClusterCritical});
  EXPECT_EQ(Text(verdict), "admitted");
  EXPECT_THAT(verdict.failed_kills, ElementsAre(0));
  EXPECT_THAT(verdict.evicted, ElementsAre(1));
}

}  // namespace
}  // namespace schedlab::kubelet
