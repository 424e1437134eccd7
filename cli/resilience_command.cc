#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <map>
#include <span>
#include <tuple>
#include <utility>

#include "answers/resilience.h"
#include "cli/commands.h"
#include "cli/prose.h"
#include "cli/question_command.h"
#include "cli/table.h"

namespace schedlab::cli {
namespace {

constexpr const char* kResilienceExamples = R"(Examples:
  schedlab resilience dump.json                          # lose each node in turn
  schedlab resilience nodes.yaml manifests/ --by zone
  schedlab resilience dump.json --by example.com/rack --wait 1h

Exit status: 0 if it ran, even if pods would be lost; 2 if input was refused.)";

constexpr size_t kListedLosses = 20;
constexpr size_t kDetailedLosses = 5;
constexpr size_t kListedCasualties = 5;

// The pods that fare alike, under their cause.
std::string Details(const Loss& loss, bool wide) {
  std::map<std::pair<Fate, std::string_view>, std::vector<const Casualty*>> groups;
  for (const Casualty& one : loss.casualties) {
    const std::string_view message =
        std::string_view(one.message).substr(0, one.message.size() - (wide ? 0 : one.aside_size));
    groups[{one.fate, one.fate == Fate::kUnschedulable && !one.because.empty() ? one.because : message}]
        .push_back(&one);
  }
  std::string text = "\n" + Paint("Without " + loss.name, Style::kBold) + "\n";
  for (const auto& [cause, pods] : groups) {
    const auto& [fate, message] = cause;
    text += fmt::format("  {}{}{}\n",
                        Paint(ToString(fate), fate >= Fate::kUnknown ? Style::kWarning : Style::kBad),
                        message.empty() ? "" : ": ", Printable(message));
    const size_t shown = std::min(pods.size(), wide ? Table::kAll : kListedCasualties);
    for (const Casualty* one : std::span(pods).first(shown)) {
      text += "    " +
              Printable(fmt::format("{}/{}{}{}", one->namespace_name, one->name,
                                    one->preempted_by.empty() ? "" : ", preempted by ", one->preempted_by)) +
              "\n";
    }
    if (shown < pods.size()) text += fmt::format("    ... and {} more\n", pods.size() - shown);
  }
  if (!loss.outages.empty()) {
    text += fmt::format("  {}: {}\n", Paint("All replicas at once", Style::kWarning),
                        Printable(ListSome(loss.outages, wide ? Table::kAll : 4)));
  }
  return text;
}

std::string Causes(const Loss& loss) {
  std::map<Fate, size_t> counts;
  for (const Casualty& one : loss.casualties) ++counts[one.fate];
  counts.erase(Fate::kReplaced);
  std::vector<std::string> causes;
  causes.reserve(counts.size());
  for (const auto& [fate, count] : counts) causes.push_back(fmt::format("{} {}", count, ToString(fate)));
  return ListSome(causes, Table::kAll);
}

std::string Totals(const Resilience& resilience) {
  const std::string noun = resilience.by == "node" || resilience.by == "zone" ? resilience.by : "group";
  const size_t harmful = std::ranges::count_if(resilience.losses, &Loss::lost);
  size_t unknown = 0;
  for (const Loss& loss : resilience.losses) unknown += loss.unknown;
  std::string text = harmful == 0 ? fmt::format("Every pod {}runs again after the loss of any one of {}",
                                                unknown > 0 ? "that can be judged " : "",
                                                Count(resilience.losses.size(), noun))
                                  : fmt::format("{} of {} cannot be lost without losing pods", harmful,
                                                Count(resilience.losses.size(), noun));
  text = Paint(text, harmful > 0   ? Style::kBad
                     : unknown > 0 ? Style::kWarning
                                   : Style::kGood) +
         fmt::format(" (after {}, Kubernetes {}, seed {}).\n", Printable(resilience.wait),
                     resilience.kubernetes, resilience.seed);
  if (unknown > 0)
    text += fmt::format("Not judged: {} whose claims the input lacks.\n", Count(unknown, "pod"));
  if (resilience.already_unplaced == 0) return text;
  return text + fmt::format("Not counted: {} that had no place before.\n",
                            Count(resilience.already_unplaced, "pod"));
}

std::string ResilienceToText(const Resilience& resilience, bool wide) {
  if (resilience.losses.empty()) return "Nothing was tested.\n";
  std::vector<const Loss*> losses;
  losses.reserve(resilience.losses.size());
  for (const Loss& loss : resilience.losses) losses.push_back(&loss);
  std::ranges::stable_sort(losses, std::greater(), [](const Loss* loss) {
    return std::tuple(loss->lost, loss->unknown, loss->preempted, loss->outages.size());
  });

  const bool grows = std::ranges::any_of(losses, [](const Loss* loss) { return !loss->pools.empty(); });
  Table table;
  const auto add = [&](std::vector<Cell> row) {
    if (!grows) row.erase(row.end() - 2);
    if (resilience.by == "node") row.erase(row.begin() + 1);
    table.Add(std::move(row));
  };
  add({"WITHOUT", "NODES", "PODS", "PREEMPTED", "RUN AGAIN", "LOST", "NEW NODES", "WHY"});
  std::string details;
  size_t detailed = 0;
  for (const Loss* loss : losses) {
    add({loss->name,
         std::to_string(loss->nodes),
         std::to_string(loss->pods),
         std::to_string(loss->preempted),
         std::to_string(loss->pods + loss->preempted - loss->lost - loss->unknown),
         {std::to_string(loss->lost), loss->lost > 0 ? Style::kBad : Style::kGood},
         NewNodesOf(loss->pools),
         Causes(*loss)});
    if ((!loss->casualties.empty() || !loss->outages.empty()) && (++detailed <= kDetailedLosses || wide))
      details += Details(*loss, wide);
  }
  if (!wide && detailed > kDetailedLosses)
    details += fmt::format("\n... and {} more; -o wide describes all\n", detailed - kDetailedLosses);
  return table.ToString("", wide ? Table::kAll : kListedLosses) + details + "\n" + Totals(resilience);
}

class ResilienceCommand : public QuestionCommand {
  Usage Describe() const override {
    return {"resilience", "Lose each node or zone in turn, and list what does not run again",
            kResilienceExamples};
  }

  void DeclareQuestion(Usage& usage) override {
    usage.Add("--by", &question_.by,
              "What is lost at once: a node, a zone, or the nodes that share a label's value",
              "node|zone|LABEL");
    usage.Add("--wait", &question_.wait, "How long after the loss to look", "DURATION");
  }

  int Execute() override { return Answer(TestResilience, question_, "Failing nodes", ResilienceToText); }

  ResilienceQuestion question_;
};

}  // namespace

std::unique_ptr<Command> NewResilienceCommand() { return std::make_unique<ResilienceCommand>(); }

}  // namespace schedlab::cli
