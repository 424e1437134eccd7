#include "controllers/disruption.h"

#include <fmt/format.h>

#include "api/hash_index.h"
#include "api/names.h"
#include "controllers/controller.h"

namespace schedlab::controllers {
namespace {

using cluster::Cluster;

struct Counts {
  int64_t healthy = 0;
  std::optional<int64_t> desired;  // Nothing where no pod is expected, or their number cannot be told.
  std::string_view problem;        // Why it cannot.
  // The hash of the name of the one workload whose replicas count, or of "" if none do. Nothing if there may
  // be others.
  std::optional<size_t> sole_owner;

  int32_t Allowed() const {
    return static_cast<int32_t>(desired ? std::max<int64_t>(0, healthy - *desired) : 0);
  }
};

// Adds up the replicas of the controllers of a budget's pods.
class ExpectedScale {
 public:
  ExpectedScale(const Context& context, const api::PodDisruptionBudget& budget)
      : context_(context), budget_(budget) {}

  void Add(const api::ObjectMeta& pod) {
    const api::OwnerReference* controller = pod.Controller();
    if (controller == nullptr) return;
    const cluster::Workloads workloads = context_.cluster.workloads();
    const api::Workload* owner = workloads.ControllerOf(pod);
    if (controller->kind == "Job" && controller->api_version.starts_with("batch/")) {
      Note("jobs.batch does not implement the scale subresource");
    } else if (controller->kind == "DaemonSet" && controller->api_version.starts_with("apps/")) {
      Note("daemonsets.apps does not implement the scale subresource");
    } else if (controller->kind == "Node") {
      Note("nodes does not implement the scale subresource");
    } else if (owner == nullptr || !pod.IsControlledBy(owner->metadata)) {
      absent_[{controller->kind, controller->name}] = context_.history.unstored.SizeOfOwner(pod);
    } else if (owner->job == nullptr && !owner->IsCustom()) {
      const api::Workload* above = workloads.ControllerOf(owner->metadata);
      known_.insert(above != nullptr && above->metadata.kind == "Deployment" ? above : owner);
    }
  }

  std::string_view Problem() const {
    const api::Condition* said = api::FindCondition(budget_.conditions, "DisruptionAllowed");
    const bool fails = !absent_.empty() && said != nullptr && said->reason == "SyncFailed";
    return problem_.empty() && fails ? "its status says that a controller of its pods has no scale"
                                     : problem_;
  }

  std::optional<size_t> SoleOwner() const {
    if (known_.size() != 1 || !absent_.empty()) return std::nullopt;
    return api::Hash((*known_.begin())->metadata.name);
  }

  // Of controllers that the input lacks, the budget's status knows best, and else their pods tell.
  int64_t Total() const {
    if (known_.empty() && !absent_.empty() && budget_.expected_pods > 0) return budget_.expected_pods;
    int64_t total = 0;
    for (const api::Workload* owner : known_) total += owner->replicas;
    for (const auto& [owner, size] : absent_) total += size;
    return total;
  }

 private:
  // The controller names whichever it meets first, in no particular order.
  void Note(std::string_view problem) { problem_ = std::max(problem_, problem); }

  const Context& context_;
  const api::PodDisruptionBudget& budget_;
  std::set<const api::Workload*> known_;
  std::map<std::pair<std::string_view, std::string_view>, int64_t> absent_;
  std::string_view problem_;
};

Counts CountPods(const Context& context, store::ObjectId id) {
  const Cluster& cluster = context.cluster;
  const cluster::Budget budget = cluster.BudgetAt(id);
  const auto& min_available = budget.object->min_available;
  const auto& max_unavailable = budget.object->max_unavailable;
  const bool needs_scale = max_unavailable || (min_available && min_available->text);
  Counts counts;
  ExpectedScale scale(context, *budget.object);
  if (const cluster::Census* census = cluster.CensusOf(budget.pods)) {
    counts.healthy = census->healthy;
    for (const auto& [controller, brood] : census->by_controller) {
      if (needs_scale) scale.Add(brood.example->metadata);
    }
  } else {
    uint32_t last_brood = 0;
    cluster.groups().ForEachMember(budget.pods, [&](PodId pod) {
      if (cluster.IsAvailable(pod) && cluster.IsPlaced(pod)) ++counts.healthy;
      const uint32_t brood = context.TraitsOf(pod).brood;
      if (needs_scale && cluster.Exists(pod) && std::exchange(last_brood, brood) != brood)
        scale.Add(context.PodOf(pod).metadata);
    });
  }
  if (!needs_scale) {
    if (min_available) counts.desired = min_available->number;
    counts.sole_owner = api::Hash("");
    return counts;
  }
  for (const auto& pod : context.history.unstored.FinishedIn(budget.object->metadata.namespace_name)) {
    if (budget.object->selector && budget.object->selector->Matches(pod->metadata.labels))
      scale.Add(pod->metadata);
  }
  counts.problem = scale.Problem();
  counts.sole_owner = scale.SoleOwner();
  if (const int64_t expected = scale.Total(); expected > 0 && counts.problem.empty()) {
    counts.desired = max_unavailable ? std::max<int64_t>(0, expected - max_unavailable->Of(expected, true))
                                     : min_available->Of(expected, true);
  }
  return counts;
}

bool KeepsGivenStatus(const Context& context, store::ObjectId budget) {
  return context.scheduler_only && context.cluster.BudgetAt(budget).object->disruptions_allowed;
}

// Keeps each PodDisruptionBudget's disruptionsAllowed current.
class Disruption : public Controller {
 public:
  void Start(const Context& context) override {
    end_of_input_ = context.cluster.end_of_pods();
    counts_.Extend(context.store().TableOf<api::PodDisruptionBudget>().id_limit());
    MarkAllStale();
    Sync(context);
  }

