#include "cli/waiting_text.h"

#include <fmt/format.h>

#include "cli/fixes_text.h"
#include "cli/prose.h"
#include "cli/table.h"
#include "document/text.h"
#include "framework/remedy.h"

namespace schedlab::cli {

std::string WaitingToText(const Waiting& waiting, bool wide) {
  constexpr size_t kShownCauses = 6;
  if (waiting.groups.empty())
    return HasErrors(waiting.diagnostics)
               ? ""
               : Line("", "Nothing waits: every pod has its node, and no rollout or drain is held up.",
                      Style::kGood);
  size_t pods = waiting.unexplained;
  for (const WaitingGroup& group : waiting.groups) pods += group.pods;
  std::string text = Line("",
                          fmt::format("{} {} held up, by {}.", Count(pods, "pod"), pods == 1 ? "is" : "are",
                                      Count(waiting.groups.size(), "cause")),
                          Style::kBold);
  const size_t shown = wide ? waiting.groups.size() : std::min(waiting.groups.size(), kShownCauses);
  for (size_t i = 0; i < shown; ++i) {
    const auto& [owners, count, example] = waiting.groups[i];
    const bool are_pods =
        std::ranges::all_of(owners, [](const auto& one) { return document::Has(one, "/pod/"); });
    text += Heading(Count(count, "pod") + (are_pods ? ": " : " of ") +
                    ListSome(owners, wide ? owners.size() : 3));
    text += Line("  ", example.summary) + RootCausesToText(example.root_causes, "  ");
    if (example.groups.empty() && example.root_causes.empty() && !example.message.empty())
      text += Line("  ", example.message);
    if (example.fixes && !example.fixes->fixes.empty())
      text += FixToText(1, example.fixes->fixes[0], /*with_diff=*/false, wide);
  }
  text += "\n";
  if (shown < waiting.groups.size())
    text +=
        Line("", Count(waiting.groups.size() - shown, "more cause") + "; -o wide shows all.", Style::kFaint);
  if (waiting.unexplained > 0)
    text += Line("", Count(waiting.unexplained, "pod") + " of further workloads were not looked at.",
                 Style::kFaint);
  return text + Line("",
                     fmt::format("Name one, such as {}, for its nodes and its other fixes.",
                                 framework::ShellQuoted(waiting.groups[0].owners[0])),
                     Style::kFaint);
}

}  // namespace schedlab::cli
