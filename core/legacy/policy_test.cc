
#include "document/parse.h"
#include "document/test_support.h"
#include "legacy/legacy.h"
#include "legacy/policy_parts.h"
#include "plugins/inter_pod_affinity/inter_pod_affinity.h"
#include "plugins/pod_topology_spread/pod_topology_spread.h"

namespace schedlab::legacy {
namespace {

using enum ExtensionPoint;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;

struct Old {
  // `body` starts line 3. Without a version, it is a Policy's.
  explicit Old(const std::string& body, const std::string& version = "") {
    Diagnostics diagnostics;
    const std::string head = version.empty() ? "apiVersion: v1\nkind: Policy\n"
                                             : "apiVersion: kubescheduler.config.k8s.io/" + version +
                                                   "\nkind: KubeSchedulerConfiguration\n";
    tree = document::Parse("old.yaml", head + body, diagnostics);
    const document::Value root = *tree->documents().begin();
    configuration = IsPolicy(root) ? ReadPolicy(root, diagnostics)
                                   : ReadConfiguration(root, DialectOf(DefaultRelease(), true), diagnostics);
    lines = document::Lines(diagnostics);
    EXPECT_EQ(configuration.has_value(), !HasErrors(diagnostics)) << body;
  }

  const Profile& profile() const { return configuration.value().profiles.at(0); }

  // "A B", or for Score "A*3 B*2".
  std::string At(ExtensionPoint point) const {
    std::string text;
    for (const Plugin& plugin : profile().points[static_cast<size_t>(point)].enabled) {
      text += (text.empty() ? "" : " ") + plugin.name +
              (point == kScore ? fmt::format("*{}", plugin.weight) : "");
    }
    return text;
  }

