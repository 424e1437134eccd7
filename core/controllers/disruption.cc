#include "controllers/disruption.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace schedlab::controllers {
namespace {

using cluster::Cluster;
using cluster::PodId;

// The workload whose `replicas` the pod counts towards. Null for an owner that has none.
const api::Workload* ScaledOwner(const cluster::Workloads& workloads, const api::Pod& pod) {
  const api::Workload* owner = workloads.ControllerOf(pod.metadata);
  if (owner == nullptr || !pod.metadata.IsControlledBy(owner->metadata)) return nullptr;
  const api::OwnerReference* above = owner->metadata.Controller();
  const std::string_view kind = owner->metadata.kind;
  if (kind == "ReplicaSet" && above != nullptr && above->kind == "Deployment")
    return workloads.ControllerOf(owner->metadata);
  return kind == "DaemonSet" || kind == "Job" || kind == "CronJob" ? nullptr : owner;
}

}  // namespace

Disruption::Disruption(Cluster& cluster) : counts_(cluster.budgets().size()) {
  for (uint32_t i = 0; i < counts_.size(); ++i) {
    if (!cluster.budgets()[i].object->disruptions_allowed)
      Publish(cluster, i, Count(cluster, cluster.budgets()[i]));
  }
}

void Disruption::Sync(Cluster& cluster) {
  if (cluster.budgets().empty()) return;
  std::set<uint32_t> stale;
  while (counts_.size() < cluster.budgets().size()) {
    stale.insert(static_cast<uint32_t>(counts_.size()));
    counts_.emplace_back();
  }
  for (; seen_ < cluster.journal().size(); ++seen_) {
    const cluster::Change& change = cluster.journal()[seen_];
    const bool started = std::holds_alternative<cluster::Start>(change);
    const auto* created = std::get_if<cluster::Create>(&change);
    const auto pod = created != nullptr ? created->pod : cluster::PodWhoseHealthChanges(change);
    if (!pod) continue;
    for (const uint32_t budget : cluster.BudgetsOf(*pod)) {
      if (started && counts_[budget] && !stale.contains(budget)) {
        Publish(cluster, budget, {counts_[budget]->healthy + 1, counts_[budget]->desired});
      } else {
        stale.insert(budget);
      }
    }
  }
  for (const uint32_t budget : stale) Publish(cluster, budget, Count(cluster, cluster.budgets()[budget]));
}

std::string Disruption::WhyNotEvictable(const Cluster& cluster, PodId pod) {
  const std::vector<uint32_t> budgets = cluster.BudgetsOf(pod);
  const bool ready = cluster.StateOf(pod).ready;
  if (budgets.empty() || (!ready && cluster.pods()[pod].pod->status.phase == "Pending")) return {};
  if (budgets.size() > 1) {
    std::string names;
    for (const uint32_t one : budgets)
      names += (names.empty() ? "" : ", ") + cluster.budgets()[one].object->metadata.name;
    return "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support. "
           "They are " +
           names;
  }
  const cluster::Budget& budget = cluster.budgets()[budgets[0]];
  if (budget.disruptions_allowed > 0) return {};
  const Counts counts = Count(cluster, budget);
  const int64_t desired = counts.desired.value_or(0);
  if (!ready && (budget.object->unhealthy_pod_eviction_policy == "AlwaysAllow" ||
                 (desired > 0 && counts.healthy >= desired)))
    return {};
  return fmt::format(
      "Cannot evict pod as it would violate the pod's disruption budget. The disruption budget {} needs {} "
      "healthy pods and has {} currently",
      budget.object->metadata.name, desired, counts.healthy);
}

Disruption::Counts Disruption::Count(const Cluster& cluster, const cluster::Budget& budget) {
  Counts counts;
  std::set<const api::Workload*> owners;
  const api::OwnerReference* last = nullptr;  // Replicas follow one another.
  cluster.groups().ForEachMember(budget.pods, [&](PodId id) {
    if (!cluster.Exists(id)) return;
    const api::Pod& pod = *cluster.pods()[id].pod;
    if (cluster.IsAvailable(id) && cluster.IsPlaced(id) &&
        !budget.object->disrupted_pods.Has(pod.metadata.name))
      ++counts.healthy;
    const api::OwnerReference* controller = pod.metadata.Controller();
    if (controller == nullptr || (last != nullptr && *controller == *last)) return;
    last = controller;
    owners.insert(ScaledOwner(cluster.workloads(), pod));
  });

  const auto& min_available = budget.object->min_available;
  const auto& max_unavailable = budget.object->max_unavailable;
  if (min_available && !min_available->text) return {counts.healthy, min_available->number};
  if (owners.contains(nullptr)) return counts;
  int64_t expected = 0;
  for (const api::Workload* owner : owners) expected += owner->replicas;
  if (expected > 0 && max_unavailable)
    counts.desired = std::max<int64_t>(0, expected - max_unavailable->Of(expected, true));
  if (expected > 0 && min_available) counts.desired = min_available->Of(expected, true);
  return counts;
}

void Disruption::Publish(Cluster& cluster, uint32_t budget, Counts counts) {
  counts_[budget] = counts;
  const auto allowed =
      static_cast<int32_t>(counts.desired ? std::max<int64_t>(0, counts.healthy - *counts.desired) : 0);
  if (allowed != cluster.budgets()[budget].disruptions_allowed)
    cluster.Apply(cluster::AllowDisruptions{budget, allowed});
}

}  // namespace schedlab::controllers
