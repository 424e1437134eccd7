#include "answers/scale_down/plan.h"

namespace schedlab::scale_down {

Plan::Plan(const World& world)
    : verdicts(world.snapshot.nodes().id_limit()),
      kept_by(verdicts.size()),
      removable_by_pool(world.pools.all().size()) {
  constexpr size_t kPodsPerUnitOfWork = 4;
  const cluster::NodeTable& nodes = world.snapshot.nodes();
  autoscaler::Planner planner(world.snapshot, world.pools);
  autoscaler::Minimums minimums(world.pools, planner.census());
  for (const NodeId node : planner.InOrder(nodes.in_arrival_order())) {
    if (verdicts[node].emplace(planner.Judge(node)).hold) continue;
    kept_by[node] = minimums.Take(node, nodes[node]);
    if (!kept_by[node].empty()) continue;
    const size_t pool = planner.census().PoolOf(node);
    ++removable;
    ++removable_by_pool[pool];
    saving += world.pools[pool].price.value_or(0);
    priced &= world.pools[pool].price.has_value();
  }
  work = nodes.count() + (world.snapshot.cluster().end_of_pods() / kPodsPerUnitOfWork) + planner.work();
}

std::map<PodId, NodeId> Plan::LastPlaces() const {
  std::map<PodId, NodeId> places;
  for (const auto& verdict : verdicts) {
    if (!verdict) continue;
    for (const autoscaler::Move& move : verdict->moves) {
      if (verdicts[move.to]->hold) places[move.pod] = move.to;
    }
  }
  return places;
}

}  // namespace schedlab::scale_down
