#include "cli/text_output.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <tuple>
#include <utility>

#include "api/hash_index.h"
#include "api/names.h"
#include "cli/prose.h"
#include "cli/table.h"
#include "cli/timeline_text.h"
#include "config/provider.h"

namespace schedlab::cli {
namespace {

constexpr size_t kFewestFolded = 3;
constexpr size_t kListedRows = 50;
constexpr size_t kListedMessages = 10;
constexpr size_t kListedNodes = 3;
constexpr size_t kListedDevices = 4;

// Pods that one line tells of.
using Row = std::vector<const PodResult*>;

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
  if (!pod.attach_error.empty())
    notes.emplace_back(pod.awaits_devices ? "cannot start: its claim has no devices"
                                          : "cannot start: another node has its disk");
  if (pod.reported) notes.emplace_back("as the input reports");
  if (pod.kubelet) AddNotes(*pod.kubelet, notes);
  if (pod.tie) notes.push_back(fmt::format("one of {} tied nodes", pod.tie->count));
  return api::Join(notes, "; ");
}

// Whether there is no more to say than where it went, or that its controller removed it.
bool IsUneventful(const PodResult& pod) {
  const bool plain_verdict = !pod.kubelet || (pod.kubelet->admitted && pod.kubelet->victims.empty() &&
                                              pod.kubelet->failed_kills.empty());
  return (pod.status == PodOutcome::kScheduled || pod.status == PodOutcome::kDeleted ||
          pod.status == PodOutcome::kSucceeded) &&
         pod.victims.empty() && plain_verdict && pod.attach_error.empty();
}

// Replicas that fared alike share a row, which stands where the first of them would.
std::vector<Row> Fold(const std::vector<PodResult>& pods, size_t fewest) {
  const auto likeness = [](const PodResult& pod) {
    // The hash tells most apart at once.
    return std::tuple(api::Hash(pod.workload), std::string_view(pod.namespace_name),
                      std::string_view(pod.workload), pod.status, std::string_view(pod.message),
                      IsUneventful(pod) ? "" : Note(pod));
  };
  std::map<decltype(likeness(pods[0])), Row> alike;
  std::vector<Row*> groups(pods.size());
  for (size_t i = 0; i < pods.size(); ++i) {
    if (pods[i].workload.empty()) continue;
    groups[i] = &alike[likeness(pods[i])];
    groups[i]->push_back(&pods[i]);
  }
  std::vector<Row> rows;
  for (size_t i = 0; i < pods.size(); ++i) {
    if (groups[i] == nullptr || groups[i]->size() < fewest) {
      rows.push_back({&pods[i]});
    } else if (groups[i]->front() == &pods[i]) {
      rows.push_back(*groups[i]);
    }
  }
  return rows;
}

std::string NameOf(const Row& row) {
  return row.size() == 1 ? row[0]->name : fmt::format("{} ({} pods)", row[0]->workload, row.size());
}

// One pod's by name, and several pods' by number. What a subrequest got is under its name.
std::string DevicesOf(const Row& row) {
  std::map<std::string_view, std::vector<std::string>> by_choice;
  for (const PodResult* pod : row) {
    for (const ClaimResult& claim : pod->claims) {
      for (const DeviceResult& one : claim.devices)
        by_choice[one.request.find('/') != std::string::npos ? std::string_view(one.request) : ""].push_back(
            one.device);
    }
  }
  std::vector<std::string> parts;
  parts.reserve(by_choice.size());
  for (const auto& [choice, devices] : by_choice) {
    parts.push_back(fmt::format(
        "{}{}{}", row.size() == 1 ? ListSome(devices, kListedDevices) : std::to_string(devices.size()),
        choice.empty() ? "" : " as ", choice));
  }
  return api::Join(parts, "; ");
}

Table PodTable(const std::vector<Row>& rows) {
  const bool with_devices = std::ranges::any_of(rows, [](const Row& row) { return !row[0]->claims.empty(); });
  Table table;
  const auto add = [&](std::vector<Cell> cells) {
    if (!with_devices) cells.erase(cells.end() - 2);
    table.Add(std::move(cells));
  };
  add({"NAMESPACE", "NAME", "STATUS", "NODE", "DEVICES", "NOTE"});
  for (const Row& row : rows) {
    const PodResult& first = *row[0];
    std::map<std::string, size_t> nodes;
    for (const PodResult* pod : row) {
      if (!pod->node.empty()) ++nodes[pod->node];
    }
    const std::string where = nodes.empty()                  ? "<none>"
                              : nodes.size() == 1            ? nodes.begin()->first
                              : nodes.size() <= kListedNodes ? ListCounts(nodes, kListedNodes)
                                                             : Count(nodes.size(), "node");
    add({first.namespace_name,
         NameOf(row),
         {ToString(first.status), first.attach_error.empty() ? StyleOf(first.status) : Style::kBad},
         where,
         with_devices ? DevicesOf(row) : "",
         {row.size() == 1 || !IsUneventful(first) ? Note(first) : "",
          IsUneventful(first) ? Style::kFaint : Style::kPlain}});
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
    for (const auto& [plugin, message, detail, ground, subject] : node.reasons) {
      table.Add({std::exchange(name, ""), std::exchange(verdict, ""), plugin,
                 message + (message.empty() || detail.empty() ? "" : ": ") + detail});
    }
  }
  return any ? "\n" + table.ToString("  ") : "";
}

std::string MessageOf(const PodResult& pod) {
  if (RefusedByKubelet(pod)) return pod.kubelet->message;
  if (!pod.attach_error.empty()) return pod.attach_error;
  // The table has said all there is to say of a victim.
  return pod.preempted_by.empty() && !IsUneventful(pod) ? pod.message : "";
}

std::string ScaleUpOf(const PodResult& pod) {
  return pod.status == PodOutcome::kUnschedulable && !pod.scale_up.empty() ? Line("  ", pod.scale_up) : "";
}

// Each message once, under the first pod that has it.
std::string Messages(const std::vector<PodResult>& pods) {
  std::map<std::string, size_t> counts;
  Row firsts;
  for (const PodResult& pod : pods) {
    if (const std::string message = MessageOf(pod); !message.empty() && ++counts[message] == 1)
      firsts.push_back(&pod);
  }
  // What keeps a pod waiting comes before why one left.
  std::ranges::stable_partition(firsts,
                                [](const PodResult* pod) { return pod->status != PodOutcome::kEvicted; });
  std::string text;
  for (const PodResult* pod : std::span(firsts).first(std::min(firsts.size(), kListedMessages))) {
    const size_t others = counts[MessageOf(*pod)] - 1;
    text += "\n" +
            Printable(fmt::format("{}/{}{}: {}", pod->namespace_name, pod->name,
                                  others > 0 ? fmt::format(" and {} more", others) : "", MessageOf(*pod))) +
            "\n" + ScaleUpOf(*pod);
  }
  if (firsts.size() <= kListedMessages) return text;
  return text + fmt::format("\n... and {}; -o wide lists all\n",
                            Count(firsts.size() - kListedMessages, "more message"));
}

std::string PodsToText(const std::vector<PodResult>& pods, bool wide) {
  if (pods.empty()) return {};
  if (wide) {
    std::string text = PodTable(Fold(pods, Table::kAll)).ToString();
    for (const PodResult& pod : pods) text += PodInFull(pod);
    return text;
  }
  std::vector<Row> rows = Fold(pods, kFewestFolded);
  if (rows.size() <= kListedRows) return PodTable(rows).ToString() + Messages(pods);

  std::erase_if(rows, [](const Row& row) { return IsUneventful(*row[0]); });
  std::ranges::stable_partition(rows, [](const Row& row) { return StyleOf(row[0]->status) == Style::kBad; });
  std::string text = rows.empty() ? "" : PodTable(rows).ToString("", kListedRows);
  std::set<std::string_view> nodes;
  size_t placed = 0;
  for (const PodResult& pod : pods) {
    if (pod.status != PodOutcome::kScheduled || !IsUneventful(pod)) continue;
    ++placed;
    nodes.insert(pod.node);
  }
  if (placed > 0) {
    text += fmt::format("{} went to {}; -o wide lists all.\n",
                        Count(placed, rows.empty() ? "pod" : "other pod"), Count(nodes.size(), "node"));
  }
  return text + Messages(pods);
}

std::string Totals(const Result& result) {
  std::map<std::pair<PodOutcome, std::string_view>, int> counts;
  for (const PodResult& pod : result.pods) {
    ++counts[{pod.status, RefusedByKubelet(pod)      ? " but refused by the kubelet"
                          : pod.attach_error.empty() ? ""
                          : pod.awaits_devices       ? " but waiting for devices"
                                                     : " but waiting for a disk"}];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [fate, count] : counts) {
    parts.push_back(fmt::format("{} {}{}", count, ToString(fate.first), fate.second));
  }
  const std::string_view nothing =
      HasErrors(result.diagnostics) ? "Nothing was scheduled" : "No pod is waiting for a node";
  std::string text = fmt::format(
      "{} (Kubernetes {}, seed {}{}).\n", parts.empty() ? nothing : api::Join(parts, ", "),
      config::ReleaseOn(result.kubernetes, result.provider), result.seed, result.legacy ? ", legacy" : "");
  text += NodeChangesToText(result.pools);
  parts.clear();
  for (const auto& [kind, count] : result.skipped) parts.push_back(fmt::format("{} {}", count, kind));
  return parts.empty() ? text : text + "Skipped: " + Printable(api::Join(parts, ", ")) + ".\n";
}

std::string Paragraphs(std::vector<std::string> parts) {
  std::erase(parts, "");
  return api::Join(parts, "\n");
}

std::string AfterPods(const Result& result, bool wide) {
  return Paragraphs(
      {WorkloadsToText(result.workloads, wide), StepsToText(result.steps, wide), Totals(result)});
}

}  // namespace

