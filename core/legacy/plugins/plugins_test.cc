#include <set>

#include "document/parse.h"
#include "legacy/legacy.h"
#include "plugins/in_tree.h"
#include "plugins/volumes/testing.h"
#include "testing/workloads.h"

namespace schedlab::test {
namespace {

// What becomes of the pod named p under a profile that filters and scores with this one plugin.
PodResult Under(std::string_view plugin, std::string_view args, const std::string& objects) {
  const std::string profile = Config(fmt::format(
      "profiles: [{{plugins: {{multiPoint: {{disabled: [{{name: '*'}}], enabled: [{{name: PrioritySort}}, "
      "{{name: DefaultPreemption}}, {{name: DefaultBinder}}, {{name: {0}}}]}}}}, "
      "pluginConfig: [{{name: {0}, args: {{{1}}}}}]}}]",
      plugin, args));
  return Probe(profile + objects, {.legacy = true});
}

std::string WebService() {
  return Doc("v1", "Service", "metadata: {name: web}, spec: {selector: {app: web}, ports: [{port: 80}]}");
}

std::string WebPod(const std::string& name, const std::string& on = "") {
  return Pod(name, {.labels = "app: web", .on = on});
}

TEST(LegacyPlugins, EveryFilterIsRegisteredUnderAPredicate) {
  Diagnostics diagnostics;
  const auto tree = document::Parse("policy.yaml", R"({kind: Policy, apiVersion: v1, predicates: [
    {name: HostName}, {name: PodFitsHostPorts}, {name: MatchNodeSelector}, {name: PodFitsResources},
    {name: NoDiskConflict}, {name: PodToleratesNodeTaints}, {name: CheckNodeUnschedulable},
    {name: MaxEBSVolumeCount}, {name: MaxGCEPDVolumeCount}, {name: MaxAzureDiskVolumeCount},
    {name: MaxCinderVolumeCount}, {name: MaxCSIVolumeCountPred}, {name: CheckVolumeBinding},
    {name: NoVolumeZoneConflict}, {name: EvenPodsSpread}, {name: MatchInterPodAffinity},
    {name: CheckNodeMemoryPressure}, {name: CheckNodeDiskPressure}, {name: CheckNodePIDPressure},
    {name: Labelled, argument: {labelsPresence: {labels: [rack], presence: true}}},
    {name: Together, argument: {serviceAffinity: {labels: [rack]}}}]})",
                                    diagnostics);
  const auto policy = legacy::ReadPolicy(*tree->documents().begin(), diagnostics);
  ASSERT_TRUE(policy);
  constexpr auto kFilter = static_cast<size_t>(config::ExtensionPoint::kFilter);
  // A Policy runs the four parts of the first, and the second is younger than any Policy.
  std::set<std::string> reachable = {"GeneralPredicates", "DynamicResources"};
  for (const config::Plugin& plugin : policy->profiles[0].points[kFilter].enabled)
    reachable.insert(plugin.name);

  framework::Registry registry = plugins::InTreeRegistry();
  plugins::AddPluginsOf(legacy::DialectOf(config::DefaultRelease(), true), registry);
  std::set<std::string> registered;
  for (const auto& [name, entry] : registry.entries()) {
    if (entry.points[kFilter]) registered.insert(name);
  }
  EXPECT_EQ(registered, reachable);
}

TEST(LegacyPlugins, AreRefusedWithoutTheSwitch) {
  const auto removed =
      config::DefaultConfiguration(legacy::DialectOf(config::DefaultRelease(), false)).removed_plugins;
  EXPECT_EQ(removed.size(), 15U);
  for (const std::string_view name : removed) {
    for (const char* point : {"multiPoint", "filter"}) {
      const Result result = Attempt(
          Config(fmt::format("profiles: [{{plugins: {{{}: {{enabled: [{{name: {}}}]}}}}}}]", point, name)));
      EXPECT_THAT(DiagnosticsOf(result), ElementsAre(AllOf(HasSubstr(" error "), HasSubstr("--legacy"))));
    }
  }
}

TEST(NodeLabel, FiltersAndScoresByPresence) {
  const PodResult pod = Under("NodeLabel",
                              "presentLabels: [ok], absentLabels: [bad], presentLabelsPreference: [ssd, "
                              "gpu], absentLabelsPreference: [old]",
                              Node("a", "ok: '', ssd: x") + Node("b", "ok: x, old: x") +
                                  Node("c", "ok: x, bad: x") + Node("d") + Pod("p"));
  EXPECT_EQ(ScoresOf(pod, "NodeLabel"), (Scores{{"a", 66}, {"b", 0}}));
  EXPECT_EQ(NodeOf(pod, "d").reasons.at(0).message, "node(s) didn't have the requested labels");
}

