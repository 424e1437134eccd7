#include "explain/choice.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "explain/wording.h"

namespace schedlab::explain {
namespace {

using framework::Cycle;

struct Merit {
  std::string_view plugin;
  std::string_view of_winner;
  std::string_view raw_counts;  // What the raw score is a number of, where a person can use that.
};

constexpr auto kMerits = std::to_array<Merit>({
    {"TaintToleration", "it has fewer PreferNoSchedule taints that the pod does not tolerate",
     "untolerated PreferNoSchedule taints"},
    {"NodeAffinity", "it better matches the pod's preferred node affinity",
     "weight of matching preferred terms"},
    {"InterPodAffinity", "the pods near it better suit pod affinity and anti-affinity",
     "weight of terms that attract, less those that repel"},
    {"PodTopologySpread", "it spreads the pod's replicas more evenly", "crowding by matching pods"},
    {"NodeResourcesBalancedAllocation", "the pod leaves its resources more evenly used", ""},
    {"ImageLocality", "it already has more of the pod's images", ""},
});

const Merit* MeritOf(std::string_view plugin) {
  const auto found = std::ranges::find(kMerits, plugin, &Merit::plugin);
  return found != kMerits.end() ? &*found : nullptr;
}

// With the pod on it.
struct Fullness {
  int cpu;
  int memory;

  static Fullness Of(const Cycle& cycle, const std::string& name) {
    const cluster::NodeId node = cycle.nodes().Find(name);
    const auto percent = [&](cluster::ResourceId resource) {
      const auto allocatable = static_cast<double>(cycle.cluster().Allocatable(resource)[node]);
      const double requested = static_cast<double>(cycle.cluster().Requested(resource)[node]) +
                               static_cast<double>(cluster::AmountOf(cycle.info().requests.needed, resource));
      return allocatable > 0 ? static_cast<int>(std::min(100 * requested / allocatable, 999.0)) : 0;
    };
    return {percent(cluster::kCpu), percent(cluster::kMemory)};
  }
};

std::vector<ScoreMargin> Margins(const NodeExplanation& winner, const NodeExplanation& second, Fullness ours,
                                 Fullness theirs) {
  std::vector<ScoreMargin> margins;
  for (size_t i = 0; i < winner.scores.size(); ++i) {
    const PluginScore& score = winner.scores[i];
    ScoreMargin& margin =
        margins.emplace_back(ScoreMargin{score.plugin, score.weighted, second.scores[i].weighted});
    const Merit* merit = MeritOf(score.plugin);
    if (score.plugin.starts_with("NodeResources")) {
      margin.detail = fmt::format("cpu {}% and memory {}% requested, against {}% and {}%", ours.cpu,
                                  ours.memory, theirs.cpu, theirs.memory);
    } else if (merit != nullptr && !merit->raw_counts.empty() && score.raw != second.scores[i].raw) {
      margin.detail = fmt::format("{}: {} against {}", merit->raw_counts, score.raw, second.scores[i].raw);
    }
  }
  std::ranges::stable_sort(margins, {}, [](const ScoreMargin& one) { return one.runner_up - one.winner; });
  return margins;
}

std::string DescribeMerit(const std::string& plugin, Fullness ours, Fullness theirs) {
  if (const Merit* merit = MeritOf(plugin)) return std::string(merit->of_winner);
  const int fuller = ours.cpu + ours.memory - theirs.cpu - theirs.memory;
  if (plugin != "NodeResourcesFit" || fuller == 0) return plugin + " prefers it";
  return fuller < 0 ? "it has more room left" : "it is fuller, which this profile prefers";
}

}  // namespace

ChoiceAccount AccountForChoice(const Cycle& cycle, const std::vector<NodeExplanation>& nodes,
                               const std::string& winner) {
  const auto chosen = std::ranges::find(nodes, winner, &NodeExplanation::name);
  if (chosen == nodes.end()) return {"which an extender named, though it is not in the input"};
  const auto count = [&](Verdict verdict) {
    return static_cast<size_t>(std::ranges::count(nodes, verdict, &NodeExplanation::verdict));
  };
  const NodeExplanation* second = nullptr;
  for (const NodeExplanation& node : nodes) {
    if (node.total && &node != &*chosen && (second == nullptr || node.total > second->total)) second = &node;
  }
  if (second == nullptr || !chosen->total) {
    if (cycle.cluster().StateOf(cycle.info().id).nominated_node == cycle.nodes().Find(winner))
      return {"the node that it was nominated to"};
    if (count(Verdict::kNotExamined) > 0)
      return {"the first node that fitted, as this profile scores nothing"};
    return {nodes.size() == 1 ? "the only node"
                              : fmt::format("the only one of {} nodes where it fits", nodes.size())};
  }

  const Fullness ours = Fullness::Of(cycle, winner);
  const Fullness theirs = Fullness::Of(cycle, second->name);
  NodeChoice choice{winner,
                    second->name,
                    *chosen->total,
                    *second->total,
                    count(Verdict::kFeasible),
                    count(Verdict::kNotExamined),
                    Margins(*chosen, *second, ours, theirs)};
  if (chosen->total == second->total || choice.margins.empty()) {
    const auto tied = std::ranges::count(nodes, chosen->total, &NodeExplanation::total);
    return {fmt::format("one of {} nodes that tied at {} points, among which Kubernetes picks at random",
                        tied, *chosen->total),
            std::move(choice)};
  }
  const int64_t lead = *chosen->total - *second->total;
  std::string why = fmt::format(
      "which beat {} by {}, {}because {}", second->name, Counted(static_cast<size_t>(lead), "point"),
      choice.margins.size() > 1 && choice.margins[1].winner > choice.margins[1].runner_up ? "mainly " : "",
      DescribeMerit(choice.margins[0].plugin, ours, theirs));
  return {std::move(why), std::move(choice)};
}

}  // namespace schedlab::explain
