#include "share/share.h"
#include "simulation/input.h"
#include "testing/workloads.h"

// The outcomes and the messages are those of kubectl 1.34.3 and its API server, and of Helm.
namespace schedlab::test {
namespace {

constexpr const char* kTolerates = "tolerations: [{key: dedicated, operator: Exists}]";
constexpr const char* kOwnsToleration = "'f:tolerations': {}";
constexpr const char* kReleased =
    "labels: {app.kubernetes.io/managed-by: Helm}, annotations: {meta.helm.sh/release-name: shop, "
    "meta.helm.sh/release-namespace: default}";

// `pod` and `spec` are members of `fieldsV1`.
std::string Entry(const std::string& head, const std::string& pod, const std::string& spec = "") {
  return "{" + head + ", apiVersion: apps/v1, fieldsV1: {'f:spec': {" + spec +
         (spec.empty() || pod.empty() ? "" : ", ") +
         (pod.empty() ? "" : "'f:template': {'f:spec': {" + pod + "}}") + "}}}";
}

// Of the one who made the Deployment.
std::string Maker(const std::string& head, const std::string& pod = "", const std::string& spec = "") {
  return Entry(head,
               R"('f:containers': {'k:{"name":"c"}': {.: {}, 'f:name': {}, 'f:image': {}, )"
               "'f:resources': {'f:requests': {'f:cpu': {}}}}}" +
                   Member(pod),
               "'f:selector': {}" + Member(spec));
}

constexpr const char* kKubectl = "manager: kubectl, operation: Apply";
constexpr const char* kPatcher = "manager: kubectl-patch, operation: Update";
constexpr const char* kScaler = "manager: kubectl, operation: Update, subresource: scale";

std::string TaintedNode() {
  return Doc("v1", "Node",
             "metadata: {name: a, uid: n1}, spec: {taints: [{key: dedicated, effect: NoSchedule}]}, "
             "status: {allocatable: {cpu: 8, memory: 8Gi, pods: 110}}");
}

std::string Dump(const std::string& entries, WorkloadParts web = {.pod = kTolerates}) {
  web.metadata = "uid: w1, resourceVersion: '7', managedFields: [" + entries + "]" + Member(web.metadata);
  return TaintedNode() + Workload("Deployment", "web", web);
}

std::string Web(const WorkloadParts& parts = {}) { return Workload("Deployment", "web", parts); }

class Applied {
 public:
  Applied(const std::string& dump, const std::string& change, const RunOptions& options = {})
      : run_(Files(dump, change), options) {
    run_.Finish();
  }

  static Workspace Files(const std::string& dump, const std::string& change) {
    Workspace workspace;
    workspace.SetFiles({{"dump.yaml", dump}, {"change.yaml", change}});
    return workspace;
  }

  const api::Workload& web() const { return *run_.input().admitted.objects.All<api::Workload>().at(0); }
  const api::PodSpec& pod() const { return *web().pod_template->spec; }
  // The number of its pods that run.
  int64_t Ready() const { return Named(run_.GetResult().workloads, "web").ready; }
  std::vector<std::string> Said(Severity severity = Severity::kError) const {
    std::vector<std::string> lines;
    for (const Diagnostic& one : run_.GetResult().diagnostics) {
      if (one.severity == severity) lines.push_back(one.code + ": " + one.message);
    }
    return lines;
  }
  const schedlab::Run& run() const { return run_; }