TEST(ServiceAffinity, FollowsAPeerOrTheNodeSelector) {
  const auto feasible = [](const std::string& objects) {
    return Feasible(Under("ServiceAffinity", "affinityLabels: [rack]",
                          Node("a", "rack: r1") + Node("b", "rack: r2") + Node("c", "rack: r2") + objects));
  };
  EXPECT_THAT(feasible(WebService() + WebPod("old", "c") + WebPod("p")), ElementsAre("b", "c"));
  EXPECT_THAT(feasible(WebService() + WebPod("p")), ElementsAre("a", "b", "c"));
  EXPECT_THAT(feasible(WebPod("old", "c") + WebPod("p")), ElementsAre("a", "b", "c"));
  EXPECT_THAT(
      feasible(WebService() + Pod("old", {.labels = "app: web", .on = "c", .metadata = "namespace: other"}) +
               WebPod("p")),
      ElementsAre("a", "b", "c"));
  EXPECT_THAT(feasible(WebService() + WebPod("old", "c") +
                       Pod("p", {.labels = "app: web", .spec = "nodeSelector: {rack: r1}"})),
              ElementsAre("a"));
}

TEST(ServiceAffinity, HoldsDuringPreemption) {
  const std::string profile = Config(
      "profiles: [{plugins: {multiPoint: {enabled: [{name: ServiceAffinity}]}}, "
      "pluginConfig: [{name: ServiceAffinity, args: {affinityLabels: [rack]}}]}]");
  // A peer on a ties the pod to r1, where it does not fit. One on b can be preempted.
  const std::string nodes = Node("a", "rack: r1", "cpu: 1, pods: 9") + Node("b", "rack: r2");
  const std::string pod =
      Pod("p", {.labels = "app: web", .requests = "cpu: 2", .spec = "priorityClassName: high"});
  const std::string common = profile + PriorityClass("high", 9) + WebService() + nodes + pod;
  EXPECT_THAT(Probe(common + WebPod("far", "a"), {.legacy = true}).message,
              HasSubstr("1 node(s) didn't match service affinity"));
  EXPECT_EQ(
      Probe(common + Pod("near", {.labels = "app: web", .requests = "cpu: 3", .on = "b"}), {.legacy = true})
          .node,
      "b");
}

// The scheduler goes round the zones, so it comes to c before b.
TEST(ServiceAffinity, FollowsTheFirstPeerInTheSchedulersOrder) {
  const std::string objects =
      InZone("a", "east") + InZone("b", "east") + WebService() + WebPod("x", "b") +
      Steps({Applying(InZone("c", "west")), Applying(WebPod("z", "c")), Applying(WebPod("p"))});
  EXPECT_THAT(Feasible(Under("ServiceAffinity", fmt::format("affinityLabels: [{}]", kZone), objects)),
              ElementsAre("c"));
}

TEST(ServiceAffinity, SpreadsOverALabel) {
  const PodResult pod =
      Under("ServiceAffinity", "antiAffinityLabelsPreference: [rack]",
            Node("a", "rack: r1") + Node("b", "rack: r1") + Node("c", "rack: r2") + Node("d") + WebService() +
                WebPod("x", "a") + WebPod("v", "a") + WebPod("z", "c") + WebPod("w", "d") + WebPod("p"));
  EXPECT_EQ(ScoresOf(pod, "ServiceAffinity"), (Scores{{"a", 50}, {"b", 50}, {"c", 75}, {"d", 0}}));
}

TEST(SelectorSpread, WeighsZonesTwiceAsMuchAsNodes) {
  const std::string cluster = InZone("a", "z1") + InZone("b", "z1") + InZone("c", "z2") + Node("d") +
                              WebService() + WebPod("x", "a") + WebPod("v", "a") + WebPod("z", "d");
  EXPECT_EQ(ScoresOf(Under("SelectorSpread", "", cluster + WebPod("p")), "SelectorSpread"),
            (Scores{{"a", 0}, {"b", 33}, {"c", 100}, {"d", 50}}));
  const std::string constrained = Pod(
      "p",
      {.labels = "app: web",
       .spec =
           "topologySpreadConstraints: [{maxSkew: 1, topologyKey: k, whenUnsatisfiable: ScheduleAnyway}]"});
  EXPECT_EQ(ScoresOf(Under("SelectorSpread", "", cluster + constrained), "SelectorSpread"),
            (Scores{{"a", 0}, {"b", 0}, {"c", 0}, {"d", 0}}));
}

TEST(ResourceScorers, AreFitsStrategies) {
  const std::string objects = Node("a") + Node("b", "", "cpu: 2, memory: 4Gi, pods: 9") +
                              Pod("p", {.requests = "cpu: 1, memory: 2Gi"});
  const auto scores = [&](const char* plugin, const char* args) {
    return ScoresOf(Under(plugin, args, objects), plugin);
  };
  EXPECT_EQ(scores("NodeResourcesLeastAllocated", ""), (Scores{{"a", 75}, {"b", 50}}));
  EXPECT_EQ(scores("NodeResourcesMostAllocated", ""), (Scores{{"a", 25}, {"b", 50}}));
  EXPECT_EQ(
      scores("RequestedToCapacityRatio", "shape: [{utilization: 0, score: 0}, {utilization: 50, score: 10}]"),
      (Scores{{"a", 50}, {"b", 100}}));
}

