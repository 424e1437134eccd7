// What admission's refusals mean for workloads, and for each question about them.
#include "answers/capacity.h"
#include "answers/explain.h"
#include "answers/resilience.h"
#include "answers/testing.h"
#include "share/share.h"

namespace schedlab::test {
namespace {

std::string TeamQuota(const std::string& hard) {
  return Doc("v1", "ResourceQuota", "metadata: {name: team}, spec: {hard: {" + hard + "}}");
}

std::string WebAt(const std::string& image, const std::string& spec, const std::string& pod = "") {
  return Workload(
      "Deployment", "web",
      {.spec = spec, .pod = pod, .container = "image: " + image + ", resources: {requests: {cpu: 1}}"});
}

std::string DumpedNode() {
  return Doc("v1", "Node", "metadata: {name: a, uid: node}, status: {allocatable: {cpu: 9, pods: 110}}");
}

std::string DumpedAccount(const std::string& name, const std::string& home = "default") {
  return Doc("v1", "ServiceAccount",
             "metadata: {name: " + name + ", namespace: " + home + ", uid: " + name + "}");
}

// A dump's ReplicaSet that has none of its two pods.
std::string StuckSet() {
  return DumpedNode() +
         Workload(
             "ReplicaSet", "web",
             {.spec = "replicas: 2",
              .metadata = "namespace: default, uid: set",
              .status = "conditions: [{type: ReplicaFailure, status: 'True', reason: FailedCreate, message: "
                        "'the cluster said no'}]"});
}

std::vector<std::string> WarningCodes(const Result& result) {
  std::vector<std::string> codes;
  for (const Diagnostic& one : result.diagnostics) {
    if (one.severity != Severity::kNote) codes.push_back(one.code);
  }
  return codes;
}

TEST(Refusals, AQuotaAdmitsEachReplicaOnItsOwn) {
  const Result result = Schedule(Pool(2) + TeamQuota("requests.cpu: 2500m") + Web(4, "1"));
  EXPECT_EQ(result.workloads[0].ready, 2);
  EXPECT_THAT(
      result.workloads[0].message,
      AllOf(StartsWith("Error creating: pods \"web-"),
            EndsWith("is forbidden: exceeded quota: team, requested: requests.cpu=1, used: requests.cpu=2, "
                     "limited: requests.cpu=2500m")));
  EXPECT_THAT(WarningCodes(result), ElementsAre("failed-create"));
}

TEST(Refusals, ARolloutGoesOnAsItsOldPodsFreeTheQuota) {
  const auto roll = [](const std::string& unavailable) {
    const std::string spec = "replicas: 3, strategy: {rollingUpdate: {maxUnavailable: " + unavailable + "}}";
    return Schedule(Pool(2) + TeamQuota("pods: 3") + WebAt("app:1", spec) +
                    Steps({Applying(WebAt("app:2", spec))}));
  };
  const Result done = roll("1");
  EXPECT_EQ(done.workloads[0].state, WorkloadState::kComplete);
  EXPECT_EQ(done.workloads[0].message, "");
  EXPECT_THAT(WarningCodes(done), IsEmpty());
  const Result stalled = roll("0");
  EXPECT_EQ(stalled.workloads[0].state, WorkloadState::kStalled);
  EXPECT_EQ(stalled.workloads[0].updated, 0);
}

TEST(Refusals, AWorkloadTriesAgainWhenQuotaIsRaisedOrFreed) {
  const std::string full = Pool(2) + TeamQuota("pods: 3") + Apps("Deployment", "other", 2) + Web(3);
  for (const std::string& step :
       {Applying(TeamQuota("pods: 5")), std::string("delete: {object: deployment/other}"),
        std::string("delete: {object: resourcequota/team}")}) {
    const Result result = Schedule(full + Steps({step}));
    EXPECT_EQ(Named(result.workloads, "web").ready, 3) << step;
    EXPECT_THAT(WarningCodes(result), IsEmpty()) << step;
  }
}

TEST(Refusals, ANewQuotaCountsThePodsThatRun) {
  const Result result =
      Schedule(Pool(2) + Web(3) +
               Steps({Applying(TeamQuota("pods: 4")), "scale: {workload: deployment/web, replicas: 6}"}));
  EXPECT_EQ(result.workloads[0].ready, 4);
}

TEST(Refusals, FinishedPodsCountOnlyAsObjects) {
  const std::string rest = Pool(1) + Pod("done", {.status = "phase: Succeeded"}) + Web(3);
  EXPECT_EQ(Schedule(TeamQuota("pods: 3") + rest).workloads[0].ready, 3);
  EXPECT_EQ(Schedule(TeamQuota("count/pods: 3") + rest).workloads[0].ready, 2);
}

TEST(Refusals, AStatefulSetMakesNoPodWithoutItsClaim) {
  const Result result = Schedule(
      Pool(1) + DefaultLocalClass() + TeamQuota("requests.storage: 1Gi") +
      Apps("StatefulSet", "db", 2, "", "", std::string(kDataClaims) + ", podManagementPolicy: Parallel"));
  EXPECT_THAT(result.pods, SizeIs(1));
  EXPECT_EQ(result.workloads[0].message,
            "create Pod db-1 in StatefulSet db failed error: failed to create PVC data-db-1: "
            "persistentvolumeclaims "
            "\"data-db-1\" is forbidden: exceeded quota: team, requested: requests.storage=1Gi, used: "
            "requests.storage=1Gi, limited: requests.storage=1Gi");
}

TEST(Refusals, AnEphemeralClaimIsMadeOnceTheQuotaAllowsIt) {
  const std::string refused =
      Pool(1) + TeamQuota("persistentvolumeclaims: 0") +
      Web(2, "",
          "volumes: [{name: v, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], "
          "resources: {requests: {storage: 1Gi}}}}}}]");
  EXPECT_THAT(WarningCodes(Schedule(refused)), Contains("failed-create").Times(1));
  EXPECT_THAT(WarningCodes(Schedule(refused + Steps({Applying(TeamQuota("persistentvolumeclaims: 2"))}))),
              Not(Contains("failed-create")));
}

TEST(Refusals, ADeploymentNeedsQuotaForItsNewReplicaSet) {
  const Result result = Schedule(Pool(1) + TeamQuota("count/replicasets.apps: 1") + WebAt("app:1", "") +
                                 Steps({Applying(WebAt("app:2", ""))}));
  EXPECT_EQ(result.workloads[0].state, WorkloadState::kStalled);
  EXPECT_THAT(result.workloads[0].message, AllOf(StartsWith("Failed to create new replica set \"web-"),
                                                 HasSubstr("used: count/replicasets.apps=1")));
}

TEST(Refusals, ATemplateThatMakesNoPodYetIsAdmittedToo) {
  const std::string input =
      Pool(1) + TeamQuota("limits.cpu: 4") +
      Workload("Job", "later", {.spec = "suspend: true", .pod = "restartPolicy: Never"});
  EXPECT_THAT(Schedule(input).workloads[0].message, HasSubstr("must specify limits.cpu for: c"));
  EXPECT_THAT(WarningCodes(Schedule(input + Steps({"delete: {object: resourcequota/team}"}))), IsEmpty());
}

TEST(Refusals, AnAccountIsMissingOnlyWhereADumpListsThem) {
  const std::string web = Web(1, "", "serviceAccountName: runner");
  const std::string listed = DumpedNode() + DumpedAccount("default");
  EXPECT_THAT(Schedule(listed + web).workloads[0].message,
              EndsWith("-\" is forbidden: error looking up service account default/runner: serviceaccount "
                       "\"runner\" not found"));
  const std::string made = Doc("v1", "ServiceAccount", "metadata: {name: runner}");
  const std::string used =
      Pod("user", {.spec = "serviceAccountName: runner", .on = "a", .metadata = "uid: u"});
  for (const std::string& cluster : {listed + made, DumpedNode() + made, DumpedNode() + used, Pool(1)}) {
    const Result result = Schedule(cluster + web);
    EXPECT_EQ(result.workloads[0].ready, 1) << cluster;
    EXPECT_THAT(WarningCodes(result), IsEmpty()) << cluster;
  }
  for (const std::string& cluster : {DumpedNode(), DumpedNode() + DumpedAccount("default", "other")}) {
    const Result result = Schedule(cluster + web);
    EXPECT_EQ(result.workloads[0].ready, 1);
    EXPECT_THAT(WarningCodes(result), ElementsAre("unknown-service-account"));
    EXPECT_THAT(WarningCodes(Schedule(cluster + Steps({Applying(web)}))),
                ElementsAre("unknown-service-account"));
  }
}

TEST(Refusals, TheClusterIsBelievedWhereTheCauseIsNotModelled) {
  const Result stuck = Schedule(StuckSet());
  EXPECT_THAT(stuck.pods, IsEmpty());
  EXPECT_EQ(stuck.workloads[0].message, "Error creating: the cluster said no");
  EXPECT_THAT(WarningCodes(stuck), ElementsAre("failed-create"));

  const Result grown = Schedule(StuckSet() + Workload("ReplicaSet", "web", {.spec = "replicas: 3"}));
  EXPECT_THAT(grown.pods, IsEmpty());
  EXPECT_THAT(WarningCodes(grown), Contains("unknown-refusal"));
  const Result changed = Schedule(
      StuckSet() + Workload("ReplicaSet", "web", {.spec = "replicas: 2", .container = "image: app:2"}));
  EXPECT_EQ(changed.workloads[0].ready, 2);
  EXPECT_THAT(WarningCodes(changed), AllOf(Contains("unknown-refusal"), Not(Contains("failed-create"))));
}

TEST(Refusals, TheModelDecidesWhereTheDumpShowsTheCause) {
  const std::string dump =
      StuckSet() + Doc("v1", "ResourceQuota",
                       "metadata: {name: team, namespace: default, uid: q}, spec: {hard: {pods: 0}}");
  EXPECT_THAT(Schedule(dump).workloads[0].message, HasSubstr("exceeded quota: team"));
  const Result raised = Schedule(dump + TeamQuota("pods: 2"));
  EXPECT_EQ(raised.workloads[0].ready, 2);
  EXPECT_THAT(WarningCodes(raised), IsEmpty());
}

TEST(Refusals, ExplainGivesTheCauseThoughOtherPodsRun) {
  const PodExplanation told = ExplainPod(Finished(Pool(1) + TeamQuota("pods: 2") + Web(3)), "deploy/web");
  EXPECT_EQ(told.summary, "deployment/web has 2 of its 3 pods, because the API server refuses the others.");
  EXPECT_THAT(told.message, HasSubstr("exceeded quota: team"));
}

TEST(Refusals, CapacityStopsAtAQuota) {
  const Room room = Accepted(MeasureCapacity(Start(Pool(2) + TeamQuota("pods: 7") + Web(2)), {{"web"}}))
                        .workloads.at(0)
                        .room;
  EXPECT_EQ(room.more, 5U);
  EXPECT_THAT(room.next.value().message, HasSubstr("exceeded quota: team, requested: pods=1, used: pods=7"));
}

TEST(Refusals, APodOnALostNodeFreesItsShareButNotItsCount) {
  const auto loss = [](const std::string& hard) {
    return Accepted(TestResilience(Start(Pool(2) + TeamQuota(hard) + Web(2, "1")), {})).losses.at(0);
  };
  EXPECT_EQ(loss("pods: 2").pods, 1U);
  EXPECT_EQ(loss("pods: 2").lost, 0U);
  const Casualty casualty = loss("count/pods: 2").casualties.at(0);
  EXPECT_EQ(casualty.fate, Fate::kNotReplaced);
  EXPECT_THAT(casualty.message, HasSubstr("exceeded quota: team, requested: count/pods=1"));
}

TEST(Refusals, ALinkGivesTheSameAnswer) {
  const auto enforcing = [](const std::string& level) {
    return Pool(1) + Doc("v1", "Namespace",
                         "metadata: {name: default, labels: {pod-security.kubernetes.io/enforce: " + level +
                             ", pod-security.kubernetes.io/enforce-version: v1.30}}");
  };
  const auto hardened = [](const std::string& context, const std::string& annotations = "") {
    return Workload(
        "Deployment", "web",
        {.pod = "securityContext: {runAsNonRoot: true, seccompProfile: {type: Localhost, localhostProfile: "
                "hunter2}, sysctls: [{name: net.ipv4.tcp_syncookies, value: hunter2}]}",
         .container = "image: app, securityContext: {allowPrivilegeEscalation: false, capabilities: "
                      "{drop: [ALL, hunter2]}" +
                      Member(context) + "}",
         .pod_metadata = "annotations: {" + annotations + "}"});
  };
  const std::string apparmor = "container.apparmor.security.beta.kubernetes.io/c: ";
  const std::string scoped =
      Doc("v1", "ResourceQuota",
          "metadata: {name: team}, spec: {hard: {pods: 1}, scopes: [NotTerminating], scopeSelector: "
          "{matchExpressions: [{scopeName: PriorityClass, operator: In, values: [high]}]}}");
  const std::vector<std::pair<std::string, int>> cases = {
      {enforcing("restricted") +
           hardened("seLinuxOptions: {type: container_t, level: hunter2}", apparmor + "localhost/hunter2"),
       1},
      {enforcing("restricted") + hardened("runAsUser: 0"), 0},
      {enforcing("baseline") + hardened("", apparmor + "unconfined"), 0},
      {enforcing("baseline") + Web(1), 1},
      {Pool(1) + PriorityClass("high", 1) + scoped + Web(3, "", "priorityClassName: high"), 1},
      {Pool(1) + TeamQuota("requests.cpu: 2, count/replicasets.apps: 1") + Web(3, "1"), 2},
      {Pool(1) + TeamQuota("count/replicasets.apps: 0") + Web(1), 0},
      {Pool(1) + DefaultLocalClass() + TeamQuota("local.storageclass.storage.k8s.io/requests.storage: 0") +
           Apps("StatefulSet", "db", 1, "", "", kDataClaims),
       0},
      {DumpedNode() + DumpedAccount("runner") + Web(1, "", "serviceAccountName: runner"), 1},
      {DumpedNode() + DumpedAccount("runner") + Web(1, "", "serviceAccountName: walker"), 0},
      {StuckSet(), 0}};
  for (const auto& [yaml, pods] : cases) {
    for (const Hide hide : {Hide::kSecrets, Hide::kSecretsAndNames}) {
      const Share share = MakeShare(Start(yaml), {hide}).value();
      EXPECT_EQ(share.result.workloads.at(0).updated, pods) << yaml;
      EXPECT_THAT(share.differences, IsEmpty()) << yaml;
      EXPECT_THAT(share.scenario.files.at(0).text,
                  AllOf(Not(HasSubstr("hunter2")), Not(HasSubstr("said no"))));
    }
  }
}

}  // namespace
}  // namespace schedlab::test
