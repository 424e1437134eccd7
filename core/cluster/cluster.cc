#include "cluster/cluster.h"

#include <utility>

namespace schedlab::cluster {
namespace {

template <typename T>
T& Own(std::shared_ptr<T>& shared) {
  if (shared.use_count() > 1) shared = std::make_shared<T>(*shared);
  return *shared;
}

}  // namespace

std::optional<PodId> PodWhoseHealthChanges(const Change& change) {
  if (const auto* start = std::get_if<Start>(&change)) return start->pod;
  if (const auto* preempt = std::get_if<Preempt>(&change)) return preempt->pod;
  if (const auto* terminate = std::get_if<Terminate>(&change)) return terminate->pod;
  if (const auto* unready = std::get_if<Unready>(&change)) return unready->pod;
  if (const auto* deletion = std::get_if<Delete>(&change)) return deletion->pod;
  return std::nullopt;
}

Cluster::Cluster(const api::Objects& objects, const config::Release& release)
    : nodes_(std::make_shared<NodeTable>(objects.All<api::Node>())),
      pods_(std::make_shared<PodTable>(objects.All<api::Namespace>(), release)),
      workloads_(std::make_shared<Workloads>(objects)),
      storage_(std::make_shared<Storage>(objects)),
      pods_on_(nodes_->size()),
      non_zero_cpu_(nodes_->size()),
      non_zero_memory_(nodes_->size()),
      priority_floors_(nodes_->size(), INT32_MAX),
      versions_(nodes_->size()),
      nominated_nodes_(NodeSet::None(nodes_->size())) {
  AddColumns();
  for (const auto& budget : objects.All<api::PodDisruptionBudget>()) AddBudget(budget);
}

PodId Cluster::AddPod(api::Ref<api::Pod> pod, NodeId node) {
  const PodId id = pods_->Add(std::move(pod));
  Do(Create{id});
  if (node != kNoNode) Do(Place{id, node});
  return id;
}

PodId Cluster::CreatePod(api::Ref<api::Pod> pod) {
  const PodId id = pods_->Add(std::move(pod));
  Apply(Create{id});
  return id;
}

void Cluster::Do(const Create& create) {
  const api::Pod& pod = *pods()[create.pod].pod;
  const api::Condition* ready = api::FindCondition(pod.status.conditions, "Ready");
  const api::Condition* disruption = api::FindCondition(pod.status.conditions, "DisruptionTarget");
  PodState state{.start_time = pod.status.start_time,
                 .exists = true,
                 .terminating = pod.metadata.deletion_timestamp.has_value()};
  state.ready =
      !pod.node_name.empty() && (ready != nullptr ? ready->status == "True" : pod.status.phase != "Pending");
  state.preempted = state.terminating && disruption != nullptr && disruption->status == "True" &&
                    disruption->reason == "PreemptionByScheduler";
  states_.resize(create.pod + 1);
  states_[create.pod] = state;
  AddColumns();
}

void Cluster::AddColumns() {
  const ResourceNames& names = pods_->resources();
  for (auto resource = static_cast<ResourceId>(allocatable_.size()); resource < names.size(); ++resource) {
    if (resource == requested_.size()) requested_.emplace_back(nodes_->size());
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
  Touch(place.node);
  UpdateTallies(place.pod, 1);
}

void Cluster::Do(const Start& start) {
  states_[start.pod].start_time = start.time;
  states_[start.pod].ready = true;
  Touch(states_[start.pod].node);
}

void Cluster::Do(const Preempt& preempt) {
  Do(Terminate{preempt.pod});
  states_[preempt.pod].preempted = true;
}

void Cluster::Do(const Terminate& terminate) {
  UpdateTallies(terminate.pod, -1);
  states_[terminate.pod].terminating = true;
  UpdateTallies(terminate.pod, 1);
  Touch(states_[terminate.pod].node);
}

void Cluster::Do(const Unready& unready) {
  states_[unready.pod].ready = false;
  Touch(states_[unready.pod].node);
}

void Cluster::Do(const Delete& deletion) {
  if (IsPlaced(deletion.pod)) Do(Remove{deletion.pod});
  Do(Nominate{deletion.pod, kNoNode});
  states_[deletion.pod].exists = false;
}

void Cluster::Do(const SetNodes& set) {
  const std::shared_ptr<const NodeTable> before = std::exchange(nodes_, set.nodes);
  const size_t count = nodes_->size();
  std::vector<NodeId> moved_to(before->size());
  for (NodeId old = 0; old < moved_to.size(); ++old) {
    const bool stays = old < count && nodes_->RefTo(old) == before->RefTo(old);
    moved_to[old] = stays ? old : nodes_->Find(before->NameOf(old));
    if (moved_to[old] == old) continue;
    for (const PodId pod : pods_on_[old]) states_[pod].node = moved_to[old];
  }
  const auto renumber = [&]<typename T>(std::vector<T>& column, const T& of_new_node) {
    std::vector<T> old_column = std::exchange(column, std::vector<T>(count, of_new_node));
    for (NodeId old = 0; old < moved_to.size(); ++old) {
      if (moved_to[old] != kNoNode) column[moved_to[old]] = std::move(old_column[old]);
    }
  };
  renumber(pods_on_, {});
  renumber(priority_floors_, INT32_MAX);
  renumber(non_zero_cpu_, {});
  renumber(non_zero_memory_, {});
  for (std::vector<int64_t>& column : requested_) renumber(column, {});
  allocatable_.clear();
  AddColumns();
  tallies_.of.clear();
  versions_.assign(count, 0);
  common_version_ = ++last_version_;

  const auto nominated = std::exchange(nominated_, {});
  nominated_nodes_ = NodeSet::None(count);
  for (const auto& [old, pods] : nominated) {
    for (const PodId pod : pods) {
      states_[pod].nominated_node = kNoNode;
      Do(Nominate{pod, moved_to[old]});
    }
  }
}

void Cluster::Do(const Remove& remove) {
  UpdateTallies(remove.pod, -1);
  Touch(states_[remove.pod].node);
  RemoveFromNode(std::exchange(states_[remove.pod].node, kNoNode), remove.pod);
}

void Cluster::Do(const Nominate& nominate) {
  const NodeId before = std::exchange(states_[nominate.pod].nominated_node, nominate.node);
  Touch(before);
  Touch(nominate.node);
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
  ++budgets_version_;
}

template <typename T>
void Cluster::Do(const api::Ref<T>& storage_object) {
  Own(storage_).Update(storage_object, true);
}

void Cluster::Do(const Store& store) {
  std::visit([this](const auto& object) { this->Update(object, true); }, store.object);
}

void Cluster::Do(const Drop& drop) {
  std::visit([this](const auto& object) { this->Update(object, false); }, drop.object);
}

// The kinds that only admission reads change nothing here.
template <typename T>
void Cluster::Update([[maybe_unused]] const api::Ref<T>& object, [[maybe_unused]] bool exists) {
  if constexpr (requires { storage_->Update(object, exists); }) {
    Own(storage_).Update(object, exists);
  } else if constexpr (requires { workloads_->Update(object, exists); }) {
    Own(workloads_).Update(object, exists);
  } else if constexpr (std::is_same_v<T, api::PodDisruptionBudget>) {
    UpdateBudget(object, exists);
  } else if constexpr (std::is_same_v<T, api::Namespace>) {
    groups().AddNamespace(object);
  }
}

void Cluster::UpdateBudget(const api::Ref<api::PodDisruptionBudget>& budget, bool exists) {
  std::erase_if(budgets_by_group_, [&](const auto& known) {
    return budgets_[known.second].object->metadata.Key() == budget->metadata.Key();
  });
  if (exists) AddBudget(budget);
  ++budgets_version_;
}

void Cluster::AddBudget(const api::Ref<api::PodDisruptionBudget>& budget) {
  const GroupId group = groups().GroupOf({{budget->selector, {budget->metadata.namespace_name}}});
  budgets_by_group_.emplace(group, budgets_.size());
  budgets_.push_back({budget, group, budget->disruptions_allowed.value_or(0)});
}

std::vector<PodId> Cluster::SortedPodsOn(NodeId node) const {
  std::vector<PodId> pods = pods_on_[node];
  std::ranges::sort(pods);
  return pods;
}

void Cluster::Touch(NodeId node) {
  if (node == kNoNode) return;
  versions_[node] = ++last_version_;
  touched_[last_version_ % touched_.size()] = node;
}

void Cluster::AddToNode(NodeId node, PodId pod) {
  priority_floors_[node] = std::min(priority_floors_[node], pods()[pod].priority);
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