TEST(NodePreferAvoidPods, ShunsTheNamedController) {
  const std::string shy =
      Doc("v1", "Node", R"(metadata: {name: a, annotations: {scheduler.alpha.kubernetes.io/preferAvoidPods:
    '{"preferAvoidPods": [{"podSignature": {"podController": {"kind": "ReplicaSet", "uid": "u"}}}]}'}})");
  const auto scores = [&](const std::string& uid) {
    const std::string owner = OwnedBy("ReplicaSet", "r", uid);
    return ScoresOf(Under("NodePreferAvoidPods", "", shy + Node("b") + Pod("p", {.metadata = owner})),
                    "NodePreferAvoidPods");
  };
  EXPECT_EQ(scores("u"), (Scores{{"a", 0}, {"b", 100}}));
  EXPECT_EQ(scores("v"), (Scores{{"a", 100}, {"b", 100}}));
}

TEST(NodePressure, MemoryPressureSparesAllButBestEffort) {
  const auto node = [](const std::string& condition) {
    return Doc("v1", "Node",
               "metadata: {name: a}, status: {conditions: [{type: " + condition + ", status: 'True'}]}");
  };
  const std::string burstable = Pod("p", {.requests = "cpu: 1"});
  EXPECT_THAT(Under("CheckNodeMemoryPressure", "", node("MemoryPressure") + Pod("p")).message,
              HasSubstr("1 node(s) had memory pressure"));
  EXPECT_EQ(Under("CheckNodeMemoryPressure", "", node("MemoryPressure") + burstable).node, "a");
  EXPECT_EQ(Under("CheckNodeMemoryPressure", "", node("DiskPressure") + Pod("p")).node, "a");
  EXPECT_THAT(Under("CheckNodeDiskPressure", "", node("DiskPressure") + burstable).message,
              HasSubstr("1 node(s) had disk pressure"));
}

TEST(GeneralPredicates, ChecksResourcesAndTheSelector) {
  const PodResult pod =
      Under("GeneralPredicates", "",
            Node("a", "k: v", "cpu: 1, memory: 1Gi, pods: 9") + Node("b") +
                Pod("p", {.requests = "cpu: 2, memory: 2Gi", .spec = "nodeSelector: {k: v}"}));
  EXPECT_THAT(
      pod.message,
      HasSubstr(
          "1 Insufficient cpu, 1 Insufficient memory, 1 node(s) didn't match Pod's node affinity/selector."));
}

// A name that starts with "claim" is a claim's.
std::string WithDisks(const std::string& name, std::vector<std::string> disks, const std::string& on = "") {
  for (std::string& disk : disks) {
    if (!disk.starts_with("claim")) disk = fmt::format("awsElasticBlockStore: {{volumeID: {}}}", disk);
  }
  return Pod(name, {.spec = Mounting(disks), .on = on});
}

TEST(VolumeCounts, CountEachDiskOnce) {
  const auto fits = [](const std::vector<std::string>& held, const std::vector<std::string>& wanted,
                       const std::string& more = "") {
    return !Feasible(Under("EBSLimits", "",
                           Node("a", "", "pods: 9, attachable-volumes-aws-ebs: 2") +
                               WithDisks("old", held, "a") + WithDisks("p", wanted) + more))
                .empty();
  };
  const std::string of_class =
      Claim("claim", {.storage_class = "s"}) + Doc("schedlab/v1", "Scenario", "schedulerOnly: true");
  EXPECT_TRUE(fits({"d1", "d2"}, {"d2"}));
  EXPECT_FALSE(fits({"d1", "d2"}, {"d3"}));
  EXPECT_TRUE(fits({"d1", "d2", "d3"}, {}));
  EXPECT_FALSE(fits({"d1", "claim"}, {"d2"}));
  EXPECT_FALSE(fits({"d1", "claim"}, {"d2"}, Claim("claim", {.more = "volumeName: lost"})));
  EXPECT_TRUE(fits({"d1", "claim"}, {"d2"},
                   Claim("claim", {.more = "volumeName: v"}) +
                       Volume("v", {.source = "awsElasticBlockStore: {volumeID: d2}"})));
  EXPECT_FALSE(fits({"d1", "d2"}, {"claim"}, of_class + StorageClass("s", "kubernetes.io/aws-ebs", "")));
  EXPECT_TRUE(fits({"d1", "d2"}, {"claim"}, of_class + StorageClass("s", "kubernetes.io/gce-pd", "")));
  EXPECT_TRUE(fits({"d1", "d2"}, {"d3"}, CsiNode("a", "ebs.csi.aws.com", "", "kubernetes.io/aws-ebs")));
}

TEST(VolumeCounts, TheDefaultLimitFollowsTheInstanceType) {
  std::vector<std::string> disks(26);
  for (size_t i = 0; i < disks.size(); ++i) disks[i] = fmt::format("d{}", i);
  const std::string objects = Node("a", "node.kubernetes.io/instance-type: m5.large") +
                              Node("b", "node.kubernetes.io/instance-type: m4.large") + WithDisks("p", disks);
  EXPECT_THAT(Feasible(Under("EBSLimits", "", objects)), ElementsAre("b"));
  EXPECT_THAT(NodeOf(Under("GCEPDLimits", "", objects), "a").reasons, IsEmpty());
}

}  // namespace
}  // namespace schedlab::test
