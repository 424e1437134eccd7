#include "apiserver/merge.h"

#include "apiserver/testing.h"
#include "document/test_support.h"
#include "document/yaml_writer.h"

namespace schedlab::apiserver {
namespace {

std::string Merged(const std::string& live, const std::string& last, const std::string& applied,
                   std::string_view kind = "Pod") {
  const auto tree = document::Parsed("--- " + live + "\n--- " + last + "\n--- " + applied).tree;
  const std::vector<document::Value> three(tree->documents().begin(), tree->documents().end());
  return document::YamlStyle().Flow(
      *MergeApplied(kind, three.at(0), three.at(1), three.at(2))->documents().begin());
}

TEST(Merge, DropsOnlyWhatWasAppliedOrIsNull) {
  EXPECT_EQ(Merged("{m: {a: 1, b: 1, c: 1, d: 1}}", "{m: {a: 1, b: 1}}", "{m: {a: 2, c: null, e: 2}}"),
            "{m: {a: 2, e: 2, d: 1}}");
}

TEST(Merge, MergesListsByKeyAndReplacesOthers) {
  EXPECT_EQ(Merged("{spec: {containers: [{name: mesh}, {name: a, tty: 1, args: [p]}, {name: b}]}}",
                   "{spec: {containers: [{name: a}, {name: b}]}}",
                   "{spec: {containers: [{name: a, args: [q]}, {name: c}]}}"),
            "{spec: {containers: [{name: mesh}, {name: a, args: [q], tty: 1}, {name: c}]}}");
}

TEST(Merge, KeepsElementsThatShareAKey) {
  const std::string ports =
      "{spec: {containers: [{name: a, ports: [{containerPort: 53}, {containerPort: 53, protocol: UDP}]}]}}";
  EXPECT_EQ(Merged(ports, ports, ports), ports);
}

TEST(Merge, ReplacesAVolumesSourceAndABudgetsSelector) {
  EXPECT_EQ(
      Merged("{spec: {volumes: [{name: v, emptyDir: {}}]}}", "{}", "{spec: {volumes: [{name: v, nfs: {}}]}}"),
      "{spec: {volumes: [{name: v, nfs: {}}]}}");
  EXPECT_EQ(Merged("{spec: {selector: {a: 1}}}", "{}", "{spec: {selector: {b: 1}}}", "PodDisruptionBudget"),
            "{spec: {selector: {b: 1}}}");
}

TEST(Merge, TakesTheKeysOfKubernetesOwnSchema) {
  EXPECT_EQ(Merged("{status: {addresses: [{type: a}]}}", "{}", "{status: {addresses: [{type: b}]}}", "Node"),
            "{status: {addresses: [{type: b}, {type: a}]}}");
}

TEST(Update, TreatsAnEarlierManifestAsLastAppliedButKeepsItsStatus) {
  const Applied run(
      Doc("Node", "spec: {unschedulable: true}, status: {capacity: {cpu: 4}}", "name: x, labels: {a: b}") +
      Doc("Node", "", "name: other") + Doc("Node", "spec: {}", "name: x, labels: {c: d}"));
  ASSERT_THAT(run.All<api::Node>(), SizeIs(2));
  const auto& node = run.First<api::Node>();
  EXPECT_EQ(node.metadata.labels, (api::StringMap{{"c", "d"}}));
  EXPECT_FALSE(node.unschedulable);
  EXPECT_EQ(Text(node.allocatable), "cpu=4");
  EXPECT_EQ(node.metadata.origin["status"].position().line, 1);
  EXPECT_EQ(node.metadata.origin["spec"].position().line, 3);
}

TEST(Update, UsesTheAnnotationOfAStoredObjectAndThenTheLatestManifest) {
  const Applied run(
      Doc("Node", "",
          "name: x, uid: u, labels: {mine: a, theirs: b}, annotations: {"
          R"(kubectl.kubernetes.io/last-applied-configuration: '{"metadata":{"labels":{"mine":"a"}}}'})") +
      Doc("Node", "", "name: x, labels: {second: c}") + Doc("Node", "", "name: x, labels: {third: d}"));
  EXPECT_EQ(run.First<api::Node>().metadata.labels, (api::StringMap{{"theirs", "b"}, {"third", "d"}}));
  EXPECT_EQ(run.First<api::Node>().metadata.uid, "u");
}

TEST(Update, RefusesAnAnnotationThatCannotBeRead) {
  const Applied run(
      Doc("Node", "",
          R"(name: x, uid: u, annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"a":'})") +
      Doc("Node", ""));
  EXPECT_THAT(run.Messages(), HasSubstr("last-applied-configuration]: Invalid value: cannot be read"));
}

TEST(Update, LetsALaterStoredCopyReplace) {
  const Applied run(PodDoc("nodeName: a", "", "name: x, uid: u") +
                    PodDoc("nodeName: b", "", "name: x, uid: v"));
  ASSERT_THAT(run.All<api::Pod>(), SizeIs(1));
  EXPECT_EQ(run.First<api::Pod>().node_name, "b");
}

TEST(Update, KeepsWhatAdmissionGaveAPod) {
  const std::string once = Doc("PriorityClass", "value: 5, globalDefault: true") +
                           Doc("LimitRange", "spec: {limits: [{type: Container, max: {cpu: 1}}]}") +
                           Doc("RuntimeClass",
                               "handler: h, overhead: {podFixed: {cpu: 1}}, scheduling: {nodeSelector: {a: "
                               "b}, tolerations: [{key: t}]}") +
                           PodDoc("runtimeClassName: x");
  const Applied run(once + PodDoc("runtimeClassName: x", "", "name: x, labels: {a: b}"));
  EXPECT_EQ(run.Messages(), "");
  EXPECT_EQ(run.First<api::Pod>().metadata.labels.Get("a"), "b");
  EXPECT_EQ(run.Spec(), Applied(once).Spec());
}

TEST(Update, LeavesAPodAsItWasWhenRefused) {
  const std::string labelled = "name: x, labels: {a: b}";
  for (const std::string& change :
       {PodDoc("nodeSelector: {a: b}", "", labelled), PodDoc("nodeName: a", "", labelled),
        PodDoc("restartPolicy: Never", "", labelled), PodDoc("", "command: [a]", labelled)}) {
    const Applied run(PodDoc() + change);
    EXPECT_THAT(run.Messages(), HasSubstr("spec: Forbidden: pod updates may not change fields other than"))
        << change;
    EXPECT_TRUE(run.First<api::Pod>().metadata.labels.empty());
    EXPECT_THAT(run.admitted.rejected_pods, IsEmpty());
  }
}

TEST(Update, LetsAGatedPodNarrowItsChoice) {
  const std::string gated = PodDoc("schedulingGates: [{name: g}], nodeSelector: {a: b}");
  const Applied run(gated + PodDoc("nodeSelector: {a: b, c: d}"));
  EXPECT_THAT(run.Spec().scheduling_gates, IsEmpty());
  EXPECT_EQ(run.Spec().node_selector.Get("c"), "d");
  EXPECT_EQ(Applied(gated + PodDoc("nodeSelector: {a: c}")).Messages(),
            R"(Pod "x" is invalid: spec.nodeSelector: Invalid value: {"a":"c"}: )"
            "only additions to spec.nodeSelector are allowed (no mutations or deletions)");
}

TEST(Update, RefusesANewValueForAClass) {
  EXPECT_EQ(
      Applied(Doc("PriorityClass", "value: 1") + Doc("PriorityClass", "value: 2")).Messages(),
      R"(PriorityClass.scheduling.k8s.io "x" is invalid: value: Forbidden: may not be changed in an update.)");
  EXPECT_EQ(Applied(Doc("PriorityClass", "value: 2000000000", "name: system-cluster-critical")).Messages(),
            "");
}

TEST(Update, RefusesANewLimitForADriver) {
  EXPECT_THAT(Applied(Doc("CSINode", "spec: {drivers: [{name: a, nodeID: b}]}") +
                      Doc("CSINode", "spec: {drivers: [{name: a, nodeID: b, allocatable: {count: 1}}]}"))
                  .Messages(),
              HasSubstr(R"("Allocatable":{"Count":1}}: field is immutable)"));
}

TEST(Update, DoesNotRepeatWarnings) {
  EXPECT_THAT(Applied(PodDoc() + PodDoc("nodeSelectr: {}")).diagnostics, SizeIs(1));
}

}  // namespace
}  // namespace schedlab::apiserver
