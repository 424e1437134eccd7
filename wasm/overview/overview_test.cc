#include "wasm/overview/overview.h"

#include "answers/explain.h"
#include "answers/testing.h"

namespace schedlab::overview {
namespace {

using testing::Optional;
using namespace test;
using enum editing::Operation::Kind;

schedlab::Run Cordoned() {
  return Finished(Node("a", "disk: ssd") + Pod("web", {.labels = "app: web", .requests = "cpu: 1500m"}) +
                  Pod("large", {.requests = "cpu: 9"}) + WithSteps("{cordon: {node: a}}"));
}

constexpr const char* kConfiguration =
    "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\n";

TEST(Overview, ShowsTheClusterAfterEachStep) {
  const schedlab::Run run = Cordoned();
  EXPECT_THAT(
      ClusterAt(run, {0}),
      Optional(AllOf(
          HasSubstr(R"("taints":[],"allocatable":[4000,8589934592,0,110],"requested":[1500,0,0,1])"),
          HasSubstr(R"("name":"web","owner":"pod/web","node":"a","cpu":1500,)"),
          HasSubstr(R"("placed":1,"pending":1,"waiting":[{"message":"0/1 nodes are available: 1 Insuff)"),
          HasSubstr(R"("pods":{"total":1,"first":[{"namespace":"default","name":"large")"))));
  EXPECT_THAT(ClusterAt(run, {1}), Optional(HasSubstr(R"("cordoned":true)")));
  EXPECT_FALSE(ClusterAt(run, {2}));
}

TEST(Overview, ShowsAResourceThatAStepBringsAndNoNodeThatItDeletes) {
  const std::string pod =
      Pod("p", {.spec = "initContainers: [{name: i, image: i, resources: {limits: {a.io/gpu: 1}}}]"});
  const schedlab::Run run = Finished(Node("a") + Node("b", "", "pods: 9, a.io/gpu: 2") +
                                     WithSteps("{delete: {node: a}}, {apply: " + pod.substr(4) + "}"));
  EXPECT_THAT(ClusterAt(run, {0}), Optional(HasSubstr(R"("name":"a")")));
  EXPECT_THAT(ClusterAt(run, {2}),
              Optional(AllOf(Not(HasSubstr(R"("name":"a")")),
                             HasSubstr(R"("allocatable":[0,0,0,9,2],"requested":[0,0,0,1,1])"))));
}

TEST(Overview, ShowsTheClusterAsAnAttemptFoundIt) {
  const schedlab::Run run = Cordoned();
  EXPECT_THAT(ClusterAt(run, {0, true}), Optional(HasSubstr(R"("requested":[0,0,0,0],"pods":{"total":0,)")));
  EXPECT_THAT(ClusterAt(run, {1, true}), Optional(HasSubstr(R"("requested":[1500,0,0,1])")));
  EXPECT_FALSE(ClusterAt(run, {99, true}));
}

TEST(Overview, ListsALargeClustersPodsOnlyOnRequest) {
  const schedlab::Run run =
      Finished(Doc("schedlab/v1", "NodePool", "metadata: {name: p}, count: 61, allocatable: {cpu: 1}") +
               Web(63, "1") + Pod("lone"));
  EXPECT_THAT(ClusterAt(run, {0}),
              Optional(AllOf(HasSubstr(R"("placed":62)"), Not(HasSubstr(R"("node":)")))));
  EXPECT_THAT(PodsAt(run, {0}, {.owner = "default/deployment/web", .limit = 0}),
              Optional(std::string(R"({"total":63,"first":[]})")));
  EXPECT_THAT(PodsAt(run, {0}, {.node = "p-7", .part = "t/web-"}), Optional(HasSubstr(R"("total":1,)")));
  EXPECT_THAT(PodsAt(run, {0}, {.pod = "default/lone"}), Optional(HasSubstr(R"("total":1,)")));
  EXPECT_THAT(PodsAt(run, {0}, {.pod = "other/lone"}), Optional(HasSubstr(R"("total":0,)")));
}

TEST(Overview, GroupsPendingPodsByOwnerAndMessage) {
  const schedlab::Run run =
      Finished(Node("a") + Pod("big", {.requests = "cpu: 9"}) + Pod("wide", {.requests = "memory: 1Ti"}) +
               Pod("huge", {.requests = "cpu: 99"}) + Web(9, "9"));
  const auto group = [&](size_t at) { return PodsAt(run, {0}, {.waiting = at}).value(); };
  EXPECT_THAT(group(0), AllOf(HasSubstr(R"({"total":9,)"), Not(HasSubstr("pod/"))));
  EXPECT_THAT(group(1), AllOf(HasSubstr(R"({"total":2,)"), HasSubstr("pod/big"), HasSubstr("pod/huge")));
  EXPECT_THAT(group(2), AllOf(HasSubstr(R"({"total":1,)"), HasSubstr("pod/wide")));
  EXPECT_EQ(group(3), R"({"total":0,"first":[]})");
}

TEST(Overview, ComparesTwoRunsAsTheyAre) {
  const std::string web = Pod("web");
  EXPECT_THAT(Changes(Finished(Node("a") + web), Finished(Node("b") + web)),
              AllOf(HasSubstr(R"("change":"Moved")"), HasSubstr(R"("node":"b")")));
  EXPECT_THAT(Changes(Cordoned(), Cordoned()), HasSubstr(R"("unchanged":2)"));
}

TEST(Overview, TellsADumpByItsStoredNodes) {
  EXPECT_EQ(Dumps(Finished(Doc("v1", "Node", "metadata: {name: a, uid: b}"))), R"(["test.yaml"])");
  EXPECT_EQ(Dumps(Cordoned()), "[]");
}

TEST(Overview, DigestsToOnePodOfEachSortAndAllThatAreRefused) {
  const std::string digest =
      Digest(Finished(Node("a") + Pod("one") + Pod("two") + Pod("big", {.requests = "cpu: 9"}) +
                      Pod("huge", {.requests = "cpu: 99"}) + Pod("Bad") + Pod("Worse")));
  for (const std::string name : {"one", "big", "Bad", "Worse"})
    EXPECT_THAT(digest, HasSubstr(R"("name":")" + name));
  for (const std::string name : {"two", "huge"}) EXPECT_THAT(digest, Not(HasSubstr(R"("name":")" + name)));
}

TEST(Overview, AccountsForAPodAsExplainDoes) {
  const schedlab::Run run = Cordoned();
  for (const char* name : {"web", "large"}) {
    PodExplanation expected = ExplainPod(run, name);
    expected.diagnostics.clear();
    EXPECT_THAT(AccountOfPod(run, "default", name), Optional(HasSubstr(ToJson(expected))));
  }
  EXPECT_FALSE(AccountOfPod(run, "other", "web"));
}

TEST(Overview, TracesEachNodeToItsOwnTaint) {
  const schedlab::Run run = Finished(Tainted("a") + Tainted("b") + Pod("web"));
  const auto both = testing::ContainsRegex(R"("origins":\[\[[^]]*"line":2,[^]]*\],\[[^]]*"line":4,)");
  EXPECT_THAT(AccountOfPod(run, "default", "web"), Optional(both));
  EXPECT_THAT(AccountOfAttempt(run, 0), Optional(AllOf(both, HasSubstr(R"("groups":[["a","b"]])"))));
}

TEST(Overview, TracesAStandInToItsRuleAndAPluginToItsArguments) {
  const schedlab::Run run = Finished(std::string(kConfiguration) + R"(extenders:
- {urlPrefix: "http://e", filterVerb: filter}
profiles:
- plugins: {filter: {enabled: [{name: Mine}]}}
  pluginConfig:
  - name: NodeAffinity
    args:
      addedAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms: [{matchExpressions: [{key: old, operator: DoesNotExist}]}]
---
apiVersion: schedlab/v1
kind: StandInExtender
urlPrefix: http://e
filter:
- {nodeNames: [a], reason: busy}
- {nodeNames: [b], reason: busy}
---
apiVersion: schedlab/v1
kind: StandInPlugin
metadata: {name: Mine}
filter:
- {nodeNames: [c], reason: mine}
)" + Node("b") + Node("a") + Node("c") +
                                     Node("d", "old: x") + Pod("web"));
  const auto at = [](int line, int column) {
    return R"([{"file":"test.yaml","line":)" + std::to_string(line) + R"(,"column":)" +
           std::to_string(column) + "}]";
  };
  EXPECT_THAT(AccountOfAttempt(run, 0),
              Optional(HasSubstr(at(19, 3) + "," + at(18, 3) + "," + at(25, 3) + "," + at(8, 5))));
  EXPECT_EQ(ExplainPod(run, "web").rules.at(0).position.line, 19);
}

TEST(Overview, ListsObjectsAndLabels) {
  const schedlab::Run run = Cordoned();
  EXPECT_THAT(
      Objects(run, "test.yaml"),
      HasSubstr(R"({"apiVersion":"v1","kind":"Node","name":"a","file":"test.yaml","line":2,"column":1})"));
  EXPECT_EQ(Objects(run, "other.yaml"), "[]");
  EXPECT_THAT(Vocabulary(run), AllOf(HasSubstr(R"("nodeLabels":[{"key":"disk","values":["ssd"]},)"),
                                     HasSubstr(R"("podLabels":[{"key":"app","values":["web"]}])"),
                                     HasSubstr(R"({"key":"Pod","values":["large","web"]})")));
}

TEST(Overview, KnowsAPoolThatIsReadOffLabelsAndItsNewNodes) {
  const schedlab::Run run = Finished(Node("a", "eks.amazonaws.com/nodegroup: spot") +
                                     WithSteps("{addNodes: {pool: spot, count: 1}}"));
  EXPECT_THAT(ClusterAt(run, {0}), Optional(HasSubstr(R"("name":"a","pool":"spot","labels")")));
  EXPECT_THAT(ClusterAt(run, {1}), Optional(HasSubstr(R"("pool":"spot","added":true,"labels")")));
  EXPECT_THAT(Vocabulary(run), HasSubstr(R"({"key":"NodePool","values":["spot"]})"));
}

TEST(Overview, ListsWhatConfiguresTheAutoscalers) {
  const schedlab::Run run = Finished(Doc("karpenter.sh/v1", "NodePool", "metadata: {name: p}") +
                                     Doc("schedlab/v1", "NodePool", "metadata: {name: p}, price: 1") +
                                     Doc("schedlab/v1", "Autoscaler", "flags: {}"));
  EXPECT_THAT(Objects(run, "test.yaml"),
              AllOf(HasSubstr(R"("apiVersion":"karpenter.sh/v1","kind":"NodePool","name":"p")"),
                    HasSubstr(R"({"kind":"NodePool","name":"p")"), HasSubstr(R"("kind":"Autoscaler")")));
}

TEST(Overview, EditsTheSettingThatIsInForce) {
  const schedlab::Run run = Finished(std::string(kConfiguration) + "---\n" + kConfiguration);
  EXPECT_THAT(ReadSetting(run, Setting::kConfiguration), Optional(HasSubstr(R"("line":4,)")));
  EXPECT_THAT(EditSetting(run, Setting::kConfiguration, {{kSet, {}, "parallelism", "1"}}),
              Optional(AllOf(HasSubstr(R"("line":5,)"), HasSubstr(R"("text":"\nparallelism: 1")"))));
  EXPECT_FALSE(EditSetting(run, Setting::kConfiguration, {{kRemove, {}, "parallelism", ""}}));
  EXPECT_FALSE(ReadSetting(run, Setting::kScenario));
}

TEST(Overview, EditsAConfigurationInAConfigMap) {
  const auto edits = [](const std::string& entry) {
    return EditSetting(Finished("apiVersion: v1\nkind: ConfigMap\nmetadata: {name: s}\ndata:\n  c.yaml: " +
                                entry + Doc("schedlab/v1", "Scenario", "configMap: s")),
                       Setting::kConfiguration, {{kSet, {}, "parallelism", "1"}});
  };
  EXPECT_THAT(
      edits("|\n    apiVersion: kubescheduler.config.k8s.io/v1\n    kind: KubeSchedulerConfiguration\n"),
      Optional(AllOf(HasSubstr(R"("line":7,)"), HasSubstr(R"("text":"\n    parallelism: 1")"))));
  EXPECT_THAT(edits(R"("apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\n")"
                    "\n"),
              Optional(AllOf(HasSubstr(R"({"file":"test.yaml","line":5,"column":11,)"),
                             HasSubstr(R"(KubeSchedulerConfiguration\\nparallelism: 1\\n\"")"))));
}

}  // namespace
}  // namespace schedlab::overview
