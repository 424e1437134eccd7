#include "controllers/upgrade.h"

#include <fmt/format.h>

#include <set>

#include "api/well_known.h"
#include "controllers/nodes.h"
#include "framework/wording.h"

namespace schedlab::controllers {

void Upgrade::OnStep(const Context&, const StepNotice& step) {
  waiting_.assign(step.replaces.nodes.begin(), step.replaces.nodes.end());
  surge_ = step.replaces.surge;
  unavailable_ = step.replaces.unavailable;
  total_ = waiting_.size();
}

void Upgrade::Begin(const Context& context, bool surges) {
  const api::Ref<api::Node> node = context.cluster.nodes().RefTo(waiting_.front());
  autoscaler::NewNode successor{.zone = node->metadata.labels.Get(api::kLabelZone), .model = node};
  if (const size_t index = context.pools.IndexOf(*node); index != autoscaler::Pools::kNone) {
    const autoscaler::Pool& pool = context.pools[index];
    successor.pool = pool.name;
    if (pool.shape && pool.models.empty() && !pool.karpenter) successor.model = nullptr;
  }
  Turn& turn = turns_.emplace_back(Turn{waiting_.front(), surges, std::move(successor)});
  waiting_.pop_front();
  if (!surges) return;
  turn.ready_at = OrderNode(context, turn.successor);
  turn.phase = Turn::Phase::kBooting;
}

void Upgrade::Continue(const Context& context, Turn& turn) {
  using enum Turn::Phase;
  if (turn.phase == kBooting) {
    if (context.now < turn.ready_at) return;
    // The new node's DaemonSets go first, while the old one is cordoned.
    if (turn.surges) NodePatch::Cordon(true).Apply(context, turn.node);
    turn.phase = turn.surges ? kBooted : kDone;
    return;
  }
  if (turn.phase == kBooted) {
    if (!turn.surges) NodePatch::Cordon(true).Apply(context, turn.node);
    turn.evictions.emplace(context, turn.node);
    turn.phase = kDraining;
  }
  if (!turn.evictions->Continue(context, "the upgrade of")) return;
  context.DeleteNode(turn.node);
  if (!turn.surges) turn.ready_at = OrderNode(context, turn.successor);
  turn.phase = turn.surges ? kDone : kBooting;
}

void Upgrade::Sync(const Context& context) {
  for (const bool surges : {true, false}) {
    int64_t room = (surges ? surge_ : unavailable_) - std::ranges::count(turns_, surges, &Turn::surges);
    for (; room > 0 && !waiting_.empty(); --room) Begin(context, surges);
  }
  for (Turn& turn : turns_) Continue(context, turn);
  std::erase_if(turns_, [](const Turn& turn) { return turn.phase == Turn::Phase::kDone; });
}

std::vector<std::string> Upgrade::BudgetsAhead(const Context& context) const {
  const cluster::Cluster& cluster = context.cluster;
  std::set<store::ObjectId> spent;
  for (const NodeId node : waiting_) {
    for (const PodId pod : cluster.PodsOn(node)) {
      if (context.PodOf(pod).BelongsToNode()) continue;
      for (const store::ObjectId budget : cluster.BudgetsOf(pod)) {
        if (context.store().DisruptionsAllowed(budget) <= 0) spent.insert(budget);
      }
    }
  }
  for (const PodId pod : failure_.kept) {
    for (const store::ObjectId budget : cluster.BudgetsOf(pod)) spent.erase(budget);
  }
  return framework::TextsOf(
      spent, [&](store::ObjectId budget) { return cluster.BudgetAt(budget).object->metadata.Key(); });
}

bool Upgrade::OnSettled(const Context& context) {
  // A turn may have ended without a change that would bring another Sync.
  if (turns_.empty()) return !waiting_.empty();
  if (std::ranges::any_of(turns_, [](const Turn& turn) { return turn.phase != Turn::Phase::kDraining; }))
    return true;
  for (const Turn& turn : turns_) {
    failure_.obstacles.push_back(turn.evictions->ReportObstacle(context));
    failure_.kept.insert(failure_.kept.end(), turn.evictions->pods().begin(), turn.evictions->pods().end());
  }
  failure_.obstacles[0].insert(
      0, fmt::format("The upgrade stalls after {} of {}: ", total_ - waiting_.size() - turns_.size(),
                     framework::Counted(total_, "node")));
  if (const std::vector<std::string> ahead = BudgetsAhead(context); !ahead.empty())
    failure_.obstacles.push_back("later nodes have pods of further budgets that allow no disruption: " +
                                 framework::Listed(ahead));
  turns_.clear();
  waiting_.clear();
  return true;
}

extern const Factory kUpgrade = Make<Upgrade>;

}  // namespace schedlab::controllers
