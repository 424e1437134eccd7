#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "explain/accounts.h"
#include "framework/framework.h"

namespace schedlab::explain {
namespace {

using framework::Cycle;

// What the plugin of the `index`th score says for the winner.
framework::Merit MeritOf(const Cycle& cycle, const NodeExplanation& winner, const NodeExplanation& second,
                         size_t index) {
  const PluginScore& score = winner.scores[index];
  framework::Merit merit;
  if (auto* plugin =
          dynamic_cast<framework::ExplainingPlugin*>(cycle.framework().plugins().Find(score.plugin)))
    merit = plugin->ExplainScore({cycle, cycle.nodes().Find(winner.name), cycle.nodes().Find(second.name),
                                  score.raw, second.scores[index].raw});
  if (merit.because.empty()) merit.because = score.plugin + " prefers it";
  return merit;
}

std::vector<ScoreMargin> Margins(const Cycle& cycle, const NodeExplanation& winner,
                                 const NodeExplanation& second) {
  std::vector<ScoreMargin> margins;
  for (size_t i = 0; i < winner.scores.size(); ++i) {
    const PluginScore& score = winner.scores[i];
    margins.push_back(
        {score.plugin, score.weighted, second.scores[i].weighted, MeritOf(cycle, winner, second, i).figures});
  }
  std::ranges::stable_sort(margins, {}, [](const ScoreMargin& one) { return one.runner_up - one.winner; });
  return margins;
}

}  // namespace

std::vector<std::string> RemarksOnChoice(const Cycle& cycle, const std::string& winner) {
  std::vector<std::string> remarks;
  const cluster::NodeId node = cycle.nodes().Find(winner);
  for (const auto& filter : cycle.framework().plugins().At<framework::FilterPlugin>()) {
    auto* plugin = dynamic_cast<framework::ExplainingPlugin*>(filter.plugin);
    if (plugin != nullptr && node != cluster::kNoNode)
      std::ranges::move(plugin->ExplainPlacement(cycle, node), std::back_inserter(remarks));
  }
  return remarks;
}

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

  NodeChoice choice{winner,
                    second->name,
                    *chosen->total,
                    *second->total,
                    count(Verdict::kFeasible),
                    count(Verdict::kNotExamined),
                    Margins(cycle, *chosen, *second)};
  if (chosen->total == second->total || choice.margins.empty()) {
    const auto tied = std::ranges::count(nodes, chosen->total, &NodeExplanation::total);
    return {fmt::format("one of {} nodes that tied at {} points, among which Kubernetes picks at random",
                        tied, *chosen->total),
            std::move(choice)};
  }
  const int64_t lead = *chosen->total - *second->total;
  const auto decisive = std::ranges::find(chosen->scores, choice.margins[0].plugin, &PluginScore::plugin);
  std::string why = fmt::format(
      "which beat {} by {}, {}because {}", second->name, Counted(static_cast<size_t>(lead), "point"),
      choice.margins.size() > 1 && choice.margins[1].winner > choice.margins[1].runner_up ? "mainly " : "",
      MeritOf(cycle, *chosen, *second, static_cast<size_t>(decisive - chosen->scores.begin())).because);
  return {std::move(why), std::move(choice)};
}

}  // namespace schedlab::explain
