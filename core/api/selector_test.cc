#include "api/selector.h"

#include <gmock/gmock.h>

namespace schedlab::api {
namespace {

using testing::StartsWith;

bool Matches(const Requirement& requirement, const std::string& value) { return requirement.Matches(&value); }

std::string Objections(const NodeSelectorTerm& term) {
  FieldErrors errors;
  CheckParses(term, {}, errors);
  return errors.ToString();
}

TEST(Requirement, OnlyNegativeOperatorsMatchAnAbsentKey) {
  for (const std::string op : {"In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"}) {
    EXPECT_EQ((Requirement{"k", op, {"1"}}.Matches(nullptr)), op == "NotIn" || op == "DoesNotExist") << op;
  }
}

TEST(Requirement, Sets) {
  EXPECT_TRUE(Matches({"k", "In", {"a", "b"}}, "b"));
  EXPECT_FALSE(Matches({"k", "In", {"a"}}, ""));
  EXPECT_FALSE(Matches({"k", "NotIn", {"a"}}, "a"));
  EXPECT_TRUE(Matches({"k", "Exists"}, ""));
  EXPECT_FALSE(Matches({"k", "DoesNotExist"}, ""));
}

TEST(Requirement, ComparesDecimalIntegers) {
  EXPECT_TRUE(Matches({"k", "Gt", {"9"}}, "010"));
  EXPECT_FALSE(Matches({"k", "Gt", {"9"}}, "9"));
  EXPECT_TRUE(Matches({"k", "Lt", {"10"}}, "9"));
  for (const char* value : {"", "1.5", "x", "99999999999999999999"})
    EXPECT_FALSE(Matches({"k", "Gt", {"0"}}, value)) << value;
}

TEST(LabelSelector, NeedsEveryPart) {
  const LabelSelector selector{{{"app", "web"}}, {{"tier", "NotIn", {"a", "b"}}}};
  EXPECT_TRUE(selector.Matches({{"app", "web"}}));
  EXPECT_FALSE(selector.Matches({{"app", "web"}, {"tier", "a"}}));
  EXPECT_FALSE(selector.Matches({}));
  EXPECT_EQ(selector.ToString(), "app=web,tier notin (a,b)");
  EXPECT_TRUE(LabelSelector().Matches({}));
  EXPECT_FALSE((LabelSelector{{{"app", ""}}}.Matches({})));
}

TEST(CheckParses, ObjectsAsTheSchedulerDoes) {
  EXPECT_EQ(Objections({{{"k", "Gt", {"1"}}}, {{"metadata.name", "In", {"a"}}}}), "");
  EXPECT_EQ(Objections({{{"k", "In"}}}),
            "matchExpressions[0].values: Invalid value: null: for 'in', 'notin' operators, values set can't "
            "be empty");
  EXPECT_EQ(
      Objections({{{"k", "Gt", {"x"}}}}),
      R"(matchExpressions[0].values[0]: Invalid value: "x": for 'Gt', 'Lt' operators, the value must be an integer)");
  EXPECT_THAT(Objections({{{"k", "Lt", {"-1"}}}}),
              StartsWith(R"(matchExpressions[0].values[0][k]: Invalid value: "-1": a valid label must be)"));
  EXPECT_EQ(Objections({{}, {{"k", "In", {"a", "b"}}}}),
            R"(matchFields[0].values: Invalid value: ["a","b"]: must have one element)");
}

TEST(CheckParses, PassesOverTermsWithoutWeight) {
  const NodeSelectorTerm bad{{{"k", "Near"}}};
  FieldErrors errors;
  CheckParses({{0, bad}, {1, bad}}, Path("terms"), errors);
  EXPECT_THAT(errors.ToString(),
              StartsWith(R"(terms[1].matchExpressions[0].operator: Unsupported value: "Near")"));
}

}  // namespace
}  // namespace schedlab::api
