#include "answers/testing.h"
#include "testing/pools.h"

namespace schedlab::test {
namespace {

// Each as "NAME NODES MIN..MAX".
std::vector<std::string> PoolsRead(const std::string& yaml) {
  return Told(Schedule(yaml).pools, [](const PoolResult& pool) {
    return pool.name + " " + std::to_string(pool.nodes) +
           (pool.min ? " " + std::to_string(*pool.min) + ".." + std::to_string(pool.max.value()) : "");
  });
}

std::string GroupStatus(const std::string& name, int min, int max) {
  return "{name: " + name + ", health: {minSize: " + std::to_string(min) +
         ", maxSize: " + std::to_string(max) + "}}";
}

TEST(ReadPools, EachCloudsLabelNamesAGroup) {
  for (const std::string key :
       {"eks.amazonaws.com/nodegroup", "alpha.eksctl.io/nodegroup-name", "cloud.google.com/gke-nodepool",
        "kubernetes.azure.com/agentpool", "hypershift.openshift.io/nodePool", "karpenter.sh/nodepool"}) {
    EXPECT_THAT(PoolsRead(GroupNode("a", key + ": web") + GroupNode("b", key + ": web") + GroupNode("c", "")),
                ElementsAre("web 2"))
        << key;
  }
}

TEST(ReadPools, AMachineNamesItsSetUnlessItIsOfTheControlPlane) {
  const auto of = [](const std::string& name, const std::string& machine) {
    return GroupNode(name, "",
                     "annotations: {machine.openshift.io/machine: openshift-machine-api/" + machine + "}");
  };
  EXPECT_THAT(PoolsRead(of("a", "c-worker-1a-x7k2p") + of("b", "c-master-0")), ElementsAre("c-worker-1a 1"));
}

TEST(ReadPools, NoMaximumIsInvented) {
  const Result result = Schedule(GroupNode("a") + Web(2, "3"));
  EXPECT_EQ(Statuses(result)["Unschedulable"], 1);
  EXPECT_FALSE(result.pools.at(0).max);
  EXPECT_THAT(DiagnosticsOf(result),
              Contains(AllOf(HasSubstr("unknown-bounds"), HasSubstr("autoscaling: {"))));
}

TEST(ReadPools, TheStatusGivesBoundsInBothItsForms) {
  const std::string name = "eks-web-0ac8d2f1-1111-2222-3333-444455556666";
  for (const std::string& status :
       {"nodeGroups: [" + GroupStatus(name, 1, 3) + "]",
        "NodeGroups:\\n  Name: " + name + "\\n  Health: Healthy (ready=1 (minSize=1, maxSize=3))\\n"}) {
    EXPECT_THAT(PoolsRead(GroupNode("a") + AutoscalerStatus(status) + Web(9, "3")),
                ElementsAre("web 3 1..3"));
  }
}

TEST(ReadPools, TheBoundsOfZonalGroupsAddUp) {
  const std::string label = "cloud.google.com/gke-nodepool: web";
  EXPECT_THAT(PoolsRead(GroupNode("gke-c-web-1a2b-x1", label) + GroupNode("gke-c-web-3c4d-x2", label) +
                        AutoscalerStatus("nodeGroups: [" + GroupStatus("zones/a/gke-c-web-1a2b-grp", 1, 3) +
                                         ", " + GroupStatus("zones/b/gke-c-web-3c4d-grp", 1, 4) + "]")),
              ElementsAre("web 2 2..7"));
}

TEST(ReadPools, AGroupWithoutNodesIsNamed) {
  EXPECT_THAT(DiagnosticsOf(Schedule(GroupNode("a") +
                                     AutoscalerStatus("nodeGroups: [" + GroupStatus("gpu", 0, 3) + "]"))),
              Contains(HasSubstr("no node in the input shows what gpu would add")));
}

TEST(ReadPools, TheDeploymentGivesFlagsAndAnAutoscalerOverridesThem) {
  const std::string yaml =
      GroupNode("a") + AutoscalerDeployment("'--nodes=1:9:web', --max-nodes-total, '3', --v=4") + Web(9, "3");
  EXPECT_THAT(PoolsRead(yaml), ElementsAre("web 3 1..9"));
  EXPECT_THAT(DiagnosticsOf(Schedule(yaml)), Contains(EndsWith("taken from here: max-nodes-total=3")));
  EXPECT_THAT(PoolsRead(yaml + AutoscalerFlags("{max-nodes-total: 5}")), ElementsAre("web 5 1..9"));
}

TEST(ReadPools, ANodePoolAddsToAGroupAndItsNodesAreCopies) {
  const Result result =
      Schedule(GroupNode("a", "eks.amazonaws.com/nodegroup: web, disk: ssd") +
               Doc("schedlab/v1", "NodePool", "metadata: {name: web}, autoscaling: {max: 4}, price: 0.25") +
               Web(3, "3", "nodeSelector: {disk: ssd}"));
  EXPECT_EQ(Statuses(result)["Scheduled"], 3);
  EXPECT_EQ(DescribeNodeChanges(result.pools), "2 nodes added (web +2): 0.500 more an hour");
}

TEST(ReadPools, BadInputIsRefusedWithItsCause) {
  const auto pool = [](const std::string& members) {
    return GroupNode("a") + Doc("schedlab/v1", "NodePool", "metadata: {name: " + members);
  };
  for (const auto& [yaml, cause] : std::vector<std::pair<std::string, std::string>>{
           {pool("wev}, autoscaling: {max: 4}"), R"(did you mean "web"?)"},
           {pool("web}, autoscaling: {min: 1}"), "max is required"},
           {pool("web}, autoscaling: {min: 5, max: 4}"), "min must be between 0 and max"},
           {pool("web}, price: '0,38'"), "with a point, and no currency"},
           {pool("web}, bootTime: 25h"), "between 0s and 24h"},
           {AutoscalerFlags("{max_nodes_total: 3}"), R"(did you mean "max-nodes-total"?)"},
           {AutoscalerFlags("{expander: cheapest}"), "expander must be random, least-waste"},
           {AutoscalerFlags("{scale-down-unneeded-time: 10}"), "a duration such as 10m"},
           {AutoscalerFlags("[expander=random]"), "--NAME=VALUE"}}) {
    EXPECT_THAT(DiagnosticsOf(Attempt(yaml)), Contains(AllOf(HasSubstr(" error "), HasSubstr(cause))))
        << yaml;
  }
}

TEST(ReadPools, AFlagThatIsNotModelledIsSaid) {
  EXPECT_THAT(DiagnosticsOf(Schedule(Autoscaled(1) + AutoscalerFlags("{gpu-total: 'a:0:4', v: 4}"))),
              ElementsAre(HasSubstr("not-modelled: the autoscaler's flag gpu-total")));
}

}  // namespace
}  // namespace schedlab::test
