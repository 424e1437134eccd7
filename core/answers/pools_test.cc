// What the questions say where pools grow and shrink.
#include "testing/pools.h"

#include "answers/capacity.h"
#include "answers/check.h"
#include "answers/explain.h"
#include "answers/fixes.h"
#include "answers/nodes.h"
#include "answers/resilience.h"
#include "answers/savings.h"
#include "answers/testing.h"

namespace schedlab::test {
namespace {

std::vector<std::string> PoolsSay(const std::string& yaml, std::string_view pod = "p") {
  return Told(ExplainPod(Finished(yaml), pod).pools, [](const PoolAccount& pool) {
    return pool.name + " " + std::string(ToString(pool.verdict)) + ": " + pool.detail;
  });
}

TEST(Pools, ExplainSaysWhyEachWillNotGrow) {
  EXPECT_THAT(PoolsSay(NamedPool("full", 0, "autoscaling: {max: 0}", "8") + Autoscaled(0) +
                       NamedPool("fixed", 1) + Pod("p", {.requests = "cpu: 6"})),
              ElementsAre(StartsWith("full AtMaximum"), StartsWith("p DoesNotFit: needs 6"),
                          StartsWith("fixed NotAutoscaled")));
  EXPECT_THAT(PoolsSay(GroupNode("a") + Pod("old", {.requests = "cpu: 3", .on = "a"}) +
                       Pod("p", {.requests = "cpu: 3"})),
              ElementsAre(StartsWith("web BoundsUnknown")));
}

TEST(Pools, ExplainNamesTheRequirementOfKarpentersThatForbids) {
  const std::string pod = Pod("p", {.spec = "nodeSelector: {kubernetes.io/arch: amd64}"});
  EXPECT_THAT(
      PoolsSay(KarpenterPool("requirements: [{key: kubernetes.io/arch, operator: In, values: [arm64]}]") +
               pod),
      ElementsAre(AllOf(StartsWith("k DoesNotFit"), HasSubstr("kubernetes.io/arch"), HasSubstr("arm64"))));
  EXPECT_THAT(PoolsSay(KarpenterPool("requirements: []", "limits: {cpu: 0}") + pod),
              ElementsAre(StartsWith("k LimitReached: its limit of cpu is 0")));
}

TEST(Pools, AFixRaisesTheMaximum) {
  const std::string yaml = Autoscaled(1, 0, 2) + Web(4, "3");
  const Fix fix = FindFixes(Finished(yaml), "deployment/web").value().fixes.at(0);
  EXPECT_THAT(fix.changes, ElementsAre("Raise the maximum of nodepool/p to 4"));
  EXPECT_EQ(Statuses(Schedule(Applied(yaml, fix.edits)))["Scheduled"], 4);
}

TEST(Pools, AFixToleratesTheTaintOfAPoolWithoutNodes) {
  for (const std::string& pool :
       {NamedPool("big", 0, std::string("autoscaling: {max: 1}, ") + kTainted, "16"),
        KarpenterPool(std::string("requirements: [], ") + kTainted)}) {
    const std::string yaml = Node("a") + pool + Pod("p", {.requests = "cpu: 12"});
    EXPECT_THAT(
        Told(FindFixes(Finished(yaml), "p").value().fixes, [](const Fix& fix) { return fix.changes[0]; }),
        Contains("Let pod/p tolerate the taint team=x:NoSchedule"));
  }
}

TEST(Pools, CapacityCountsWhatAnAutoscalerWouldAdd) {
  const std::string yaml = Autoscaled(1, 0, 3) + Web(1, "2");
  const Room room = Accepted(MeasureCapacity(Start(yaml), {{"web"}})).workloads.at(0).room;
  EXPECT_EQ(std::tuple(room.more, room.pools.at(0).added), std::tuple(5U, 2U));
  const NodesNeeded needed = Accepted(MeasureCapacity(Start(yaml), {{"web=10"}, "p"})).nodes_needed.value();
  EXPECT_EQ(std::tuple(needed.nodes, needed.cost), std::tuple(4U, 2.0));
}

TEST(Pools, ALostZoneIsMadeUpForInTheOther) {
  const Loss loss = Accepted(TestResilience(Start(Autoscaled(4) + Web(4, "3")), {"zone"})).losses.at(0);
  EXPECT_EQ(std::tuple(loss.pods, loss.lost, loss.pools.at(0).added), std::tuple(2U, 0U, 2U));
  EXPECT_EQ(Accepted(TestResilience(Start(Autoscaled(4, 0, 4) + Web(4, "3")), {"zone"})).losses.at(0).lost,
            2U);
}

TEST(Pools, ACheckIsUnknownOnlyWhereAnAutoscalerOfUnknownBoundsRuns) {
  const auto status_on = [](const std::string& cluster) {
    Workspace workspace = Files(cluster);
    const CheckOptions options{.baseline = workspace};
    workspace.Put({"change.yaml", Web(2, "3")});
    return Named(Check(workspace, {}, options).value().cases, "deployment/web in default").status;
  };
  EXPECT_EQ(status_on(GroupNode("a")), CheckCase::Status::kFailed);
  EXPECT_EQ(status_on(GroupNode("a") + AutoscalerDeployment("--v=4")), CheckCase::Status::kUnknown);
  EXPECT_EQ(status_on(GroupNode("a") + AutoscalerDeployment("'--nodes=1:2:web'")),
            CheckCase::Status::kPassed);
}

TEST(Nodes, MemoryIsStrandedWhereCpuHasRunOut) {
  const NodesReport report = Accepted(
      MeasureNodes(Start(Autoscaled(2) + Pod("a", {.requests = "cpu: 3500m, memory: 2Gi", .on = "p-0"}) +
                         Pod("b", {.requests = "cpu: 1, memory: 2Gi", .on = "p-1"})),
                   {}));
  EXPECT_THAT(report.nodes.at(0).ran_out, ElementsAre("cpu"));
  EXPECT_THAT(report.nodes.at(1).ran_out, IsEmpty());
  const ResourceBalance memory = report.pools.at(0).resources.at(1);
  EXPECT_EQ(std::tuple(memory.resource, memory.requested >> 30, memory.free >> 30, memory.stranded >> 30),
            std::tuple("memory", 4, 12, 6));
  EXPECT_EQ(std::tuple(report.cost, report.nodes[1].idle_cost), std::tuple(1.0, 0.375));
}

// Spread out, each node is too full to go: 12 of 16 cores.
std::string SpreadThin() {
  std::string yaml = Autoscaled(4);
  for (int i = 0; i < 12; ++i) yaml += Apps("Deployment", "app" + std::to_string(i), 1, "1");
  return yaml;
}

TEST(Savings, MostAllocatedFreesANodeThatSpreadingKeeps) {
  const Savings savings = Accepted(MeasureSavings(Start(SpreadThin()), {"mostallocated"}));
  EXPECT_EQ(
      std::tuple(savings.today.value().nodes, savings.afresh.value().nodes, savings.changed.value().nodes),
      std::tuple(4U, 4U, 3U));
  EXPECT_EQ(std::tuple(savings.changed->cost, savings.changed->unplaced), std::tuple(1.5, 0U));
}

TEST(Savings, AnotherSizeHasItsOwnPriceOrOneInProportion) {
  const auto with = [](const std::string& size) {
    const Packing packing = Accepted(MeasureSavings(Start(SpreadThin()), {.sizes = {size}})).changed.value();
    return std::tuple(packing.nodes, packing.cost, packing.unplaced);
  };
  EXPECT_EQ(with("p:cpu=8,memory=16Gi"), std::tuple(2U, 2.0, 0U));
  EXPECT_EQ(with("p:cpu=8,memory=16Gi,price=0.75"), std::tuple(2U, 1.5, 0U));
}

TEST(Savings, ABadQuestionIsRefused) {
  for (const SavingsQuestion& question : std::vector<SavingsQuestion>{
           {"Tight"}, {.sizes = {"q:cpu=8"}}, {.sizes = {"p:memory=16"}}, {.sizes = {"p:cores=8"}}}) {
    const Savings savings = MeasureSavings(Start(SpreadThin()), question).value();
    EXPECT_EQ(savings.diagnostics.at(0).code, "bad-question");
    EXPECT_FALSE(savings.today);
  }
}

}  // namespace
}  // namespace schedlab::test
