#include "cli/text_output.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "api/names.h"
#include "cli/table.h"

namespace schedlab::cli {
namespace {

constexpr size_t kListedPods = 200;

bool RefusedByKubelet(const PodResult& pod) { return pod.kubelet && !pod.kubelet->admitted; }

void AddNotes(const KubeletVerdict& verdict, std::vector<std::string>& notes) {
  if (!verdict.admitted) notes.push_back("refused by the kubelet: " + verdict.reason);
  if (!verdict.victims.empty()) notes.push_back("the kubelet evicted " + api::Join(verdict.victims, ", "));
  if (!verdict.failed_kills.empty())
    notes.push_back("the kubelet failed to kill " + api::Join(verdict.failed_kills, ", "));
}

std::string Note(const PodResult& pod) {
  std::vector<std::string> notes;
  if (!pod.victims.empty()) notes.push_back("preempted " + api::Join(pod.victims, ", "));
  if (!pod.preempted_by.empty()) {
    notes.push_back((pod.status == PodOutcome::kEvicted ? "by the kubelet, for " : "by the scheduler, for ") +
                    pod.preempted_by);
  }
  if (pod.kubelet) AddNotes(*pod.kubelet, notes);
  if (pod.tie) notes.push_back(fmt::format("one of {} tied nodes", pod.tie->count));
  return api::Join(notes, "; ");
}

Table PodTable(const std::vector<PodResult>& pods) {
  Table table;
  table.Add({"NAMESPACE", "NAME", "STATUS", "NODE", "NOTE"});
  for (const PodResult& pod : pods) {
    table.Add({pod.namespace_name,
               pod.name,
               {ToString(pod.status), StyleOf(pod.status)},
               pod.node.empty() ? "<none>" : pod.node,
               Note(pod)});
  }
  return table;
}

// The scored nodes, best first, with a column of weighted scores for each plugin.
std::string ScoreTable(const PodResult& pod) {
  std::vector<const NodeExplanation*> scored;
  for (const NodeExplanation& node : *pod.nodes) {
    if (node.total) scored.push_back(&node);
  }
  if (scored.empty()) return {};
  std::ranges::stable_sort(scored, std::greater(), [&](const NodeExplanation* node) {
    return std::pair(*node->total, node->name == pod.node);
  });
  Table table;
  std::vector<Cell> header = {"NODE", "TOTAL"};
  for (const PluginScore& score : scored[0]->scores) header.emplace_back(score.plugin);
  table.Add(header);
  for (const NodeExplanation* node : scored) {
    std::vector<Cell> row = {node->name + (node->name == pod.node ? " (chosen)" : ""),
                             std::to_string(*node->total)};
    for (const PluginScore& score : node->scores) row.emplace_back(std::to_string(score.weighted));
    table.Add(row);
  }
  return "\n" + table.ToString("  ");
}

std::string VerdictTable(const PodResult& pod) {
  Table table;
  table.Add({"NODE", "VERDICT", "PLUGIN", "WHY"});
  bool any = false;
  for (const NodeExplanation& node : *pod.nodes) {
    if (node.total) continue;
    any = true;
    std::string name = node.name;
    std::string verdict(ToString(node.verdict));
    if (node.reasons.empty()) table.Add({name, verdict});
    for (const auto& [plugin, message, detail] : node.reasons) {
      table.Add({std::exchange(name, ""), std::exchange(verdict, ""), plugin,
                 message + (message.empty() || detail.empty() ? "" : ": ") + detail});
    }
  }
  return any ? "\n" + table.ToString("  ") : "";
}

std::string Details(const PodResult& pod) {
  // The table has said all there is to say of a victim.
  std::string message = pod.preempted_by.empty() ? pod.message : "";
  if (RefusedByKubelet(pod)) message = pod.kubelet->message;
  if (message.empty() && !pod.nodes) return {};
  if (message.empty()) message = fmt::format("{} on {}", ToString(pod.status), pod.node);
  const std::string text =
      "\n" + Printable(fmt::format("{}/{}: {}", pod.namespace_name, pod.name, message)) + "\n";
  return pod.nodes ? text + ScoreTable(pod) + VerdictTable(pod) : text;
}

std::string Totals(const Result& result) {
  std::map<std::pair<PodOutcome, bool>, int> counts;
  for (const PodResult& pod : result.pods) ++counts[{pod.status, RefusedByKubelet(pod)}];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [fate, count] : counts) {
    parts.push_back(fmt::format("{} {}{}", count, ToString(fate.first),
                                fate.second ? " but refused by the kubelet" : ""));
  }
  const std::string_view nothing =
      HasErrors(result.diagnostics) ? "Nothing was scheduled" : "No pod is waiting for a node";
  std::string text =
      fmt::format("{} (Kubernetes {}, seed {}{}).\n", parts.empty() ? nothing : api::Join(parts, ", "),
                  result.kubernetes, result.seed, result.legacy ? ", legacy" : "");
  parts.clear();
  for (const auto& [kind, count] : result.skipped) parts.push_back(fmt::format("{} {}", count, kind));
  return parts.empty() ? text : text + "Skipped: " + Printable(api::Join(parts, ", ")) + ".\n";
}

}  // namespace

Style StyleOf(PodOutcome outcome) {
  switch (outcome) {
    case PodOutcome::kScheduled:
      return Style::kGood;
    case PodOutcome::kUnschedulable:
    case PodOutcome::kRejected:
    case PodOutcome::kError:
      return Style::kBad;
    case PodOutcome::kDeleted:
      return Style::kFaint;
    default:
      return Style::kWarning;
  }
}

std::string ResultToText(const Result& result, bool wide) {
  if (result.pods.empty()) return Totals(result);
  std::string text = PodTable(result.pods).ToString("", wide ? Table::kAll : kListedPods);
  for (const PodResult& pod : result.pods) text += Details(pod);
  return text + "\n" + Totals(result);
}

}  // namespace schedlab::cli
