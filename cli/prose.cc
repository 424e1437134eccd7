#include "cli/prose.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/names.h"
#include "result/json.h"

namespace schedlab::cli {

std::string Heading(std::string_view text) { return "\n" + Paint(text, Style::kBold) + "\n"; }

std::string Line(std::string_view indent, std::string_view text, Style style) {
  return std::string(indent) + Paint(text, style) + "\n";
}

std::string NodeChangesToText(const std::vector<PoolResult>& pools, std::string_view indent) {
  const std::string changes = DescribeNodeChanges(pools);
  return changes.empty() ? "" : Line(indent, changes + ".");
}

std::string NewNodesOf(const std::vector<PoolResult>& pools) {
  size_t added = 0;
  double cost = 0;
  for (const PoolResult& pool : pools) {
    added += pool.added;
    cost += pool.price.value_or(0) * static_cast<double>(pool.added);
  }
  const bool priced =
      added > 0 && std::ranges::all_of(pools, [](const PoolResult& pool) { return pool.price.has_value(); });
  return fmt::format("{}{}{}", std::ranges::any_of(pools, &PoolResult::estimated) ? "about " : "", added,
                     priced ? " (" + FormatCost(cost) + "/h)" : "");
}

std::string FixChangesToText(size_t number, const std::vector<std::string>& changes) {
  std::string text;
  for (size_t i = 0; i < changes.size(); ++i) {
    std::string change = changes[i] + (i + 1 < changes.size() ? "," : ".");
    if (i > 0) change = "and " + api::ToLower(change.substr(0, 1)) + change.substr(1);
    text += Line(i > 0 ? "     " : fmt::format("{:3}. ", number), change, Style::kBold);
  }
  return text;
}

std::string PatchToText(const std::string& diff, bool wide) {
  constexpr size_t kShownOfLine = 200;
  std::string text;
  bool in_header = false;
  const std::vector<std::string> lines = api::Split(diff, "\n");
  for (size_t i = 0; i + 1 < lines.size(); ++i) {
    std::string_view line = lines[i];
    if (line.ends_with('\r')) line.remove_suffix(1);
    in_header = (line.starts_with("--- ") && lines[i + 1].starts_with("+++ ")) ||
                (in_header && line.starts_with("+++ "));
    Style style = line.starts_with('+') ? Style::kGood : line.starts_with('-') ? Style::kBad : Style::kPlain;
    if (in_header || line.starts_with("@@")) style = Style::kFaint;
    size_t shown = wide ? line.size() : std::min(line.size(), kShownOfLine);
    while (shown < line.size() && (line[shown] & 0xC0) == 0x80) ++shown;
    text += Line("     ", std::string(line.substr(0, shown)) + (shown < line.size() ? "..." : ""), style);
  }
  return text;
}

}  // namespace schedlab::cli
