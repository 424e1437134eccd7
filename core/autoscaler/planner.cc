#include "autoscaler/planner.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "api/well_known.h"
#include "autoscaler/drainability/rule.h"
#include "config/behaviours.h"

namespace schedlab::autoscaler {
namespace {

using Outcome = drainability::Status::Outcome;

Hold HoldOf(const api::Pod& pod, PodId id, drainability::Status status) {
  return {UnremovableReason::kBlockedByPod, fmt::format("{} {}", pod.metadata.Key(), status.why), id,
          status.reason, status.budget};
}

// Whether one of its hard constraints counts domains, and if `by_taints` passes over those that it does not
// tolerate.
bool CountsDomains(const api::Pod& pod, bool by_taints) {
  return std::ranges::any_of(pod.spec->topology_spread_constraints, [&](const auto& one) {
    return one.when_unsatisfiable == api::kDoNotSchedule && (!by_taints || one.node_taints_policy == "Honor");
  });
}

void TaintForDeletion(Snapshot& snapshot, NodeId id) {
  auto node = std::make_shared<api::Node>(snapshot.nodes()[id]);
  node->taints.push_back({std::string(api::kTaintToBeDeleted), "", std::string(api::kNoSchedule)});
  snapshot.cluster().Put(api::Ref<api::Node>(std::move(node)));
}

}  // namespace

Planner::Planner(const Snapshot& before, const Pools& pools)
    : before_(before), pools_(pools), census_(pools, before.nodes()) {}

Planner::~Planner() = default;

bool Planner::IsKarpenters(NodeId node) const {
  return census_.PoolOf(node) != Pools::kNone && pools_[census_.PoolOf(node)].karpenter;
}

std::vector<NodeId> Planner::InOrder(std::span<const NodeId> nodes,
                                     const std::function<bool(NodeId)>& was_unneeded) const {
  std::array<std::vector<NodeId>, 4> ranks;
  for (const NodeId node : nodes) {
    const bool empty = std::ranges::all_of(before_.cluster().PodsOn(node), [&](PodId pod) {
      return IsDaemonSetPod(before_.PodOf(pod)) || IsMirrorPod(before_.PodOf(pod)) ||
             drainability::IsLongTerminating(before_, pod);
    });
    ranks.at((empty ? 0 : 2) + (was_unneeded && was_unneeded(node) ? 0 : 1)).push_back(node);
  }
  std::vector<NodeId> ordered;
  for (std::vector<NodeId>& rank : ranks) {
    // Karpenter starts with the nodes whose removal disrupts the least.
    std::ranges::stable_sort(rank, {}, [&](NodeId node) {
      return IsKarpenters(node) ? before_.cluster().PodsOn(node).size() : 0;
    });
    ordered.insert(ordered.end(), rank.begin(), rank.end());
  }
  return ordered;
}

std::vector<Hold> Planner::AllHolds(NodeId node) const {
  std::vector<Hold> holds =
      WhyIneligible(before_, pools_, census_, node, UtilizationOf(before_, node, pools_.flags()));
  for (const PodId id : before_.cluster().SortedPodsOn(node)) {
    const api::Pod& pod = before_.PodOf(id);
    for (drainability::Status& status :
         drainability::AllBlocks({before_, pools_.flags(), id, pod}, IsKarpenters(node)))
      holds.push_back(HoldOf(pod, id, std::move(status)));
  }
  return holds;
}

NodeVerdict Planner::Judge(NodeId node) {
  NodeVerdict verdict{node, UtilizationOf(before_, node, pools_.flags())};
  if (std::vector<Hold> holds = WhyIneligible(before_, pools_, census_, node, verdict.utilization);
      !holds.empty()) {
    verdict.hold = std::move(holds[0]);
    return verdict;
  }
  if (!after_) after_ = std::make_unique<Snapshot>(before_);
  std::vector<PodId> pods;
  verdict.hold = FindPodsToMove(node, pods);
  if (!verdict.hold && !pods.empty() && IsKarpenters(node) &&
      ConsolidatesOnlyEmpty(*pools_[census_.PoolOf(node)].karpenter))
    verdict.hold = {UnremovableReason::kNotUnderutilized,
                    "its NodePool lets Karpenter remove only empty nodes"};
  if (!verdict.hold) verdict.hold = FindPlaces(node, pods, verdict.moves);
  if (verdict.hold) return verdict;
  cluster::Cluster& cluster = after_->cluster();
  for (const PodId pod : pods) {
    for (const store::ObjectId budget : cluster.BudgetsOf(pod))
      cluster.Apply(store::AllowDisruptions{budget, cluster.store().DisruptionsAllowed(budget) - 1});
  }
  if (after_->nodes().all().Has(node)) after_->RemoveNode(node);
  return verdict;
}

std::optional<Hold> Planner::FindPodsToMove(NodeId node, std::vector<PodId>& pods) {
  for (const PodId id : after_->cluster().SortedPodsOn(node)) {
    const api::Pod& pod = after_->PodOf(id);
    drainability::Status status = drainability::Judge({*after_, pools_.flags(), id, pod}, IsKarpenters(node));
    if (status.outcome == Outcome::kDrain) pods.push_back(id);
    if (!status.blocks()) continue;
    recheck_at_ = api::Earliest(recheck_at_, status.until);
    if (status.budget && before_.cluster().store().DisruptionsAllowed(*status.budget) > 0)
      status.why += " until the pods of other unneeded nodes have moved";
    if (before_.cluster().StateOf(id).node != node)
      status.why.insert(0, "would come here from another unneeded node, and ");
    return HoldOf(pod, id, std::move(status));
  }
  return std::nullopt;
}

// Most trials change only who is where, which is cheap to undo. The others keep a copy.
std::optional<Hold> Planner::FindPlaces(NodeId node, const std::vector<PodId>& pods,
                                        std::vector<Move>& moves) {
  const config::Release& release = before_.cluster().release();
  const bool is_ghost = release.Has(config::Behaviour::kLeavingNodeIsTainted);
  const bool is_emptied = is_ghost || release.Has(config::Behaviour::kLeavingNodeIsNoDomain);
  const auto any = [&](const auto& test) {
    return std::ranges::any_of(pods, [&](PodId pod) { return test(after_->PodOf(pod)); });
  };
  const bool changes_node =
      is_emptied && any([&](const api::Pod& pod) { return CountsDomains(pod, is_ghost); });
  const bool frees_devices = any([](const api::Pod& pod) { return !pod.spec->resource_claims.empty(); });
  std::unique_ptr<Snapshot> backup =
      changes_node || frees_devices ? std::make_unique<Snapshot>(*after_) : nullptr;

  cluster::Cluster& cluster = after_->cluster();
  const std::vector<PodId> lifted = is_emptied ? cluster.SortedPodsOn(node) : pods;
  for (const PodId pod : lifted) after_->Unschedule(pod);
  if (changes_node) is_ghost ? TaintForDeletion(*after_, node) : after_->RemoveNode(node);
  for (const PodId pod : pods) {
    ++work_;
    if (const NodeId to = after_->Schedule(pod, 0, node); to != cluster::kNoNode) {
      moves.push_back({pod, to});
      continue;
    }
    Hold hold{
        UnremovableReason::kNoPlaceToMovePods,
        fmt::format("{} would have no place: {}", after_->PodOf(pod).metadata.Key(), after_->WhyNoNode()),
        pod};
    if (backup) {
      after_ = std::move(backup);
    } else {
      for (const Move& move : moves) cluster.Apply(store::Remove{move.pod});
      for (const PodId own : lifted) cluster.Apply(store::Place{own, node});
    }
    moves.clear();
    return hold;
  }
  return std::nullopt;
}

std::string Minimums::Take(NodeId id, const api::Node& node) {
  constexpr int kGibShift = 30;
  const size_t index = census_.PoolOf(id);
  const Pool& pool = pools_[index];
  if (pool.karpenter) return {};
  if (census_[index].target() - taken_[index] <= pool.bounds->min)
    return fmt::format("its pool, {}, has a minimum of {}", api::Mention(pool.name, api::IsLabelValue),
                       pool.bounds->min);
  Totals rest = totals_;
  rest.Add(Totals::Of(node), -1);
  if (rest.cores < pools_.flags().cores_total.min)
    return "the cluster would fall below the minimum of cores-total";
  if (rest.memory < pools_.flags().memory_total.min << kGibShift)
    return "the cluster would fall below the minimum of memory-total";
  totals_ = rest;
  ++taken_[index];
  return {};
}

}  // namespace schedlab::autoscaler
