#include "answers/testing.h"
#include "share/share.h"
#include "testing/pools.h"

namespace schedlab::test {
namespace {

// Of a link that has been seen to give the same answer.
Share SharedAlike(const std::string& yaml, Hide hide) {
  Share share = MakeShare(Start(yaml), {hide}).value();
  EXPECT_THAT(share.differences, IsEmpty());
  for (const auto& file : share.scenario.files) {
    EXPECT_THAT(file.text, Not(HasSubstr("hunter2")));
    if (hide == Hide::kSecretsAndNames) EXPECT_THAT(file.text, Not(HasSubstr("falcon")));
  }
  return share;
}

TEST(SharedPools, ALinkKeepsTheBoundsFlagsAndPrioritiesOfADump) {
  const std::string yaml =
      GroupNode("a") + GroupNode("b", "eks.amazonaws.com/nodegroup: falcon") + Web(9, "3") +
      AutoscalerDeployment("--expander=priority, --max-nodes-total=5, --cloud-config=hunter2") +
      AutoscalerStatus(
          "{note: hunter2, nodeGroups: [{name: web, health: {minSize: 1, maxSize: 9}}, "
          "{name: falcon, health: {minSize: 1, maxSize: 3}}]}") +
      Doc("v1", "ConfigMap",
          "metadata: {name: cluster-autoscaler-priority-expander, namespace: kube-system}, "
          "data: {priorities: '{1: [web], 2: [falc|hunter2]}'}");
  for (const Hide hide : {Hide::kSecrets, Hide::kSecretsAndNames}) {
    const std::vector<PoolResult> pools = SharedAlike(yaml, hide).result.pools;
    EXPECT_EQ(std::tuple(pools.at(0).added, pools.at(1).added, pools[0].max), std::tuple(1U, 2U, 9));
  }
}

TEST(SharedPools, ALinkKeepsKarpentersRequirements) {
  const std::string yaml = KarpenterPool("requirements: [{key: team, operator: In, values: [falcon]}]") +
                           Pod("good", {.spec = "nodeSelector: {team: falcon}"}) +
                           Pod("bad", {.spec = "nodeSelector: {team: other}"});
  for (const Hide hide : {Hide::kSecrets, Hide::kSecretsAndNames})
    EXPECT_THAT(Statuses(SharedAlike(yaml, hide).result),
                ElementsAre(Pair("Scheduled", 1), Pair("Unschedulable", 1)));
}

}  // namespace
}  // namespace schedlab::test
