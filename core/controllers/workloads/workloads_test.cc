// What the recordings of the real controllers, in fixtures/recorded/controllers.yaml, cannot show.
#include "testing/workloads.h"

#include <set>

#include "plugins/volumes/testing.h"

namespace schedlab::test {
namespace {

std::string ChildOf(const std::string& kind, const std::string& name, const std::string& uid) {
  return "uid: of-" + uid + ", " + OwnedBy(kind, name, uid);
}

const char* const kNewImage = "image: app:2, resources: {requests: {cpu: 1}}";

std::string DumpedPod() {
  return Pod("web-abc-1", {.labels = "app: web, pod-template-hash: abc",
                           .requests = "cpu: 1",
                           .on = "p-0",
                           .metadata = ChildOf("ReplicaSet", "web-abc", "rs")});
}

std::string DumpedReplicaSet() {
  std::string set =
      Workload("ReplicaSet", "web", {.metadata = "uid: rs, " + OwnedBy("Deployment", "web", "d")});
  return set.replace(set.find("name: web"), 9, "name: web-abc");
}

TEST(Workloads, ADaemonPodThatSurgesIsNotUpToDateBesideTheOld) {
  const std::string surge = "updateStrategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 0}}";
  const Result result =
      Schedule(Pool(2) + Workload("DaemonSet", "d") +
               Steps({Applying(Workload(
                   "DaemonSet", "d",
                   {.spec = surge, .container = "image: app:2, resources: {requests: {cpu: 99}}"}))}));
  EXPECT_EQ(result.workloads.at(0).state, WorkloadState::kStalled);
  EXPECT_EQ(result.workloads.at(0).updated, 0);
}

TEST(Workloads, NamesAreDistinctAndEndAlikeWhateverTheTemplate) {
  const Result first = Schedule(Pool(1) + Workload("Deployment", "web", {.spec = "replicas: 300"}));
  const Result second = Schedule(Pool(1) + Workload("Deployment", "web", {.container = kNewImage}));
  std::set<std::string> names;
  for (const PodResult& pod : first.pods) names.insert(pod.name);
  EXPECT_EQ(names.size(), 300U);
  EXPECT_EQ(first.pods[0].workload, "deployment/web");
  EXPECT_NE(first.pods[0].name, second.pods[0].name);
  EXPECT_EQ(first.pods[0].name.substr(14), second.pods[0].name.substr(14));
}

TEST(Workloads, ReplicasAreSpreadByDefault) {
  const Result result = Schedule(Pool(2) + Workload("Deployment", "web", {.spec = "replicas: 2"}));
  EXPECT_THAT(ScoresOf(result.pods[1], "PodTopologySpread"), Contains(Pair(result.pods[1].node, 100)));
  EXPECT_NE(result.pods[0].node, result.pods[1].node);
}

TEST(Workloads, PodsAreQueuedWhereTheirWorkloadStands) {
  const std::string bare = Pod("bare", {.requests = "cpu: 1"});
  const std::string web = Workload("Deployment", "web");
  EXPECT_EQ(PodOf(Schedule(Pool(1, "1") + web + bare), "bare").status, PodOutcome::kUnschedulable);
  EXPECT_EQ(PodOf(Schedule(Pool(1, "1") + bare + web), "bare").status, PodOutcome::kScheduled);
}

TEST(Workloads, APreemptedPodIsReplaced) {
  const Result result =
      Schedule(Pool(1, "1") + PriorityClass("high", 10) + Workload("Deployment", "web") +
               Steps({Applying(Workload("Job", "urgent", {.pod = "priorityClassName: high"}))}));
  EXPECT_THAT(Statuses(result),
              ElementsAre(Pair("Preempted", 1), Pair("Scheduled", 1), Pair("Unschedulable", 1)));
  EXPECT_EQ(Named(result.workloads, "web").state, WorkloadState::kShort);
}

TEST(Workloads, AStalledRolloutNamesItsCause) {
  const Result result =
      Schedule(Pool(1, "1") + Workload("Deployment", "web") + Steps({"restart: {workload: deploy/web}"}));
  const WorkloadResult web = Named(result.workloads, "web");
  EXPECT_EQ(web.state, WorkloadState::kStalled);
  EXPECT_THAT(web.message, StartsWith("pod " + result.pods[1].name +
                                      " is Unschedulable: 0/1 nodes are available: 1 Insufficient cpu."));
}

TEST(Workloads, ScalingDownHeedsDeletionCostAndThenAge) {
  const auto pod = [](const std::string& name, const std::string& since, const std::string& cost) {
    return Pod(name,
               {.labels = "app: web",
                .on = "p-0",
                .metadata = ChildOf("ReplicaSet", "web", "rs") +
                            ", annotations: {controller.kubernetes.io/pod-deletion-cost: '" + cost + "'}",
                .status = "conditions: [{type: Ready, status: 'True', lastTransitionTime: '" + since +
                          "-01-01T00:00:00Z'}]"});
  };
  const Result result =
      Schedule(Pool(1) + Workload("ReplicaSet", "web", {.spec = "replicas: 2"}) + pod("old", "2015", "0") +
               pod("young", "2024", "0") + pod("cheap", "2010", "-1") + pod("dear", "2025", "5"));
  ASSERT_EQ(result.pods.size(), 2U);
  EXPECT_EQ(PodOf(result, "cheap").status, PodOutcome::kDeleted);
  EXPECT_EQ(PodOf(result, "young").message, "replicaset/web deleted it to scale down");
}

TEST(Workloads, AManifestOverADumpRollsOnlyIfItDiffers) {
  const std::string deployment = Workload("Deployment", "web", {.metadata = "uid: d"});
  for (const std::string& dump : {deployment + DumpedReplicaSet(), deployment, DumpedReplicaSet()}) {
    EXPECT_THAT(Schedule(Pool(1) + dump + DumpedPod() + Workload("Deployment", "web")).pods, IsEmpty());
    EXPECT_THAT(Statuses(Schedule(Pool(1) + dump + DumpedPod() +
                                  Workload("Deployment", "web", {.container = kNewImage}))),
                ElementsAre(Pair("Deleted", 1), Pair("Scheduled", 1)));
  }
}

TEST(Workloads, PodsAloneCannotTellThatATemplateIsNew) {
  const Result result =
      Schedule(Pool(1) + DumpedPod() + Workload("Deployment", "web", {.container = kNewImage}));
  EXPECT_THAT(result.pods, IsEmpty());
  EXPECT_THAT(DiagnosticsOf(result), Contains(HasSubstr("warning unknown-template")));
}

TEST(Workloads, ADumpedStatefulSetGoesOnWithItsRollout) {
  const std::string set =
      Workload("StatefulSet", "db", {.metadata = "uid: s", .status = "updateRevision: db-new"});
  const auto pod = [](const std::string& revision) {
    return Pod("db-0", {.labels = "app: db, controller-revision-hash: " + revision,
                        .on = "p-0",
                        .metadata = ChildOf("StatefulSet", "db", "s")});
  };
  EXPECT_THAT(Schedule(Pool(1) + set + pod("db-new")).pods, IsEmpty());
  // The old pod of that name is not listed beside the new one.
  EXPECT_THAT(Statuses(Schedule(Pool(1) + set + pod("db-old"))), ElementsAre(Pair("Scheduled", 1)));
}

TEST(Workloads, OnlyAPodThatNamesItsUidIsAdopted) {
  const Result result = Schedule(
      Pool(1) + Workload("ReplicaSet", "web", {.metadata = "uid: new"}) +
      Pod("bare", {.labels = "app: web", .on = "p-0"}) +
      Pod("stale", {.labels = "app: web", .on = "p-0", .metadata = ChildOf("ReplicaSet", "web", "old")}));
  EXPECT_THAT(Statuses(result), ElementsAre(Pair("Scheduled", 1)));
}

TEST(Workloads, APodWhoseControllerIsMissingIsCopied) {
  const Result result =
      Schedule(Pool(2) + DumpedPod() + Pod("bare", {.on = "p-0"}) + Steps({"drain: {node: p-0}"}));
  EXPECT_THAT(Statuses(result), ElementsAre(Pair("Evicted", 2), Pair("Scheduled", 1)));
  EXPECT_THAT(PodOf(result, "bare").message, HasSubstr("no controller to replace it"));
}

TEST(Workloads, AStatefulSetsClaimHoldsItsPodToAZone) {
  const std::string storage =
      DefaultLocalClass() + Volume("disk", {.storage_class = "local",
                                            .size = "1Gi",
                                            .more = OnlyOn("b", "topology.kubernetes.io/zone"),
                                            .source = "local: {path: /d}"});
  const Result result = ExpectMet(Pool(2) + storage + Workload("StatefulSet", "db", {.spec = kDataClaims}),
                                  {"expect: {pod: db-0, onNodes: p-1}", "drain: {node: p-1}"});
  EXPECT_THAT(PodOf(result, "db-0").message, HasSubstr("didn't match PersistentVolume's node affinity"));
}

TEST(Workloads, AJobMakesOnlyWhatIsLeftToDo) {
  const Result result = Schedule(
      Pool(1) + Workload("Job", "done", {.status = "conditions: [{type: Complete, status: 'True'}]"}) +
      Workload("Job", "half",
               {.spec = "parallelism: 3, completions: 5, completionMode: Indexed",
                .status = "succeeded: 3, completedIndexes: '0,2-3'"}));
  ASSERT_EQ(result.pods.size(), 2U);
  EXPECT_THAT(result.pods[0].name, StartsWith("half-1-"));
  EXPECT_THAT(result.pods[1].name, StartsWith("half-4-"));
}

TEST(Workloads, PodsThatAdmissionRefusesAreReportedAndTriedAgain) {
  const std::string web = Workload("Deployment", "web", {.pod = "priorityClassName: high"});
  const Result refused = Schedule(Pool(1) + web);
  EXPECT_THAT(refused.workloads[0].message, HasSubstr("no PriorityClass with name high was found"));
  EXPECT_THAT(DiagnosticsOf(refused),
              Contains(StartsWith("4:193 warning failed-create: deployment/web cannot make its pods")));
  const Result mended = Schedule(Pool(1) + web + Steps({Applying(PriorityClass("high", 1))}));
  EXPECT_EQ(mended.workloads[0].state, WorkloadState::kComplete);
  const Result rolled = Schedule(Pool(1) + web + Steps({Applying(Workload("Deployment", "web"))}));
  EXPECT_EQ(rolled.workloads[0].state, WorkloadState::kComplete);
}

TEST(Workloads, BadTemplatesAndStrategiesAreRefused) {
  const auto errors = [](const std::string& kind, const WorkloadParts& parts) {
    return DiagnosticsOf(Attempt(Workload(kind, "web", parts)));
  };
  EXPECT_THAT(errors("Deployment", {.container = "image: ''"}),
              Contains(HasSubstr("spec.template.spec.containers[0].image: Required value")));
  EXPECT_THAT(errors("Deployment", {.spec = "strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 0%}}"}),
              Contains(HasSubstr("may not be 0 when `maxSurge` is 0")));
  EXPECT_THAT(errors("DaemonSet", {.spec = "updateStrategy: {rollingUpdate: {maxSurge: 1}}"}),
              Contains(HasSubstr("may not be set when maxUnavailable is non-zero")));
  EXPECT_THAT(errors("Deployment", {.spec = "replicas: 500001"}), Contains(HasSubstr("error input-limit")));
}

TEST(Workloads, EndlessReplacementEnds) {
  const Result refused =
      Schedule(Pool(1, "1") + Workload("Deployment", "web", {.spec = "replicas: 2", .pod = "nodeName: p-0"}));
  EXPECT_EQ(refused.pods.size(), 4U);
  EXPECT_THAT(refused.workloads[0].message, HasSubstr("kubelets keep refusing"));
  const Result evicted = Schedule(
      Pool(1) +
      Workload(
          "Deployment", "web",
          {.pod = "tolerations: [{key: k, effect: NoExecute, operator: Exists, tolerationSeconds: 1}]"}) +
      Steps({"taint: {node: p-0, add: 'k:NoExecute'}", "wait: 8000h"}));
  EXPECT_THAT(DiagnosticsOf(evicted), Contains(HasSubstr("warning endless-replacement")));
}

TEST(Workloads, WhatMakesNoPodsHereGetsANote) {
  const Result result =
      Schedule(Doc("argoproj.io/v1alpha1", "Rollout",
                   "metadata: {name: web}, spec: {template: {spec: {containers: []}}}") +
               Doc("cert-manager.io/v1", "Certificate", "metadata: {name: web}, spec: {secretName: s}"));
  EXPECT_THAT(DiagnosticsOf(result),
              ElementsAre(HasSubstr("note not-modelled: Rollout looks like a workload")));
}

TEST(Workloads, ALaterReplicaMeetsTheRulesOfItsOwnTime) {
  const std::string web = Workload("ReplicaSet", "web", {.spec = "replicas: 1", .container = "image: a"});
  const std::string range =
      Doc("v1", "LimitRange",
          "metadata: {name: r}, spec: {limits: [{type: Container, defaultRequest: {cpu: 9}}]}");
  const std::string drain = "drain: {node: a}";
  const std::string uncordon = "uncordon: {node: a}";
  EXPECT_THAT(Statuses(Schedule(Node("a") + web + Steps({drain, uncordon}))), Contains(Pair("Scheduled", 1)));
  EXPECT_THAT(Statuses(Schedule(Node("a") + web + Steps({Applying(range), drain, uncordon}))),
              Contains(Pair("Unschedulable", 1)));
}

}  // namespace
}  // namespace schedlab::test
