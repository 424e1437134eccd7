#include "cli/explain_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <span>
#include <vector>

#include "api/names.h"
#include "cli/fixes_text.h"
#include "cli/live.h"
#include "cli/prose.h"
#include "cli/table.h"
#include "cli/terminal.h"
#include "document/text.h"

namespace schedlab::cli {
namespace {

constexpr size_t kShownDevices = 16;
constexpr size_t kShownNames = 3;
constexpr size_t kShownTies = 8;
constexpr size_t kScreenRows = 40;
constexpr size_t kScreenColumns = 160;

// How many of each are shown.
struct Detail {
  size_t groups;
  size_t pools;
  size_t candidates;
  size_t fixes;
  size_t diffs;

  bool wide() const { return groups == Table::kAll; }
};

constexpr Detail kAllDetail{Table::kAll, Table::kAll, Table::kAll, Table::kAll, Table::kAll};
// The first that fits on a screen is taken.
constexpr auto kDetails = std::to_array<Detail>({{8, 8, 8, 4, 4},
                                                 {8, 8, 8, 4, 1},
                                                 {4, 3, 5, 3, 1},
                                                 {4, 3, 5, 4, 0},
                                                 {3, 2, 4, 3, 0},
                                                 {2, 1, 3, 3, 0},
                                                 {2, 1, 2, 2, 0},
                                                 {1, 1, 2, 2, 0}});

// Colours take no room.
size_t RowsOf(std::string_view text) {
  size_t rows = 0;
  while (!text.empty()) {
    const std::string_view line = document::Take(text, '\n');
    rows += 1 + ((line.size() - std::min<size_t>(line.size(), 4 * std::ranges::count(line, '\x1b'))) /
                 kScreenColumns);
  }
  return rows;
}

std::string Groups(const PodExplanation& explanation, const Detail& detail) {
  const bool wide = detail.wide();
  if (explanation.groups.empty()) return {};
  std::string text =
      Heading(IsWaiting(*explanation.pod) ? "What keeps it off each node" : "Where it did not fit");
  std::set<size_t> noted;
  size_t shown = 0;
  size_t left_out = 0;
  for (const auto& [nodes, blockers] : explanation.groups) {
    if (++shown > detail.groups) {
      left_out += nodes.size();
      continue;
    }
    text += Line("  ", ListSome(nodes, wide ? nodes.size() : kShownNames));
    for (const Blocker& blocker : blockers) {
      const BlockingRule& rule = explanation.rules[blocker.rule];
      const std::string where =
          blocker.node.empty()
              ? ""
              : fmt::format(" ({} {})", blocker.closest ? "at best, on" : "for example", blocker.node);
      text +=
          fmt::format("    {}: {}", Paint(rule.title, Style::kWarning), Printable(blocker.detail + where));
      text += Cited(rule.position);
      for (const BlockerPoint& point : blocker.points)
        text += "      " + Printable(point.text) + Cited(point.position);
      if (!rule.note.empty() && noted.insert(blocker.rule).second) text += Line("      ", rule.note);
    }
  }
  if (left_out > 0) text += Line("  ", Count(left_out, "more node") + "; -o wide shows all", Style::kFaint);
  return text;
}

bool MightHelp(const PoolAccount& pool) {
  return pool.verdict == PoolVerdict::kWouldGrow || pool.verdict == PoolVerdict::kBoundsUnknown;
}

std::string PoolsToText(const PodExplanation& explanation, size_t most) {
  constexpr auto kVerdicts = std::to_array<std::string_view>(
      {"would grow", "a new node would not take it", "never grows", "a new node would take it",
       "is at its maximum", "has reached a limit", "cannot grow now", "is not asked"});
  std::vector<PoolAccount> pools = explanation.pools;
  if (pools.size() > most) std::ranges::stable_partition(pools, MightHelp);
  if (pools.empty()) return {};
  std::string text = Heading("Would a pool grow for it?");
  const size_t shown = std::min(pools.size(), most);
  for (const PoolAccount& pool : std::span(pools).first(shown)) {
    const bool helps = MightHelp(pool);
    std::string detail = pool.detail.empty() ? api::Join(pool.reasons, ", ") : pool.detail;
    // A note of the run says how to give the bounds.
    if (pool.verdict == PoolVerdict::kBoundsUnknown && most != Table::kAll)
      detail.resize(std::min(detail.size(), detail.find(';')));
    text += fmt::format(
        "  {}: {}{}{}", Printable(pool.name),
        Paint(kVerdicts.at(static_cast<size_t>(pool.verdict)), helps ? Style::kGood : Style::kWarning),
        detail.empty()                                ? ""
        : pool.verdict == PoolVerdict::kBoundsUnknown ? ", but "
                                                      : ": ",
        Printable(detail));
    text += Cited(pool.position);
  }
  if (shown < pools.size())
    text += Line("  ", Count(pools.size() - shown, "more pool") + "; -o wide shows all", Style::kFaint);
  return text;
}

std::string DeviceTable(const PodResult& pod, bool wide) {
  Table table;
  table.Add({"CLAIM", "REQUEST", "DRIVER", "POOL", "DEVICE", ""});
  for (const ClaimResult& claim : pod.claims) {
    for (const DeviceResult& one : claim.devices) {
      std::vector<std::string> terms;
      if (one.admin_access) terms.emplace_back("admin access");
      for (const auto& [name, amount] : one.consumed_capacity)
        terms.push_back(fmt::format("{} of {}", amount, name));
      table.Add({claim.name.empty() ? "(extended resources)" : claim.name, one.request, one.driver, one.pool,
                 one.device, api::Join(terms, ", ")});
    }
  }
  return table.empty() ? ""
                       : Heading("Its devices") + table.ToString("  ", wide ? Table::kAll : kShownDevices);
}

std::string Preemption(const PreemptionAccount& account, const Detail& detail) {
  const bool wide = detail.wide();
  std::string text = "\n" + Line("", account.summary);
  if (account.candidates.empty()) return text;
  Table table;
  table.Add({"NODE", "VICTIMS (PRIORITY)", "BUDGETS BROKEN", account.candidates[0].chosen ? "VERDICT" : ""});
  for (const PreemptionOption& option : account.candidates) {
    std::vector<std::string> victims;
    victims.reserve(option.victims.size());
    for (const auto& [pod, priority] : option.victims)
      victims.push_back(fmt::format("{} ({})", pod, priority));
    table.Add({option.node, ListSome(victims, wide ? victims.size() : kShownNames),
               std::to_string(option.budget_violations),
               option.chosen ? Cell("chosen", Style::kGood) : Cell(option.verdict)});
  }
  return text + table.ToString("  ", detail.candidates);
}

std::string Choice(const NodeChoice& choice, bool wide) {
  std::string text =
      Heading(choice.feasible == 2
                  ? "Scores"
                  : fmt::format("Scores of the best two of the {} nodes where it fits", choice.feasible));
  const auto lead = [](int64_t winner, int64_t runner_up) {
    if (winner == runner_up) return Cell("");
    return Cell(fmt::format("{:+}", winner - runner_up), winner > runner_up ? Style::kGood : Style::kBad);
  };
  Table table;
  table.Add({"PLUGIN", choice.winner, choice.runner_up, "LEAD", ""});
  for (const auto& [plugin, winner, runner_up, detail] : choice.margins) {
    table.Add({plugin, std::to_string(winner), std::to_string(runner_up), lead(winner, runner_up),
               winner != runner_up || wide ? detail : ""});
  }
  table.Add({"Total", std::to_string(choice.winner_total), std::to_string(choice.runner_up_total),
             lead(choice.winner_total, choice.runner_up_total)});
  text += table.ToString("  ");
  if (choice.not_examined == 0) return text;
  return text + Line("  ", fmt::format("The scheduler had found enough, and did not look at {}.",
                                       Count(choice.not_examined, "more node")));
}

// Of the queue, and then of the chosen node and the next best, or of all. A rejection has told its own.
std::string Expressions(const PodExplanation& explanation, bool wide) {
  std::string text;
  const auto add = [&](const std::string& title, const std::vector<ExpressionValue>& all) {
    if (!all.empty()) text += Line("  ", title);
    for (const ExpressionValue& one : all) {
      text += "    " +
              Printable(fmt::format("{}, {}{}: {}", one.plugin, one.section,
                                    one.key == one.section ? "" : " " + one.key, one.value)) +
              Cited(one.position);
      for (const auto& [name, value] : one.inputs)
        text += Line("      ", fmt::format("{} = {}", name, value), Style::kFaint);
    }
  };
  add("in the queue", explanation.expressions);
  const std::string runner_up = explanation.choice ? explanation.choice->runner_up : "";
  if (explanation.pod->nodes) {
    for (const NodeExplanation& node : *explanation.pod->nodes) {
      if (wide || node.name == explanation.pod->node || node.name == runner_up)
        add("on " + node.name, node.expressions);
    }
  }
  return text.empty() ? "" : Heading("What the expressions gave") + text;
}

std::string InDetail(const PodExplanation& explanation, const Detail& detail) {
  const bool wide = detail.wide();
  std::string text = Line("", explanation.summary, Style::kBold);
  for (const std::string& note : explanation.notes) text += Line("", note);
  const bool pending = explanation.cause.has_value();
  if (!pending && explanation.groups.empty() && IsWaiting(*explanation.pod) &&
      explanation.position.line > 0 && explanation.position.file != kLiveFileName)
    text += Line("", fmt::format("See {}:{}.", explanation.position.file, explanation.position.line));
  if (!explanation.root_causes.empty())
    text += Heading("The cause behind it") + RootCausesToText(explanation.root_causes, "  ");
  if (!explanation.message.empty()) {
    const bool earlier = explanation.preemption && !pending;
    text += Heading(earlier ? "Kubernetes said, before it preempted" : "Kubernetes says") +
            Line("  ", explanation.message);
    if (pending && !explanation.pod->scale_up.empty()) text += Line("  ", explanation.pod->scale_up);
  }
  text += DeviceTable(*explanation.pod, wide);
  if (explanation.choice) text += Choice(*explanation.choice, wide);
  if (const auto& tie = explanation.pod->tie; tie && explanation.choice && tie->count > 2)
    text += Line("  ", "Tied: " + ListSome(tie->nodes, wide ? tie->nodes.size() : kShownTies));
  // A preemptor's last attempt says less than its candidates do.
  if (pending || !explanation.preemption) text += Groups(explanation, detail);
  if (explanation.preemption) text += Preemption(*explanation.preemption, detail);
  text += Expressions(explanation, wide) + PoolsToText(explanation, detail.pools);
  // The message of an invalid pod names the field to correct.
  const bool has_fixes =
      explanation.fixes && (explanation.fixes->runs > 0 || explanation.pod->status != PodOutcome::kRejected);
  return has_fixes ? text + FixesToText(*explanation.fixes, detail.fixes, detail.diffs, wide) : text;
}

}  // namespace

std::string ExplanationToText(const PodExplanation& explanation, bool wide) {
  if (!explanation.pod) return {};
  if (wide) return InDetail(explanation, kAllDetail);
  std::string text;
  for (const Detail& detail : kDetails) {
    text = InDetail(explanation, detail);
    if (RowsOf(text) <= kScreenRows) break;
  }
  return text;
}

}  // namespace schedlab::cli
