#include "answers/check.h"

#include "answers/testing.h"

namespace schedlab::test {
namespace {

std::string TwoNodes() { return Node("a") + Node("b"); }

std::string App(const std::string& name, int replicas, const std::string& spec = "") {
  return Apps("Deployment", name, replicas, "3", spec);
}

std::string Budget(const std::string& metadata, const std::string& app, int least,
                   const std::string& status = "") {
  return Doc("policy/v1", "PodDisruptionBudget",
             "metadata: {" + metadata + "}, spec: {minAvailable: " + std::to_string(least) +
                 ", selector: {matchLabels: {app: " + app + "}}}" + Member(status));
}

CheckResult CheckOf(const std::string& yaml, uint32_t seeds = 1, const RunOptions& options = {}) {
  return Check(Files(yaml), options, {.seeds = seeds}).value();
}

CheckResult CheckChange(const std::string& dump, const std::string& change) {
  Workspace workspace;
  workspace.SetFiles({{"dump.yaml", dump}});
  const CheckOptions options{.baseline = workspace};
  workspace.Put({"change.yaml", change});
  return Check(workspace, {}, options).value();
}

std::vector<std::string> Cases(const CheckResult& result) {
  return Told(result.cases, [](const CheckCase& one) {
    return fmt::format("{} {}{}{}", ToString(one.status), one.name, one.message.empty() ? "" : ": ",
                       one.message);
  });
}

TEST(Check, WithoutExpectationsEveryPodMustRun) {
  EXPECT_TRUE(CheckOf(TwoNodes() + App("web", 2) + Pod("p")).Passed());
  const CheckResult result =
      CheckOf(TwoNodes() + App("web", 4) + Pod("p") + Pod("q", {.requests = "cpu: 9"}));
  EXPECT_FALSE(result.Passed());
  EXPECT_THAT(Cases(result),
              ElementsAre(AllOf(StartsWith("Failed deployment/web in default: 2 of 4 pods are scheduled"),
                                HasSubstr("2 Insufficient cpu")),
                          "Passed pod/p in default", StartsWith("Failed pod/q in default")));
  EXPECT_EQ(result.cases[0].position.line, 6);
}

TEST(Check, EachWayOfNotRunningFails) {
  for (const std::string& yaml : {
           Pod("p", {.spec = "schedulingGates: [{name: wait}]"}),
           Pod("p", {.spec = "schedulerName: other"}),
           Pod("p", {.spec = "nodeName: absent"}),
           Pod("p", {.requests = "cpu: 9", .spec = "nodeName: a"}),
           App("web", 1, "priorityClassName: absent"),
           App("web", 2) + WithSteps("{restart: {workload: deployment/web}}"),
       }) {
    const CheckResult result = CheckOf(TwoNodes() + yaml);
    EXPECT_FALSE(HasErrors(result.diagnostics)) << yaml;
    EXPECT_THAT(Cases(result), ElementsAre(StartsWith("Failed "))) << yaml;
  }
}

TEST(Check, AnExpectationOfAllPodsDecidesAlone) {
  const std::string web = TwoNodes() + App("web", 3);
  EXPECT_TRUE(CheckOf(web + WithSteps("{expect: {unschedulable: 1}}")).Passed());
  EXPECT_THAT(
      Cases(CheckOf(web + WithSteps("{expect: {scheduled: 3}}, {wait: 1s}, {expect: {scheduled: 2}}"))),
      ElementsAre(AllOf(StartsWith("Failed step 1: expect"), HasSubstr("2 scheduled, not 3")),
                  StartsWith("Passed step 3")));
}

TEST(Check, AnExpectationTakesOverOnlyWhatItSelects) {
  const std::string both = TwoNodes() + App("web", 3) + Pod("big", {.requests = "cpu: 9"});
  for (const std::string web : {"workload: deployment/web", "pods: {app: web}"}) {
    EXPECT_THAT(Cases(CheckOf(both + WithSteps("{expect: {" + web + ", unschedulable: 1}}"))),
                ElementsAre(StartsWith("Passed step 1"), StartsWith("Failed pod/big")));
  }
  EXPECT_THAT(Cases(CheckOf(both + WithSteps("{expect: {pod: big, unschedulable: 1}}"))),
              ElementsAre(StartsWith("Passed step 1"), StartsWith("Failed deployment/web")));
  EXPECT_FALSE(CheckOf(both + WithSteps("{expect: {namespace: other, scheduled: 0}}")).Passed());
}

TEST(Check, AnExpectationTakesOverPodsOneByOne) {
  const std::string web = TwoNodes() + App("web", 4);
  const Result result = Schedule(web);
  const auto expect = [&](size_t pod) {
    return "{expect: {pod: " + result.pods.at(pod).name + ", unschedulable: 1}}";
  };
  EXPECT_FALSE(CheckOf(web + WithSteps(expect(2))).Passed());
  EXPECT_TRUE(CheckOf(web + WithSteps(expect(2) + ", " + expect(3))).Passed());
}

TEST(Check, AnExpectationDoesNotCoverWhatHappensAfterIt) {
  const std::string web = TwoNodes() + App("web", 2);
  const std::string fine = "{expect: {scheduled: 2}}, ";
  EXPECT_THAT(Cases(CheckOf(web + WithSteps(fine + "{wait: 1h}"))), ElementsAre(StartsWith("Passed step 1")));
  for (const std::string& step :
       {std::string("{scale: {workload: deployment/web, replicas: 3}}"), std::string("{drain: {node: a}}"),
        std::string("{restart: {workload: deployment/web}}"), "{apply: " + App("api", 1).substr(4) + "}"}) {
    EXPECT_THAT(Cases(CheckOf(web + WithSteps(fine + step))), Contains(StartsWith("Failed deployment/")))
        << step;
  }
}

TEST(Check, ABlockedDrainFailsUnlessItIsExpectedTo) {
  const std::string cluster =
      TwoNodes() + App("web", 2) + Pod("p", {.spec = "nodeName: b"}) + Budget("name: keep", "web", 2);
  const auto after_drain = [&](const std::string& more) {
    return CheckOf(cluster + WithSteps("{drain: {node: a}}" + more));
  };
  EXPECT_THAT(Cases(after_drain("")), Contains(AllOf(StartsWith("Failed step 1: drain a: it did not finish"),
                                                     HasSubstr("budget keep"))));
  const std::vector<PodResult> pods = Schedule(cluster).pods;
  const std::string kept = std::ranges::find(pods, "a", &PodResult::node)->name;
  for (const std::string& says_so :
       {std::string("workload: deployment/web, evicted: 0"), "pod: " + kept + ", onNodes: [a]"})
    EXPECT_TRUE(after_drain(", {wait: 1m}, {expect: {" + says_so + "}}").Passed()) << says_so;
  for (const std::string other : {"pod: p, evicted: 0", "workload: deployment/web, ready: 2",
                                  "workload: deployment/web, onNodes: [a, b]", "evicted: {atMost: 1}"})
    EXPECT_FALSE(after_drain(", {expect: {" + other + "}}").Passed()) << other;
}

TEST(Check, ABudgetThatTheChangeLoosensBlocksNoDrain) {
  const std::string dump = TwoNodes() + Pod("q") + Pod("p", {.labels = "app: p", .on = "a"}) +
                           Budget("name: keep, uid: u", "p", 1, "status: {disruptionsAllowed: 0}");
  const std::string drain = WithSteps("{drain: {node: a}}");
  EXPECT_FALSE(CheckChange(dump, Budget("name: keep", "p", 1) + drain).Passed());
  EXPECT_TRUE(CheckChange(dump, Budget("name: keep", "p", 0) + drain).Passed());
  EXPECT_TRUE(
      CheckChange(dump, Budget("name: keep", "p", 0) + Budget("name: keep, labels: {a: b}", "p", 0) + drain)
          .Passed());
}

TEST(Check, ADrainOfANodeThatDoesNotAnswerFailsUnlessItIsExpectedTo) {
  const auto after_drain = [](const std::string& more) {
    return CheckOf(TwoNodes() + Pod("p", {.on = "a"}) + Pod("q", {.on = "b"}) +
                   WithSteps("{fail: {node: a}}, {drain: {node: a}}" + more));
  };
  EXPECT_THAT(Cases(after_drain("")), Contains(StartsWith("Failed step 2: drain a")));
  EXPECT_TRUE(after_drain(", {expect: {pod: p, message: does not answer}}").Passed());
  EXPECT_FALSE(after_drain(", {expect: {pod: q, message: does not answer}}").Passed());
  EXPECT_FALSE(after_drain(", {expect: {pod: p, message: budget}}").Passed());
}

TEST(Check, ADrainThatKeepsTheSameWorkloadsAsInTheBaselineIsKnown) {
  const auto guarded = [](const std::string& name, const std::string& image) {
    return Workload("Deployment", name, {.container = "image: " + image}) + Budget("name: " + name, name, 1);
  };
  const std::string before = Node("a") + guarded("db", "one") + WithSteps("{drain: {node: a}}");
  EXPECT_THAT(Cases(CheckChange(before, guarded("db", "two"))), Contains(StartsWith("Known step 1")));
  EXPECT_THAT(Cases(CheckChange(before, guarded("more", "one"))), Contains(StartsWith("Failed step 1")));
}

TEST(Check, QuotesNoMalformedSchedulerName) {
  EXPECT_THAT(Cases(CheckOf(TwoNodes() + Pod("p", {.spec = "schedulerName: key=hush"}))),
              ElementsAre(HasSubstr(R"(the schedulerName "<hidden>")")));
}

TEST(Check, NamesASeedThatFailsAgain) {
  const std::string lucky =
      CheckOf(TwoNodes() + Pod("p") + WithSteps("{expect: {onNodes: [a]}}")).Passed() ? "a" : "b";
  const std::string yaml = TwoNodes() + Pod("p") + WithSteps("{expect: {onNodes: [" + lucky + "]}}");
  const CheckResult result = CheckOf(yaml, 20);
  EXPECT_EQ(result.seeds, 20);
  const CheckCase& one = result.cases.at(0);
  EXPECT_THAT(one.failed_seeds, AllOf(testing::Gt(0), testing::Lt(20)));
  EXPECT_FALSE(CheckOf(yaml, 1, {.seed = one.seed}).Passed());
  EXPECT_TRUE(CheckOf(yaml, one.seed.value() - 1).Passed());
}

TEST(Check, RefusedInputNeverPasses) {
  const CheckResult result = CheckOf(TwoNodes() + Config("parallelism: -1"), 5);
  EXPECT_FALSE(result.Passed());
  EXPECT_EQ(result.seeds, 1);
  EXPECT_THAT(result.cases, IsEmpty());
  EXPECT_FALSE(CheckOf(TwoNodes(), 0).Passed());
}

TEST(Check, CanBeCancelled) {
  EXPECT_FALSE(Check({}, {}, {.seeds = 9}, [](size_t done, size_t) { return done < 2; }).has_value());
}

TEST(Baseline, ForgivesWhatIsNoWorse) {
  const std::string dump = TwoNodes() + App("web", 4) + Pod("stuck", {.requests = "cpu: 9"});
  const CheckResult result = CheckChange(dump, Pod("small"));
  EXPECT_TRUE(result.Passed());
  EXPECT_THAT(Cases(result), ElementsAre(StartsWith("Known deployment/web"), "Passed pod/small in default",
                                         StartsWith("Known pod/stuck")));
  EXPECT_TRUE(CheckChange(dump, App("web", 3)).Passed());
}

TEST(Baseline, FailsOnWhatIsWorse) {
  const std::string dump = TwoNodes() + App("web", 3) + PriorityClass("high", 9);
  EXPECT_THAT(Cases(CheckChange(dump, App("web", 4))), ElementsAre(StartsWith("Failed deployment/web")));
  EXPECT_THAT(Cases(CheckChange(dump, WithSteps("{restart: {workload: deployment/web}}"))),
              ElementsAre(HasSubstr("Failed deployment/web in default: the rollout stalls")));
  EXPECT_THAT(Cases(CheckChange(dump, App("api", 1, "priorityClassName: high"))),
              ElementsAre(StartsWith("Failed deployment/web"), "Passed deployment/api in default"));
}

TEST(Baseline, CountsALostPodAsWorse) {
  const std::string dump =
      Node("a") + PriorityClass("high", 9) + Pod("batch", {.requests = "cpu: 4", .on = "a"});
  const std::string change = App("api", 1, "priorityClassName: high");
  EXPECT_THAT(Cases(CheckChange(dump, change)),
              Contains(StartsWith("Failed pod/batch in default: it was preempted")));
  EXPECT_TRUE(CheckOf(dump + change).Passed());
}

TEST(Baseline, ForgivesAnExpectationOnlyIfItFailsThereAlike) {
  const std::string dump = TwoNodes() + App("web", 3);
  const std::string expect = WithSteps("{expect: {unschedulable: 0}}");
  EXPECT_FALSE(CheckChange(dump, expect).Passed());
  EXPECT_TRUE(CheckChange(dump + expect, Pod("small")).Passed());
  EXPECT_FALSE(CheckChange(dump + expect, App("web", 4)).Passed());
}

}  // namespace
}  // namespace schedlab::test
