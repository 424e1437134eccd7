
#include "testing/scenario.h"

namespace schedlab::test {
namespace {

std::string Scenario(std::string_view members) { return Doc("schedlab/v1", "Scenario", members); }

// Its profile is named after its namespace, and `more` starts line 10.
std::string Wrapped(std::string_view home, std::string_view more = "") {
  return fmt::format(R"(---
apiVersion: v1
kind: ConfigMap
metadata: {{name: cm, namespace: {0}}}
data:
  config.yaml: |
    ---
    apiVersion: kubescheduler.config.k8s.io/v1
    kind: KubeSchedulerConfiguration
    {1}
    profiles: [{{schedulerName: {0}}}]
)",
                     home, more);
}

std::string Effective(const std::string& yaml, const RunOptions& options = {}) {
  return Start(yaml, options).EffectiveConfiguration();
}

TEST(Legacy, IsRecordedForAPolicyAndForEitherSwitch) {
  EXPECT_FALSE(Schedule(Node("a")).legacy);
  EXPECT_TRUE(Schedule(Node("a"), {.legacy = true}).legacy);
  EXPECT_TRUE(Schedule(Scenario("legacy: true")).legacy);
  const Result result = Schedule(Doc("v1", "Policy", "") + Node("a") + Node("b") + Pod("p"));
  EXPECT_TRUE(result.legacy);
  EXPECT_EQ(ScoresOf(PodOf(result, "p"), "NodePreferAvoidPods"), (Scores{{"a", 100}, {"b", 100}}));
}

TEST(Legacy, AnUnknownPriorityIsLeftOutAndAnUnknownPredicateRefused) {
  const std::string objects = Node("a") + Pod("p");
  const Result scored = Schedule(Doc("v1", "Policy", "priorities: [{name: Mine, weight: 1}]") + objects);
  EXPECT_EQ(PodOf(scored, "p").node, "a");
  EXPECT_THAT(DiagnosticsOf(scored), Contains(HasSubstr("warning unknown-plugin: Policy: priorities[0]: ")));
  const Result filtered = Attempt(Doc("v1", "Policy", "predicates: [{name: Mine}]") + objects);
  EXPECT_THAT(filtered.pods, IsEmpty());
  EXPECT_THAT(DiagnosticsOf(filtered),
              Contains(AllOf(HasSubstr("error unknown-plugin"), HasSubstr("filter: []"))));
}

TEST(ConfigMap, IsUsedOnlyWhenPointedAt) {
  const auto named = [](const std::string& name) { return HasSubstr(R"("schedulerName":")" + name + '"'); };
  EXPECT_THAT(Effective(Wrapped("one")), named("default-scheduler"));
  EXPECT_THAT(DiagnosticsOf(Schedule(Wrapped("one"))),
              ElementsAre(AllOf(StartsWith("6:3 warning config-map"), HasSubstr("--config-map one/cm"))));
  EXPECT_THAT(Effective(Wrapped("one"), {.config_map = "cm"}), named("one"));
  const std::string both = Wrapped("one") + Wrapped("two") + Scenario("configMap: one/cm");
  EXPECT_THAT(Effective(both), named("one"));
  EXPECT_THAT(Effective(both, {.config_map = "two/cm"}), named("two"));
  EXPECT_THAT(Effective(both, {.default_namespace = "two", .config_map = "cm"}), named("two"));
}

TEST(ConfigMap, ABadReferenceSchedulesNothing) {
  const std::string input = Wrapped("one") + Wrapped("two") +
                            Doc("v1", "ConfigMap", "metadata: {name: bare}") + Node("a") + Pod("p");
  for (const auto& [reference, message] :
       std::map<std::string, std::string>{{"cm", "point at one of one/cm, two/cm"},
                                          {"x", "has no ConfigMap"},
                                          {"bare", "has no KubeSchedulerConfiguration"}}) {
    const Result result = Attempt(input, {.config_map = reference});
    EXPECT_THAT(DiagnosticsOf(result), ElementsAre(AllOf(HasSubstr("error config-map"), HasSubstr(message))));
    EXPECT_THAT(result.pods, IsEmpty());
  }
}

TEST(ConfigMap, PositionsLeadIntoTheText) {
  const Result block = Attempt(Wrapped("one", "parallelism: 0"), {.config_map = "cm"});
  EXPECT_THAT(DiagnosticsOf(block), ElementsAre(StartsWith("10:5 error invalid-configuration")));
  EXPECT_EQ(block.diagnostics.at(0).position.file, "test.yaml");
  const Result quoted =
      Attempt(Doc("v1", "ConfigMap",
                  R"(metadata: {name: cm}, data: {policy.cfg: "apiVersion: v1\nkind: Policy\nwrong: 1"})"),
              {.config_map = "cm"});
  EXPECT_THAT(DiagnosticsOf(quoted), Contains(StartsWith("3:1 error unknown-field")));
  EXPECT_EQ(quoted.diagnostics.at(0).position.file, "test.yaml (ConfigMap cm, policy.cfg)");
}

std::string Annotation(std::string_view key, std::string_view json) {
  return fmt::format("annotations: {{scheduler.alpha.kubernetes.io/{}: '{}'}}", key, json);
}

TEST(AlphaAnnotations, AreReadOnlyUnderLegacy) {
  const std::string input =
      Doc("v1", "Node",
          "metadata: {name: a, " + Annotation("taints", R"([{"key": "k", "effect": "NoSchedule"}])") +
              "}, status: {allocatable: {pods: 9}}") +
      Node("b", "disk: ssd") + Pod("plain") +
      Pod("tolerant", {.metadata = Annotation("tolerations", R"([{"key": "k", "operator": "Exists"}])")}) +
      Pod("choosy", {.metadata = Annotation(
                         "affinity", R"({"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution":
        {"nodeSelectorTerms": [{"matchExpressions": [{"key": "disk", "operator": "DoesNotExist"}]}]}}})")});
  const Result legacy = Schedule(input, {.legacy = true});
  EXPECT_THAT(legacy.diagnostics, IsEmpty());
  EXPECT_THAT(Feasible(PodOf(legacy, "plain")), ElementsAre("b"));
  EXPECT_THAT(Feasible(PodOf(legacy, "tolerant")), ElementsAre("a", "b"));
  EXPECT_THAT(Feasible(PodOf(legacy, "choosy")), IsEmpty());

  const Result today = Schedule(input);
  EXPECT_THAT(Feasible(PodOf(today, "choosy")), ElementsAre("a", "b"));
  const auto ignored = HasSubstr("Kubernetes now ignores this annotation");
  EXPECT_THAT(DiagnosticsOf(today), ElementsAre(ignored, ignored, ignored));
}

TEST(AlphaAnnotations, FaultsAreReported) {
  const auto attempt = [](std::string_view json) {
    return Attempt(Node("a") + Pod("p", {.metadata = Annotation("affinity", json)}), {.legacy = true});
  };
  EXPECT_THAT(DiagnosticsOf(attempt(R"({"nodeAffinity": )")),
              ElementsAre(HasSubstr("error alpha-annotation")));
  const Result no_terms = attempt(
      R"({"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": []}}})");
  EXPECT_THAT(DiagnosticsOf(no_terms), ElementsAre(HasSubstr("warning alpha-annotation")));
  EXPECT_THAT(Feasible(PodOf(no_terms, "p")), IsEmpty());
}

TEST(AlphaAnnotations, NameFieldsInAnyCaseButNotLabels) {
  const std::string json = R"({"PodAntiAffinity": {"RequiredDuringSchedulingIgnoredDuringExecution": [{
      "labelselector": {"MatchLabels": {"Key": "v"}}, "TOPOLOGYKEY": "kubernetes.io/hostname"}]}})";
  const Result result = Schedule(Node("a") + Node("b") + Pod("upper", {.labels = "Key: v", .on = "a"}) +
                                     Pod("lower", {.labels = "key: v", .on = "b"}) +
                                     Pod("p", {.metadata = Annotation("affinity", json)}),
                                 {.legacy = true});
  EXPECT_THAT(result.diagnostics, IsEmpty());
  EXPECT_THAT(Feasible(PodOf(result, "p")), ElementsAre("b"));
}

