#include "cluster/cluster.h"

#include <utility>

namespace schedlab::cluster {

Cluster::Cluster(const api::Objects& objects)
    : nodes_(std::make_shared<NodeTable>(objects.All<api::Node>())),
      pods_(std::make_shared<PodTable>(objects.All<api::Namespace>())),
      workloads_(std::make_shared<Workloads>(objects)),
      storage_(std::make_shared<Storage>(objects)),
      pods_on_(nodes_->size()),
      non_zero_cpu_(nodes_->size()),
      non_zero_memory_(nodes_->size()),
      nominated_nodes_(NodeSet::None(nodes_->size())) {
  AddColumns();
  for (const auto& budget : objects.All<api::PodDisruptionBudget>()) {
    const GroupId group = groups().GroupOf({{budget->selector, {budget->metadata.namespace_name}}});
    budgets_by_group_.emplace(group, budgets_.size());
    budgets_.push_back({budget, group, budget->disruptions_allowed.value_or(0)});
  }
}

PodId Cluster::AddPod(api::Ref<api::Pod> pod, NodeId node) {
  const api::Condition* disruption = api::FindCondition(pod->status.conditions, "DisruptionTarget");
  PodState state{.start_time = pod->status.start_time,
                 .terminating = pod->metadata.deletion_timestamp.has_value()};
  state.preempted = state.terminating && disruption != nullptr && disruption->status == "True" &&
                    disruption->reason == "PreemptionByScheduler";
  const PodId id = pods_->Add(std::move(pod));
  states_.resize(id + 1);
  states_[id] = state;
  AddColumns();
  if (node != kNoNode) Do(Place{id, node});
  return id;
}

void Cluster::AddColumns() {
  const ResourceNames& names = pods_->resources();
  for (auto resource = static_cast<ResourceId>(allocatable_.size()); resource < names.size(); ++resource) {
    requested_.emplace_back(nodes_->size());
    std::vector<int64_t>& column = allocatable_.emplace_back(nodes_->size());
    for (NodeId node = 0; node < column.size(); ++node) {
      column[node] = ResourceNames::AmountOf(resource, nodes()[node].allocatable.Get(names[resource]));
    }
  }
}

void Cluster::Apply(const Change& change) {
  std::visit([this](const auto& one) { Do(one); }, change);
  journal_.push_back(change);
}

void Cluster::Do(const Place& place) {
  Do(Nominate{place.pod, kNoNode});
  states_[place.pod].node = place.node;
  AddToNode(place.node, place.pod);
  UpdateTallies(place.pod, 1);
}

void Cluster::Do(const Start& start) { states_[start.pod].start_time = start.time; }

void Cluster::Do(const Preempt& preempt) {
  UpdateTallies(preempt.pod, -1);
  states_[preempt.pod].terminating = states_[preempt.pod].preempted = true;
  UpdateTallies(preempt.pod, 1);
}

void Cluster::Do(const Remove& remove) {
  UpdateTallies(remove.pod, -1);
  RemoveFromNode(std::exchange(states_[remove.pod].node, kNoNode), remove.pod);
}

void Cluster::Do(const Nominate& nominate) {
  const NodeId before = std::exchange(states_[nominate.pod].nominated_node, nominate.node);
  if (before != kNoNode) {
    std::erase(nominated_[before], nominate.pod);
    if (nominated_[before].empty()) nominated_nodes_.Remove(before);
  }
  if (nominate.node != kNoNode) {
    nominated_[nominate.node].push_back(nominate.pod);
    nominated_nodes_.Add(nominate.node);
  }
}

void Cluster::Do(const AllowDisruptions& allow) {
  budgets_[allow.budget].disruptions_allowed = allow.allowed;
}

template <typename T>
void Cluster::Do(const api::Ref<T>& storage_object) {
  if (storage_.use_count() > 1) storage_ = std::make_shared<Storage>(*storage_);
  storage_->Put(storage_object);
}

void Cluster::AddToNode(NodeId node, PodId pod) {
  pods_on_[node].push_back(pod);
  Charge(node, pod, 1);
}

void Cluster::RemoveFromNode(NodeId node, PodId pod) {
  std::vector<PodId>& here = pods_on_[node];
  *std::ranges::find(here, pod) = here.back();
  here.pop_back();
  Charge(node, pod, -1);
}

void Cluster::Charge(NodeId node, PodId pod, int64_t sign) {
  const Requests& requests = pods()[pod].requests;
  for (const auto [resource, value] : requests.held) requested_[resource][node] += sign * value;
  requested_[kPods][node] += sign;
  non_zero_cpu_[node] += sign * requests.non_zero_cpu;
  non_zero_memory_[node] += sign * requests.non_zero_memory;
}

std::span<const PodId> Cluster::NominatedTo(NodeId node) const {
  return nominated_nodes_.Has(node) ? nominated_.at(node) : std::span<const PodId>();
}

std::span<const int64_t> Cluster::NonZeroRequested(ResourceId resource) const {
  if (resource == kCpu) return non_zero_cpu_;
  return resource == kMemory ? non_zero_memory_ : requested_[resource];
}

const DomainCounts& Cluster::Count(GroupId group, const Partition& partition, Terminating terminating) const {
  if (group >= tallies_.of.size()) tallies_.of.resize(group + 1);
  auto& known = tallies_.of[group];
  for (const auto& tally : known) {
    if (&tally->counts.partition() == &partition && tally->terminating == terminating) return tally->counts;
  }
  DomainCounts& counts =
      known.emplace_back(std::make_unique<Tally>(Tally{terminating, DomainCounts(partition)}))->counts;
  ForEachPlaced(group, [&](PodId pod) {
    if (terminating == Terminating::kCounted || !states_[pod].terminating)
      counts.Update(states_[pod].node, 1);
  });
  return counts;
}

void Cluster::UpdateTallies(PodId pod, int32_t change) {
  const PodState& state = states_[pod];
  for (const GroupId group : groups().GroupsOf(pod)) {
    if (group >= tallies_.of.size()) continue;
    for (const auto& tally : tallies_.of[group]) {
      if (tally->terminating == Terminating::kCounted || !state.terminating)
        tally->counts.Update(state.node, change);
    }
  }
}

std::vector<uint32_t> Cluster::BudgetsOf(PodId pod) const {
  std::vector<uint32_t> found;
  if (budgets_.empty()) return found;
  for (const GroupId group : groups().GroupsOf(pod)) {
    const auto [first, last] = budgets_by_group_.equal_range(group);
    for (auto at = first; at != last; ++at) found.push_back(at->second);
  }
  return found;
}

}  // namespace schedlab::cluster
