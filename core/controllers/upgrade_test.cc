#include "testing/pools.h"

namespace schedlab::test {
namespace {

std::string Replicas(const std::string& name, int count, const std::string& metadata = "") {
  return Workload("Deployment", name, {.spec = "replicas: " + std::to_string(count), .metadata = metadata});
}

// One sign for each node that comes or goes, in order.
std::string ComingsAndGoings(const std::string& yaml) {
  Run run = Start(yaml);
  run.Finish();
  std::string signs;
  for (const Event& event : run.Events())
    signs += event.reason == "RegisteredNode" ? "+" : event.reason == "RemovingNode" ? "-" : "";
  return signs;
}

TEST(Upgrade, ReplacesEachNodeInItsZone) {
  const Result result =
      ExpectMet(Pool(3) + Replicas("web", 6) + MinAvailable("web", 5),
                {"upgrade: {pool: p}", "expect: {scheduled: 6, notOnNodes: [p-0, p-1, p-2]}",
                 "delete: {nodes: {topology.kubernetes.io/zone: b}}"});
  EXPECT_EQ(std::tuple(result.pools.at(0).nodes, result.pools[0].added), std::tuple(2U, 3U));
}

TEST(Upgrade, SurgesOrTakesNodesAwayAsAsked) {
  const auto with = [](const std::string& limits) {
    return ComingsAndGoings(Pool(4) + Steps({"upgrade: {pool: p" + Member(limits) + "}"}));
  };
  EXPECT_EQ(with(""), "+-+-+-+-");
  EXPECT_EQ(with("maxSurge: 50%"), "++--++--");
  EXPECT_EQ(with("maxSurge: 0, maxUnavailable: 1"), "-+-+-+-+");
}

TEST(Upgrade, NamesTheBudgetThatStallsItAndThoseThatWould) {
  const auto pinned = [](const std::string& name, const std::string& zone) {
    return Workload("Deployment", name,
                    {.pod = "nodeSelector: {topology.kubernetes.io/zone: " + zone + "}"}) +
           MinAvailable(name, 1);
  };
  EXPECT_THAT(
      Failures(Schedule(Pool(2) + pinned("db", "a") + pinned("queue", "b") + Steps({"upgrade: {pool: p}"}))),
      ElementsAre(AllOf(StartsWith("The upgrade stalls after 0 of 2 nodes"),
                        HasSubstr("disruption budget db needs 1"), EndsWith("default/queue"))));
}

TEST(Upgrade, CopiesTheNodesOfADump) {
  const Result result = ExpectMet(GroupNode("a") + GroupNode("b") + Replicas("web", 4),
                                  {"upgrade: {pool: web}", "expect: {scheduled: 4, notOnNodes: [a, b]}"});
  EXPECT_EQ(DescribeNodeChanges(result.pools), "2 nodes added and 2 removed (web +2 -2)");
}

TEST(Selectors, OneStepActsOnSeveralWorkloads) {
  const std::string objects = Pool(4) + Replicas("a", 1, "labels: {tier: front}") +
                              Replicas("b", 1, "labels: {tier: front}") +
                              Replicas("c", 1, "namespace: other");
  EXPECT_EQ(
      Statuses(ExpectMet(objects, {"restart: {namespace: default}", "expect: {scheduled: 3}"}))["Deleted"],
      2);
  ExpectMet(objects, {"scale: {workloads: {tier: front}, replicas: 3}", "expect: {scheduled: 7}",
                      "delete: {workloads: {tier: front}}", "expect: {scheduled: 1}"});
  EXPECT_THAT(DiagnosticsOf(Attempt(objects + Steps({"restart: {workloads: {tier: back}}"}))),
              Contains(HasSubstr("it selects no workload")));
}

}  // namespace
}  // namespace schedlab::test