  std::shared_ptr<const document::Tree> tree;
  std::optional<Configuration> configuration;
  std::vector<std::string> lines;
};

std::string Preference(std::string_view label, int weight, bool presence = true) {
  return fmt::format(
      "{{name: {0}, weight: {1}, argument: {{labelPreference: {{label: {0}, presence: {2}}}}}}}", label,
      weight, presence);
}

std::string Ratio(std::string_view arguments) {
  return fmt::format("{{name: r, weight: 1, argument: {{requestedToCapacityRatioArguments: {{{}}}}}}}",
                     arguments);
}

TEST(Policy, AnOmittedListHasTheDefaults) {
  const Old policy("");
  EXPECT_EQ(policy.At(kFilter),
            "NodeUnschedulable NodeResourcesFit NodeName NodePorts NodeAffinity VolumeRestrictions "
            "TaintToleration EBSLimits GCEPDLimits NodeVolumeLimits AzureDiskLimits VolumeBinding VolumeZone "
            "PodTopologySpread InterPodAffinity");
  EXPECT_EQ(policy.At(kScore),
            "NodeResourcesBalancedAllocation*1 PodTopologySpread*2 ImageLocality*1 InterPodAffinity*1 "
            "NodeResourcesLeastAllocated*1 NodeAffinity*1 NodePreferAvoidPods*10000 TaintToleration*1");
  EXPECT_EQ(policy.At(kPreBind), "VolumeBinding");
  EXPECT_EQ(policy.profile().args.Of<plugins::PodTopologySpreadArgs>().defaulting_type, "System");
}

TEST(Policy, AnEmptyListKeepsOnlyTheMandatoryPredicates) {
  const Old policy("predicates: []\npriorities: []");
  EXPECT_EQ(policy.At(kFilter), "NodeUnschedulable TaintToleration");
  EXPECT_EQ(policy.At(kScore), "");
  EXPECT_EQ(policy.At(kPostFilter), "DefaultPreemption");
}

TEST(Policy, HasItsOwnOrderAndKnowsOldNames) {
  const Old policy(
      R"(predicates: [{name: MatchInterPodAffinity}, {name: PodFitsResources}, {name: PodFitsPorts}]
priorities: [{name: ServiceSpreadingPriority, weight: 4}, {name: EqualPriority, weight: 1},
  {name: MostRequestedPriority, weight: 7}, {name: MostRequestedPriority, weight: 2},
  {name: EvenPodsSpreadPriority, weight: 3}]
hardPodAffinitySymmetricWeight: 10)");
  EXPECT_EQ(policy.At(kFilter),
            "NodeUnschedulable NodePorts NodeResourcesFit TaintToleration InterPodAffinity");
  EXPECT_EQ(policy.At(kScore), "PodTopologySpread*3 NodeResourcesMostAllocated*2 SelectorSpread*4");
  EXPECT_EQ(policy.profile().args.Of<plugins::PodTopologySpreadArgs>().defaulting_type, "List");
  EXPECT_EQ(policy.profile().args.Of<plugins::InterPodAffinityArgs>().hard_pod_affinity_weight, 10);
}

TEST(Policy, MergesCustomArguments) {
  const Old policy(fmt::format(R"(predicates:
- {{name: a, argument: {{labelsPresence: {{labels: [a, b], presence: true}}}}}}
- {{name: b, argument: {{labelsPresence: {{labels: [c]}}}}}}
- {{name: c, argument: {{serviceAffinity: {{labels: [rack]}}}}}}
priorities: [{}, {}, {{name: s, weight: 5, argument: {{serviceAntiAffinity: {{label: zone}}}}}}, {}])",
                               Preference("ssd", 3), Preference("old", 3, false),
                               Ratio("shape: [{utilization: 0, score: 1}]")));
  EXPECT_EQ(policy.At(kFilter), "NodeUnschedulable TaintToleration NodeLabel ServiceAffinity");
  EXPECT_EQ(policy.At(kScore), "NodeLabel*6 RequestedToCapacityRatio*1 ServiceAffinity*5");
  const PluginArgs& args = policy.profile().args;
  EXPECT_THAT(policy.lines, ElementsAre(HasSubstr("without `resources` this weighs cpu and memory")));
  EXPECT_THAT(args.Of<plugins::NodeLabelArgs>().present_labels, ElementsAre("a", "b"));
  EXPECT_THAT(args.Of<plugins::NodeLabelArgs>().absent_labels, ElementsAre("c"));
  EXPECT_THAT(args.Of<plugins::NodeLabelArgs>().absent_labels_preference, ElementsAre("old"));
  EXPECT_THAT(args.Of<plugins::ServiceAffinityArgs>().affinity_labels, ElementsAre("rack"));
  EXPECT_THAT(args.Of<plugins::ServiceAffinityArgs>().anti_affinity_labels_preference, ElementsAre("zone"));
}

TEST(Policy, AnExtenderHasAnyCaseAndNanoseconds) {
  const Old policy(
      "extenders: [{urlPrefix: u, BindVerb: b, enableHttps: true, httpTimeout: 3000000000, "
      "tlsConfig: {Insecure: true}, apiVersion: v1}]");
  const Extender& extender = policy.configuration.value().extenders.at(0);
  EXPECT_EQ(extender.bind_verb, "b");
  EXPECT_TRUE(extender.enable_https && extender.tls.value().insecure);
  EXPECT_EQ(extender.http_timeout, api::Duration::Seconds(3));
  EXPECT_EQ(extender.origin.position().line, 3);
  EXPECT_THAT(policy.lines, ElementsAre(HasSubstr("warning unknown-field: Policy: extenders[0].apiVersion")));
}

TEST(Policy, RefusesWhatKubeSchedulerDid) {
  const std::string shape = "shape: [{utilization: 0, score: 1}]";
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"predicates: [{name: HostName, order: 1}]", "predicates[0].order: unknown field"},
      {"predicates: [{name: PodFitsResource}]", R"(did you mean "PodFitsResources"?)"},
      {"predicates: [{name: NodePorts}]", "that is a plugin"},
      {"predicates: [{name: a, argument: {}}]", "exactly 1 predicate argument"},
      {"predicates: a", "expected a list"},
      {"priorities: [{name: a, weight: 1, argument: {}}]", "exactly 1 priority argument"},
      {"priorities: [{name: ImageLocalityPriority}]", "should have a positive weight"},
      {"priorities: [" + Preference("a", 1) + ", " + Preference("b", 2) + "]",
       "priorities[1].weight: must be the same"},
      {"priorities: [" + Preference("a", 1) + ", " + Preference("a", 1, false) + "]",
       "both present and absent"},
      {"priorities: [" + Ratio(shape) + ", " + Ratio(shape) + "]", "redeclares custom priority"},
      {"priorities: [" + Ratio("") + "]", "at least one point"},
      {"priorities: [" + Ratio(shape + ", resources: [{name: cpu}]") + "]", "not in valid range [1, inf)"},
      {"hardPodAffinitySymmetricWeight: 101", "not in valid range [0-100]"},
      {"extenders: [{httpTimeout: 3s}]", "number of nanoseconds"},
      {"extenders: [{prioritizeVerb: p}]", "must have a positive weight"},
      {"predicates: []\nextenders: [{managedResources: [{name: a.io/b, ignoredByScheduler: true}]}]",
       "can't find NodeResourcesFitArgs"},
  };
  for (const auto& [body, message] : cases) {
    EXPECT_THAT(Old(body).lines,
                testing::Contains(AllOf(StartsWith("3:"), HasSubstr(" error "), HasSubstr(message))))
        << body;
  }
}

