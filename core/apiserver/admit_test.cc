#include "apiserver/api_server.h"
#include "apiserver/testing.h"

namespace schedlab::apiserver {
namespace {

using ::testing::MatchesRegex;

TEST(Admit, TakesKindsInAnyOrderAndKeepsTheOrderWithinOne) {
  const Applied run(PodDoc("priorityClassName: high", "", "name: b") + PodDoc("", "", "name: a") +
                    Doc("PriorityClass", "value: 7", "name: high"));
  ASSERT_THAT(run.All<api::Pod>(), SizeIs(2));
  EXPECT_EQ(run.First<api::Pod>().metadata.name, "b");
  EXPECT_EQ(run.Spec().priority, 7);
}

TEST(Admit, SharesAStoredObjectUnchecked) {
  const Applied run(PodDoc("priorityClassName: gone", "", "name: X, namespace: shop, uid: u"));
  EXPECT_EQ(run.Messages(), "");
  EXPECT_EQ(&run.First<api::Pod>(), std::get<api::Ref<api::Pod>>(run.manifest.objects[0].object).get());
}

TEST(Admit, MakesAndLabelsNamespaces) {
  const Applied run(PodDoc("", "", "name: x, uid: u") + Doc("Namespace", "", "name: given, uid: v") +
                        Doc("Namespace", "", "name: new"),
                    "shop");
  EXPECT_EQ(run.First<api::Pod>().metadata.Key(), "shop/x");
  std::vector<std::string> labels;
  for (const auto& one : run.All<api::Namespace>())
    labels.push_back(one->metadata.labels.Get("kubernetes.io/metadata.name"));
  EXPECT_THAT(labels, ElementsAre("given", "new", "shop"));
}

TEST(Admit, RefusesNewObjectsInATerminatingNamespace) {
  EXPECT_EQ(
      Applied(PodDoc() + Doc("Namespace", "", "name: default, deletionTimestamp: '2025-01-01T00:00:00Z'"))
          .Messages(),
      R"(pods "x" is forbidden: unable to create new content in namespace default because it is being terminated)");
}

TEST(Admit, GeneratesDistinctNamesThatOtherObjectsDoNotChange) {
  const std::string web = PodDoc("", "", "generateName: web-");
  const Applied run(web + web);
  const std::string name = run.First<api::Pod>().metadata.name;
  EXPECT_THAT(name, MatchesRegex("web-[b-z2-9]{5}"));
  EXPECT_NE(run.All<api::Pod>().at(1)->metadata.name, name);
  EXPECT_EQ(Applied(PodDoc("", "", "generateName: db-") + web).All<api::Pod>().at(1)->metadata.name, name);
}

TEST(Admit, NamesALimitRangeThatHasNoName) {
  EXPECT_THAT(Applied(Doc("LimitRange", "", "")).First<api::LimitRange>().metadata.name, SizeIs(5));
}

TEST(Admit, ReportsAnUndecodablePodOnce) {
  const Applied run(PodDoc("", "resources: {requests: {memory: 1GB}}"));
  EXPECT_THAT(run.All<api::Pod>(), IsEmpty());
  ASSERT_THAT(run.diagnostics, SizeIs(1));
  EXPECT_EQ(run.admitted.rejected_pods.at(0).message, run.diagnostics[0].message);
  EXPECT_EQ(run.admitted.rejected_pods.at(0).namespace_name, "default");
}

TEST(Admit, PlacesEachCauseAtItsField) {
  const Applied run(
      "apiVersion: v1\nkind: Pod\nmetadata: {name: x}\nspec:\n  containers:\n  - name: c\n    ports:\n    - "
      "containerPort: -1\n");
  ASSERT_THAT(run.diagnostics, SizeIs(2));
  EXPECT_EQ(run.diagnostics[0].position.line, 6);
  EXPECT_EQ(run.diagnostics[1].position.line, 8);
  EXPECT_EQ(run.diagnostics[1].code, "invalid");
  EXPECT_EQ(run.admitted.rejected_pods.at(0).message,
            R"(Pod "x" is invalid: [spec.containers[0].image: Required value, )"
            "spec.containers[0].ports[0].containerPort: Invalid value: -1: must be between 1 and 65535, "
            "inclusive]");
}

TEST(Admit, PlacesATaintWhereItIsWrittenNotWhereTheServerSays) {
  const Applied run("apiVersion: v1\nkind: Node\nmetadata: {name: x}\nspec:\n  taints:\n  - key: a\n");
  EXPECT_EQ(run.diagnostics.at(0).field, "metadata.taints[0].effect");
  EXPECT_EQ(run.diagnostics.at(0).position.line, 6);
}

TEST(Admit, KeepsARunningPodsNodeAndStatus) {
  const Applied run(
      Doc("Pod", "spec: {nodeName: a, containers: [{name: c, image: i}]}, status: {phase: Running}"));
  EXPECT_EQ(run.First<api::Pod>().node_name, "a");
  EXPECT_EQ(run.First<api::Pod>().status.phase, "Running");
  EXPECT_THAT(run.Spec().tolerations, SizeIs(2));
}

TEST(Defaults, FillInAContainer) {
  const Applied run(PodDoc(
      "hostNetwork: true",
      "resources: {limits: {cpu: 0.0001, memory: 2}, requests: {memory: 1}}, ports: [{containerPort: 80}]"));
  EXPECT_EQ(Text(run.Spec().containers[0].resources.requests), "cpu=1m memory=1");
  EXPECT_THAT(run.Spec().containers[0].ports, ElementsAre(api::ContainerPort{80, 80, "", "TCP"}));
  EXPECT_EQ(run.Spec().scheduler_name, "default-scheduler");
}

TEST(Defaults, TakePodLevelRequestsFromContainersBeforeLimits) {
  const Applied run(PodDoc("resources: {limits: {cpu: 8, memory: 1Gi}}",
                           "resources: {limits: {cpu: 2, hugepages-2Mi: 4Mi}}"));
  EXPECT_EQ(Text(run.Spec().resources.requests), "cpu=2 hugepages-2Mi=4Mi memory=1Gi");
}

TEST(Defaults, DropRestartPoliciesThatMakeNoSidecar) {
  const Applied run(
      PodDoc("initContainers: [{name: a, image: i, restartPolicy: Never}, {name: b, image: i, restartPolicy: "
             "Always}]",
             "restartPolicy: Always"));
  EXPECT_FALSE(run.Spec().containers[0].restart_policy);
  EXPECT_FALSE(run.Spec().init_containers[0].restart_policy);
  EXPECT_TRUE(run.Spec().init_containers[1].IsSidecar());
}

TEST(Defaults, GiveANodeItsCapacityOnlyIfItHasNoAllocatable) {
  EXPECT_EQ(Text(Applied(Doc("Node", "status: {capacity: {cpu: 4}}")).First<api::Node>().allocatable),
            "cpu=4");
  EXPECT_EQ(Text(Applied(Doc("Node", "status: {capacity: {cpu: 4}, allocatable: {pods: 1}}"))
                     .First<api::Node>()
                     .allocatable),
            "pods=1");
}

TEST(LabelKeys, JoinTheSelectorWhereThePodHasTheLabel) {
  const Applied run(
      PodDoc("affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: k, "
             "labelSelector: {}, matchLabelKeys: [a, z], mismatchLabelKeys: [b]}]}}, "
             "topologySpreadConstraints: [{maxSkew: 1, topologyKey: k, whenUnsatisfiable: DoNotSchedule, "
             "labelSelector: {}, matchLabelKeys: [b]}]",
             "", "name: x, labels: {a: p, b: q}"));
  EXPECT_EQ(run.Spec().pod_anti_affinity.required[0].label_selector,
            (api::LabelSelector{{}, {{"a", "In", {"p"}}, {"b", "NotIn", {"q"}}}}));
  EXPECT_EQ(run.Spec().topology_spread_constraints[0].label_selector,
            (api::LabelSelector{{}, {{"b", "In", {"q"}}}}));
}

std::string MessageOf(const Verdict& verdict) { return verdict.value_or(Refusal{}).message; }

TEST(ApiServer, DeletingAClassAffectsOnlyLaterPodsAndNotACopy) {
  const api::Manifest file =
      api::ReadManifest("in.yaml", Doc("PriorityClass", "value: 7, globalDefault: true", "name: high") +
                                       PodDoc("priorityClassName: high") +
                                       Doc("PriorityClass", "value: 8, globalDefault: true", "name: next"));
  ApiServer server("default");
  store::Store store = server.NewStore();
  for (const size_t i : {0, 1}) store.Put(server.Apply(store, file.objects[i]).object);
  const store::Store copy = store;
  store.Apply(store::Delete{{*store.IdOf(file.objects[0].object), file.objects[0].object}});

  EXPECT_THAT(store::Store(store).List().All<api::PriorityClass>(), SizeIs(2));
  EXPECT_EQ(store.Get<api::Pod>(0)->spec->priority, 7);
  api::Pod pod = *std::get<api::Ref<api::Pod>>(file.objects[1].object);
  EXPECT_EQ(MessageOf(server.Admit(store, pod)),
            R"(pods "x" is forbidden: no PriorityClass with name high was found)");
  EXPECT_FALSE(server.Admit(copy, pod));
  EXPECT_FALSE(server.Apply(store, file.objects[2]).refusal);
}

TEST(ApiServer, DeletesNoSystemClassAndNothingAbsent) {
  EXPECT_EQ(MessageOf(ApiServer("default").Delete({.kind = "PriorityClass", .name = "system-node-critical"})),
            R"(priorityclasses.scheduling.k8s.io "system-node-critical" is forbidden: )"
            "this is a system priority class and cannot be deleted");
  EXPECT_EQ(NotFound({.kind = "PriorityClass", .name = "x"}).message,
            R"(priorityclasses.scheduling.k8s.io "x" not found)");
}

TEST(Replicas, ShareTheSpecThatTheFirstWasGiven) {
  const Applied applied(PodDoc("nodeName: a", "", "name: x") + PodDoc("nodeName: b", "", "name: z"));
  const auto& pods = applied.All<api::Pod>();
  ASSERT_EQ(pods.size(), 2);
  EXPECT_EQ(pods[0]->spec, pods[1]->spec);
  EXPECT_EQ(pods[1]->node_name, "b");
  EXPECT_EQ(pods[1]->spec->tolerations.size(), 2);
}

TEST(Replicas, AreRefusedAsEachWouldBeAlone) {
  const std::string first = PodDoc("nodeName: a", "", "name: first");
  for (const std::string& second : {PodDoc("nodeName: a", "", "name: X_"), PodDoc("nodeName: A_"),
                                    PodDoc("nodeName: a", "", "name: x, labels: {a: '-'}"),
                                    PodDoc("nodeName: a", "", "name: x, namespace: A_")}) {
    EXPECT_NE(Applied(second).Messages(), "");
    EXPECT_EQ(Applied(first + second).Messages(), Applied(second).Messages());
  }
}

TEST(Replicas, EachGetTheWarningsOfTheirSpec) {
  const Applied applied(PodDoc("colour: red", "", "name: x") + PodDoc("colour: red", "", "name: z"));
  ASSERT_EQ(applied.diagnostics.size(), 2);
  EXPECT_EQ(applied.diagnostics[1].position.line, 2);
}

}  // namespace
}  // namespace schedlab::apiserver
