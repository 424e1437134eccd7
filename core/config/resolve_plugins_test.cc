#include "config/resolve_plugins.h"

#include "config/dialect.h"
#include "document/parse.h"
#include "document/test_support.h"

namespace schedlab::config {
namespace {

using enum ExtensionPoint;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

PluginCatalog Catalog() {
  PluginCatalog catalog;
  for (const char* name : {"A", "B", "C", "Extra"}) {
    catalog[name].set(static_cast<size_t>(kFilter)).set(static_cast<size_t>(kScore));
  }
  for (const char* name : {"Sort", "OtherSort"}) catalog[name].set(static_cast<size_t>(kQueueSort));
  catalog["Binder"].set(static_cast<size_t>(kBind));
  return catalog;
}

struct Resolved {
  // `profiles` starts line 3.
  explicit Resolved(std::string_view profiles) {
    Diagnostics diagnostics;
    tree = document::Parse(
        "config.yaml",
        fmt::format("{{apiVersion: kubescheduler.config.k8s.io/v1, kind: KubeSchedulerConfiguration,\n"
                    "profiles: [\n{}]}}",
                    profiles),
        diagnostics);
    const Dialect dialect{.plugins = {{{"Sort"}}, {{"A"}, 3}, {{"B"}, 2}, {{"C"}}, {{"Binder"}}}};
    const auto configuration = ReadConfiguration(*tree->documents().begin(), dialect, diagnostics);
    plugins = ResolvePlugins(configuration.value(), Catalog(), diagnostics);
    lines = document::Lines(diagnostics);
    EXPECT_EQ(plugins.has_value(), !HasErrors(diagnostics));
  }

  // "A B", or for Score "A*3 B*2".
  std::string At(ExtensionPoint point) const {
    std::string text;
    for (const Plugin& plugin : plugins.value().at(0)[static_cast<size_t>(point)]) {
      text += (text.empty() ? "" : " ") + plugin.name +
              (point == kScore ? fmt::format("*{}", plugin.weight) : "");
    }
    return text;
  }

