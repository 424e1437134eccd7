#include "cli/fixes_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/live.h"
#include "cli/prose.h"
#include "cli/table.h"

namespace schedlab::cli {

std::string Cited(const Position& position) {
  if (position.line == 0 || position.file == kLiveFileName) return "\n";
  return Line("  ", fmt::format("[{}:{}]", position.file, position.line), Style::kFaint);
}

std::string RootCausesToText(const std::vector<RootCause>& causes, std::string_view indent) {
  std::string text;
  for (const RootCause& cause : causes) {
    text += std::string(indent) + Printable(cause.text) + Cited(cause.position);
    if (!cause.quote.empty())
      text += Line(indent, fmt::format("  Kubernetes says: {}", cause.quote), Style::kWarning);
  }
  return text;
}

std::string FixToText(size_t number, const Fix& fix, bool with_diff, bool wide) {
  std::string text = FixChangesToText(number, fix.changes) + Line("     ", fix.outcome);
  for (const std::string& warning : fix.warnings) text += Line("     ", warning, Style::kWarning);
  text += Line("     ", (fix.kind == FixKind::kAddRoom ? "Cost: " : "Risk: ") + fix.risk);
  for (const std::string& command : fix.commands) text += Line("     $ ", command);
  return with_diff && !fix.in_cluster ? text + "\n" + PatchToText(fix.diff, wide) + "\n" : text;
}

std::string FixesToText(const Fixes& fixes, size_t shown, size_t with_diffs, bool wide) {
  const std::string_view limit =
      fixes.cut_short ? " The search stopped at its limit, so there may be others." : "";
  if (fixes.runs == 0) return "\nThere is no edit that schedlab knows to try for this.\n";
  if (fixes.fixes.empty())
    return fmt::format("\nNo fix was found in {} of edited input.{}\n", Count(fixes.runs, "run"), limit);
  std::string text = Heading(fixes.fixes.size() == 1 ? "A fix, proved by a run of the edited input"
                                                     : "Fixes, each proved by a run of the edited input");
  shown = std::min(shown, fixes.fixes.size());
  bool lacks_diff = false;
  for (size_t i = 0; i < shown; ++i) {
    text += FixToText(i + 1, fixes.fixes[i], i < with_diffs, wide);
    lacks_diff |= i >= with_diffs && !fixes.fixes[i].in_cluster;
  }
  if (text.ends_with("\n\n")) text.pop_back();
  const size_t more = fixes.fixes.size() - shown;
  std::string footer = more > 0 ? fmt::format(" -o wide shows {} more.", more) : "";
  if (lacks_diff) footer += " --patch N prints the diff of a fix.";
  footer += limit;
  return footer.empty() ? text : text + Line("  ", footer.substr(1), Style::kFaint);
}

}  // namespace schedlab::cli
