#include "cli/lab_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/time.h"
#include "cli/prose.h"
#include "cli/table.h"
#include "framework/remedy.h"

namespace schedlab::cli {
namespace {

Cell CellOf(const LabFigure& figure) {
  switch (figure.verdict) {
    case LabVerdict::kWithinSpread:
      return {figure.text + " ~", Style::kFaint};
    case LabVerdict::kBetter:
      return {figure.text + " better", Style::kGood};
    case LabVerdict::kWorse:
      return {figure.text + " worse", Style::kBad};
    case LabVerdict::kHigher:
      return figure.text + " higher";
    case LabVerdict::kLower:
      return figure.text + " lower";
    default:
      return figure.text;
  }
}

std::string OutcomeTable(const LabReport& report, bool wide) {
  Table table;
  std::vector<Cell> header = {report.sweep};
  for (const LabVariant& variant : report.variants) header.emplace_back(variant.name);
  table.Add(header);
  bool has_tilde = false;
  for (const LabOutcome& outcome : report.outcomes) {
    if (outcome.is_detail && !wide) continue;
    std::vector<Cell> row(header.size(), "-");
    row[0] = outcome.title;
    for (const LabFigure& figure : outcome.figures) {
      row[figure.variant + 1] = CellOf(figure);
      has_tilde |= figure.verdict == LabVerdict::kWithinSpread;
    }
    table.Add(std::move(row));
  }
  std::string legend = report.seeds.size() > 1 ? "Each figure is the mean ± the spread across seeds." : "";
  if (has_tilde) legend += " ~ marks a difference that is within the spread.";
  return table.ToString() + (legend.empty() ? "" : "\n" + Line("", legend, Style::kFaint));
}

std::string SlowPods(const LabReport& report, bool wide) {
  Table table;
  table.Add({"UNDER", "POD", "WAITED", "TO SEE WHY, ADD"});
  for (const LabVariant& variant : report.variants) {
    for (const std::vector<LabPod>* list : {&variant.never_placed, &variant.slowest}) {
      for (const LabPod& pod :
           std::span(*list).first(wide ? list->size() : std::min<size_t>(1, list->size()))) {
        const std::string of =
            report.variants.size() > 1 ? " --of " + framework::ShellQuoted(variant.name) : "";
        table.Add({variant.name, pod.pod,
                   list == &variant.slowest ? FormatFigure(static_cast<double>(pod.waited), LabUnit::kSeconds)
                                            : "for ever",
                   pod.at ? fmt::format("--explain {} --at {} --seed {}{}", pod.pod,
                                        api::Duration::Seconds(*pod.at).ToString(), pod.seed, of)
                          : "(" + pod.message + ")"});
      }
    }
  }
  return table.empty() ? "" : Heading("The pods that waited longest") + table.ToString("  ");
}

}  // namespace

std::string LabToText(const LabReport& report, bool wide) {
  if (report.outcomes.empty()) return "Nothing was measured.\n";
  std::string summaries;
  for (const LabVariant& variant : report.variants) {
    if (!variant.summary.empty()) summaries += Line("", variant.summary, Style::kBold);
  }
  const std::string seeds = report.seeds.size() == 1
                                ? fmt::format("seed {}", report.seeds[0])
                                : fmt::format("seeds {} to {}", report.seeds.front(), report.seeds.back());
  return OutcomeTable(report, wide) + (summaries.empty() ? "" : "\n" + summaries) + SlowPods(report, wide) +
         fmt::format("\nKubernetes {}, {} of load, {}.\n", report.kubernetes,
                     FormatFigure(static_cast<double>(report.length), LabUnit::kSeconds), seeds);
}

}  // namespace schedlab::cli
