
#include "answers/check.h"
#include "answers/testing.h"

// The verdicts for 1.34 are those of kubectl 1.34.3 and its API server.
namespace schedlab::test {
namespace {

std::string WithContainer(const std::string& container, const std::string& spec = "",
                          const std::string& status = "") {
  return Workload("Deployment", "web",
                  {.spec = spec, .container = "image: i" + Member(container), .status = status});
}

// Of a check of these files, whose first is the baseline if `has_baseline`.
std::vector<std::string> Errors(const std::vector<std::string>& texts, bool has_baseline = false,
                                const std::string& release = "") {
  Workspace workspace;
  CheckOptions check;
  for (size_t i = 0; i < texts.size(); ++i) {
    workspace.Put({std::to_string(i), texts[i]});
    if (has_baseline && i == 0) check.baseline = workspace;
  }
  std::vector<std::string> errors;
  const CheckResult result = Check(workspace, {.kubernetes = release}, check).value();
  for (const Diagnostic& one : result.diagnostics) {
    if (one.severity == Severity::kError) errors.push_back(one.code + ": " + one.message);
  }
  return errors;
}

std::vector<std::string> ErrorsOf(const std::string& change, const std::string& release = "") {
  return Errors({Node("a") + Pod("p"), change}, false, release);
}

TEST(Form, WhatKubectlRefusesIsRefusedOnce) {
  const std::string named = "metadata: {name: x}";
  for (const auto& [change, error] : std::vector<std::pair<std::string, std::string>>{
           {WithContainer("resource: {}"),
            R"(containers[0].resource: unknown field; did you mean "resources"?)"},
           {WithContainer("livenessProbe: {httpGet: {port: 80, pth: /}}"), "httpGet.pth: unknown field"},
           {WithContainer("ImagePullPolicy: Always"), "unknown field"},
           {WithContainer("", "strategy: {rollingUpdate: {partition: 1}}"), "partition: unknown field"},
           {WithContainer("", "", "bogus: 1"), "unknown-field"},
           {WithContainer("livenessProbe: {grpc: {port: 1}, periodSeconds: '5'}"), "remove the quotes"},
           {WithContainer("livenessProbe: {grpc: {port: 1}, periodSeconds: 5.5}"), "not a whole number"},
           {WithContainer("env: {}"), "env: expected a list"},
           {WithContainer("env: [{name: A, value: 1}]"), "cannot unmarshal number"},
           {WithContainer("securityContext: []"), "expected a map"},
           {WithContainer("tty: 'true'"), "expected a boolean"},
           {Doc("v1", "ConfigMap", named + ", data: {a: 1}"), "expected a string"},
           {Doc("v1", "ConfigMap", named + ", spec: {a: b}"), "spec: unknown field"},
           {Doc("v1", "ConfigMapList", "items: [{spec: {}}]"), "spec: unknown field"},
           {Doc("v1", "configmap", named), R"(did you mean "ConfigMap"?)"},
           {Doc("v1", "Role", named), "use apiVersion: rbac.authorization.k8s.io/v1"},
           {Doc("apps/v1", "Rollout", named), R"(unknown-kind: kind: Kubernetes 1.34 has no kind "Rollout")"},
           {Doc("apps/v1", "Deploy", named), "unknown-kind"},
           {Doc("core/v1", "ConfigMap", named), "use apiVersion: v1"},
           {Doc("networking.k8s.io/v1beta1", "Ingress", named), "use apiVersion: networking.k8s.io/v1"},
           {Doc("policy/v1beta1", "PodSecurityPolicy", named), "unknown-kind"},
           {Doc("policy/v1beta1", "PodDisruptionBudget", named), "api-version"},
           {Doc("app/v1", "ConfigMap", named), "use apiVersion: v1"},
           {Doc("extensions/v1beta1", "PodSecurityPolicy", named), "unknown-kind"},
           {Doc("apps/v1", "Policy", named), "unknown-kind"},
           {Doc("v1", "List", "item: [{apiVersion: v1, kind: Pod}]"), "the list has no `items`"},
           {Doc("apps/v1", "DeploymentList", named + ", spec: {replicas: 2}"), "the list has no `items`"},
           {"{kind: ConfigMap}", "use apiVersion: v1"},
           {WithSteps("{apply: " + WithContainer("resource: {}").substr(4) + "}"), "unknown field"},
       }) {
    EXPECT_THAT(ErrorsOf(change), ElementsAre(HasSubstr(error))) << change;
  }
}

TEST(Form, WhatKubectlTakesPasses) {
  for (const std::string& change : {
           WithContainer("image: again, bogus: null, args: [null]"),
           WithContainer(
               "livenessProbe: {periodSeconds: 5.0, httpGet: {port: http}}, resources: {limits: {cpu: 1}}"),
           Doc("v1", "Secret", "metadata: {name: x, creationTimestamp: null}, data: {a: [1, 2]}"),
           Doc("/v1", "ConfigMap", "metadata: {name: x}, data: {a: null}"),
           Doc("v1", "List", "bogus: 1, items: [{apiVersion: v1, kind: ConfigMap}]"),
           Doc("autoscaling/v2", "HorizontalPodAutoscaler",
               "metadata: {name: x}, spec: {metrics: [{type: Resource}], maxReplicas: 1, "
               "scaleTargetRef: {kind: Deployment, name: x}}"),
           Doc("gateway.networking.k8s.io/v1", "HTTPRoute", "spec: {bogus: 1}"),
           Doc("argoproj.io/v1alpha1", "Application", "bogus: 1"),
           Doc("v1", "Policy", "predicates: []"),
       }) {
    EXPECT_THAT(ErrorsOf(change), IsEmpty()) << change;
  }
}

TEST(Form, OtherToolsFilesPass) {
  EXPECT_THAT(
      ErrorsOf(Doc("skaffold/v4beta6", "Config", "build: {}") + Doc("builtin", "LabelTransformer", "")),
      IsEmpty());
}

TEST(Form, FollowsTheRelease) {
  const std::string stop_signal = WithContainer("lifecycle: {stopSignal: SIGINT}");
  EXPECT_THAT(ErrorsOf(stop_signal, "1.32"), ElementsAre(HasSubstr("in Kubernetes 1.32; it comes in 1.33")));
  EXPECT_THAT(ErrorsOf(stop_signal, "1.33"), IsEmpty());
  const std::string flow = Doc("flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema", "");
  EXPECT_THAT(ErrorsOf(flow, "1.31"), IsEmpty());
  EXPECT_THAT(ErrorsOf(flow, "1.32"), ElementsAre(HasSubstr("api-version")));
}

TEST(Form, ARunWithoutADumpOnlyWarns) {
  const Result result = Schedule(Node("a") + WithContainer("resource: {}, tty: 'true'"));
  EXPECT_THAT(DiagnosticsOf(result),
              ElementsAre(HasSubstr("warning unknown-field"), HasSubstr("warning wrong-type")));
  EXPECT_EQ(result.pods.size(), 1);
}

TEST(Form, ANewerClustersFieldsAreRead) {
  const std::string nodes = Doc("v1", "Node", "metadata: {name: a, uid: n1}, spec: {newField: 1}");
  const auto stored = [](const std::string& spec) {
    return Pod("p", {.spec = spec, .on = "a", .metadata = "uid: p1"});
  };
  const std::string rest = stored("newField: 1") + Doc("apps/v2", "Future", "metadata: {name: f, uid: f1}");
  for (const bool has_baseline : {false, true}) {
    EXPECT_THAT(Errors({nodes + rest, WithContainer("")}, has_baseline), IsEmpty());
    // An export has what the cluster gave it, and may have been edited.
    EXPECT_THAT(Errors({nodes + rest, stored("newField: 2") + WithContainer("")}, has_baseline), IsEmpty());
    EXPECT_THAT(Errors({nodes + rest, stored("newField: 1, nodeSelecter: {}")}, has_baseline),
                ElementsAre(HasSubstr("nodeSelecter: unknown field")));
    EXPECT_THAT(Errors({nodes + rest, Pod("q", {.spec = "newField: 1"})}, has_baseline),
                ElementsAre(HasSubstr("unknown-field")));
  }
  // A dump may be in parts, but what is not in a baseline is to be applied.
  EXPECT_THAT(Errors({nodes, rest, WithContainer("")}), IsEmpty());
  EXPECT_THAT(Errors({nodes, rest, WithContainer("")}, true),
              ElementsAre(HasSubstr("unknown-field"), HasSubstr("unknown-kind")));
}

TEST(Form, NamesNoObjectThatALinkLeavesOut) {
  EXPECT_THAT(ErrorsOf(Doc("v1", "Secret", "metadata: {name: hush}, stringdata: {}")),
              ElementsAre(HasSubstr("unknown-field: Secret: stringdata")));
}

}  // namespace
}  // namespace schedlab::test
