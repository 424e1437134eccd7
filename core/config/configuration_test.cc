#include "config/configuration.h"

#include "document/parse.h"
#include "document/test_support.h"
#include "legacy/legacy.h"

// What is accepted and refused here is what kube-scheduler 1.34.3 accepts and refuses.
namespace schedlab::config {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

struct Read {
  explicit Read(const std::string& body,
                const std::string& head =
                    "apiVersion: kubescheduler.config.k8s.io/v1\nkind: KubeSchedulerConfiguration\n") {
    Diagnostics diagnostics;
    tree = document::Parse("config.yaml", head + body, diagnostics);
    configuration = ReadConfiguration(*tree->documents().begin(), legacy::DialectOf(DefaultRelease(), false),
                                      diagnostics);
    errors = document::Lines(diagnostics);
    EXPECT_EQ(configuration.has_value(), errors.empty()) << body;
  }
  std::string ArgsOf(std::string_view plugin) const {
    document::Tree out;
    return document::Dump(configuration.value().profiles.at(0).args.Effective(plugin, out));
  }

  std::shared_ptr<const document::Tree> tree;
  std::optional<Configuration> configuration;
  std::vector<std::string> errors;
};

std::string Args(std::string_view plugin, std::string_view args, std::string_view more = "") {
  return fmt::format("profiles: [{{pluginConfig: [{{name: {}, args: {}}}], {}}}]\n", plugin, args, more);
}

std::string Strategy(std::string_view fields) {
  return Args("NodeResourcesFit", fmt::format("{{scoringStrategy: {{{}}}}}", fields));
}

std::string Spread(std::string_view constraints) {
  return Args("PodTopologySpread",
              fmt::format("{{defaultingType: List, defaultConstraints: [{}]}}", constraints));
}

void ExpectRefusals(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& [body, message] : cases)
    EXPECT_THAT(Read(body).errors, testing::Contains(HasSubstr(message))) << body;
}

constexpr const char* kWithoutFit = "plugins: {multiPoint: {disabled: [{name: NodeResourcesFit}]}}";
constexpr const char* kIgnoringExtender =
    "extenders: [{managedResources: [{name: a.io/b, ignoredByScheduler: true}]}]\n";

TEST(Release, IsFoundByAnyOfItsNames) {
  for (const char* name : {"1.34", "v1.34", "1.34.3", "v1.34.10"})
    EXPECT_EQ(FindRelease(name), &DefaultRelease()) << name;
  for (const char* name : {"", "1.3", "1.345", "1.34.", "1.34.x", "2.0"})
    EXPECT_EQ(FindRelease(name), nullptr) << name;
}

TEST(Configuration, Defaults) {
  const Read read("");
  for (const Configuration& configuration :
       {read.configuration.value(), DefaultConfiguration(legacy::DialectOf(DefaultRelease(), false))}) {
    ASSERT_EQ(configuration.profiles.size(), 1U);
    EXPECT_EQ(configuration.profiles[0].scheduler_name, "default-scheduler");
    EXPECT_EQ(configuration.profiles[0].multi_point.enabled.size(), 19U);
    EXPECT_EQ(configuration.pod_max_backoff_seconds, 10);
  }
}

TEST(Configuration, AcceptsSettingsOfTheProcess) {
  EXPECT_THAT(Read(R"(
leaderElection: {leaderElect: false, leaseDuration: -1s, resourceLock: any, resourceName: a, resourceNamespace: b}
clientConnection: {kubeconfig: a, acceptContentTypes: b, contentType: c, qps: 1.5, burst: 1}
enableProfiling: no
enableContentionProfiling: false
delayCacheUntilActive: true
extenders: [{enableHTTPS: true, tlsConfig: {insecure: true, serverName: a, certData: YWJj}}]
)")
                  .errors,
              IsEmpty());
}

TEST(Configuration, ReportsEveryErrorAtItsField) {
  EXPECT_THAT(
      Read("parallelism: 0\nprofiles:\n- percentageOfNodesToScore: 101\n").errors,
      ElementsAre(
          "3:1 error invalid-configuration: KubeSchedulerConfiguration: parallelism: Invalid value: 0: "
          "should be an integer value greater than zero",
          "5:3 error invalid-configuration: KubeSchedulerConfiguration: "
          "profiles[0].percentageOfNodesToScore: Invalid value: 101: not in valid range [0-100]"));
}

TEST(Configuration, FindsFieldsThatKubeSchedulerMisnames) {
  EXPECT_THAT(
      Read(Strategy("type: MostAllocated, requestedToCapacityRatio: {shape: [{\n  score: 11}]}")).errors,
      ElementsAre(AllOf(StartsWith("4:3 "), HasSubstr("scoringStrategy.shape[0].score: Invalid value: 11"))));
  EXPECT_THAT(
      Read(Args("NodeAffinity",
                "{addedAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, "
                "preference: {matchExpressions: [{key: a,\n  operator: Near}]}}]}}"))
          .errors,
      ElementsAre(AllOf(StartsWith("4:3 "), HasSubstr("[0].matchExpressions[0].operator: Unsupported"))));
}

