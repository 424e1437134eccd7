#include "plugins/default_preemption/tenants.h"

#include "framework/framework.h"
#include "plugins/plugins.h"

namespace schedlab::plugins {

bool CountsEviction(const api::PodDisruptionBudget& budget, const api::ObjectMeta& pod) {
  return !pod.labels.empty() && !budget.selector->empty() && !budget.disrupted_pods.Has(pod.name);
}

void Tenants::Look(const Cycle& cycle, NodeId node) {
  const cluster::Cluster& cluster = cycle.cluster();
  if (std::exchange(version_, cluster.VersionOf(node)) != cluster.VersionOf(node)) Read(cluster, node);
  const auto stays = [&](const Tenant& one) { return one.priority >= cycle.info().priority; };
  first_lower_ = std::ranges::partition_point(tenants_, stays) - tenants_.begin();
}

void Tenants::Read(const cluster::Cluster& cluster, NodeId node) {
  tenants_.clear();
  last_start_.reset();
  for (const PodId pod : cluster.PodsOn(node)) {
    tenants_.push_back({pod, cluster.pods().PriorityOf(pod)});
    last_start_ = std::max(last_start_, cluster.StateOf(pod).start_time);
  }
  std::ranges::sort(tenants_, [&](const Tenant& a, const Tenant& b) {
    if (a.priority != b.priority) return a.priority > b.priority;
    const std::optional<api::Time>& first = cluster.StateOf(a.pod).start_time;
    const std::optional<api::Time>& second = cluster.StateOf(b.pod).start_time;
    return first == second ? a.pod < b.pod : !second || (first && *first < *second);
  });
  for (std::vector<int64_t>& sums : held_from_) sums.clear();
  covers_version_.reset();
}

void Tenants::ReadCovers(const cluster::Cluster& cluster) {
  covers_version_ = cluster.budget_objects_version();
  covers_.clear();
  for (uint32_t i = 0; i < tenants_.size(); ++i) {
    const PodId pod = tenants_[i].pod;
    cluster.ForEachBudgetOf(pod, [&](store::ObjectId budget) {
      if (CountsEviction(*cluster.BudgetAt(budget).object, cluster.pods()[pod].pod->metadata))
        covers_.push_back({i, budget});
    });
  }
  std::ranges::sort(covers_, {}, [](Cover cover) { return std::pair(cover.budget, cover.tenant); });
}

const std::vector<int64_t>& Tenants::HeldFrom(const cluster::Cluster& cluster, cluster::ResourceId resource) {
  if (resource >= held_from_.size()) held_from_.resize(resource + 1);
  std::vector<int64_t>& sums = held_from_[resource];
  if (!sums.empty()) return sums;
  sums.resize(tenants_.size() + 1);
  for (size_t i = tenants_.size(); i-- > 0;)
    sums[i] = sums[i + 1] + cluster.pods().Held(tenants_[i].pod, resource);
  return sums;
}

void Tenants::MarkViolating(const cluster::Cluster& cluster) {
  if (covers_version_ != cluster.budget_objects_version()) ReadCovers(cluster);
  for (Tenant& one : std::span(tenants_).subspan(first_lower_)) one.violates = one.is_victim = false;
  int32_t allowed = 0;
  for (size_t i = 0; i < covers_.size(); ++i) {
    const auto [tenant, budget] = covers_[i];
    if (i == 0 || budget != covers_[i - 1].budget) allowed = cluster.store().DisruptionsAllowed(budget);
    if (tenant < first_lower_) continue;
    if (allowed > 0) {
      --allowed;
    } else {
      tenants_[tenant].violates = true;
    }
  }
}

void Tenants::SelectVictims(const Cycle& cycle, const framework::Interest& interest,
                            framework::PreemptionCandidate& candidate) {
  const cluster::Cluster& cluster = cycle.cluster();
  const cluster::Amounts& needs = interest.needs();
  // Only a resource of which there is too little with them all can keep one from coming back.
  scarce_.clear();
  for (const cluster::Amount need : needs) {
    int64_t spare = cluster.Free(need.resource)[candidate.node] - need.value;
    ForEachNominatedAhead(cycle, candidate.node,
                          [&](PodId other) { spare -= cluster.pods().Held(other, need.resource); });
    if (spare >= 0) continue;
    const int64_t* held_from = HeldFrom(cluster, need.resource).data();
    scarce_.push_back({held_from, spare + held_from[first_lower_]});
  }
  MarkViolating(cluster);
  candidate.budget_violations = 0;
  for (const bool violating : {true, false}) {
    for (size_t i = first_lower_; i < tenants_.size(); ++i) {
      if (tenants_[i].violates != violating) continue;
      if (std::ranges::all_of(scarce_, [&](const Scarce& one) { return one.HeldBy(i) <= one.spare; })) {
        for (Scarce& one : scarce_) one.spare -= one.HeldBy(i);
      } else {
        tenants_[i].is_victim = true;
        if (violating) ++candidate.budget_violations;
      }
    }
  }
  candidate.victims.clear();
  for (const Tenant& one : std::span(tenants_).subspan(first_lower_)) {
    if (one.is_victim) candidate.victims.push_back(one.pod);
  }
}

}  // namespace schedlab::plugins
