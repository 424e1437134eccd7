#include "answers/explain.h"
#include "answers/fixes.h"
#include "api/names.h"
#include "share/share.h"
#include "simulation/simulation.h"
#include "testing/workloads.h"

namespace schedlab::test {
namespace {

constexpr const char* kApp = "{name: c, image: 'app:1', resources: {requests: {cpu: 1}}}";
constexpr const char* kProxy = "{name: proxy, image: proxy, resources: {requests: {cpu: 500m}}}";
constexpr const char* kMeshSelectors =
    "namespaceSelector: {matchLabels: {mesh: joined}}, "
    "objectSelector: {matchExpressions: [{key: inject, operator: NotIn, values: [never]}]}";

std::string Containing(const std::vector<std::string>& containers) {
  return "containers: [" + api::Join(containers, ", ") + "]";
}

std::string Stamp(int minute) {
  return "creationTimestamp: '2026-01-01T00:0" + std::to_string(minute) + ":00Z'";
}

// A Deployment of a dump, with its ReplicaSet and one pod.
struct Dumped {
  std::string name = "web";
  std::string pod = Containing({kApp, kProxy});
  std::string written = Containing({kApp});
  std::string annotations;  // Of the template.
  std::string pod_labels;
  std::string pod_metadata;
  int minute = 5;

