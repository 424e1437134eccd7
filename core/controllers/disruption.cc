#include "controllers/disruption.h"

#include <algorithm>
#include <set>

namespace schedlab::controllers {
namespace {

using cluster::Cluster;
using cluster::PodId;

// Not so a pod that the scheduler has only assumed on a node.
bool HasRun(const Cluster& cluster, PodId id) {
  return !cluster.pods()[id].pod->node_name.empty() || cluster.StateOf(id).start_time;
}

bool IsHealthy(const Cluster& cluster, PodId id) {
  const api::Pod& pod = *cluster.pods()[id].pod;
  if (!cluster.IsPlaced(id) || cluster.StateOf(id).terminating) return false;
  if (pod.node_name.empty()) return HasRun(cluster, id);
  const api::Condition* ready = api::FindCondition(pod.status.conditions, "Ready");
  return ready != nullptr ? ready->status == "True" : pod.status.phase != "Pending";
}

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

// Percentages round up.
int64_t Resolve(const api::IntOrString& amount, int64_t total) {
  return amount.text ? ((amount.Percentage().value_or(0) * total) + 99) / 100 : amount.number;
}

}  // namespace

Disruption::Disruption(Cluster& cluster) : counts_(cluster.budgets().size()) {
  for (uint32_t i = 0; i < counts_.size(); ++i) {
    if (!cluster.budgets()[i].object->disruptions_allowed)
      Publish(cluster, i, Count(cluster, cluster.budgets()[i]));
  }
}

void Disruption::Sync(Cluster& cluster) {
  if (counts_.empty()) return;
  std::set<uint32_t> stale;
  for (; seen_ < cluster.journal().size(); ++seen_) {
    const cluster::Change change = cluster.journal()[seen_];
    if (const auto* started = std::get_if<cluster::Start>(&change)) {
      for (const uint32_t budget : cluster.BudgetsOf(started->pod)) {
        if (counts_[budget]) {
          Publish(cluster, budget, {counts_[budget]->healthy + 1, counts_[budget]->desired});
        } else {
          stale.insert(budget);
        }
      }
    } else if (const auto* stopped = std::get_if<cluster::Preempt>(&change)) {
      for (const uint32_t budget : cluster.BudgetsOf(stopped->pod)) stale.insert(budget);
    } else if (const auto* removed = std::get_if<cluster::Remove>(&change);
               removed != nullptr && HasRun(cluster, removed->pod)) {
      for (const uint32_t budget : cluster.BudgetsOf(removed->pod)) stale.insert(budget);
    }
  }
  for (const uint32_t budget : stale) Publish(cluster, budget, Count(cluster, cluster.budgets()[budget]));
}

Disruption::Counts Disruption::Count(const Cluster& cluster, const cluster::Budget& budget) {
  Counts counts;
  std::set<const api::Workload*> owners;
  cluster.groups().ForEachMember(budget.pods, [&](PodId id) {
    const api::Pod& pod = *cluster.pods()[id].pod;
    if (IsHealthy(cluster, id) && !budget.object->disrupted_pods.Has(pod.metadata.name)) ++counts.healthy;
    if (pod.metadata.Controller() != nullptr) owners.insert(ScaledOwner(cluster.workloads(), pod));
  });

  const auto& min_available = budget.object->min_available;
  const auto& max_unavailable = budget.object->max_unavailable;
  if (min_available && !min_available->text) return {counts.healthy, min_available->number};
  if (owners.contains(nullptr)) return counts;
  int64_t expected = 0;
  for (const api::Workload* owner : owners) expected += owner->replicas;
  if (expected > 0 && max_unavailable)
    counts.desired = std::max<int64_t>(0, expected - Resolve(*max_unavailable, expected));
  if (expected > 0 && min_available) counts.desired = Resolve(*min_available, expected);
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
