#include "controllers/disruption.h"

#include <fmt/format.h>

#include "controllers/controller.h"

namespace schedlab::controllers {
namespace {

using cluster::Cluster;

struct Counts {
  int64_t healthy = 0;
  std::optional<int64_t> desired;  // Nothing where no pod is expected, or their number cannot be told.
};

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

Counts CountPods(const Cluster& cluster, const cluster::Budget& budget) {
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

void Publish(Cluster& cluster, store::ObjectId budget, const Counts& counts) {
  const auto allowed =
      static_cast<int32_t>(counts.desired ? std::max<int64_t>(0, counts.healthy - *counts.desired) : 0);
  if (allowed != cluster.store().DisruptionsAllowed(budget))
    cluster.Apply(store::AllowDisruptions{budget, allowed});
}

// Keeps each PodDisruptionBudget's disruptionsAllowed current. A status that came with the input stands until
// one of the budget's pods changes.
class Disruption : public Controller {
 public:
  void Start(const Context& context) override {
    end_of_input_ = context.cluster.end_of_pods();
    counts_.resize(context.store().TableOf<api::PodDisruptionBudget>().id_limit());
    for (store::ObjectId id = 0; id < counts_.size(); ++id) {
      if (!context.cluster.BudgetAt(id).object->disruptions_allowed) MarkStale(id);
    }
    Sync(context);
  }

  void OnChange(const Context& context, const store::Change& change) override {
    if (const store::Write* budget = store::MatchPut<api::PodDisruptionBudget>(change)) {
      if (budget->id == counts_.size()) counts_.emplace_back();
      return MarkStale(budget->id);
    }
    if (counts_.empty()) return;
    std::optional<PodId> pod = store::PodWhoseHealthChanges(change);
    if (const auto* created = store::Match<store::Create, api::Pod>(change);
        created != nullptr && created->id >= end_of_input_)
      pod = created->id;
    if (const auto* updated = store::Match<store::Update, api::Pod>(change)) {
      const api::ObjectMeta& before = api::MetadataOf(*updated->before);
      for (const store::ObjectId id :
           context.store().TableOf<api::PodDisruptionBudget>().InNamespace(before.namespace_name)) {
        const auto& selector = context.cluster.BudgetAt(id).object->selector;
        if (selector && selector->Matches(before.labels)) MarkStale(id);
      }
      pod = updated->id;
    }
    if (!pod) return;
    for (const store::ObjectId budget : context.cluster.BudgetsOf(*pod)) {
      // A budget may be younger than this change.
      if (budget >= counts_.size()) continue;
      if (std::holds_alternative<store::Start>(change) && counts_[budget]) {
        ++counts_[budget]->healthy;
        changed_.push_back(budget);
      } else {
        MarkStale(budget);
      }
    }
  }

  void Sync(const Context& context) override {
    for (const store::ObjectId budget : changed_) {
      if (!counts_[budget]) counts_[budget] = CountPods(context.cluster, context.cluster.BudgetAt(budget));
      Publish(context.cluster, budget, *counts_[budget]);
    }
    changed_.clear();
  }

 private:
  void MarkStale(store::ObjectId budget) {
    counts_[budget].reset();
    changed_.push_back(budget);
  }

  PodId end_of_input_ = 0;
  std::vector<std::optional<Counts>> counts_;  // By budget. Nothing where they must be counted.
  std::vector<store::ObjectId> changed_;
};

}  // namespace

extern const Factory kDisruption = Make<Disruption>;

void ChargeBudgets(Cluster& cluster, PodId evicted) {
  for (const store::ObjectId budget : cluster.BudgetsOf(evicted))
    Publish(cluster, budget, CountPods(cluster, cluster.BudgetAt(budget)));
}

std::string WhyNotEvictable(const Cluster& cluster, PodId pod) {
  const std::vector<store::ObjectId> budgets = cluster.BudgetsOf(pod);
  const bool ready = cluster.StateOf(pod).ready;
  if (budgets.empty() || (!ready && cluster.pods()[pod].pod->status.phase == "Pending")) return {};
  if (budgets.size() > 1) {
    std::string names;
    for (const store::ObjectId one : budgets)
      names += (names.empty() ? "" : ", ") + cluster.BudgetAt(one).object->metadata.name;
    return "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support. "
           "They are " +
           names;
  }
  const cluster::Budget budget = cluster.BudgetAt(budgets[0]);
  if (budget.disruptions_allowed > 0) return {};
  const Counts counts = CountPods(cluster, budget);
  const int64_t desired = counts.desired.value_or(0);
  if (!ready && (budget.object->unhealthy_pod_eviction_policy == "AlwaysAllow" ||
                 (desired > 0 && counts.healthy >= desired)))
    return {};
  return fmt::format(
      "Cannot evict pod as it would violate the pod's disruption budget. The disruption budget {} needs {} "
      "healthy pods and has {} currently",
      budget.object->metadata.name, desired, counts.healthy);
}

}  // namespace schedlab::controllers