TEST(Policy, WarnsOfWhatHasNoEffect) {
  for (const char* body :
       {"alwaysCheckAllPredicates: true", "predicates: [{name: CheckNodeCondition}]",
        "predicates: [{name: CheckServiceAffinity, argument: {serviceAffinity: {labels: [a]}}}]"}) {
    const Old policy(body);
    EXPECT_THAT(policy.lines, ElementsAre(HasSubstr(" warning "))) << body;
    EXPECT_THAT(policy.profile().args.Of<plugins::ServiceAffinityArgs>().affinity_labels, IsEmpty());
  }
}

TEST(V1beta2, MergesEachPointWithItsOwnDefaults) {
  const Old old(R"(healthzBindAddress: "0.0.0.0:0"
profiles:
- plugins:
    score: {enabled: [{name: Mine}, {name: NodeAffinity, weight: 4}], disabled: [{name: ImageLocality}]}
    multiPoint: {enabled: [{name: Other}]})",
                "v1beta2");
  EXPECT_EQ(old.At(kScore),
            "NodeResourcesBalancedAllocation*1 InterPodAffinity*1 NodeResourcesFit*1 NodeAffinity*4 "
            "PodTopologySpread*2 TaintToleration*1 Mine*0");
  EXPECT_THAT(old.profile().multi_point.enabled, IsEmpty());
  EXPECT_THAT(old.lines, ElementsAre(StartsWith("7:5 warning ignored-field")));
}

TEST(V1beta3, HasTheOldVolumeCountsAndItsOwnArguments) {
  const Old old(
      "profiles: [{pluginConfig: [{name: InterPodAffinity, args: {hardPodAffinityWeight: 5, "
      "apiVersion: kubescheduler.config.k8s.io/v1beta3}}]}]",
      "v1beta3");
  EXPECT_NE(old.profile().multi_point.FindEnabled("EBSLimits"), nullptr);
  EXPECT_EQ(old.profile().multi_point.FindEnabled("DynamicResources"), nullptr);
  EXPECT_EQ(old.profile().args.Of<plugins::InterPodAffinityArgs>().hard_pod_affinity_weight, 5);
}

TEST(BetaVersions, KnowOnlyTheirOwnFields) {
  const auto unknown = ElementsAre(HasSubstr("error unknown-field"));
  EXPECT_THAT(Old("healthzBindAddress: ''", "v1beta3").lines, unknown);
  EXPECT_THAT(Old("delayCacheUntilActive: true", "v1beta3").lines, unknown);
  EXPECT_THAT(Old("profiles: [{percentageOfNodesToScore: 5}]", "v1beta2").lines, unknown);
  EXPECT_THAT(Old("metricsBindAddress: '0.0.0.0:10251'", "v1beta2").lines,
              ElementsAre(HasSubstr("explicit 0 port")));
  EXPECT_THAT(Old("", "v1beta1").lines, ElementsAre(HasSubstr("migrate")));
}

TEST(LegacyArgs, AreDefaultedAndValidated) {
  const auto with = [](std::string_view plugin, std::string_view args) {
    return Old(fmt::format("profiles: [{{plugins: {{score: {{enabled: [{{name: {0}}}]}}}}, "
                           "pluginConfig: [{{name: {0}, args: {{{1}}}}}]}}]",
                           plugin, args),
               "v1");
  };
  const Old most = with("NodeResourcesMostAllocated", "resources: [{name: gpu, weight: 3}]");
  const auto resources = [&](const char* plugin) {
    document::Tree out;
    return document::Dump(most.profile().args.Effective(plugin, out)["resources"]);
  };
  EXPECT_EQ(resources("NodeResourcesMostAllocated"), R"([{name: "gpu", weight: 3}])");
  for (const char* plugin : {"NodeResourcesLeastAllocated", "RequestedToCapacityRatio"})
    EXPECT_EQ(resources(plugin), R"([{name: "cpu", weight: 1}, {name: "memory", weight: 1}])");
  EXPECT_THAT(with("NodeLabel", "presentLabels: [a], absentLabels: [b, a]").lines,
              ElementsAre(HasSubstr("conflict with absentLabels[1]")));
  EXPECT_THAT(with("NodeResourcesLeastAllocated", "resources: [{name: cpu, weight: 101}]").lines,
              ElementsAre(HasSubstr("not in valid range (0, 100]")));
  EXPECT_THAT(with("RequestedToCapacityRatio", "").lines, ElementsAre(HasSubstr("at least one point")));
  EXPECT_THAT(
      Old("profiles: [{plugins: {score: {enabled: [{name: RequestedToCapacityRatio}]}}}]", "v1").lines,
      ElementsAre(HasSubstr("needs args with a shape")));
}

}  // namespace
}  // namespace schedlab::legacy
