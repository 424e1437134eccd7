#include "apiserver/api_server.h"
#include "apiserver/testing.h"

namespace schedlab::apiserver {
namespace {

using ::testing::Field;

std::string PodForbidden(const std::string& reason) { return R"(pods "x" is forbidden: )" + reason; }

auto HasKey(const std::string& key) { return Field(&api::Toleration::key, key); }

std::string DefaultClass() {
  return Doc("PriorityClass", "value: 5, globalDefault: true, preemptionPolicy: Never", "name: usual");
}

TEST(Priority, ComesFromTheNamedClassOrElseTheDefault) {
  EXPECT_EQ(Applied(PodDoc()).Spec().priority, 0);
  EXPECT_EQ(Applied(DefaultClass() + PodDoc("priorityClassName: system-node-critical")).Spec().priority,
            2'000'001'000);
  const Applied run(DefaultClass() + PodDoc("priority: 5"));
  EXPECT_EQ(run.Spec().priority_class_name, "usual");
  EXPECT_EQ(run.Spec().preemption_policy, "Never");
}

TEST(Priority, TakesTheLowestOfSeveralStoredDefaults) {
  EXPECT_EQ(Applied(Doc("PriorityClass", "value: 9, globalDefault: true", "name: a, uid: u") +
                    Doc("PriorityClass", "value: 3, globalDefault: true", "name: b, uid: v") + PodDoc())
                .Spec()
                .priority,
            3);
}

TEST(Priority, RefusesWhatContradictsTheClass) {
  EXPECT_EQ(Applied(DefaultClass() + PodDoc("priority: 0")).Messages(),
            PodForbidden("the integer value of priority (0) must not be provided in pod spec; priority "
                         "admission controller computed 5 from the given PriorityClass name"));
  EXPECT_EQ(
      Applied(PodDoc("preemptionPolicy: Never")).Messages(),
      PodForbidden("the string value of PreemptionPolicy (Never) must not be provided in pod spec; priority "
                   "admission controller computed PreemptLowerPriority from the given PriorityClass name"));
}

TEST(Priority, AllowsOneDefaultAtATime) {
  const std::string second = Doc("PriorityClass", "value: 6, globalDefault: true");
  EXPECT_EQ(Applied(DefaultClass() + second).Messages(),
            R"(priorityclasses.scheduling.k8s.io "x" is forbidden: )"
            "PriorityClass usual is already marked as default. Only one default can exist");
  EXPECT_EQ(Applied(DefaultClass() + DefaultClass()).Messages(), "");
  const std::string demoted = Doc("PriorityClass", "value: 5, preemptionPolicy: Never", "name: usual");
  EXPECT_EQ(Applied(DefaultClass() + demoted + second + PodDoc()).Spec().priority, 6);
}

std::string Range(const std::string& item) { return Doc("LimitRange", "spec: {limits: [{" + item + "}]}"); }

TEST(LimitRanger, FillsInContainersOfItsNamespace) {
  const Applied run(Range("type: Container, max: {cpu: 4}, min: {memory: 1Mi}") + PodDoc() +
                    PodDoc("", "", "name: x, namespace: other"));
  EXPECT_EQ(Text(run.Spec().containers[0].resources.requests), "cpu=4 memory=1Mi");
  EXPECT_EQ(run.First<api::Pod>().metadata.annotations.Get("kubernetes.io/limit-ranger"),
            "LimitRanger plugin set: cpu, memory request for container c; cpu limit for container c");
  EXPECT_EQ(Text(run.All<api::Pod>().at(1)->spec->containers[0].resources.requests), "");
}

TEST(LimitRanger, DefaultsReachPodLevelRequests) {
  const Applied run(Range("type: Container, defaultRequest: {cpu: 100m}") +
                    PodDoc("resources: {limits: {memory: 2Gi}}"));
  EXPECT_EQ(Text(run.Spec().resources.requests), "cpu=100m memory=2Gi");
}

TEST(LimitRanger, EnforcesBounds) {
  const std::string pod = PodDoc("", "resources: {requests: {cpu: 1}, limits: {cpu: 3}}");
  EXPECT_EQ(Applied(Range("type: Container, max: {cpu: 2}") + pod).Messages(),
            PodForbidden("maximum cpu usage per Container is 2, but limit is 3"));
  EXPECT_EQ(Applied(Range("type: Pod, min: {memory: 1Gi}") + pod).Messages(),
            PodForbidden("minimum memory usage per Pod is 1Gi.  No request is specified"));
  EXPECT_EQ(
      Applied(Range("type: Container, maxLimitRequestRatio: {cpu: 1.5}") + pod).Messages(),
      PodForbidden("cpu max limit to request ratio per Container is 1500m, but provided ratio is 3.000000"));
  EXPECT_EQ(Applied(Range("type: PersistentVolumeClaim, max: {storage: 5Gi}") + ClaimDoc("1Ti")).Messages(),
            R"(persistentvolumeclaims "x" is forbidden: )"
            "maximum storage usage per PersistentVolumeClaim is 5Gi, but request is 1Ti");
}

std::string Sandbox() {
  return Doc("RuntimeClass",
             "handler: h, overhead: {podFixed: {cpu: 250m}}, "
             "scheduling: {nodeSelector: {a: b}, tolerations: [{key: t, operator: Exists}]}");
}

TEST(RuntimeClass, AddsItsRulesAfterTheDefaultTolerations) {
  const Applied run(Sandbox() + PodDoc("runtimeClassName: x, tolerations: [{key: t, value: v}]"));
  EXPECT_EQ(Text(run.Spec().overhead), "cpu=250m");
  EXPECT_EQ(run.Spec().node_selector.Get("a"), "b");
  EXPECT_THAT(run.Spec().tolerations, ElementsAre(HasKey("node.kubernetes.io/not-ready"),
                                                  HasKey("node.kubernetes.io/unreachable"), HasKey("t")));
}

TEST(RuntimeClass, RefusesWhatContradictsTheClass) {
  EXPECT_EQ(Applied(PodDoc("runtimeClassName: x")).Messages(),
            PodForbidden(R"(pod rejected: RuntimeClass "x" not found)"));
  EXPECT_EQ(
      Applied(Sandbox() + PodDoc("runtimeClassName: x, nodeSelector: {a: c}")).Messages(),
      PodForbidden("conflict: runtimeClass.scheduling.nodeSelector[a] = b; pod.spec.nodeSelector[a] = c"));
  EXPECT_EQ(Applied(Sandbox() + PodDoc("runtimeClassName: x, overhead: {cpu: 1}")).Messages(),
            PodForbidden("pod rejected: Pod's Overhead doesn't match RuntimeClass's defined Overhead"));
  EXPECT_EQ(
      Applied(PodDoc("overhead: {}")).Messages(),
      PodForbidden("pod rejected: Pod Overhead set without corresponding RuntimeClass defined Overhead"));
}

TEST(DefaultTolerationSeconds, AddsOnlyWhatThePodDoesNotMention) {
  EXPECT_THAT(Applied(PodDoc("tolerations: [{operator: Exists}]")).Spec().tolerations,
              ElementsAre(HasKey("")));
  EXPECT_THAT(
      Applied(PodDoc("tolerations: [{key: node.kubernetes.io/not-ready, value: z}]")).Spec().tolerations,
      ElementsAre(HasKey("node.kubernetes.io/not-ready"),
                  api::Toleration{"node.kubernetes.io/unreachable", "Exists", "", "NoExecute", 300}));
}

TEST(DefaultStorageClass, IsTheNewestAndOnlyForAClaimThatNamesNone) {
  const std::string mark = "annotations: {storageclass.kubernetes.io/is-default-class: 'true'}, ";
  const Applied run(Doc("StorageClass", "provisioner: p",
                        mark + "name: a, uid: u, creationTimestamp: '2025-01-01T00:00:00Z'") +
                    Doc("StorageClass", "provisioner: p", mark + "name: b") + ClaimDoc("1") +
                    ClaimDoc("1", "storageClassName: ''", "name: none"));
  EXPECT_EQ(run.First<api::PersistentVolumeClaim>().ClassName(), "b");
  EXPECT_EQ(run.All<api::PersistentVolumeClaim>().at(1)->ClassName(), "");
  api::PersistentVolumeClaim later = run.First<api::PersistentVolumeClaim>();
  later.spec.storage_class_name.reset();
  EXPECT_FALSE(run.admitted.server->Admit(run.Stored(), later));
  EXPECT_EQ(later.ClassName(), "b");
}

}  // namespace
}  // namespace schedlab::apiserver
