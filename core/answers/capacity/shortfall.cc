#include <algorithm>
#include <utility>

#include "answers/capacity/search.h"
#include "explain/blockers.h"
#include "explain/explainer.h"

namespace schedlab::answers {
namespace {

// Whether the node would be refused however empty it were.
bool Bars(framework::Ground ground) {
  using enum framework::Ground;
  return ground == kTaint || ground == kNodeAffinity || ground == kAddedAffinity || ground == kCordon ||
         ground == kOtherNode || ground == kNoDevices || ground == kUnfitDevices ||
         ground == kDevicesElsewhere;
}

// `blockers` tell apart what Kubernetes has one message for.
std::vector<Obstacle> ObstaclesOn(const NodeExplanation& node, cluster::NodeId id,
                                  const explain::Blockers& blockers) {
  std::vector<Obstacle> obstacles;
  for (const FilterReason& reason : node.reasons) {
    Obstacle& obstacle = obstacles.emplace_back(
        Obstacle{reason.plugin, reason.message, Bars(reason.ground), 0, node.name, reason.detail});
    for (const explain::Blockers::Hit& hit : blockers.On(id)) {
      const explain::Rule& rule = blockers.rules()[hit.rule];
      if (rule.lack.empty() || rule.message != reason.message) continue;
      obstacle.lack = rule.lack;
      obstacle.example_detail = hit.detail;
      obstacle.bars = Bars(rule.ground);
      break;
    }
  }
  // That a barred node is also full would only mislead.
  if (std::ranges::any_of(obstacles, &Obstacle::bars)) std::erase_if(obstacles, std::not_fn(&Obstacle::bars));
  return obstacles;
}

std::vector<Obstacle> ObstaclesIn(const simulation::Simulation& simulation, const scheduler::Attempt& attempt,
                                  const cluster::Cluster* earlier) {
  explain::Explainer explainer(simulation,
                               earlier != nullptr && earlier->moment() <= attempt.moment ? earlier : nullptr);
  std::vector<size_t> stands_for;
  const std::vector<NodeExplanation> nodes = explainer.Explain(attempt, &stands_for);
  const framework::Cycle cycle = explainer.Replay(attempt);
  const explain::Blockers blockers(cycle, nodes, *simulation.input().configuration);
  std::vector<Obstacle> obstacles;
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (stands_for[i] == 0) continue;
    for (Obstacle& obstacle : ObstaclesOn(nodes[i], cycle.nodes().in_arrival_order()[i], blockers)) {
      auto same = std::ranges::find_if(obstacles, [&](const Obstacle& one) {
        return one.plugin == obstacle.plugin && one.message == obstacle.message && one.lack == obstacle.lack;
      });
      if (same == obstacles.end()) same = obstacles.insert(same, std::move(obstacle));
      same->nodes += stands_for[i];
    }
  }
  std::ranges::stable_sort(obstacles, std::greater(),
                           [](const Obstacle& one) { return std::pair(!one.bars, one.nodes); });
  return obstacles;
}

}  // namespace

Shortfall ShortfallOf(const simulation::Simulation& simulation, cluster::PodId pod,
                      std::optional<size_t> attempt, const cluster::Cluster* earlier) {
  const Owner owner = OwnerOf(simulation.cluster(), pod);
  Shortfall shortfall{owner.namespace_name, owner.name, 1, MessageOn(simulation, pod)};
  const scheduler::Decision* decision = simulation.scheduler().DecisionOn(pod);
  if (!attempt && simulation.HindranceOf(pod)) return shortfall;
  if (!attempt && decision != nullptr) attempt = decision->last_attempt;
  if (!attempt) return shortfall;
  const scheduler::Attempt& failed = simulation.scheduler().attempts()[*attempt];
  shortfall.message = failed.failure;
  shortfall.obstacles = ObstaclesIn(simulation, failed, earlier);
  return shortfall;
}

}  // namespace schedlab::answers
