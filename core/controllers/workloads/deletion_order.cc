#include "controllers/workloads/deletion_order.h"

#include <algorithm>
#include <bit>
#include <ranges>
#include <utility>

#include "api/names.h"
#include "config/behaviours.h"
#include "controllers/workloads/managed.h"
#include "framework/random.h"

namespace schedlab::controllers {
namespace {

// Ages count as equal unless they differ by a power of two. A missing time is the youngest.
int64_t AgeRank(std::optional<api::Time> since, api::Time now) {
  if (!since) return -1;
  return static_cast<int64_t>(
      std::bit_width(static_cast<uint64_t>(std::max<int64_t>(0, (now - *since).nanoseconds))));
}

// When that next changes.
api::Time NextAgeRank(std::optional<api::Time> since, api::Time now) {
  const int64_t rank = AgeRank(since, now);
  if (!since || rank > 62 || since->nanoseconds > INT64_MAX - (int64_t{1} << rank)) return {INT64_MAX};
  return *since + api::Duration{int64_t{1} << rank};
}

int64_t Restarts(const api::Pod& pod) {
  int64_t most = 0;
  for (const document::Value status : pod.metadata.origin["status"]["containerStatuses"])
    most = std::max(most, api::ParseWholeNumber(status["restartCount"].text()).value_or(0));
  return most;
}

std::optional<api::Time> ReadySince(const Context& context, PodId id) {
  const api::Condition* ready = api::FindCondition(context.PodOf(id).status.conditions, "Ready");
  return ready != nullptr ? ready->last_transition_time : context.cluster.StateOf(id).start_time;
}

DeletionRank RankOf(const Context& context, PodId id, int64_t neighbours) {
  const api::Pod& pod = context.PodOf(id);
  const cluster::PodState& state = context.cluster.StateOf(id);
  const bool bound = context.cluster.IsBound(id);
  const int phase = !context.cluster.HasStarted(id) || (pod.status.phase == "Pending" && !state.ready) ? 0
                    : pod.status.phase == "Unknown"                                                    ? 1
                                                                                                       : 2;

  const std::string cost = context.cluster.release().Has(config::Behaviour::kPodDeletionCost)
                               ? pod.metadata.annotations.Get("controller.kubernetes.io/pod-deletion-cost")
                               : "";
  return {bound,          phase,
          state.ready,    api::ParseWholeNumber(cost).value_or(0),
          -neighbours,    state.ready ? AgeRank(ReadySince(context, id), context.now) : 0,
          -Restarts(pod), AgeRank(pod.metadata.creation_timestamp, context.now)};
}

}  // namespace

std::vector<PodId> ChooseForDeletion(const Context& context, const std::vector<Member>& related,
                                     const std::vector<PodId>& pods, int64_t count) {
  count = std::min<int64_t>(count, std::ssize(pods));
  if (count <= 0) return {};
  std::unordered_map<NodeId, int64_t> on_node;
  for (const Member& member : related) {
    if (context.cluster.IsActive(member.pod)) ++on_node[context.cluster.StateOf(member.pod).node];
  }
  framework::Random random(context.seed);
  std::vector<std::tuple<DeletionRank, size_t, PodId>> ranked;
  ranked.reserve(pods.size());
  for (const PodId pod : pods) {
    // The draw stands for the uid, which decides among pods of about the same age.
    ranked.emplace_back(RankOf(context, pod, on_node[context.cluster.StateOf(pod).node]),
                        random.Below(1U << 31), pod);
  }
  std::ranges::partial_sort(ranked, ranked.begin() + count);
  std::vector<PodId> chosen(count);
  for (size_t i = 0; i < chosen.size(); ++i) chosen[i] = std::get<2>(ranked[i]);
  return chosen;
}

std::vector<PodId> DeletionOrder::Choose(const Context& context, const Managed& workload, int64_t count) {
  std::vector<PodId> stale;
  const auto forget = [&] {
    known_.clear();
    on_node_.clear();
    order_.clear();
    ageing_.clear();
  };
  watch_.CatchUp(context.cluster, workload, forget,
                 [&](size_t at) { Follow(context, workload.pods[at], stale); });
  for (auto aged = ageing_.begin(); aged != ageing_.end() && aged->first <= context.now; ++aged)
    stale.push_back(aged->second);
  for (const PodId pod : stale) {
    if (const auto known = known_.find(pod); known != known_.end()) Unrank(pod, known->second);
  }
  for (const PodId pod : stale) Rank(context, pod);

  std::vector<PodId> chosen;
  for (const Key& key : order_ | std::views::take(count)) chosen.push_back(std::get<2>(key));
  return chosen;
}

void DeletionOrder::Follow(const Context& context, const Member& member, std::vector<PodId>& stale) {
  const bool is_active = context.cluster.IsActive(member.pod);
  Known& known = known_[member.pod];
  known.is_own = member.replica_set == replica_set_;
  stale.push_back(member.pod);
  const NodeId node = is_active && is_related_ ? context.cluster.StateOf(member.pod).node : cluster::kNoNode;
  if (const NodeId before = std::exchange(known.node, node); before != node) {
    if (before != cluster::kNoNode) std::erase(on_node_[before], member.pod);
    if (node != cluster::kNoNode) on_node_[node].push_back(member.pod);
    // A pod without a node has no neighbours that could tell it from another such.
    for (const NodeId changed : {before, node})
      std::ranges::copy(on_node_[changed], std::back_inserter(stale));
  }
  if (is_active) return;
  Unrank(member.pod, known);
  known_.erase(member.pod);
}

void DeletionOrder::Unrank(PodId pod, Known& known) {
  if (!known.key) return;
  order_.erase(*std::exchange(known.key, std::nullopt));
  ageing_.erase({known.stale_at, pod});
}

void DeletionOrder::Rank(const Context& context, PodId pod) {
  const auto found = known_.find(pod);
  if (found == known_.end() || !found->second.is_own || found->second.key) return;
  Known& known = found->second;
  const size_t draw = framework::Random((uint64_t{context.seed} << 32) + pod).Below(1U << 31);
  known.key = {RankOf(context, pod, std::ssize(on_node_[known.node])), draw, pod};
  known.stale_at = std::min(NextAgeRank(ReadySince(context, pod), context.now),
                            NextAgeRank(context.PodOf(pod).metadata.creation_timestamp, context.now));
  order_.insert(*known.key);
  ageing_.emplace(known.stale_at, pod);
}

}  // namespace schedlab::controllers
