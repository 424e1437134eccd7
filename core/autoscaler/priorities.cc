#include "autoscaler/priorities.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/names.h"
#include "cel/regex.h"
#include "document/parse.h"

namespace schedlab::autoscaler {

std::string Priorities::Read(document::Value config_map) {
  constexpr size_t kMaxInstructions = 200'000;
  patterns_.clear();
  Diagnostics faults;
  const auto tree = document::Parse({}, std::string(config_map["data"]["priorities"].text()), faults);
  if (HasErrors(faults)) return fmt::format("line {} of `priorities` is not YAML", faults[0].position.line);
  const document::Value levels =
      tree->documents().size() == 1 ? *tree->documents().begin() : document::Value();
  if (levels.type() != document::Type::kMap)
    return "`priorities` must be a text that maps numbers to lists of regular expressions";
  decltype(patterns_) patterns;
  size_t instructions = 0;
  for (const document::Value level : levels) {
    const auto priority = api::ParseWholeNumber(level.key());
    if (!priority || (level.type() != document::Type::kList && !level.is_null()))
      return fmt::format("line {} of `priorities` must be a number with a list", level.position().line);
    for (const document::Value text : level) {
      const auto& pattern =
          patterns.emplace_back(*priority, std::make_shared<cel::Regex>(text.text())).second;
      if (!pattern->error().empty())
        return fmt::format("line {} of `priorities` is no regular expression", text.position().line);
      instructions += pattern->size() + cel::kStepsToCompile;
      if (instructions > kMaxInstructions) return "its expressions are more than schedlab compiles";
    }
  }
  patterns_ = std::move(patterns);
  return {};
}

std::optional<int64_t> Priorities::Of(std::span<const std::string> names) const {
  std::optional<int64_t> highest;
  for (const auto& [priority, pattern] : patterns_) {
    const cel::Regex& regex = *pattern;
    if (priority > highest &&
        std::ranges::any_of(names, [&](const auto& name) { return regex.IsFoundIn(name); }))
      highest = priority;
  }
  return highest;
}

}  // namespace schedlab::autoscaler
