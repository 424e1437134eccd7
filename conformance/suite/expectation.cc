#include "suite/expectation.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "api/names.h"

namespace schedlab::conformance {
namespace {

using document::Type;
using document::Value;

bool IsOperator(Value member) { return member.key().starts_with('$'); }

void ValidateOperator(const Case& test, Value operand) {
  const auto require = [&](bool holds, std::string_view what) {
    if (!holds) test.Fail(operand, fmt::format("{} takes {}", operand.key(), what));
  };
  if (operand.key() == "$some") {
    require(operand.type() == Type::kMap && operand.size() > 0, "a map that is not empty");
  } else if (operand.key() == "$unordered") {
    require(operand.type() == Type::kList, "a list");
  } else if (operand.key() == "$oneOf") {
    require(operand.type() == Type::kList && operand.size() > 0, "a list that is not empty");
  } else if (operand.key() == "$contains") {
    require(operand.type() == Type::kString && !operand.text().empty(), "a string that is not empty");
  } else {
    test.Fail(operand, fmt::format("{}: unknown key; there are $some, $unordered, $oneOf and $contains",
                                   operand.key()));
  }
}

void ValidateValue(const Case& test, Value value) {
  for (const Value child : value) {
    if (value.type() == Type::kMap && value[child.key()] != child)
      test.Fail(value[child.key()], fmt::format("{}: duplicate key", child.key()));
    if (IsOperator(child)) {
      if (value.size() > 1) test.Fail(child, fmt::format("{} must be the only key of its map", child.key()));
      ValidateOperator(test, child);
    }
    ValidateValue(test, child);
  }
}

bool Matches(Value expected, const Json& actual);

// Patterns may overlap, so an element that is taken already is offered to another pattern.
bool MatchesInAnyOrder(Value expected, const std::vector<Json>& actual) {
  if (expected.size() != actual.size()) return false;
  std::vector<Value> taken_by(actual.size());
  std::vector<bool> tried;
  const std::function<bool(Value)> assign = [&](Value pattern) {
    for (size_t i = 0; i < actual.size(); ++i) {
      if (tried[i] || !Matches(pattern, actual[i])) continue;
      tried[i] = true;
      if (taken_by[i].exists() && !assign(taken_by[i])) continue;
      taken_by[i] = pattern;
      return true;
    }
    return false;
  };
  return std::all_of(expected.begin(), expected.end(), [&](Value pattern) {
    tried.assign(actual.size(), false);
    return assign(pattern);
  });
}

// Finds the innermost values that differ, so that a long result does not hide them.
class Comparison {
 public:
  struct Difference {
    Value expected;
    const Json* actual;  // Null if it is absent.
  };

  void Add(Value expected, const Json* actual) {
    if (actual == nullptr || !HasSameOutline(expected, *actual)) differences_.push_back({expected, actual});
  }
  const std::vector<Difference>& differences() const { return differences_; }

 private:
  // If so, it goes on to the children.
  bool HasSameOutline(Value expected, const Json& actual) {
    if (expected.size() == 1 && IsOperator(*expected.begin())) return Satisfies(*expected.begin(), actual);
    if (expected.type() != actual.type() || expected.size() != actual.children().size()) return false;
    if (expected.type() < Type::kList) return Json::Of(expected).text() == actual.text();
    const bool map = expected.type() == Type::kMap;
    if (map && std::any_of(expected.begin(), expected.end(),
                           [&](Value member) { return actual.Find(member.key()) == nullptr; })) {
      return false;
    }
    size_t index = 0;
    for (const Value child : expected)
      Add(child, map ? actual.Find(child.key()) : &actual.children()[index++]);
    return true;
  }

  bool Satisfies(Value operand, const Json& actual) {
    if (operand.key() == "$contains")
      return actual.type() == Type::kString && actual.text().find(operand.text()) != std::string::npos;
    if (operand.key() == "$unordered")
      return actual.type() == Type::kList && MatchesInAnyOrder(operand, actual.children());
    if (operand.key() == "$oneOf")
      return std::any_of(operand.begin(), operand.end(), [&](Value one) { return Matches(one, actual); });
    if (actual.type() != Type::kMap) return false;
    for (const Value member : operand) {
      const Json* found = actual.Find(member.key());
      if (found != nullptr || !member.is_null()) Add(member, found);
    }
    return true;
  }

  std::vector<Difference> differences_;
};

bool Matches(Value expected, const Json& actual) {
  Comparison comparison;
  comparison.Add(expected, &actual);
  return comparison.differences().empty();
}

}  // namespace

void ValidateExpectation(const Case& test, Value expect) {
  if (expect.type() != Type::kMap || expect.size() == 0)
    test.Fail(expect, "the case expects nothing: `expect` must be a map that is not empty");
  ValidateValue(test, expect);
}

Diagnostics Compare(Value expect, const Json& result) {
  Comparison comparison;
  for (const Value member : expect) comparison.Add(member, result.Find(member.key()));
  Diagnostics differences;
  for (const auto& [expected, actual] : comparison.differences()) {
    std::string found = actual != nullptr ? actual->ToString() : "nothing";
    if (actual == nullptr && expect[expected.key()] == expected)
      found += "; the run gave " + api::Join(result.keys(), ", ");
    differences.push_back(
        {.message = fmt::format("{}\n  expected: {}\n    actual: {}", document::PathTo(expect, expected),
                                Json::Of(expected).ToString(), found),
         .position = expected.position()});
  }
  return differences;
}

}  // namespace schedlab::conformance