 private:
  schedlab::Run run_;
};

TEST(ServerSide, RemovesWhatTheApplierAloneOwned) {
  const Applied alone(Dump(Maker(kKubectl, kOwnsToleration)), Web());
  EXPECT_THAT(alone.pod().tolerations, IsEmpty());
  EXPECT_EQ(alone.Ready(), 0);
  EXPECT_THAT(alone.Said(Severity::kNote), Contains(HasSubstr("applied server-side")));
  const std::string other = Entry("manager: ops, operation: Apply", kOwnsToleration);
  EXPECT_EQ(Applied(Dump(Maker(kKubectl, kOwnsToleration) + ", " + other), Web()).Ready(), 1);
  EXPECT_EQ(Applied(Dump(Maker(kKubectl) + ", " + Entry(kPatcher, kOwnsToleration)), Web()).Ready(), 1);
}

TEST(ServerSide, ReadsTheManagersOfJson) {
  const std::string dump = R"({"apiVersion": "v1", "kind": "Node", "metadata": {"name": "a", "uid": "n1"}}
    {"apiVersion": "apps/v1", "kind": "Deployment", "metadata": {"labels": {"a": "b"}, "managedFields": [
      {"manager": "kubectl", "operation": "Apply", "fieldsV1": {"f:spec": {"f:replicas": {}}}}], "name": "web", "uid": "u"},
     "spec": {"replicas": 3, "selector": {"matchLabels": {"app": "web"}}}})";
  EXPECT_EQ(Applied(dump, Web()).web().replicas, 1);
}

TEST(ServerSide, RemovesAnElementWithWhatOthersPutInIt) {
  const std::string sidecar = R"('f:initContainers': {'k:{"name":"s"}': )";
  const Applied applied(Dump(Maker(kKubectl, sidecar + "{.: {}, 'f:name': {}}}") + ", " +
                                 Entry(kPatcher, sidecar + "{'f:image': {}}}"),
                             {.pod = "initContainers: [{name: s, image: i}]"}),
                        Web());
  EXPECT_THAT(applied.pod().init_containers, IsEmpty());
}

TEST(ServerSide, ReplacesANodeSelectorWhole) {
  const Applied applied(Dump(Maker(kKubectl, "'f:nodeSelector': {}"), {.pod = "nodeSelector: {a: b}"}),
                        Web({.pod = "nodeSelector: {c: d}"}));
  EXPECT_EQ(applied.pod().node_selector, (api::StringMap{{"c", "d"}}));
}

TEST(ServerSide, ConflictsOnlyOverAnotherValue) {
  const std::string dump =
      Dump(Maker(kKubectl) + ", " + Entry(kScaler, "", "'f:replicas': {}"), {.spec = "replicas: 3"});
  EXPECT_THAT(
      Applied(dump, Web({.spec = "replicas: 2"})).Said(),
      ElementsAre(StartsWith(R"(conflict: Deployment "web": Apply failed with 1 conflict: conflict with )"
                             R"("kubectl" with subresource "scale" using apps/v1: .spec.replicas)")));
  EXPECT_THAT(Applied(dump, Web({.spec = "replicas: 3"})).Said(), IsEmpty());
  EXPECT_EQ(Applied(dump, Web()).web().replicas, 3);
  EXPECT_EQ(Applied(dump, Web({.spec = "replicas: 2"}), {.apply = "client-side"}).web().replicas, 2);
}

TEST(ServerSide, ArgoAndFluxForce) {
  const Applied applied(Dump(Maker("manager: kustomize-controller, operation: Apply") + ", " +
                                 Entry(kScaler, "", "'f:replicas': {}"),
                             {.spec = "replicas: 3"}),
                        Web({.spec = "replicas: 2"}));
  EXPECT_EQ(applied.web().replicas, 2);
}

TEST(ServerSide, AScaleStepTakesTheReplicas) {
  const std::string steps =
      Steps({"scale: {workload: deployment/web, replicas: 3}", Applying(Web({.spec = "replicas: 2"}))});
  for (const Applied& applied :
       {Applied(Dump(Maker(kKubectl, "", "'f:replicas': {}"), {.spec = "replicas: 2"}), steps),
        Applied(Node("a") + Web({.spec = "replicas: 2"}), steps, {.apply = "server-side"})}) {
    EXPECT_THAT(
        Failures(applied.run().GetResult()),
        ElementsAre(R"(Apply failed with 1 conflict: conflict with "kubectl" with subresource "scale" )"
                    "using apps/v1: .spec.replicas"));
  }
}

TEST(ServerSide, RemembersWhatAStepApplied) {
  const std::string dump = Dump(Maker(kKubectl), {});
  EXPECT_EQ(Applied(dump, Steps({Applying(Web({.pod = kTolerates}))})).Ready(), 1);
  const Applied twice(dump, Steps({Applying(Web({.spec = "strategy: {type: Recreate}", .pod = kTolerates})),
                                   Applying(Web({.spec = "strategy: {type: Recreate}"}))}));
  EXPECT_EQ(twice.Ready(), 0);
}

TEST(ServerSide, RefusesElementsThatShareAKey) {
  const std::string change = Web({.container = "image: i, env: [{name: A}, {name: A}]"});
  EXPECT_THAT(
      Applied(Dump(Maker(kKubectl)), change).Said(),
      ElementsAre(HasSubstr(R"(.containers[name="c"].env: duplicate entries for key [name=<hidden>])")));
  EXPECT_THAT(Applied(Dump(Maker(kKubectl)), change, {.apply = "client-side"}).Said(), IsEmpty());
}

// Applied from the client with 2 replicas and the toleration.
std::string ClientSideDump(int replicas) {
  const std::string last =
      R"({"spec":{"replicas":2,"template":{"spec":{"tolerations":[{"key":"dedicated","operator":"Exists"}]}}}})";
  return Dump(
      "{manager: kubectl-client-side-apply, operation: Update, apiVersion: apps/v1, fieldsV1: {'f:metadata': "
      "{'f:annotations': {'f:kubectl.kubernetes.io/last-applied-configuration': {}}}, 'f:spec': "
      "{'f:replicas': {}, "
      "'f:template': {'f:spec': {'f:tolerations': {}}}}}}",
      {.spec = "replicas: " + std::to_string(replicas),
       .pod = kTolerates,
       .metadata =
           "annotations: {kept: a, kubectl.kubernetes.io/last-applied-configuration: '" + last + "'}"});
}

TEST(ServerSide, TakesOverFromTheClientWhatIsStillAsItWasApplied) {
  const Applied same(ClientSideDump(2), Web({.spec = "replicas: 4"}), {.apply = "server-side"});
  EXPECT_EQ(same.web().replicas, 4);
  EXPECT_THAT(same.pod().tolerations, IsEmpty());
  EXPECT_THAT(
      Applied(ClientSideDump(3), Web({.spec = "replicas: 4"}), {.apply = "server-side"}).Said(),
      ElementsAre(HasSubstr(R"(conflict with "kubectl-client-side-apply" using apps/v1: .spec.replicas)")));
}

TEST(ClientSide, IsChosenOverAnOperatorThatAppliesOneField) {
  const Applied applied(
      Dump(Maker("manager: kubectl-create, operation: Update") + ", " +
               Entry("manager: operator, operation: Apply", kOwnsToleration, "'f:replicas': {}"),
           {.spec = "replicas: 2", .pod = kTolerates}),
      Web({.spec = "replicas: 3"}));
  EXPECT_EQ(applied.Ready(), 3);
  EXPECT_THAT(applied.Said(Severity::kWarning), IsEmpty());
}

TEST(ClientSide, DropsFromAStrategyWhatTheManifestDoesNotName) {
  const Applied applied(Dump("", {.spec = "strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 0}}"}),
                        Web({.spec = "strategy: {type: RollingUpdate}"}));
  EXPECT_FALSE(applied.web().strategy.max_surge);
}

TEST(ClientSide, KeepsTheAnnotationsOfOthers) {
  const std::string dump =
      Dump("", {.metadata = R"(annotations: {kept: a, kubectl.kubernetes.io/last-applied-configuration: )"
                            R"('{"metadata":{"annotations":{}}}'})"});
  EXPECT_TRUE(Applied(dump, Web()).web().metadata.annotations.Has("kept"));
}

TEST(Helm, Version3RemovesItsOwnAndOverwritesTheRest) {
  const std::string dump = Dump(
      Maker("manager: helm, operation: Update", kOwnsToleration) + ", " +
          Entry(kPatcher, "'f:nodeSelector': {}") + ", " + Entry(kScaler, "", "'f:replicas': {}"),
      {.spec = "replicas: 3", .pod = kTolerates + Member("nodeSelector: {a: b}"), .metadata = kReleased});
  const Applied applied(dump, Web({.spec = "replicas: 2"}));
  EXPECT_EQ(applied.web().replicas, 2);
  EXPECT_THAT(applied.pod().tolerations, IsEmpty());
  EXPECT_TRUE(applied.pod().node_selector.Has("a"));
  EXPECT_TRUE(applied.web().metadata.labels.Has("app.kubernetes.io/managed-by"));
  EXPECT_EQ(Applied(dump, Web()).web().replicas, 3);
  EXPECT_THAT(Applied(dump, Web({.spec = "replicas: 2"}), {.apply = "helm4"}).Said(),
              ElementsAre(StartsWith("conflict")));
  const Applied misspelt(dump, Web({.pod = "nodeSelecter: {}"}));
  EXPECT_THAT(misspelt.Said(), IsEmpty());
  EXPECT_THAT(misspelt.Said(Severity::kWarning), Contains(StartsWith("unknown-field")));
}

TEST(Helm, Version4AppliesOnTheServer) {
  const Applied applied(Dump(Maker("manager: helm, operation: Apply", kOwnsToleration),
                             {.pod = kTolerates, .metadata = kReleased}),
                        Web());
  EXPECT_THAT(applied.pod().tolerations, IsEmpty());
  EXPECT_THAT(applied.Said(Severity::kNote), Contains(HasSubstr("as Helm 4 does")));
}

TEST(Helm, RefusesAnObjectOfNoRelease) {
  EXPECT_THAT(Applied(Dump(Maker(kKubectl)), Web(), {.apply = "helm3"}).Said(),
              ElementsAre(StartsWith(
                  R"(conflict: Deployment "web" in namespace "default" exists and cannot be imported )"
                  "into the current release: invalid ownership metadata; label validation error")));
}

Sway SwayOf(const std::string& dump, const std::string& change, const RunOptions& options = {}) {
  for (const Diagnostic& one : Applied(dump, change, options).run().GetResult().diagnostics) {
    if (one.code == "unknown-owner" && one.doubted == "deployment/web in default") return one.sway;
  }
  return Sway::kNone;
}

TEST(Omissions, AreInDoubtOnlyIfNothingTellsWhoSetThem) {
  EXPECT_EQ(SwayOf(Dump(""), Web()), Sway::kWorse);
  EXPECT_EQ(SwayOf(Dump(""), Steps({Applying(Web())})), Sway::kWorse);
  EXPECT_EQ(SwayOf(Dump("", {.spec = "replicas: 2"}), Web()), Sway::kBetter);
  EXPECT_EQ(SwayOf(Dump(""), Web(), {.apply = "client-side"}), Sway::kNone);
  EXPECT_EQ(SwayOf(Dump(""), Web({.pod = "tolerations: null"})), Sway::kNone);
  const std::string defaults =
      "strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}}";
  EXPECT_EQ(SwayOf(Dump("", {.spec = defaults, .pod = "schedulerName: default-scheduler"}), Web()),
            Sway::kNone);
}

TEST(Export, IsAnUpdateUnlessItIsInADump) {
  const auto copy = [](const std::string& version, const std::string& spec) {
    return Web({.spec = spec,
                .container = "image: app:2",
                .metadata = "uid: w1, resourceVersion: '" + version + "'"});
  };
  const std::string dump = ClientSideDump(2);
  for (const char* version : {"7", "8"}) {
    const Applied applied(dump, copy(version, ""));
    ASSERT_NE(applied.web().first_version, nullptr);
    EXPECT_NE(applied.web().first_version->revision, applied.web().revision);
    EXPECT_THAT(applied.pod().tolerations, IsEmpty());
    EXPECT_THAT(applied.Said(Severity::kWarning), Not(Contains(StartsWith("replaced"))));
    EXPECT_THAT(Applied(dump, copy(version, "replicas: -1")).Said(), ElementsAre(StartsWith("invalid")));
  }
  const Applied second(dump, TaintedNode() + copy("8", ""));
  EXPECT_EQ(second.web().first_version, nullptr);
  EXPECT_THAT(second.Said(Severity::kWarning), Contains(StartsWith("replaced")));
}

TEST(Namespaces, MustExistOnlyWhereTheDumpListsThem) {
  const auto home = [](const std::string& name) {
    return Doc("v1", "Namespace", "metadata: {name: " + name + ", uid: " + name + "}");
  };
  const std::string dump = TaintedNode() + home("default") + home("kube-system") + home("shop");
  const std::string web = Web({.metadata = "namespace: shpo"});
  EXPECT_THAT(
      Applied(dump, web).Said(),
      ElementsAre(R"(not-found: Deployment "web": namespaces "shpo" not found; did you mean "shop"?)"));
  EXPECT_THAT(Applied(dump, Steps({Applying(web)})).Said(), ElementsAre(StartsWith("not-found")));
  const std::string made = Doc("v1", "Namespace", "metadata: {name: shpo}");
  EXPECT_THAT(Applied(dump, made + web + made).Said(), IsEmpty());
  EXPECT_THAT(Applied(dump, web + made).Said(), ElementsAre(HasSubstr("kubectl applies a file in order")));
  EXPECT_THAT(Applied(TaintedNode() + home("shop"), web).Said(), IsEmpty());
}

TEST(Schema, RefusesInARunOnADump) {
  for (const std::string& change :
       {Web({.pod = "nodeSelecter: {}"}), Web({.container = "image: i, tty: 'true'"}),
        Steps({Applying(Web({.pod = "nodeSelecter: {}"}))}),
        Doc("v1", "ConfigMap", "metadata: {name: x}, spec: {}"),
        Doc("policy/v1beta1", "PodDisruptionBudget", "metadata: {name: x}, spec: {selector: {}}")}) {
    const Applied applied(TaintedNode(), change);
    EXPECT_THAT(applied.Said(), SizeIs(1)) << change;
    EXPECT_THAT(applied.Said(Severity::kWarning), IsEmpty()) << change;
    EXPECT_THAT(applied.run().GetResult().workloads, IsEmpty());
    const Applied sketch(Node("a"), change);
    EXPECT_THAT(sketch.Said(), IsEmpty()) << change;
    EXPECT_THAT(
        sketch.Said(Severity::kWarning),
        Contains(StartsWith(applied.Said().at(0).substr(0, applied.Said().at(0).find(':')))).Times(1));
  }
}

TEST(Link, GivesTheSameAnswerWithoutTheSecrets) {
  const std::string env = "image: app:1, env: [{name: hunter2, value: a}]";
  const std::string owns_env =
      R"('f:containers': {'k:{"name":"c"}': {'f:env': {'k:{"name":"hunter2"}': {'f:value': {}}, )"
      R"('k:{"name":"hunter3"}': {}}}})";
  for (const auto& [dump, change] : std::vector<std::pair<std::string, std::string>>{
           {Dump(Maker(kKubectl, kOwnsToleration)), Web()},
           {Dump(Maker(kKubectl, kOwnsToleration)),
            Steps({Applying(Web({.spec = "strategy: {type: Recreate}"}))})},
           {Dump(Maker("manager: helm, operation: Update", kOwnsToleration),
                 {.pod = kTolerates, .metadata = kReleased}),
            Web()},
           {Dump(Maker(kKubectl) + ", " + Entry(kPatcher, owns_env), {.container = env}),
            Web({.container = "image: app:1, env: [{name: hunter2, value: b}]"})},
           {ClientSideDump(2), Web()},
           {Dump(""), Doc("v1", "ConfigMap", "metadata: {name: x}, spec: {a: hunter2}")}}) {
    const Applied applied(dump, change);
    EXPECT_TRUE(applied.Ready() == 0 || !applied.Said().empty()) << change;
    for (const Hide hide : {Hide::kSecrets, Hide::kSecretsAndNames}) {
      const Share share = MakeShare(applied.run(), {.hide = hide}).value();
      EXPECT_THAT(share.differences, IsEmpty()) << dump << change;
      EXPECT_THAT(ToJson(share.scenario), Not(HasSubstr("hunter")));
    }
  }
}

}  // namespace
}  // namespace schedlab::test