TEST(Configuration, DecodesStrictly) {
  ExpectRefusals({
      {"Parallelism: 1", R"(unknown field; did you mean "parallelism"?)"},
      {"metadata: {name: a}", "unknown field"},
      {"parallelism: 1\nparallelism: 1", "duplicate field"},
      {"parallelism: '1'", "expected a number"},
      {"clientConnection: {qps: 1e60}", "too large"},
      {"extenders: [{httpTimeout: null}]", "expected a duration"},
      {"profiles: [&a {schedulerName: a}, {<<: *a, schedulerName: b}]",
       R"(key "schedulerName" already set in map)"},
      {Args("NodeResourcesFit", "{other: 1}"), "unknown field"},
      {Args("NodeResourcesFit", "{kind: NodeAffinityArgs}"), "were not of type NodeResourcesFitArgs"},
      {Args("NodeResourcesFit", "{apiVersion: kubescheduler.config.k8s.io/v1beta3}"),
       "is registered for version"},
      {Args("Mine", "{a: 1, a: 2}"), "duplicate field"},
  });
}

TEST(Configuration, Validates) {
  ExpectRefusals({
      {"percentageOfNodesToScore: -1", "not in valid range [0-100]"},
      {"podInitialBackoffSeconds: 0", "must be greater than 0"},
      {"podInitialBackoffSeconds: 11", "podMaxBackoffSeconds: Invalid value: 10"},
      {"clientConnection: {burst: -1}", "must be non-negative"},
      {"leaderElection: {resourceLock: endpoints}", R"(resourceLock value must be "leases")"},
      {"leaderElection: {leaseDuration: 5s}",
       R"(Invalid value: "10s": must be greater than `RenewDeadline`)"},
      {"leaderElection: {retryPeriod: 9s}", "renewDeadline must be greater than retryPeriod*JitterFactor"},
      {"profiles: [{schedulerName: ''}]", "profiles[0].schedulerName: Required value"},
      {"profiles: [{}, {schedulerName: a}]", "profiles[0].schedulerName: Required value"},
      {"profiles: [{schedulerName: a}, {schedulerName: a}]", "profiles[1].schedulerName: Duplicate value"},
      {"profiles: [{pluginConfig: [{name: A}, {name: A}]}]", R"(pluginConfig[1]: Duplicate value: "A")"},
      {"profiles: [{plugins: {filter: {enabled: [{name: EBSLimits}]}}}]", R"(was invalid in version "v1")"},
      {"profiles: [{plugins: {queueSort: {enabled: [{name: A}, {name: B}]}}}]",
       "only one queue sort plugin can be enabled"},
      {"profiles: [{schedulerName: a}, {schedulerName: b, plugins: {queueSort: {enabled: [{name: "
       "PrioritySort}]}}}]",
       R"({"Enabled":[{"Name":"PrioritySort","Weight":0}],"Disabled":null}: must be the same for all profiles)"},
  });
}

TEST(Configuration, NamesTheWayForwardFromOldFormats) {
  const auto migrate = AllOf(HasSubstr("migrate"), HasSubstr("apiVersion: kubescheduler.config.k8s.io/v1"));
  EXPECT_THAT(
      Read("kind: KubeSchedulerConfiguration", "apiVersion: kubescheduler.config.k8s.io/v1beta3\n").errors,
      ElementsAre(AllOf(StartsWith("1:1 "), HasSubstr("v1beta3"), migrate, HasSubstr("--legacy"))));
}

TEST(PluginArgs, AreDefaulted) {
  const auto effective = [](const char* plugin, const char* args) {
    return Read(Args(plugin, args)).ArgsOf(plugin);
  };
  EXPECT_THAT(effective("NodeResourcesFit", "{scoringStrategy: {type: MostAllocated, resources: []}}"),
              HasSubstr(R"(resources: [{name: "cpu", weight: 1}, {name: "memory", weight: 1}])"));
  EXPECT_EQ(effective("NodeResourcesBalancedAllocation", "{resources: [{name: a, weight: 0}]}"),
            R"({resources: [{name: "a", weight: 1}]})");
  EXPECT_THAT(effective("PodTopologySpread", "{defaultingType: ''}"),
              HasSubstr(R"(defaultingType: "System")"));
  EXPECT_EQ(effective("DefaultPreemption",
                      "{apiVersion: kubescheduler.config.k8s.io/v1, kind: DefaultPreemptionArgs, "
                      "minCandidateNodesAbsolute: 0}"),
            "{minCandidateNodesPercentage: 10, minCandidateNodesAbsolute: 0}");
}

TEST(PluginArgs, OfOtherPluginsAreKeptAsWritten) {
  EXPECT_EQ(Read(Args("Mine", "{a: [1]}")).ArgsOf("Mine"), "{a: [1]}");
}

