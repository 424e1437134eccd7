#include "plugins/plugins.h"

#include <utility>

#include "plugins/testing.h"

namespace schedlab::test {
namespace {

constexpr const char* kGreater = "{matchExpressions: [{key: app, operator: Gt, values: ['1']}]}";
constexpr const char* kBadOperator = R"("Gt" is not a valid label selector operator)";

std::string ErrorOf(api::Requirement requirement) {
  return plugins::ParseError(api::LabelSelector{{}, {std::move(requirement)}});
}

// The message of a pod that came from a cluster, and so is not validated.
std::string MessageOfStored(const std::string& spec) {
  return Probe(Node("a") + Node("b") + Pod("p", {.spec = spec, .metadata = "uid: u"})).message;
}

TEST(SelectorErrors, AreInTheSchedulersWords) {
  EXPECT_EQ(plugins::ParseError(std::nullopt), "");
  EXPECT_EQ(ErrorOf({"app", "In", {"web"}}), "");
  EXPECT_EQ(ErrorOf({"app", "Gt", {"1"}}), kBadOperator);
  EXPECT_EQ(ErrorOf({"app", "In", {}}),
            "values: Invalid value: null: for 'in', 'notin' operators, values set can't be empty");
  EXPECT_THAT(ErrorOf({"a/b/c", "Exists", {"x"}}),
              StartsWith(R"([key: Invalid value: "a/b/c": a qualified)"));

  const std::string too_long(64, 'a');
  api::LabelSelector by_label;
  by_label.match_labels["app"] = too_long;
  EXPECT_EQ(plugins::ParseError(by_label),
            "values[0][app]: Invalid value: \"" + too_long + "\": must be no more than 63 characters");
}

TEST(SelectorErrors, StopSpreading) {
  const auto spreading = [](const std::string& when) {
    return MessageOfStored(
        fmt::format("topologySpreadConstraints: [{{maxSkew: 1, topologyKey: z, whenUnsatisfiable: {}, "
                    "labelSelector: {}}}]",
                    when, kGreater));
  };
  EXPECT_THAT(
      spreading("DoNotSchedule"),
      EndsWith(fmt::format("get constraints from pod: obtaining pod's hard topology spread constraints: {}",
                           kBadOperator)));
  EXPECT_THAT(
      spreading("ScheduleAnyway"),
      EndsWith(fmt::format("calculating preScoreState: obtaining pod's soft topology spread constraints: {}",
                           kBadOperator)));
}

TEST(SelectorErrors, AreListedForEachKindOfAffinityTerm) {
  const std::string term = fmt::format("{{topologyKey: z, namespaceSelector: {}}}", kGreater);
  EXPECT_THAT(
      MessageOfStored(fmt::format(
          "affinity: {{podAntiAffinity: {{requiredDuringSchedulingIgnoredDuringExecution: [{0}, {0}], "
          "preferredDuringSchedulingIgnoredDuringExecution: [{{weight: 1, podAffinityTerm: {0}}}]}}}}",
          term)),
      HasSubstr(fmt::format("parsing pod: [requiredAntiAffinityTerms: {0}, preferredAntiAffinityTerms: {0}]",
                            kBadOperator)));
}

}  // namespace
}  // namespace schedlab::test