TEST(AlphaAnnotations, AnEmptyListOfNamespacesMeansAll) {
  const auto feasible = [](const std::string& namespaces) {
    const std::string json = R"({"podAntiAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [{
        "labelSelector": {}, "topologyKey": "kubernetes.io/hostname", "namespaces": )" +
                             namespaces + "}]}}";
    return Feasible(
        PodOf(Schedule(Node("a") + Node("b") + Pod("old", {.on = "a", .metadata = "namespace: other"}) +
                           Pod("p", {.metadata = Annotation("affinity", json)}),
                       {.legacy = true}),
              "p"));
  };
  EXPECT_THAT(feasible("[]"), ElementsAre("b"));
  EXPECT_THAT(feasible("null"), ElementsAre("a", "b"));
}

TEST(EffectiveConfiguration, HasRunningOrderWeightsAndDefaults) {
  const std::string json =
      Effective(Config("profiles: [{plugins: {score: {enabled: [{name: ImageLocality, weight: 9}]}}}]"));
  EXPECT_THAT(
      json,
      HasSubstr(
          R"("score":{"enabled":[{"name":"ImageLocality","weight":9},{"name":"TaintToleration","weight":3},)"));
  EXPECT_THAT(json, HasSubstr(R"({"name":"VolumeBinding","args":{"bindTimeoutSeconds":600}})"));
  EXPECT_EQ(Effective(Config("parallelism: 0")), "");
}

TEST(EffectiveConfiguration, ReadsBackTheSame) {
  const std::string full = Config(R"(parallelism: 2, clientConnection: {qps: 2.5},
    extenders: [{urlPrefix: a, ignorable: true, httpTimeout: 90s, tlsConfig: {caData: LS0tLS1CRUdJTiB4eQ==}},
                {urlPrefix: b, managedResources: [{name: a.io/b, ignoredByScheduler: true}]}],
    profiles: [{schedulerName: a, percentageOfNodesToScore: 0, plugins: {filter: {disabled: [{name: '*'}]}}},
      {schedulerName: b, pluginConfig: [
        {name: NodeAffinity, args: {addedAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1}]}}},
        {name: PodTopologySpread, args: {defaultingType: List,
          defaultConstraints: [{maxSkew: 1, topologyKey: k, whenUnsatisfiable: DoNotSchedule}]}},
        {name: NodeResourcesFit, args: {scoringStrategy: {type: RequestedToCapacityRatio,
          requestedToCapacityRatio: {shape: [{utilization: 5, score: 2}]}}}},
        {name: Other, args: {a: [yes, 0x10, '1']}}]}])");
  EXPECT_THAT(Effective(full),
              AllOf(HasSubstr(R"("caData":"LS0tLS1CRUdJTiB4eQ==")"), HasSubstr(R"({"a":[true,16,"1"]})"),
                    HasSubstr(R"("topologyKey":"k")"), HasSubstr(R"("ignoredResources":["a.io/b"])")));
  const std::string policy =
      Doc("v1", "Policy", R"(predicates: [{name: a, argument: {serviceAffinity: {labels: [r]}}}],
    priorities: [{name: b, weight: 2, argument: {requestedToCapacityRatioArguments: {shape: [{score: 3}]}}}])");
  const std::string beta = Doc("kubescheduler.config.k8s.io/v1beta2", "KubeSchedulerConfiguration",
                               "leaderElection: {resourceLock: endpointsleases}");
  for (const std::string& input : {std::string(), full, Doc("v1", "Policy", ""), policy, beta}) {
    const RunOptions options{.legacy = !input.empty() && input != full};
    const std::string printed = Effective(input, options);
    EXPECT_THAT(printed, Not(IsEmpty())) << input;
    EXPECT_EQ(Effective(printed, options), printed);
  }
}

}  // namespace
}  // namespace schedlab::test