  std::shared_ptr<const document::Tree> tree;
  std::optional<std::vector<ResolvedPlugins>> plugins;
  std::vector<std::string> lines;
};

Resolved With(std::string_view plugins) { return Resolved(fmt::format("{{plugins: {{{}}}}}", plugins)); }

TEST(ResolvePlugins, MultiPointFillsThePointsThatAPluginHas) {
  const Resolved resolved = With("");
  EXPECT_EQ(resolved.At(kQueueSort), "Sort");
  EXPECT_EQ(resolved.At(kFilter), "A B C");
  EXPECT_EQ(resolved.At(kScore), "A*3 B*2 C*1");
  EXPECT_EQ(resolved.At(kPermit), "");
}

TEST(ResolvePlugins, ADefaultListedAgainKeepsItsPlaceButNotItsWeight) {
  EXPECT_EQ(With("multiPoint: {enabled: [{name: Extra, weight: 4}, {name: A}]}").At(kScore),
            "A*1 B*2 C*1 Extra*4");
}

TEST(ResolvePlugins, ADefaultDisabledAndListedAgainGoesLast) {
  EXPECT_EQ(With("multiPoint: {enabled: [{name: A}], disabled: [{name: A}]}").At(kFilter), "B C A");
  EXPECT_EQ(With("filter: {enabled: [{name: A}], disabled: [{name: A}]}").At(kFilter), "B C A");
}

TEST(ResolvePlugins, OverridesComeFirstAndAdditionsLast) {
  const Resolved resolved = With("score: {enabled: [{name: Extra}, {name: C, weight: 7}, {name: B}]}");
  EXPECT_EQ(resolved.At(kScore), "C*7 B*1 A*3 Extra*1");
  EXPECT_EQ(resolved.At(kFilter), "A B C");
}

TEST(ResolvePlugins, AStarDisablesAll) {
  EXPECT_EQ(With("filter: {enabled: [{name: Extra}, {name: B}], disabled: [{name: '*'}]}").At(kFilter),
            "Extra B");
  EXPECT_EQ(With("multiPoint: {enabled: [{name: Binder}, {name: C}, {name: Sort}], disabled: [{name: '*'}]}")
                .At(kFilter),
            "C");
}

TEST(ResolvePlugins, ANegativeWeightPassesUntilTheSumIsNegative) {
  EXPECT_EQ(With("multiPoint: {enabled: [{name: B, weight: -3}]}").At(kScore), "A*3 B*-3 C*1");
  EXPECT_THAT(With("multiPoint: {enabled: [{name: B, weight: -4}]}").lines,
              ElementsAre(HasSubstr("enabled[0].weight: total score of Score plugins could overflow")));
}

TEST(ResolvePlugins, UnknownPlugin) {
  EXPECT_THAT(
      With("filter: {enabled: [{name: Extar}]}").lines,
      ElementsAre(StartsWith(
          "3:31 error unknown-plugin: KubeSchedulerConfiguration: profiles[0].plugins.filter.enabled[0]: "
          R"(FilterPlugin "Extar" does not exist; did you mean "Extra"?)")));
  EXPECT_THAT(
      With("multiPoint: {enabled: [{name: Coscheduling}]}").lines,
      ElementsAre(HasSubstr(
          R"(PreFilterPlugin "Coscheduling" does not exist; to stand in for an out-of-tree plugin, add )"
          "{apiVersion: schedlab/v1, kind: StandInPlugin, metadata: {name: Coscheduling}, filter: []} "
          "to the input; see docs/stand-ins.md")));
  EXPECT_THAT(With("permit: {enabled: [{name: Gang}]}").lines,
              ElementsAre(HasSubstr("metadata: {name: Gang}, permit: []}")));
  const auto both = HasSubstr("metadata: {name: Gang}, filter: [], permit: []}");
  EXPECT_THAT(With("permit: {enabled: [{name: Gang}]}, multiPoint: {enabled: [{name: Gang}]}").lines,
              ElementsAre(both, both));
}

TEST(ResolvePlugins, AnUnknownNameWithoutEffectOnlyWarns) {
  const auto warning = AllOf(HasSubstr("warning unknown-plugin"), HasSubstr(R"(did you mean "Extra"?)"));
  EXPECT_THAT(
      Resolved("{plugins: {score: {disabled: [{name: extra}]}}, pluginConfig: [{name: Extras}]}").lines,
      ElementsAre(warning, warning));
}

TEST(ResolvePlugins, RefusesAProfileThatCannotBeBuilt) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"bind: {enabled: [{name: A}]}", R"(plugin "A" does not extend BindPlugin plugin)"},
      {"score: {enabled: [{name: A}, {name: A}]}", R"(plugin "A" already registered as "ScorePlugin")"},
      {"multiPoint: {enabled: [{name: A}, {name: A}]}", R"(plugin "A" already registered as "FilterPlugin")"},
      {"bind: {disabled: [{name: Binder}]}", "at least one bind plugin is needed"},
      {"queueSort: {disabled: [{name: Sort}]}", "but got 0"},
      {"queueSort: {enabled: [{name: OtherSort}]}", "but got 2"},
  };
  for (const auto& [plugins, message] : cases) {
    EXPECT_THAT(With(plugins).lines, ElementsAre(AllOf(StartsWith("3:"), HasSubstr(message))));
  }
}

TEST(ResolvePlugins, ProfilesShareOneQueueSort) {
  EXPECT_THAT(
      Resolved("{schedulerName: a}, {schedulerName: b, plugins: {multiPoint: "
               "{enabled: [{name: OtherSort}], disabled: [{name: Sort}]}}}")
          .lines,
      ElementsAre(HasSubstr(R"(different queue sort plugins for profile "b": "OtherSort", first: "Sort")")));
  const auto with_args = [](std::string_view first, std::string_view second) {
    return Resolved(
        fmt::format("{{schedulerName: a, pluginConfig: [{{name: Sort, args: {}}}]}}, "
                    "{{schedulerName: b, pluginConfig: [{{name: Sort, args: {}}}]}}",
                    first, second));
  };
  EXPECT_EQ(with_args("{a: 1, b: [2]}", "{b: [2], a: 1}").plugins.value().size(), 2U);
  EXPECT_THAT(with_args("{b: [2]}", "{b: [3]}").lines,
              ElementsAre(HasSubstr("different queue sort plugin args")));
}

}  // namespace
}  // namespace schedlab::config
