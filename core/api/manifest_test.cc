#include "api/manifest.h"

#include "api/names.h"
#include "document/schema.h"
#include "document/test_support.h"

namespace schedlab::api {
namespace {

using document::Lines;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::Pair;
using testing::SizeIs;
using testing::StartsWith;

Manifest Read(const std::string& text) { return ReadManifest("in.yaml", text); }

std::vector<std::string> Problems(const std::string& text) { return Lines(Read(text).diagnostics); }

std::vector<std::string> Names(const Manifest& manifest) {
  std::vector<std::string> names;
  names.reserve(manifest.objects.size());
  for (const DecodedObject& one : manifest.objects) {
    names.push_back(fmt::format("{} {}", MetadataOf(one.object).kind, MetadataOf(one.object).Key()));
  }
  return names;
}

const Node& NodeAt(const Manifest& manifest, size_t index) {
  return *std::get<Ref<Node>>(manifest.objects.at(index).object);
}

TEST(Manifest, ReadsListsAndTypedLists) {
  const Manifest manifest = Read(R"(
apiVersion: v1
kind: List
items:
- {apiVersion: v1, kind: Node, metadata: {name: a, namespace: ignored}}
- {apiVersion: apps/v1, kind: DeploymentList, items: [{metadata: {name: b, namespace: shop}}]}
- {apiVersion: v1, kind: SecretList, items: [{}, {}]}
---
{apiVersion: v1, kind: PodList, items: null}
---
{apiVersion: v1, kind: PersistentVolumeList}
)");
  EXPECT_THAT(Lines(manifest.diagnostics), IsEmpty());
  EXPECT_THAT(Names(manifest), ElementsAre("Node a", "Deployment shop/b"));
  EXPECT_THAT(manifest.skipped, ElementsAre(Pair("Secret", 2)));
}

TEST(Manifest, RefusesWhatIsNotAnObject) {
  EXPECT_THAT(Problems("text\n---\n[a]\n---\na: 1\n"),
              ElementsAre(StartsWith("1:1 error not-an-object"), StartsWith("3:1 error not-an-object"),
                          "5:1 error not-an-object: the object has no kind"));
  EXPECT_THAT(Problems("kind: Pod\nkind: Node\n"), ElementsAre(HasSubstr("is a `---` missing")));
  EXPECT_THAT(Problems("kind: List\nitems: {}\n"), ElementsAre(StartsWith("2:1 error wrong-type")));
}

TEST(Manifest, ReadsABareListAndPassesOverWhatHelmPrints) {
  const Manifest manifest = Read(
      "Pulled: example.com/a:1\nDigest: sha256:0\n---\n[{apiVersion: v1, kind: Node, metadata: {name: a}}]");
  EXPECT_THAT(Lines(manifest.diagnostics), IsEmpty());
  EXPECT_THAT(Names(manifest), ElementsAre("Node a"));
}

TEST(Manifest, TellsOfAnExportThatIsNotWhole) {
  EXPECT_THAT(Problems("apiVersion: v1\nitems:\n- kind: Pod\n"),
              ElementsAre(HasSubstr("is the file cut off?")));
  EXPECT_THAT(Problems("kind: PodList\nmetadata: {continue: abc}\n"),
              ElementsAre(StartsWith("2:12 warning partial-list")));
  EXPECT_THAT(
      Problems("{kind: Status, status: Failure, message: pods is forbidden}"),
      ElementsAre(
          "1:33 error not-an-object: this is an error from the API server, which has exported nothing"));
}

TEST(Manifest, RefusesANumberInAContainersEnvOrArgs) {
  EXPECT_THAT(
      Problems("{apiVersion: v1, kind: Pod, spec: {containers: [{args: [a, 1], env: [{value: on}]}]}}"),
      ElementsAre(HasSubstr("args[1]: expected a string"), HasSubstr("env[0].value: expected a string")));
}

TEST(Manifest, SuggestsTheUnitThatWasMeant) {
  for (const auto& [written, meant] : std::vector<std::pair<std::string, std::string>>{
           {"1GB", "1G or 1Gi"}, {"512mi", "512Mi"}, {"2 GiB", "2Gi"}, {"64K", "64k or 64Ki"}}) {
    EXPECT_THAT(Problems("{apiVersion: v1, kind: Node, status: {capacity: {memory: " + written + "}}}"),
                ElementsAre(testing::EndsWith("; did you mean " + meant + "?")));
  }
}

TEST(Manifest, RefusesAnApiVersionThatNeverWas) {
  const Manifest manifest = Read("kind: Deployment\napiVersion: v1\n");
  EXPECT_THAT(Lines(manifest.diagnostics),
              ElementsAre(R"(2:1 error api-version: a Deployment needs apiVersion: apps/v1, not "v1")"));
  EXPECT_THAT(manifest.objects.at(0).error, Not(IsEmpty()));
}

TEST(Manifest, CatchesAMisspeltKind) {
  for (const std::string kind : {"pod", "Deploymnet", "Statefulset", "Ndoe", "NodePools"}) {
    EXPECT_THAT(Problems("kind: " + kind),
                ElementsAre(AllOf(HasSubstr("unknown-kind"), HasSubstr("did you mean"))));
  }
  EXPECT_THAT(Problems("{apiVersion: kubescheduler.config.k8s.io/v1, kind: KubeSchedulerConfig}"),
              ElementsAre(HasSubstr(R"(did you mean "KubeSchedulerConfiguration"?)")));
}

TEST(Manifest, KubectlsShortNameIsNoKind) {
  EXPECT_THAT(
      Problems("{apiVersion: apps/v1, kind: Deploy}"),
      ElementsAre(HasSubstr(R"(error unknown-kind: there is no kind "Deploy"; did you mean "Deployment"?)")));
}

TEST(Manifest, AListOrPolicyWithASlipInItsKindIsNotSkipped) {
  for (const std::string kind : {"LIST", "' List '", "PodList.", "POLICY", "Ｐｏｌｉｃｙ"}) {
    EXPECT_THAT(Problems("{apiVersion: v1, kind: " + kind + "}"),
                ElementsAre(HasSubstr("error unknown-kind")));
  }
  EXPECT_THAT(Problems("{apiVersion: audit.k8s.io/v1, kind: Policy}"), IsEmpty());
}

TEST(Manifest, TakesNoRealKindForAMisspelling) {
  for (const std::string& kind :
       Split("APIService Binding ClusterRole ConfigMap ControllerRevision Endpoints Event "
             "Eviction IngressClass KubeletConfiguration KubeProxyConfiguration Lease NodeMetrics "
             "PodMetrics PodTemplate ResourcePoolStatusRequest Role Scale Secret ServiceCIDR "
             "StorageVersion VolumeAttributesClass",
             " ")) {
    const Manifest manifest = Read("apiVersion: v1\nkind: " + kind);
    EXPECT_THAT(Lines(manifest.diagnostics), IsEmpty());
    EXPECT_THAT(manifest.skipped, ElementsAre(Pair(kind, 1)));
  }
}

TEST(Manifest, TakesNoKindOfAnyApiVersionForAMisspelling) {
  size_t kinds = 0;
  for (const auto& [version, schema] : document::KubernetesSchemas().all()) {
    if (version != "v1" && version.find('/') == std::string_view::npos) continue;
    for (const document::Schema::Field& kind : schema.fields) {
      ++kinds;
      EXPECT_THAT(Problems("apiVersion: " + std::string(version) + "\nkind: " + std::string(kind.name)),
                  Not(testing::Contains(HasSubstr("unknown-kind"))));
    }
  }
  EXPECT_GT(kinds, 50);
}

TEST(Manifest, NotesWhatCouldRefuseOrChangePods) {
  for (const std::string kind :
       {"ValidatingWebhookConfiguration", "ValidatingAdmissionPolicy", "MutatingAdmissionPolicy"}) {
    EXPECT_THAT(Problems("{apiVersion: admissionregistration.k8s.io/v1, kind: " + kind + "}"),
                ElementsAre(HasSubstr("note not-modelled: " + kind + " is not modelled")));
  }
}

TEST(Manifest, SkipsCustomResourcesThatShareAKind) {
  const Manifest manifest = Read(
      "{apiVersion: serving.knative.dev/v1, kind: Service}\n---\n{apiVersion: "
      "hypershift.openshift.io/v1beta1, kind: "
      "NodePool}");
  EXPECT_THAT(Lines(manifest.diagnostics), IsEmpty());
  EXPECT_THAT(manifest.skipped, ElementsAre(Pair("NodePool", 1), Pair("Service", 1)));
}

TEST(Manifest, SaysWhatItPassesOver) {
  EXPECT_THAT(Problems("{apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingAdmissionPolicyList, "
                       "items: [{}, {}]}"),
              ElementsAre(HasSubstr("note not-modelled: ValidatingAdmissionPolicy")));
}

TEST(Manifest, TellsTheSchedulersPolicyFromOthers) {
  EXPECT_THAT(Read("{apiVersion: v1, kind: Policy}").scheduler_configurations, SizeIs(1));
  EXPECT_THAT(Read("{kind: Policy, predicates: []}").scheduler_configurations, SizeIs(1));
  EXPECT_THAT(Read("{apiVersion: audit.k8s.io/v1, kind: Policy}").scheduler_configurations, IsEmpty());
}

TEST(Manifest, AnUnknownFieldWarnsAndABadValueRefuses) {
  const Manifest manifest = Read(R"(apiVersion: v1
kind: Pod
metadata: {name: a}
spec: {nodeSelecter: {}}
---
apiVersion: v1
kind: Pod
metadata: {name: b}
spec:
  overhead: {memory: 1GB}
)");
  EXPECT_THAT(
      Lines(manifest.diagnostics),
      ElementsAre(
          R"(4:8 warning unknown-field: Pod "a": spec.nodeSelecter: unknown field, which is ignored; )"
          R"(did you mean "nodeSelector"?)",
          StartsWith(R"(10:14 error bad-quantity: Pod "b": spec.overhead.memory: "1GB" is not)")));
  EXPECT_THAT(manifest.objects.at(0).error, IsEmpty());
  EXPECT_THAT(manifest.objects.at(1).error, HasSubstr("1GB"));
}

TEST(Manifest, PassesOverKubernetesOtherFieldsButForThoseOfALaterRelease) {
  EXPECT_THAT(
      Problems("{apiVersion: v1, kind: Pod, spec: {hostnameOverride: a, subdomian: b, schedulingGroup: {}}}"),
      ElementsAre(HasSubstr(R"(did you mean "subdomain"?)"),
                  HasSubstr("spec.schedulingGroup: this field of Kubernetes 1.36 is not modelled")));
}

TEST(Manifest, AnUnquotedQuantityIsAYamlNumber) {
  const Manifest manifest =
      Read("{apiVersion: v1, kind: Node, status: {capacity: {a: 010, b: '010', c: 0.1}}}");
  const ResourceList& capacity = NodeAt(manifest, 0).capacity;
  EXPECT_EQ(capacity.Get("a").Value(), 8);
  EXPECT_EQ(capacity.Get("b").Value(), 10);
  EXPECT_EQ(capacity.Get("c").MilliValue(), 100);
}

std::string Pool(std::string_view rest) {
  return fmt::format("apiVersion: schedlab/v1\nkind: NodePool\nmetadata: {{name: p}}\n{}", rest);
}

TEST(NodePool, DealsNodesRoundTheZones) {
  const Manifest manifest = Read(Pool(R"(count: 3
zones: [a, b]
allocatable: {cpu: 4}
labels: {kubernetes.io/arch: arm64}
taints: [{key: k, effect: NoSchedule}]
)"));
  EXPECT_THAT(Lines(manifest.diagnostics), IsEmpty());
  ASSERT_THAT(Names(manifest), ElementsAre("Node p-0", "Node p-1", "Node p-2"));
  EXPECT_EQ(manifest.pools.at(0).end, 3U);
  EXPECT_EQ(NodeAt(manifest, 1).metadata.labels.Get("topology.kubernetes.io/zone"), "b");
  const Node& node = NodeAt(manifest, 2);
  EXPECT_EQ(node.metadata.labels.Get("topology.kubernetes.io/zone"), "a");
  EXPECT_EQ(node.metadata.labels.Get("kubernetes.io/hostname"), "p-2");
  EXPECT_EQ(node.metadata.labels.Get("kubernetes.io/arch"), "arm64");
  EXPECT_EQ(node.allocatable.Get("pods").Value(), 110);
  EXPECT_EQ(node.capacity.Get("cpu").Value(), 4);
  EXPECT_THAT(node.taints, ElementsAre(Taint{"k", "", "NoSchedule"}));
  EXPECT_EQ(document::Place(document::Nearest(node.metadata.origin, "spec.taints[0].effect").position()),
            "8:19");
}

TEST(NodePool, IsRefusedWhole) {
  EXPECT_THAT(Problems(Pool("")), ElementsAre(HasSubstr("allocatable is required")));
  for (const std::string fault : {"count: -1", "count: 100001", "zone: [a]", "labels: {a: 1}"}) {
    const Manifest manifest = Read(Pool("allocatable: {cpu: 1}\n" + fault));
    EXPECT_THAT(Lines(manifest.diagnostics), ElementsAre(AllOf(StartsWith("5:"), HasSubstr(" error "))))
        << fault;
    EXPECT_THAT(manifest.objects, IsEmpty());
  }
}

TEST(Manifest, AMapWithTooManyKeysIsRefused) {
  std::string labels;
  for (size_t i = 0; i <= kMaxMapKeys; ++i) labels += "k" + std::to_string(i) + ": v, ";
  const Manifest manifest =
      Read("{apiVersion: v1, kind: Node, metadata: {name: a, labels: {" + labels + "}}}");
  ASSERT_EQ(manifest.diagnostics.size(), 1);
  EXPECT_EQ(manifest.diagnostics[0].code, "input-limit");
}

TEST(Manifest, APodOfALongListDiffersFromTheOneBeforeItAsItIsWritten) {
  // Each part changes at a pace of its own, so that every few of them change together.
  const auto parts = [](size_t i) {
    return std::array{std::to_string(i - (i % 7 == 1 ? 1 : 0)), std::to_string(i / 2), std::to_string(i / 3),
                      std::to_string(i / 5)};
  };
  constexpr size_t kPods = 600;
  std::string list = "apiVersion: v1\nkind: PodList\nitems:\n";
  for (size_t i = 0; i < kPods; ++i) {
    const auto [name, node, label, container] = parts(i);
    list += fmt::format(
        "- {{metadata: {{name: p{}, labels: {{name: l{}}}}}, spec: {{nodeName: n{}, containers: [{{name: "
        "c{}}}]}}}}\n",
        name, label, node, container);
  }
  const Manifest manifest = Read(list);
  ASSERT_THAT(manifest.objects, SizeIs(kPods));
  for (size_t i = 0; i < kPods; ++i) {
    const Pod& pod = *std::get<Ref<Pod>>(manifest.objects[i].object);
    const auto [name, node, label, container] = parts(i);
    EXPECT_THAT((std::array{pod.metadata.name, pod.node_name, pod.metadata.labels.Get("name"),
                            pod.spec->containers.at(0).name}),
                ElementsAre("p" + name, "n" + node, "l" + label, "c" + container));
    EXPECT_EQ(pod.metadata.origin.position().line, i + 4);
  }
}

TEST(Manifest, AnErrorIsStillReportedAfterTooManyWarnings) {
  std::string unknown;
  for (int i = 0; i < 150; ++i) unknown += "k" + std::to_string(i) + ": v, ";
  const Manifest manifest = Read("{apiVersion: v1, kind: Node, spec: {" + unknown + "taints: 1}}");
  ASSERT_EQ(manifest.diagnostics.size(), 101);
  EXPECT_EQ(manifest.diagnostics.back().severity, Severity::kError);
}

}  // namespace
}  // namespace schedlab::api