std::string PodInFull(const PodResult& pod) {
  std::string message = MessageOf(pod);
  if (message.empty() && !pod.nodes) return {};
  if (message.empty()) message = fmt::format("{} on {}", ToString(pod.status), pod.node);
  const std::string text = "\n" + Printable(fmt::format("{}/{}: {}", pod.namespace_name, pod.name, message)) +
                           "\n" + ScaleUpOf(pod);
  return pod.nodes ? text + ScoreTable(pod) + VerdictTable(pod) : text;
}

TextAround AroundExplanations(const Result& result, bool wide) {
  const std::string events = result.events ? EventsToText(*result.events) : "";
  return {events + (events.empty() ? "" : "\n") + PodTable(Fold(result.pods, Table::kAll)).ToString(),
          "\n" + AfterPods(result, wide)};
}

Style StyleOf(PodOutcome outcome) {
  switch (outcome) {
    case PodOutcome::kScheduled:
      return Style::kGood;
    case PodOutcome::kUnschedulable:
    case PodOutcome::kRejected:
    case PodOutcome::kError:
      return Style::kBad;
    case PodOutcome::kDeleted:
    case PodOutcome::kSucceeded:
      return Style::kFaint;
    default:
      return Style::kWarning;
  }
}

std::string ResultToText(const Result& result, bool wide) {
  return Paragraphs({result.events ? EventsToText(*result.events) : "", PodsToText(result.pods, wide),
                     AfterPods(result, wide)});
}

}  // namespace schedlab::cli