TEST(PluginArgs, AreValidated) {
  const std::string zone = "{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule}";
  ExpectRefusals({
      {Strategy(""), R"(scoringStrategy.type: Unsupported value: "")"},
      {Strategy("type: MostAllocated, resources: [{name: a, weight: 101}]"),
       "weight of a not in valid range (0, 100]"},
      {Strategy("type: RequestedToCapacityRatio"), "needs a shape"},
      {Strategy("type: MostAllocated, requestedToCapacityRatio: {}"), "at least one point must be specified"},
      {Strategy("type: MostAllocated, requestedToCapacityRatio: {shape: [{}, {}]}"),
       "sorted in increasing order"},
      {Args("NodeResourcesFit", "{ignoredResourceGroups: [a/b]}"), "resource group name can't contain '/'"},
      {Args("NodeResourcesFit", "{ignoredResources: ['']}"), "name part must be non-empty"},
      {Args("NodeResourcesFitArgs", "null"), "has to match plugin args"},
      {Args("NodeResourcesBalancedAllocation", "{resources: [{name: a, weight: 2}]}"), "must be 1"},
      {Args("NodeResourcesBalancedAllocation", "{resources: [{name: a}, {name: a}]}"), "Duplicate value"},
      {Args("InterPodAffinity", "{hardPodAffinityWeight: 101}"), "not in valid range [0, 100]"},
      {Args("DefaultPreemption", "{minCandidateNodesPercentage: 0, minCandidateNodesAbsolute: 0}"),
       "cannot be zero at the same time"},
      {Args("VolumeBinding", "{bindTimeoutSeconds: -1}"), "should not be a negative value"},
      {Args("VolumeBinding", "{shape: []}"), "turn on the feature gate StorageCapacityScoring"},
      {Args("DynamicResources", "{filterTimeout: -1s}"), "must be zero or positive"},
      {Args("PodTopologySpread", "{defaultConstraints: [" + zone + "]}"),
       "when .defaultConstraints are not empty"},
      {Spread(zone + ", " + zone), R"(defaultConstraints[1]: Duplicate value: "{z, DoNotSchedule}")"},
      {Spread("{}"), "maxSkew: Invalid value: 0: not in valid range (0, inf)"},
      {Spread("{labelSelector: {}}"), "labelSelector: Forbidden"},
  });
}

TEST(PluginArgs, OnlyThoseOfNodeResourcesFitGoUncheckedWhenItIsDisabled) {
  EXPECT_THAT(Read(Args("NodeResourcesFit", "{scoringStrategy: {type: x}}", kWithoutFit)).errors, IsEmpty());
  ExpectRefusals({{Args("InterPodAffinity", "{hardPodAffinityWeight: -1}",
                        "plugins: {multiPoint: {disabled: [{name: InterPodAffinity}]}}"),
                   "not in valid range"}});
}

TEST(Extenders, AreValidated) {
  ExpectRefusals({
      {"extenders: [{prioritizeVerb: p}]", "must have a positive weight applied to it"},
      {"extenders: [{bindVerb: a}, {bindVerb: b}]", "only one extender can implement bind"},
      {"extenders: [{managedResources: [{name: cpu}]}]", "is an invalid extended resource name"},
      {"extenders: [{managedResources: [{name: a.io/b}]}, {managedResources: [{name: a.io/b}]}]",
       "duplicate extender managed resource name"},
      {"extenders: [{tlsConfig: {caData: '!!'}}]", "illegal base64 data"},
      {"extenders: [{tlsConfig: {caData: YWJj}}]", "unable to parse bytes as PEM block"},
      {"extenders: [{tlsConfig: {caData: YWJj, insecure: true}}]", "with the insecure flag is not allowed"},
      {fmt::format("{}profiles: [{{{}}}]", kIgnoringExtender, kWithoutFit),
       "can't find NodeResourcesFitArgs"},
  });
}

TEST(Extenders, DataHasOnlyToLookLikePem) {
  EXPECT_THAT(Read("extenders: [{tlsConfig: {caData: LS0tLS1CRUdJTiBYLS0tLS0=}}]").errors, IsEmpty());
}

TEST(Extenders, ReplaceTheResourcesThatFitIgnores) {
  const Read read(kIgnoringExtender + Args("NodeResourcesFit", "{ignoredResources: [not a name]}"));
  EXPECT_THAT(read.ArgsOf("NodeResourcesFit"), HasSubstr(R"(ignoredResources: ["a.io/b"],)"));
}

TEST(Extenders, IgnorableOnesGoLast) {
  const Read read("extenders: [{urlPrefix: a, ignorable: true}, {urlPrefix: b}]");
  const Extender& first = read.configuration.value().extenders.at(0);
  EXPECT_EQ(first.url_prefix, "b");
  EXPECT_EQ(first.http_timeout, api::Duration::Seconds(5));
}

}  // namespace
}  // namespace schedlab::config
