#include "simulation/simulation.h"
#include "testing/workloads.h"

namespace schedlab::test {
namespace {

std::string Web(int replicas) {
  return Workload("Deployment", "web", {.spec = "replicas: " + std::to_string(replicas)});
}

std::string Budget(const std::string& limit) {
  return Doc("policy/v1", "PodDisruptionBudget",
             "metadata: {name: keep}, spec: {selector: {matchLabels: {app: web}}, " + limit + "}");
}

TEST(Steps, AFailedZoneIsLeftWhenTolerationsRunOut) {
  ExpectMet(Pool(2) + Web(2), {"fail: {nodes: {topology.kubernetes.io/zone: b}}",
                               "expect: {scheduled: 2, ready: 1}", "wait: 299s", "expect: {evicted: 0}",
                               "wait: 1s", "expect: {evicted: 1, ready: 2, onNodes: p-0, rolledOut: true}"});
}

TEST(Steps, OnlyWaitsRunTolerationTimers) {
  ExpectMet(Pool(2) + Pod("stays", {.on = "p-1"}) +
                Pod("slow", {.spec = "terminationGracePeriodSeconds: 999", .on = "p-0"}),
            {"fail: {node: p-1}", "delete: {pod: slow}", "wait: 200s", "expect: {evicted: 0}", "wait: 100s",
             "expect: {evicted: 1}"});
}

TEST(Steps, RemovingATaintStopsItsTimer) {
  ExpectMet(
      Pool(1) +
          Pod("a",
              {.spec =
                   "tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 60}]"}) +
          Pod("b"),
      {"taint: {node: p-0, add: 'k=v:NoExecute'}", "expect: {pod: b, evicted: 1}", "wait: 59s",
       "taint: {node: p-0, remove: k}", "wait: 1h", "expect: {pod: a, scheduled: 1}"});
}

TEST(Steps, TheInputsTaintsWaitForTimeButItsTerminatingPodsLeave) {
  const std::string objects =
      Node("bad", "", "cpu: 1, pods: 9", "taints: [{key: k, effect: NoExecute}]") +
      Pod("exposed", {.on = "bad"}) + Pool(1, "1") +
      Pod("going",
          {.requests = "cpu: 1", .on = "p-0", .metadata = "deletionTimestamp: '2025-01-01T00:00:00Z'"}) +
      Pod("next", {.requests = "cpu: 1"});
  ExpectMet(objects, {"label: {node: bad, set: {a: b}}", "expect: {evicted: 0, unschedulable: 0}", "wait: 1s",
                      "expect: {evicted: 1, unschedulable: 0}"});
}

TEST(Steps, AStatefulSetWaitsUntilItsDeadNodeIsDeleted) {
  ExpectMet(Pool(1) + Workload("StatefulSet", "db"),
            {"addNodes: {pool: p}", "fail: {node: p-0}", "wait: 1h",
             "expect: {workload: sts/db, scheduled: 0, message: stuck terminating on p-0}",
             "delete: {node: p-0}", "expect: {pod: db-0, ready: 1, onNodes: p-1}"});
}

TEST(Steps, ADrainNamesTheBudgetThatBlocksIt) {
  const Result result =
      Schedule(Pool(1) + Web(2) +
               Pod("mirror", {.on = "p-0", .metadata = "annotations: {kubernetes.io/config.mirror: a}"}) +
               Steps({Applying(Budget("minAvailable: 1")), "drain: {node: p-0}", "delete: {object: pdb/keep}",
                      "drain: {node: p-0}", "expect: {scheduled: 1, unschedulable: 2}",
                      "uncordon: {node: p-0}", "expect: {scheduled: 3}"}));
  EXPECT_THAT(Failures(result),
              ElementsAre(HasSubstr("The disruption budget keep needs 1 healthy pods and has 1 currently")));
}

TEST(Steps, ANewNodeGetsItsDaemonsBeforeWaitingPods) {
  ExpectMet(
      Pool(0, "2") + Web(2) + Workload("DaemonSet", "agent"),
      {"addNodes: {pool: p}", "expect: {workload: ds/agent, scheduled: 1}",
       "expect: {workload: deploy/web, unschedulable: 1}", "addNodes: {like: p-0, zone: c}",
       "expect: {scheduled: 4, maxSkew: {topology.kubernetes.io/zone: 0}, onNodes: [p-0, p-0-copy-1]}"});
}

TEST(Steps, AZoneKeepsItsTurnWhenItsFirstNodeGoes) {
  schedlab::Run run = Start(Pool(3) + Steps({"delete: {node: p-0}"}));
  run.Finish();
  EXPECT_EQ(run.simulation()->cluster().nodes().NameOf(run.simulation()->cluster().nodes().order().At(0)),
            "p-2");
}

TEST(Steps, ApplyingAPoolResizesIt) {
  ExpectMet(Pool(3, "1") + Web(3),
            {Applying(NamedPool("p", 1, "", "2")), "expect: {scheduled: 2, unschedulable: 1, onNodes: p-0}"});
}

TEST(Steps, ALabelOutlastsOtherChangesOfItsNode) {
  ExpectMet(Pool(2) + Pod("a", {.spec = "nodeSelector: {disk: ssd}"}),
            {"cordon: {nodes: {}}", "label: {node: p-1, set: {disk: ssd}}", "expect: {unschedulable: 1}",
             "uncordon: {node: p-1}", "expect: {onNodes: p-1}"});
}

TEST(Steps, APodIsUpdatedInPlace) {
  const Result result =
      ExpectMet(Pool(1) + Pod("a", {.spec = "schedulingGates: [{name: g}]"}),
                {"expect: {gated: 1}", Applying(Pod("a")), Applying(Pod("a", {.labels = "new: label"})),
                 "expect: {pods: {new: label}, ready: 1, gated: 0}"});
  EXPECT_THAT(Statuses(result), ElementsAre(Pair("Scheduled", 1)));
}

TEST(Steps, ADeletedWorkloadTakesItsPodsAndCanReturn) {
  ExpectMet(Pool(1, "1") + Web(2),
            {"delete: {workload: deployment/web}", "expect: {scheduled: 0, unschedulable: 0}",
             Applying(Workload("Deployment", "web")), "expect: {scheduled: 1, rolledOut: true}"});
}

TEST(Steps, AnObjectWithoutANamespaceIsInTheDefaultOne) {
  const std::string in_prod = Pool(1) + Pod("p", {.metadata = "namespace: prod"});
  ExpectMet(in_prod + Pod("p"), {"delete: {object: pod/p}", "expect: {namespace: default, scheduled: 0}",
                                 "expect: {namespace: prod, scheduled: 1}",
                                 "delete: {object: pod/p, namespace: prod}", "expect: {scheduled: 0}"});
  EXPECT_THAT(DiagnosticsOf(Attempt(in_prod + Steps({"delete: {object: pod/p}"}))),
              ElementsAre(HasSubstr("error not-found")));
  EXPECT_EQ(Schedule(in_prod + Steps({"delete: {object: pod/p}"}), {.default_namespace = "prod"})
                .steps.at(0)
                .scheduled,
            0);
}

TEST(Steps, EachExpectationCanFail) {
  const Result result =
      Schedule(Node("big") + Node("small", "", "cpu: 0, pods: 9") + Web(2) +
               Steps({"expect: {scheduled: {atLeast: 3}, ready: 1}",
                      "expect: {unschedulable: 1, gated: 1, preempted: 1, evicted: 1}",
                      "expect: {onNodes: small}", "expect: {notOnNodes: {kubernetes.io/hostname: big}}",
                      "expect: {maxSkew: {kubernetes.io/hostname: 1, rack: 1}}", "expect: {message: cpu}",
                      "expect: {rolledOut: false}", "expect: {pods: {app: wbe}, unschedulable: 0}",
                      "scale: {workload: deployment/web, replicas: 5}",
                      "expect: {workload: deployment/web, rolledOut: true}"}));
  EXPECT_THAT(Failures(result),
              ElementsAre("2 scheduled, not at least 3; 2 ready, not 1",
                          "0 unschedulable, not 1; 0 gated, not 1; 0 preempted, not 1; 0 evicted, not 1",
                          HasSubstr("is on big, and 1 more"), HasSubstr("is on big"),
                          "the skew over kubernetes.io/hostname is 2: big has 2 and small has 0; no pod is "
                          "on a node with the label rack",
                          "no pod has a message", "deployment/web has rolled out", "it selects no pod",
                          HasSubstr("deployment/web is short: pod web-")));
}

TEST(Steps, TheRunEndsBeforeAStepThatCannotBeRead) {
  const Result result = Attempt(Steps({"wait: 1s", "drian: {node: a}", "wait: 1s", "expect: {pods: {a: b}}",
                                       "scale: {workload: web}", "taint: {node: a, add: k}", "drain: a"}));
  EXPECT_EQ(result.steps.size(), 1U);
  EXPECT_THAT(DiagnosticsOf(result),
              ElementsAre("6:3 error unknown-field: step 2: drian: not an action; did you mean \"drain\"?",
                          HasSubstr("step 4: expect: expects nothing"), HasSubstr("needs `replicas`"),
                          HasSubstr("such as deployment/web"), HasSubstr("has no effect"),
                          HasSubstr("11:3 error wrong-type")));
}

TEST(Steps, WhatIsNotThereOrIsRefusedIsAnError) {
  const Result result = Attempt(Node("general") + Web(1) +
                                Steps({"drain: {node: generl}", "restart: {workload: deployment/api}",
                                       "scale: {workload: deployment/web, replicas: -1}",
                                       "taint: {node: general, add: 'k:Never'}", "expect: {scheduled: 1}"}));
  EXPECT_THAT(
      Failures(result),
      ElementsAre("there is no node \"generl\"; did you mean \"general\"?", "there is no Deployment \"api\"",
                  HasSubstr("spec.replicas: Invalid value: -1"), HasSubstr("Unsupported value: \"Never\"")));
  EXPECT_THAT(DiagnosticsOf(result), Contains(HasSubstr("9:3 error not-found")));
}

TEST(Steps, EveryEventAttemptAndStateIsKept) {
  schedlab::Run run = Start(Pool(1, "1") + Workload("StatefulSet", "db", {.spec = "replicas: 2"}) +
                            Steps({"addNodes: {pool: p}", "drain: {node: p-0}"}));
  run.Finish();
  std::vector<std::string> lines;
  const std::vector<Event> events = run.Events();
  lines.reserve(events.size());
  for (const Event& event : events)
    lines.push_back(fmt::format("{} {}s {} {}", event.step, event.time, event.reason, event.object));
  EXPECT_THAT(lines, ElementsAre("0 0s Created pod/db-0", "0 0s Scheduled pod/db-0", "0 0s Created pod/db-1",
                                 "0 0s FailedScheduling pod/db-1", "1 0s RegisteredNode node/p-1",
                                 "1 0s Scheduled pod/db-1", "2 0s Evicted pod/db-0", "2 30s Gone pod/db-0",
                                 "2 30s Created pod/db-0", "2 30s FailedScheduling pod/db-0"));
  EXPECT_EQ(run.ExplainAttempt(*events[3].attempt)->size(), 1U);
  EXPECT_EQ(run.ExplainAttempt(*events[5].attempt)->at(1).verdict, Verdict::kFeasible);
  EXPECT_THAT(run.StateAfter(0)->pending[0].message, HasSubstr("0/1 nodes"));
  EXPECT_THAT(run.StateAfter(1)->nodes[0].pods, ElementsAre("default/db-0"));
  EXPECT_TRUE(run.StateAfter(2)->nodes[0].cordoned);
  EXPECT_EQ(run.StateAfter(2)->workloads[0].ready, 1);
  EXPECT_FALSE(run.StateAfter(3));
}

TEST(Steps, AForkDoesNotShowInItsParent) {
  const std::string input = Pool(4) + Web(6) + Budget("maxUnavailable: 1");
  const std::string later = "[{drain: {node: p-0}}, {scale: {workload: deployment/web, replicas: 3}}]";
  schedlab::Run alone = Start(input);
  schedlab::Run parent = Start(input);
  parent.Finish();
  {
    schedlab::Run fork = parent;
    fork.Then("[{addNodes: {pool: p}}, {restart: {workload: deployment/web}}, {delete: {node: p-1}}]");
    fork.Finish();
  }
  for (schedlab::Run* run : {&alone, &parent}) {
    run->Then(later);
    run->Finish();
  }
  EXPECT_EQ(ToJson(parent.GetResult(true)), ToJson(alone.GetResult(true)));
}

}  // namespace
}  // namespace schedlab::test
