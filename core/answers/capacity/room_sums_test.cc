// Sums must give the counts that placing replicas one by one does.
#include "answers/capacity.h"
#include "answers/testing.h"
#include "plugins/in_tree.h"
#include "testing/crowds.h"

namespace schedlab::test {
namespace {

struct Both {
  Capacity summed;
  Capacity placed;

  const Room& room() const { return summed.workloads.at(0).room; }
  const Room& plain() const { return placed.workloads.at(0).room; }
};

// Nothing is assumed of a registry of the caller's.
Both AskBoth(const std::string& yaml, std::optional<uint32_t> max = std::nullopt) {
  const framework::Registry registry = plugins::InTreeRegistry();
  const CapacityQuestion question{.workloads = {"web"}, .max = max};
  Both both{Accepted(MeasureCapacity(Start(yaml), question)),
            Accepted(MeasureCapacity(Start(yaml, {.registry = &registry}), question))};
  EXPECT_EQ(both.room().more, both.plain().more);
  EXPECT_EQ(both.room().next.has_value(), both.plain().next.has_value());
  EXPECT_EQ(both.room().by_preemption.value_or(RoomByPreemption()).more,
            both.plain().by_preemption.value_or(RoomByPreemption()).more);
  size_t placed = 0;
  for (const auto& [node, count] : both.room().nodes) placed += count;
  EXPECT_EQ(placed, both.room().more);
  return both;
}

// A run that stops at its most takes more nodes, as the default scores spread the replicas.
bool WasSummed(const Both& both) { return both.room().nodes.size() < both.plain().nodes.size(); }

bool HasSummedVictims(const Both& both) {
  return std::ranges::count(both.summed.diagnostics, "summed-victims", &Diagnostic::code) > 0;
}

std::string Neighbours(CrowdMaker& maker, size_t nodes, const std::string& cpu) {
  std::string yaml = Apps("DaemonSet", "agent", 0, "100m");
  for (int i = 0; i < 3; ++i) {
    const std::string name = "a" + std::to_string(i);
    std::string pod = "priorityClassName: p" + maker.Number(0, 3);
    if (maker.Below(3) == 0) pod += ", " + maker.Rules(name, "web");
    yaml += maker.App(name, nodes / 2, "memory: 256Mi, cpu: " + cpu, pod);
  }
  return yaml;
}

TEST(RoomSums, CountAsARunDoes) {
  int summed = 0;
  for (uint32_t seed = 1; seed <= 60; ++seed) {
    SCOPED_TRACE(seed);
    CrowdMaker maker(seed);
    const size_t nodes = seed % 6 == 0 ? 150 : 14;
    std::string yaml = maker.Cluster(nodes, seed % 6 == 0 ? 1 : 3);
    yaml += Neighbours(maker, nodes, "300m");
    const std::string rules = maker.Rules("web", "a0");
    const size_t replicas = maker.Below(4);
    yaml += maker.App("web", replicas, "memory: 200Mi, cpu: " + maker.Number(12, 20) + "0m", rules);
    const size_t more = AskBoth(yaml).room().more;
    if (more <= 101) continue;
    // Just past the count, so that a sum which is too high cannot hide behind the run that follows it.
    AskBoth(yaml, more + 1);
    summed += WasSummed(AskBoth(yaml, 101)) ? 1 : 0;
  }
  EXPECT_GE(summed, 10);
}

TEST(RoomSums, CountWhatPreemptionMakesRoomFor) {
  int summed = 0;
  for (uint32_t seed = 1; seed <= 8; ++seed) {
    SCOPED_TRACE(seed);
    CrowdMaker maker(seed);
    std::string yaml = maker.Cluster(18, 20);
    yaml += Neighbours(maker, 18, "13");
    const std::string rules = "priorityClassName: p3, " + maker.Rules("web", "a0");
    yaml += maker.App("web", 1, "memory: 10Mi, cpu: 150m", rules);
    const Both both = AskBoth(yaml);
    summed += HasSummedVictims(both) ? 1 : 0;
  }
  EXPECT_GE(summed, 2);
}

TEST(RoomSums, SpareThePodsThatFitBesideAllTheReplicas) {
  std::string yaml = PriorityClass("high", 10) + Web(0, "7m", "priorityClassName: high");
  for (const std::string name : {"a", "b", "c"}) {
    yaml += Node(name, "", "cpu: 4, memory: 8Gi, pods: 1000");
    yaml += Pod("large-" + name, {.requests = "cpu: 3", .on = name});
    yaml += Pod("small-" + name, {.requests = "cpu: 2m", .on = name});
  }
  const Both both = AskBoth(yaml);
  EXPECT_TRUE(HasSummedVictims(both));
  EXPECT_EQ(both.room().more, 3 * 142);
  EXPECT_EQ(both.room().by_preemption.value().more, 3 * 571);  // Which leaves 3m of each node.
  EXPECT_EQ(both.room().by_preemption.value().victims, 3);
  EXPECT_FALSE(HasSummedVictims(AskBoth(yaml, 1600)));
}

// In each case the filters alone would find room for 200.
TEST(RoomSums, AreNotUsedWhereMoreThanTheFiltersDecides) {
  const std::string nodes = NamedPool("w", 3);
  const std::string web = Web(1, "10m");
  const std::string sets = Apps("StatefulSet", "web", 1, "10m", "", kDataClaims);
  const std::string disk = DiskClass();
  const std::string shuns_ordinal =
      "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: "
      "schedlab/pool, labelSelector: {matchLabels: {apps.kubernetes.io/pod-index: '150'}}}]}}";
  const std::vector<std::string> cases = {
      web + Doc("v1", "ResourceQuota", "metadata: {name: q}, spec: {hard: {pods: 150}}"),
      Apps("StatefulSet", "web", 1, "10m") + Pod("shy", {.spec = shuns_ordinal}),
      sets + disk +
          Doc("v1", "PersistentVolumeClaim",
              "metadata: {name: data-web-150}, spec: {storageClassName: gone, accessModes: [ReadWriteOnce], "
              "resources: {requests: {storage: 1Gi}}}"),
  };
  for (const std::string& more : cases) EXPECT_LT(AskBoth(nodes + more, 200).room().more, 200) << more;
  // Its pods are refused by the kubelet of the emptiest node, and each step lets it try again.
  const std::string unlucky =
      Node("win", "kubernetes.io/os: windows", "cpu: 64, memory: 64Gi, pods: 110", kTainted) +
      Apps("Deployment", "unlucky", 2, "1", "os: {name: linux}, tolerations: [{operator: Exists}]");
  EXPECT_FALSE(WasSummed(AskBoth(nodes + web + unlucky, 200)));
  EXPECT_TRUE(WasSummed(AskBoth(nodes + web, 200)));
  EXPECT_TRUE(WasSummed(AskBoth(nodes + sets + disk, 200)));
}

}  // namespace
}  // namespace schedlab::test
