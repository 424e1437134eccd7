#include <algorithm>
#include <utility>

#include "answers/capacity/search.h"
#include "explain/explainer.h"

namespace schedlab::answers {
namespace {

// Whether the filter would refuse the node however empty it were.
bool Bars(const FilterReason& reason) {
  using enum framework::Ground;
  return reason.ground == kTaint || reason.ground == kNodeAffinity || reason.ground == kAddedAffinity ||
         reason.ground == kCordon || reason.ground == kOtherNode;
}

// That a barred node is also full would only mislead.
std::vector<Obstacle> ObstaclesIn(const std::vector<NodeExplanation>& nodes) {
  std::vector<Obstacle> obstacles;
  for (const NodeExplanation& node : nodes) {
    const bool barred = std::ranges::any_of(node.reasons, Bars);
    for (const FilterReason& reason : node.reasons) {
      if (barred && !Bars(reason)) continue;
      auto same = std::ranges::find_if(obstacles, [&](const Obstacle& one) {
        return one.plugin == reason.plugin && one.message == reason.message;
      });
      if (same == obstacles.end())
        same = obstacles.insert(same, {reason.plugin, reason.message, barred, 0, node.name, reason.detail});
      ++same->nodes;
    }
  }
  std::ranges::stable_sort(obstacles, std::greater(),
                           [](const Obstacle& one) { return std::pair(!one.bars, one.nodes); });
  return obstacles;
}

}  // namespace

Shortfall ShortfallOf(const simulation::Simulation& simulation, cluster::PodId pod,
                      std::optional<size_t> attempt) {
  const Owner owner = OwnerOf(simulation.cluster(), pod);
  Shortfall shortfall{owner.namespace_name, owner.name, 1, MessageOn(simulation, pod)};
  const scheduler::Decision* decision = simulation.scheduler().DecisionOn(pod);
  if (!attempt && simulation.HindranceOf(pod)) return shortfall;
  if (!attempt && decision != nullptr) attempt = decision->last_attempt;
  if (!attempt) return shortfall;
  const scheduler::Attempt& failed = simulation.scheduler().attempts()[*attempt];
  shortfall.message = failed.failure;
  shortfall.obstacles = ObstaclesIn(explain::Explainer(simulation).Explain(failed));
  return shortfall;
}

}  // namespace schedlab::answers