  std::string Yaml() const {
    const auto workload = [&](const std::string& kind, const std::string& metadata,
                              const std::string& labels) {
      return Doc("apps/v1", kind,
                 "metadata: {namespace: default, " + metadata + "}, spec: {selector: {matchLabels: {" +
                     labels + "}}, template: {metadata: {labels: {" + labels + "}, annotations: {" +
                     annotations + "}}, spec: {" + written + "}}}");
    };
    const std::string labels = "app: " + name + ", pod-template-hash: h";
    return workload("Deployment", "name: " + name + ", uid: d-" + name, "app: " + name) +
           workload("ReplicaSet",
                    "name: " + name + "-h, uid: r-" + name + ", " + OwnedBy("Deployment", name, "d-" + name),
                    labels) +
           Doc("v1", "Pod",
               "metadata: {name: " + name + "-h-x, namespace: default, uid: p-" + name + ", " +
                   Stamp(minute) + ", " + OwnedBy("ReplicaSet", name + "-h", "r-" + name) + ", labels: {" +
                   labels + Member(pod_labels) + "}" + Member(pod_metadata) + "}, spec: {nodeName: a, " +
                   pod + "}, status: {phase: Running}");
  }
};

std::string Unmeshed(const std::string& name, int minute) {
  return Dumped{.name = name, .pod = Containing({kApp}), .minute = minute}.Yaml();
}

std::string Webhook(const std::string& selectors = kMeshSelectors, const std::string& name = "mesh",
                    const std::string& rule = "operations: [CREATE], resources: [pods]") {
  return Doc("admissionregistration.k8s.io/v1", "MutatingWebhookConfiguration",
             "metadata: {name: " + name + ", uid: w-" + name + ", " + Stamp(1) +
                 "}, webhooks: [{name: a.example.com, sideEffects: None, admissionReviewVersions: [v1], "
                 "clientConfig: {url: 'https://private.example/hook', caBundle: c2VjcmV0}, "
                 "rules: [{apiGroups: [''], apiVersions: [v1], " +
                 rule + "}]" + Member(selectors) + "}]");
}

std::string Home(const std::string& labels = "mesh: joined", const std::string& name = "default") {
  return Doc("v1", "Namespace",
             "metadata: {name: " + name + ", uid: n-" + name + ", labels: {" + labels + "}}");
}

std::string Mesh() { return Home() + Webhook() + Dumped().Yaml(); }

// A manifest with a new image.
std::string Rolling(
    const std::string& name = "web", const std::string& labels = "", const std::string& annotations = "",
    const std::string& spec = "containers: [{name: c, image: 'app:2', resources: {requests: {cpu: 1}}}]") {
  return Doc("apps/v1", "Deployment",
             "metadata: {name: " + name + "}, spec: {selector: {matchLabels: {app: " + name +
                 "}}, template: {metadata: {labels: {app: " + name + Member(labels) + "}, annotations: {" +
                 annotations + "}}, spec: {" + spec + "}}}");
}

std::string OnLargeNode(const std::string& yaml) {
  return Node("a", "pool: web", "cpu: 64, pods: 99") + yaml;
}

// The last that the run has made or been given.
api::Pod LastPod(const std::string& yaml, const RunOptions& options = {}) {
  // The pod points into the run.
  static std::optional<Run> run;
  run.emplace(Start(OnLargeNode(yaml), options)).Finish();
  EXPECT_FALSE(HasErrors(run->GetResult().diagnostics)) << api::Join(DiagnosticsOf(run->GetResult()), "\n");
  const cluster::Cluster& cluster = run->simulation()->cluster();
  const api::Pod& pod = *cluster.pods()[cluster.end_of_pods() - 1].pod;
  EXPECT_FALSE(pod.metadata.IsFromCluster());
  return pod;
}

// The init containers and the others, as "proxy c".
std::string ContainersOfLast(const std::string& yaml) {
  const api::Pod pod = LastPod(yaml);
  std::vector<std::string> names;
  for (const auto* list : {&pod.spec->init_containers, &pod.spec->containers}) {
    for (const api::Container& one : *list) names.push_back(one.name);
  }
  return api::Join(names, " ");
}

std::string CpuOf(const api::Container& container) {
  return container.resources.requests.Get("cpu").ToString();
}

std::vector<std::string> NotesOf(const std::string& yaml, std::string_view code) {
  std::vector<std::string> notes;
  for (const Diagnostic& one : Schedule(OnLargeNode(yaml)).diagnostics) {
    if (one.code == code) notes.push_back(one.message);
  }
  return notes;
}

TEST(Webhooks, AWorkloadLearnsFromItsOwnPodsWithoutAnyWebhook) {
  EXPECT_EQ(ContainersOfLast(Dumped().Yaml() + Rolling()), "c proxy");
  EXPECT_EQ(ContainersOfLast(Dumped().Yaml() + Rolling("api")), "c");
  EXPECT_THAT(
      NotesOf(Dumped().Yaml() + Rolling(), "learnt"),
      ElementsAre("deployment/web: new pods get the container proxy (cpu 500m), which pod default/web-h-x "
                  "has beyond its template"));
  EXPECT_THAT(NotesOf(Dumped().Yaml(), "learnt"), IsEmpty());
}

TEST(Webhooks, ReachAllThatTheySelect) {
  EXPECT_EQ(ContainersOfLast(Mesh() + Rolling("api")), "c proxy");
  EXPECT_EQ(ContainersOfLast(Mesh() + Pod("one") + Pod("two")), "c proxy");
  EXPECT_EQ(ContainersOfLast(Mesh() + Pod("one") + Pod("one", {.labels = "again: applied"})), "c proxy");
  EXPECT_EQ(ContainersOfLast(Mesh() + Steps({Applying(Pod("one"))})), "c proxy");
  for (const char* kind : {"StatefulSet", "DaemonSet"})
    EXPECT_EQ(ContainersOfLast(Mesh() + Workload(kind, "other")), "c proxy");
  EXPECT_EQ(ContainersOfLast(Mesh() + Home("", "far") + Pod("one", {.metadata = "namespace: far"})), "c");
  EXPECT_THAT(
      NotesOf(Mesh() + Pod("one"), "learnt"),
      ElementsAre(AllOf(StartsWith("pod/one gets the container proxy"), HasSubstr("mesh selects both"))));
}

TEST(Webhooks, ReachTheTemplateOfACustomWorkload) {
  const std::string rollout = Doc("argoproj.io/v1alpha1", "Rollout",
                                  "metadata: {name: api}, spec: {template: {spec: {containers: [{name: c, "
                                  "image: i, resources: {requests: {cpu: 64}}}]}}}");
  EXPECT_EQ(ContainersOfLast(Mesh() + rollout), "c proxy");
  EXPECT_THAT(NotesOf(Mesh() + rollout, "learnt"),
              ElementsAre(StartsWith("rollout.argoproj.io/api: new pods get")));
  const std::string own =
      api::Join(api::Split(Dumped{.name = "api"}.Yaml(), "apps/v1, kind: Deployment, name"),
                "argoproj.io/v1alpha1, kind: Rollout, name");
  EXPECT_EQ(ContainersOfLast(own.substr(own.find("---", 1)) + rollout), "c proxy");
}

TEST(Webhooks, FollowTheSelectorsAsTheyAreAfterTheChange) {
  EXPECT_EQ(ContainersOfLast(Mesh() + Rolling("web", "inject: never")), "c");
  const auto relabelled = [](const std::string& name, const std::string& value) {
    return Doc("v1", "Namespace", "metadata: {name: " + name + ", labels: {mesh: " + value + "}}");
  };
  EXPECT_EQ(ContainersOfLast(Mesh() + relabelled("default", "left") + Rolling()), "c");
  EXPECT_EQ(ContainersOfLast(Mesh() + Home("", "far") + relabelled("far", "joined") +
                             Pod("one", {.metadata = "namespace: far"})),
            "c proxy");
  EXPECT_EQ(ContainersOfLast(Mesh() + Steps({"delete: {object: mutatingwebhookconfiguration/mesh}",
                                             "restart: {workload: deployment/web}"})),
            "c");
}

TEST(Webhooks, MustHaveARuleForNewPods) {
  const auto with_rule = [](const std::string& rule) {
    return ContainersOfLast(Home() + Webhook(kMeshSelectors, "mesh", rule) + Dumped().Yaml() +
                            Rolling("api"));
  };
  EXPECT_EQ(with_rule("operations: ['*'], resources: ['*/*']"), "c proxy");
  EXPECT_EQ(with_rule("operations: [UPDATE], resources: [pods]"), "c");
  EXPECT_EQ(with_rule("operations: [CREATE], resources: [pods/binding]"), "c");
  EXPECT_EQ(with_rule("operations: [CREATE], resources: [pods], scope: Cluster"), "c");
}

TEST(Webhooks, GiveNoSecondSidecar) {
  const api::Pod pod =
      LastPod(Mesh() + Rolling("api", "", "", Containing({kApp, "{name: proxy, image: own}"})));
  ASSERT_THAT(pod.spec->containers, SizeIs(2));
  EXPECT_EQ(pod.spec->containers[1].image, "own");
}

TEST(Webhooks, KeepTheOrderOfInitContainers) {
  const std::string own = Containing({kApp}) + ", initContainers: [{name: own, image: i}]";
  const Dumped web{
      .pod = Containing({kApp}) +
             ", initContainers: [{name: net, image: i}, {name: proxy, image: i, restartPolicy: Always}, "
             "{name: own, image: i}, {name: last, image: i}]",
      .written = own};
  EXPECT_EQ(ContainersOfLast(web.Yaml() + Rolling()), "net proxy own last c");
}

TEST(Webhooks, AreNotCreditedWithWhatAnotherExplainsBetter) {
  const std::string dump = Mesh() + Webhook("", "identity") + Home("", "far");
  EXPECT_EQ(ContainersOfLast(dump + Pod("one", {.metadata = "namespace: far"})), "c");
  EXPECT_EQ(ContainersOfLast(dump + Pod("one")), "c proxy");
}

TEST(Webhooks, ReachAWorkloadWhosePodsAreOlderThanTheirWork) {
  EXPECT_EQ(ContainersOfLast(Mesh() + Unmeshed("api", 3) + Rolling("api")), "c proxy");
  EXPECT_EQ(ContainersOfLast(Mesh() + Unmeshed("api", 7) + Rolling("api")), "c");
}

TEST(Webhooks, ThatSeeEveryPodFollowTheAnnotationOfThoseThatTheyChanged) {
  const std::string dump =
      Home() + Webhook("") + Dumped{.annotations = "agent: wanted"}.Yaml() + Unmeshed("db", 3);
  EXPECT_EQ(ContainersOfLast(dump + Rolling("api")), "c");
  EXPECT_EQ(ContainersOfLast(dump + Rolling("db", "", "agent: wanted")), "c proxy");
  EXPECT_EQ(ContainersOfLast(dump + Rolling("web", "", "agent: wanted")), "c proxy");
  EXPECT_EQ(ContainersOfLast(dump + Rolling("web", "", "agent: null")), "c");
}

TEST(Webhooks, ThatPassOverSomePodsFollowTheMajority) {
  const std::string even = Home() + Webhook("") + Dumped().Yaml() + Unmeshed("db", 3);
  EXPECT_EQ(ContainersOfLast(even + Rolling("api")), "c");
  EXPECT_THAT(NotesOf(even + Rolling("api"), "unseen-webhook"), ElementsAre(HasSubstr("and not to others")));
  const std::string most = even + Dumped{.name = "shop"}.Yaml();
  EXPECT_EQ(ContainersOfLast(most + Rolling("api")), "c proxy");
  EXPECT_EQ(ContainersOfLast(most + Rolling("db")), "c");
}

TEST(Webhooks, WhoseWorkNoPodShowsGetANoteForAChangeOnly) {
  const std::string dump = Home() + Webhook() + Unmeshed("web", 3);
  EXPECT_THAT(NotesOf(dump + Rolling(), "unseen-webhook"),
              ElementsAre(StartsWith(
                  "deployment/web is selected by the MutatingWebhookConfiguration mesh, and no pod")));
  EXPECT_THAT(NotesOf(dump + Steps({"delete: {pod: web-h-x}"}), "unseen-webhook"), IsEmpty());
}

TEST(Webhooks, ThatNoLongerSelectAPodAddNothing) {
  const std::string yaml = Home("") + Webhook() + Dumped().Yaml() + Rolling();
  EXPECT_EQ(ContainersOfLast(yaml), "c");
  EXPECT_THAT(NotesOf(yaml, "unseen-webhook"), ElementsAre(EndsWith("so new pods go without it")));
}

TEST(Webhooks, TeachTolerationsSelectorsAndLabels) {
  const Dumped web{
      .pod = Containing({kApp}) + ", tolerations: [{key: spot, operator: Exists}], nodeSelector: {pool: web}",
      .pod_labels = "team: shop, copy: web"};
  const api::Pod pod = LastPod(Home() + Webhook() + web.Yaml() + Rolling("api"));
  EXPECT_TRUE(api::Tolerates(pod.spec->tolerations, {"spot", "", "NoSchedule"}));
  EXPECT_EQ(pod.spec->node_selector.Get("pool"), "web");
  EXPECT_EQ(pod.metadata.labels.Get("team"), "shop");
  EXPECT_FALSE(pod.metadata.labels.Has("copy"));
  const Dumped labelled{.pod = Containing({kApp}), .pod_labels = "debug: now"};
  EXPECT_FALSE(LastPod(labelled.Yaml() + Rolling()).metadata.labels.Has("debug"));
}

TEST(Webhooks, TeachOtherAmountsUntilTheTemplateChangesThem) {
  Dumped web{.pod = "containers: [{name: c, image: 'app:1', resources: {requests: {cpu: 3}}}]"};
  EXPECT_EQ(CpuOf(LastPod(web.Yaml() + Rolling()).spec->containers[0]), "3");
  const std::string edited = "containers: [{name: c, image: 'app:1', resources: {requests: {cpu: 2}}}]";
  EXPECT_EQ(CpuOf(LastPod(web.Yaml() + Rolling("web", "", "", edited)).spec->containers[0]), "2");
  web.pod_metadata = "generation: 2";  // It was resized in place.
  EXPECT_EQ(CpuOf(LastPod(web.Yaml() + Rolling()).spec->containers[0]), "1");
}

TEST(Webhooks, AreNotCreditedWithTheWorkOfKubernetesOrTheProvider) {
  const std::string around =
      Doc("node.k8s.io/v1", "RuntimeClass",
          "metadata: {name: box, uid: c}, handler: h, scheduling: {nodeSelector: {pool: web}, tolerations: "
          "[{key: box, "
          "operator: Exists}]}") +
      Doc("v1", "Namespace",
          "metadata: {name: default, uid: home, annotations: {scheduler.alpha.kubernetes.io/node-selector: "
          "kubernetes.io/hostname=a}}") +
      Doc("schedlab/v1", "Scenario", "provider: aks");
  const Dumped web{
      .pod =
          "runtimeClassName: box, nodeSelector: {pool: web, kubernetes.io/hostname: a}, containers: [{name: "
          "c, "
          "image: 'app:1', resources: {requests: {cpu: 1, memory: 1Gi}, limits: {cpu: 1}}}], tolerations: "
          "[{key: "
          "box, operator: Exists}, {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, "
          "tolerationSeconds: 300}], volumes: [{name: kube-api-access-abcde, projected: {}}]",
      .written =
          "runtimeClassName: box, containers: [{name: c, image: 'app:1', resources: {limits: {cpu: 1}}}]",
      .pod_metadata =
          "annotations: {kubernetes.io/limit-ranger: 'LimitRanger plugin set: memory request for "
          "container c'}"};
  EXPECT_EQ(LastPod(around + web.Yaml() + Rolling()).injection, nullptr);
}

TEST(Webhooks, AreNotCreditedWithAnOlderTemplate) {
  const auto set = [](const std::string& revision) {
    return Workload("StatefulSet", "db",
                    {.metadata = "uid: s, namespace: default", .status = "updateRevision: db-new"}) +
           Doc("v1", "Pod",
               "metadata: {name: db-0, namespace: default, uid: p, labels: {app: db, "
               "controller-revision-hash: " +
                   revision + "}, " + OwnedBy("StatefulSet", "db", "s") + "}, spec: {nodeName: a, " +
                   Containing({kApp, kProxy}) + "}, status: {phase: Running}") +
           Steps({"restart: {workload: statefulset/db}"});
  };
  EXPECT_EQ(ContainersOfLast(set("db-new")), "c proxy");
  EXPECT_EQ(ContainersOfLast(set("db-old")), "c");
}

TEST(Webhooks, LeaveTheDefaultsOfASidecarToTheLimitRangeOfTheDay) {
  const Dumped web{.pod_metadata =
                       "annotations: {kubernetes.io/limit-ranger: 'LimitRanger plugin set: cpu request "
                       "for container proxy'}"};
  const std::string yaml =
      web.Yaml() + Rolling() +
      Doc("v1", "LimitRange",
          "metadata: {name: r}, spec: {limits: [{type: Container, defaultRequest: {cpu: 70}}]}");
  EXPECT_EQ(CpuOf(LastPod(yaml).spec->containers.at(1)), "70");
  EXPECT_THAT(MakeShare(Start(OnLargeNode(yaml)), {.hide = Hide::kSecretsAndNames}).value().differences,
              IsEmpty());
}

TEST(Webhooks, ComeBeforeQuotaAndPodSecurity) {
  const auto message = [](const std::string& yaml) {
    return Schedule(OnLargeNode(yaml)).workloads.at(0).message;
  };
  EXPECT_THAT(message(Mesh() + Rolling() +
                      Doc("v1", "ResourceQuota", "metadata: {name: q}, spec: {hard: {requests.cpu: 2800m}}")),
              HasSubstr("exceeded quota: q, requested: requests.cpu=1500m"));
  const Dumped web{.pod = Containing({kApp, "{name: proxy, image: i, securityContext: {privileged: true}}"})};
  EXPECT_THAT(message(Home("pod-security.kubernetes.io/enforce: baseline") + web.Yaml() + Rolling()),
              HasSubstr("privileged (container \"proxy\""));
}

TEST(Webhooks, TeachTheSecurityContextThatLetsAPodPass) {
  const Dumped web{.pod =
                       "securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}, "
                       "containers: [{name: c, image: 'app:1', resources: {requests: {cpu: 1}}, "
                       "securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}}]"};
  const std::string dump = Home("pod-security.kubernetes.io/enforce: restricted") + web.Yaml();
  const auto message = [](const std::string& yaml) {
    return Schedule(OnLargeNode(yaml)).workloads.back().message;
  };
  EXPECT_EQ(message(dump + Rolling()), "");
  EXPECT_THAT(
      message(dump + Rolling("web", "", "",
                             "containers: [{name: c, image: i, securityContext: {privileged: true}}]")),
      HasSubstr("privileged"));
  EXPECT_THAT(message(dump + Rolling("api")), HasSubstr("violates PodSecurity"));
  EXPECT_EQ(message(dump + Webhook("") + Rolling("api")), "");
  EXPECT_THAT(NotesOf(Home() + web.Yaml() + Rolling(), "learnt"), IsEmpty());
}

TEST(Webhooks, AreRememberedByTheProofOfAFix) {
  // The fix edits the template in the dump, after which no pod is of the current revision.
  const std::string yaml =
      Node("a", "", "cpu: 1300m, pods: 9") +
      Workload("StatefulSet", "db",
               {.spec = "podManagementPolicy: Parallel",
                .metadata = "uid: s, namespace: default",
                .status = "updateRevision: db-1"}) +
      Doc("v1", "Pod",
          "metadata: {name: db-0, namespace: default, uid: p, labels: {app: db, controller-revision-hash: "
          "db-1}, " +
              OwnedBy("StatefulSet", "db", "s") + "}, spec: {" + Containing({kApp, kProxy}) + "}");
  auto run = Start(yaml);
  run.Finish();
  std::vector<std::string> changes;
  const Fixes found = FindFixes(run, "db-0").value();
  changes.reserve(found.fixes.size());
  for (const Fix& fix : found.fixes) changes.push_back(api::Join(fix.changes, " + "));
  EXPECT_THAT(changes, Contains("Lower the cpu request of statefulset/db from 1500m to 1300m"));
}

TEST(Webhooks, TakeATolerationOfADeviceForThePluginOfTheWholeCluster) {
  const auto wanting = [](const std::string& device) {
    return "containers: [{name: c, image: i, resources: {requests: {" + device + ": 1}, limits: {" + device +
           ": 1}}}]";
  };
  const Dumped web{
      .pod = wanting("a.com/gpu") + ", tolerations: [{key: a.com/gpu, operator: Exists, effect: NoSchedule}]",
      .written = wanting("a.com/gpu")};
  const api::Pod pod = LastPod(web.Yaml() + Rolling("api", "", "", wanting("b.com/fpga")));
  EXPECT_TRUE(api::Tolerates(pod.spec->tolerations, {"b.com/fpga", "", "NoSchedule"}));
  EXPECT_FALSE(api::Tolerates(pod.spec->tolerations, {"a.com/gpu", "", "NoSchedule"}));
}

TEST(Webhooks, TakeGkesSchedulerForTheWholeCluster) {
  const Dumped web{.pod = Containing({kApp}) + ", schedulerName: gke.io/optimize-utilization-scheduler"};
  EXPECT_EQ(LastPod(web.Yaml() + Pod("one"), {.provider = "gke"}).SchedulerName(),
            "gke.io/optimize-utilization-scheduler");
  EXPECT_EQ(LastPod(web.Yaml() + Pod("one", {.spec = "schedulerName: mine"})).SchedulerName(), "mine");
}

TEST(Webhooks, AreNamedByAnExplanation) {
  auto run = Start(Node("a", "", "cpu: 2800m, pods: 9") + Mesh() + Rolling());
  run.Finish();
  const PodExplanation explanation = ExplainPod(run, "deployment/web");
  EXPECT_THAT(explanation.notes, Contains(HasSubstr("the container proxy (cpu 500m)")));
  EXPECT_THAT(ToJson(explanation), HasSubstr("1 for c and 500m for injected proxy"));
}

TEST(Webhooks, GiveTheSameAnswerInALinkThatKeepsNoAddress) {
  const std::string yaml = Node("a", "", "cpu: 2800m, pods: 9") + Mesh() + Rolling("api");
  ASSERT_EQ(Named(Schedule(yaml).workloads, "api").ready, 0);
  for (const Hide hide : {Hide::kSecrets, Hide::kSecretsAndNames}) {
    const Share share = MakeShare(Start(yaml), {.hide = hide}).value();
    EXPECT_THAT(share.differences, IsEmpty());
    EXPECT_THAT(ToJson(share.scenario), AllOf(Not(HasSubstr("private")), Not(HasSubstr("c2VjcmV0"))));
  }
}

}  // namespace
}  // namespace schedlab::test
