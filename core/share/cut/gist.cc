#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "api/names.h"
#include "document/text.h"
#include "share/cut/cut.h"

namespace schedlab::share {
namespace {

std::string GistOfGroup(const NodeGroup& group, const std::vector<BlockingRule>& rules) {
  std::vector<std::string> blockers;
  for (const Blocker& one : group.blockers) {
    std::string& text = blockers.emplace_back(
        fmt::format("{} {} {} {}", rules[one.rule].title, one.detail, one.node, rules[one.rule].note));
    for (const BlockerPoint& point : one.points) text += " " + point.text;
  }
  std::ranges::sort(blockers);
  return fmt::format("{} {}", group.nodes.size(), api::Join(blockers, " "));
}

std::vector<std::string> LinesOfGist(const PodExplanation& one) {
  std::vector<std::string> lines;
  lines.reserve(one.groups.size());
  for (const NodeGroup& group : one.groups) lines.push_back(GistOfGroup(group, one.rules));
  lines.insert(lines.end(), {one.summary, one.message, one.pod->scale_up});
  for (const RootCause& cause : one.root_causes) lines.push_back(cause.text);
  for (const Shortage& it : one.shortages)
    lines.push_back(api::Join({it.resource, it.needed, it.largest, it.most_free, it.total_free}, " "));
  // Nodes that were folded make pools of their own.
  for (const PoolAccount& pool : one.pools) {
    if (pool.verdict != PoolVerdict::kNotAutoscaled)
      lines.push_back(fmt::format("{} {}", pool.name, ToString(pool.verdict)));
  }
  if (one.preemption) lines.push_back(one.preemption->summary);
  if (one.choice)
    lines.push_back(fmt::format("{} {} {}", one.choice->runner_up, one.choice->winner_total,
                                one.choice->runner_up_total));
  lines.insert(lines.end(), one.notes.begin(), one.notes.end());
  return lines;
}

}  // namespace

std::string GistOf(const PodExplanation& explanation, const Result& result) {
  if (!explanation.pod) return {};
  std::map<std::string_view, std::string_view> owners;
  for (const PodResult& pod : result.pods) {
    if (!pod.workload.empty()) owners[pod.name] = pod.workload;
  }
  std::vector<std::string> lines = LinesOfGist(explanation);
  for (std::string& line : lines) {
    line = document::MapPieces(line, " ,;()/\"", [&](std::string_view word) {
      if (word.ends_with('.')) word.remove_suffix(1);
      const auto owner = owners.find(word);
      const bool is_place =
          document::Has(word, ".yaml:") || document::Has(word, ".yml:") || document::Has(word, ".json:");
      return owner != owners.end() ? owner->second : is_place ? "" : word;
    });
  }
  std::ranges::sort(lines);
  return api::Join(lines, " \n ");
}

std::string QueryFor(const PodResult& pod, const Result& other) {
  if (pod.status == PodOutcome::kRejected && !pod.workload.empty())
    return pod.namespace_name + "/" + pod.workload;
  // The hash of its template may have changed, and the end of its name has not.
  const std::string ending = pod.name.substr(std::min(pod.name.size(), pod.name.rfind('-')));
  std::string name = pod.name;
  for (const PodResult& one : other.pods) {
    if (one.namespace_name != pod.namespace_name || one.workload != pod.workload || pod.workload.empty())
      continue;
    if (one.name.ends_with(ending)) name = one.name;
    if (one.name == pod.name) break;
  }
  return fmt::format("{}/pod/{}", pod.namespace_name, name);
}

}  // namespace schedlab::share
