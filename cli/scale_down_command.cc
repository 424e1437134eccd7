#include <fmt/format.h>

#include <algorithm>

#include "answers/scale_down.h"
#include "api/names.h"
#include "cli/commands.h"
#include "cli/prose.h"
#include "cli/question_command.h"
#include "cli/table.h"

namespace schedlab::cli {
namespace {

constexpr const char* kScaleDownExamples = R"(Examples:
  schedlab scale-down pools.yaml manifests/
  schedlab scale-down pools.yaml manifests/ --node general-1

Exit status: 0 if it ran, even if no node can go; 2 if input was refused.)";

constexpr size_t kListedVerdicts = 25;
constexpr size_t kListedSavers = 3;

std::string SavingOf(const std::optional<double>& saving) {
  return saving ? fmt::format(", which saves {} an hour", FormatCost(*saving)) : "";
}

std::string SaverToText(const ScaleDownFix& fix, size_t index, bool wide) {
  std::string text = "\n" + FixChangesToText(index + 1, fix.changes);
  text += Line("     ", fmt::format("Then {} can go{}: {}.", Count(fix.freed, "more node"),
                                    SavingOf(fix.saving), ListSome(fix.nodes, wide ? Table::kAll : 3)));
  for (const std::string& warning : fix.warnings) text += Line("     ", warning, Style::kWarning);
  text += "\n" + PatchToText(fix.diff, wide);
  if (!fix.manifest.empty()) text += Line("     ", "In one more file:", Style::kFaint);
  for (const std::string& line : api::Split(fix.manifest, "\n"))
    text += line.empty() ? "" : Line("     ", line, Style::kGood);
  for (const std::string& command : fix.commands) text += Line("     $ ", command);
  return text;
}

std::string SaversToText(const ScaleDown& answer, bool wide) {
  std::string text;
  size_t shown = 0;
  for (; shown < answer.fixes.size() && (wide || (shown < kListedSavers && answer.fixes[shown].leading));
       ++shown)
    text += SaverToText(answer.fixes[shown], shown, wide);
  if (shown == 0) return {};
  if (shown < answer.fixes.size())
    text += fmt::format("\n  ... and {} more; -o wide lists all\n", answer.fixes.size() - shown);
  return Heading("The changes that free the most, each proved by planning again") + text;
}

// Where nodes compete for a budget or for room, what lifts this one's holds may free another.
std::string OwnSaverToText(const ScaleDown& answer, bool wide) {
  if (answer.fixes.empty()) return {};
  const std::optional<size_t> own = answer.nodes[0].fix;
  return Heading(own ? "A change that frees it, proved by planning again"
                     : "A change that lifts what holds it, though another node would go in its place") +
         SaverToText(answer.fixes[own.value_or(0)], own.value_or(0), wide);
}

Cell VerdictOfNode(const ScaleDownNode& node) {
  if (!node.hold)
    return node.removable ? Cell("can go", Style::kGood) : Cell("unneeded, but stays", Style::kWarning);
  return node.hold->pod_reason ? Cell(ToString(*node.hold->pod_reason), Style::kBad)
                               : Cell(ToString(node.hold->reason));
}

std::string WhyOfNode(const ScaleDownNode& node) {
  if (node.hold) return node.hold->message;
  if (!node.removable) return node.kept_by;
  return node.moves.empty() ? "no pod has to move" : Count(node.moves.size(), "pod") + " would fit elsewhere";
}

// What a person can act on comes first: those that can go, those that a pod holds, and then the emptiest.
std::string VerdictsToText(const ScaleDown& answer, bool wide) {
  std::vector<const ScaleDownNode*> nodes;
  nodes.reserve(answer.nodes.size());
  for (const ScaleDownNode& node : answer.nodes) nodes.push_back(&node);
  std::ranges::stable_sort(nodes, {}, [](const ScaleDownNode* node) {
    return std::tuple(!node->removable, !node->unneeded, !node->hold || node->hold->pod.empty(),
                      node->hold ? node->utilization : 0);
  });
  Table table;
  table.Add({"NODE", "POOL", "REQUESTED", "VERDICT", "FIX", "WHY"});
  for (const ScaleDownNode* node : nodes) {
    table.Add({node->name, node->pool.empty() ? "-" : node->pool,
               node->utilization ? fmt::format("{:.0f}% {}", *node->utilization * 100, node->resource) : "-",
               VerdictOfNode(*node), node->fix ? std::to_string(*node->fix + 1) : "-", WhyOfNode(*node)});
  }
  return "\n" + table.ToString("", wide ? Table::kAll : kListedVerdicts);
}

std::string OneNodeToText(const ScaleDownNode& node) {
  std::string text =
      Line("", fmt::format("{} {}: {}.", node.name, node.removable ? "can go" : "stays", WhyOfNode(node)),
           Style::kBold);
  if (node.hold) {
    text += Line(
        "", fmt::format("The autoscaler's reason is {}{}.", ToString(node.hold->reason),
                        node.hold->pod_reason ? fmt::format(" ({})", ToString(*node.hold->pod_reason)) : ""));
  }
  if (!node.also.empty()) text += Heading("What would hold it next");
  for (const NodeHold& hold : node.also) text += Line("  ", hold.message);
  if (!node.moves.empty()) text += Heading("Where its pods would fit");
  for (const PodMove& move : node.moves) text += Line("  ", move.pod + " on " + move.node);
  return text;
}

std::string ScaleDownToText(const ScaleDown& answer, bool wide) {
  if (answer.nodes.empty()) return "No node was judged.\n";
  const std::string limit =
      answer.cut_short ? "Not every fix was tried; --node NAME tries that node's.\n" : "";
  const std::string release = fmt::format("Kubernetes {}, seed {}", answer.kubernetes, answer.seed);
  if (answer.nodes.size() == 1)
    return OneNodeToText(answer.nodes[0]) + OwnSaverToText(answer, wide) + "\n" + release + ".\n";
  return Paint(fmt::format("{} of {} can go{}", answer.removable, Count(answer.nodes.size(), "node"),
                           SavingOf(answer.saving)),
               Style::kBold) +
         " (" + release + ").\n" + SaversToText(answer, wide) + VerdictsToText(answer, wide) + limit;
}

class ScaleDownCommand : public QuestionCommand {
  Usage Describe() const override {
    return {"scale-down", "Say which nodes an autoscaler could remove, and what holds the others",
            kScaleDownExamples};
  }

  void DeclareQuestion(Usage& usage) override {
    usage.Add("--node", &question_.node, "Answer for this node alone, and in full", "NAME");
    usage.Add("--no-fixes", &question_.no_fixes, "Do not look for the changes that would free nodes");
  }

  int Execute() override { return Answer(PlanScaleDown, question_, "Trying fixes", ScaleDownToText); }

  ScaleDownQuestion question_;
};

}  // namespace

std::unique_ptr<Command> NewScaleDownCommand() { return std::make_unique<ScaleDownCommand>(); }

}  // namespace schedlab::cli