  void OnChange(const Context& context, const store::Change& change) override {
    if (const store::Write* budget = store::MatchPut<api::PodDisruptionBudget>(change)) {
      counts_.Extend(budget->id + 1);
      return MarkStale(budget->id);
    }
    if (counts_.size() == 0) return;
    if (const auto* scaled = store::Match<store::Update, api::Workload>(change)) {
      const api::Workload& now = *scaled->As<api::Workload>();
      if (now.replicas == std::get<api::Ref<api::Workload>>(*scaled->before)->replicas) return;
      const store::Table& budgets = context.store().TableOf<api::PodDisruptionBudget>();
      const size_t owner = api::Hash(now.metadata.name);
      for (const store::ObjectId id : budgets.InNamespace(now.metadata.namespace_name)) {
        if (id < counts_.size() && counts_[id] && counts_[id]->sole_owner.value_or(owner) == owner)
          MarkStale(id);
      }
    }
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
        ++counts_.Edit(budget)->healthy;
        changed_.push_back(budget);
      } else {
        MarkStale(budget);
      }
    }
  }

  void Sync(const Context& context) override {
    const uint64_t version = context.history.unstored.version();
    if (std::exchange(unstored_version_, version) != version) MarkAllStale();
    for (const store::ObjectId budget : changed_) {
      if (KeepsGivenStatus(context, budget)) continue;
      if (!counts_[budget]) counts_.Edit(budget) = CountPods(context, budget);
      if (const int32_t allowed = counts_[budget]->Allowed();
          allowed != context.store().DisruptionsAllowed(budget))
        context.cluster.Apply(store::AllowDisruptions{budget, allowed});
    }
    changed_.clear();
  }

 private:
  void MarkAllStale() {
    for (store::ObjectId id = 0; id < counts_.size(); ++id) MarkStale(id);
  }

  void MarkStale(store::ObjectId budget) {
    if (budget >= counts_.size()) return;  // It is younger than the change at hand.
    counts_.Edit(budget).reset();
    changed_.push_back(budget);
  }

  PodId end_of_input_ = 0;
  uint64_t unstored_version_ = 0;
  store::Pages<std::optional<Counts>, 32> counts_;  // By budget. Nothing where they must be counted.
  std::vector<store::ObjectId> changed_;
};

}  // namespace

extern const Factory kDisruption = Make<Disruption>;

int64_t PodsWantedUnder(const Cluster& cluster, store::ObjectId budget) {
  int64_t pods = 0;
  std::set<const api::ObjectMeta*> owners;
  uint32_t counted_brood = 0;
  cluster.groups().ForEachMember(cluster.BudgetAt(budget).pods, [&](PodId pod) {
    const uint32_t brood = cluster.pods().TraitsOf(pod).brood;
    if (!cluster.IsActive(pod) || (brood != 0 && brood == counted_brood)) return;
    const api::ObjectMeta& top = cluster.workloads().TopOf(cluster.pods()[pod].pod->metadata);
    const auto owner = cluster.store().Find<api::Workload>(top.namespace_name, top.name, top.kind);
    if (!owner || owner->job || owner->IsCustom() || top.kind == "DaemonSet") {
      ++pods;
      return;
    }
    counted_brood = brood;
    if (owners.insert(&top).second) pods += owner->replicas;
  });
  return pods;
}

bool AllowsNoEviction(const api::PodDisruptionBudget& budget, int64_t pods) {
  if (pods == 0) return false;
  if (budget.max_unavailable) return budget.max_unavailable->Of(pods, true) == 0;
  return budget.min_available && budget.min_available->Of(pods, true) >= pods;
}

void ChargeBudgets(const Context& context, PodId evicted) {
  for (const store::ObjectId budget : context.cluster.BudgetsOf(evicted)) {
    const int32_t allowed = context.store().DisruptionsAllowed(budget);
    if (allowed > 0 && KeepsGivenStatus(context, budget))
      context.cluster.Apply(store::AllowDisruptions{budget, allowed - 1});
  }
}

std::string WhyNotEvictable(const Context& context, PodId pod) {
  const Cluster& cluster = context.cluster;
  const std::vector<store::ObjectId> budgets = cluster.BudgetsOf(pod);
  const bool ready = cluster.StateOf(pod).ready;
  const std::string& phase = context.PodOf(pod).status.phase;
  const bool is_pending = !ready && (phase == "Pending" || (phase.empty() && !IsStranded(cluster, pod)));
  if (budgets.empty() || is_pending) return {};
  if (budgets.size() > 1) {
    std::vector<std::string> names;
    names.reserve(budgets.size());
    for (const store::ObjectId one : budgets) names.push_back(cluster.BudgetAt(one).object->metadata.name);
    return "This pod has more than one PodDisruptionBudget, which the eviction subresource does not support. "
           "They are " +
           api::Join(names, ", ");
  }
  const cluster::Budget budget = cluster.BudgetAt(budgets[0]);
  const Counts counts = CountPods(context, budgets[0]);
  if ((KeepsGivenStatus(context, budgets[0]) ? budget.disruptions_allowed : counts.Allowed()) > 0) return {};
  const int64_t desired = counts.desired.value_or(0);
  if (!ready && (budget.object->unhealthy_pod_eviction_policy == "AlwaysAllow" ||
                 (desired > 0 && counts.healthy >= desired)))
    return {};
  return fmt::format(
      "Cannot evict pod as it would violate the pod's disruption budget. The disruption budget {} {}",
      budget.object->metadata.name,
      counts.problem.empty()
          ? fmt::format("needs {} healthy pods and has {} currently", desired, counts.healthy)
          : fmt::format("cannot count its expected pods: {}", counts.problem));
}

}  // namespace schedlab::controllers
