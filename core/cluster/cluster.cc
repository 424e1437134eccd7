#include "cluster/cluster.h"
#include "cluster/columns.h"

namespace schedlab::cluster {

Cluster::Cluster(const Cluster& other) = default;
Cluster::Cluster(Cluster&& other) noexcept = default;
Cluster::~Cluster() = default;

void Cluster::Apply(store::Change change) {
  const std::optional<PodId> counted = tallies_.censuses.empty() ? std::nullopt : store::PodOf(change);
  if (counted) UpdateCensuses(*counted, -1);
  std::visit([this](const auto& one) { Index(one); }, change);
  store_.Apply(std::move(change));
  if (counted) UpdateCensuses(*counted, 1);
}

PodId Cluster::CreatePod(api::Ref<api::Pod> pod, NodeId node) {
  const PodId id = end_of_pods();
  Apply(store::Create{{id, std::move(pod)}});
  if (node != kNoNode) Apply(store::Place{id, node});
  return id;
}

void Cluster::Delete(const api::Object& object) {
  const std::optional<store::ObjectId> id = store_.IdOf(object);
  if (!id) return;
  if (std::holds_alternative<api::Ref<api::Node>>(object)) {
    while (!NominatedTo(*id).empty()) Apply(store::Nominate{NominatedTo(*id).front(), kNoNode});
  }
  Apply(store::Delete{{*id, store_.TableOf(object)[*id]}});
}

void Cluster::Forget(const store::Delete& deletion) {
  if (deletion.As<api::Pod>() != nullptr) {
    pods_.Forget(deletion.id);
    groups_.Forget(deletion.id);
  }
  store_.Forget(deletion);
}

void Cluster::Index(const store::Place& place) {
  if (StateOf(place.pod).nominated_node != kNoNode) Index(store::Nominate{place.pod, kNoNode});
  AddToNode(place.node, place.pod);
  Touch(place.node);
  UpdateTallies(place.pod, place.node, StateOf(place.pod).terminating, 1);
}

void Cluster::Index(const store::Remove& remove) {
  const PodState& state = StateOf(remove.pod);
  UpdateTallies(remove.pod, state.node, state.terminating, -1);
  Touch(state.node);
  RemoveFromNode(state.node, remove.pod);
}

void Cluster::Index(const store::Terminate& terminate) {
  const PodState& state = StateOf(terminate.pod);
  UpdateTallies(terminate.pod, state.node, state.terminating, -1);
  UpdateTallies(terminate.pod, state.node, true, 1);
  Touch(state.node);
}

void Cluster::Index(const store::Nominate& nominate) {
  const NodeId before = StateOf(nominate.pod).nominated_node;
  Touch(before);
  Touch(nominate.node);
  if (before != kNoNode) {
    std::erase(nominated_.Edit(before), nominate.pod);
    if (nominated_[before].empty()) nominated_nodes_.Remove(before);
  }
  if (nominate.node != kNoNode) {
    nominated_.Edit(nominate.node).push_back(nominate.pod);
    nominated_nodes_.Add(nominate.node);
  }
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
  priority_floors_[node] = std::min(priority_floors_[node], pods().PriorityOf(pod));
  constexpr size_t kUsualPods = 8;
  std::vector<PodId>& here = pods_on_.Edit(node);
  if (here.empty()) here.reserve(kUsualPods);
  here.push_back(pod);
  Charge(node, pod, 1);
}

void Cluster::RemoveFromNode(NodeId node, PodId pod) {
  std::vector<PodId>& here = pods_on_.Edit(node);
  *std::ranges::find(here, pod) = here.back();
  here.pop_back();
  Charge(node, pod, -1);
}

void Cluster::Charge(NodeId node, PodId pod, int64_t sign) {
  const Requests& requests = pods()[pod].requests;
  const auto charge = [&](Amount amount) {
    requested_[amount.resource][node] += sign * amount.value;
    SetFree(amount.resource, node, free_[amount.resource][node] - (sign * amount.value));
  };
  pods().ForEachHeld(pod, charge);
  non_zero_cpu_[node] += sign * requests.non_zero_cpu;
  non_zero_memory_[node] += sign * requests.non_zero_memory;
}

void Cluster::SetFree(ResourceId resource, NodeId node, int64_t free) {
  free_[resource][node] = free;
  Bounds& bounds = free_bounds_[resource][NodeSet::WordOf(node)];
  bounds = {std::min(bounds.least, free), std::max(bounds.most, free)};
}

uint64_t Cluster::FindLacking(Amount need, size_t word, uint64_t among) const {
  if (std::has_single_bit(among)) return Short(Free(need.resource), need.value, word, among);
  const uint64_t all = NodeSet::RangeInWord(word, 0, nodes().id_limit());
  const uint64_t lacking = Short(Free(need.resource), need.value, word, all);
  if (lacking == 0) free_bounds_[need.resource][word].least = need.value;
  if (lacking == all) free_bounds_[need.resource][word].most = need.value - 1;
  return lacking & among;
}

std::span<const int64_t> Cluster::NonZeroRequested(ResourceId resource) const {
  if (resource == kCpu) return non_zero_cpu_;
  return resource == kMemory ? non_zero_memory_ : requested_[resource];
}

// Without those whose partitions have been forgotten, and with the domains as they are now.
std::vector<std::unique_ptr<Cluster::Tally>>& Cluster::TalliesOf(GroupId group) const {
  auto& tallies = tallies_.lists[tallies_.places[group] - 1];
  for (size_t i = tallies.size(); i-- > 0;) {
    Tally& tally = *tallies[i];
    if (tally.parts_version != 0 && tally.parts_version != nodes().parts_version()) {
      tallies.erase(tallies.begin() + static_cast<ptrdiff_t>(i));
    } else if (!tally.counts.follows_domains()) {
      tally.counts.FollowDomains();
    }
  }
  return tallies;
}

const DomainCounts& Cluster::Count(GroupId group, const Partition& partition, Terminating terminating) const {
  if (group >= tallies_.places.size()) tallies_.places.resize(group + 1);
  if (tallies_.places[group] == 0) {
    tallies_.lists.emplace_back();
    tallies_.places[group] = static_cast<uint32_t>(tallies_.lists.size());
  }
  auto& known = TalliesOf(group);
  for (const auto& tally : known) {
    if (&tally->counts.partition() == &partition && tally->terminating == terminating) return tally->counts;
  }
  const uint64_t parts_version = &partition == &partition.topology->whole() ? 0 : nodes().parts_version();
  DomainCounts& counts =
      known.emplace_back(std::make_unique<Tally>(Tally{terminating, parts_version, DomainCounts(partition)}))
          ->counts;
  ForEachPlaced(group, [&](PodId pod) {
    if (terminating == Terminating::kCounted || !StateOf(pod).terminating)
      counts.Update(StateOf(pod).node, 1);
  });
  return counts;
}

void Cluster::UpdateTallies(PodId pod, NodeId node, bool terminating, int32_t change) {
  if (tallies_.lists.empty()) return;
  for (const GroupId group : groups_.GroupsOf(pod)) {
    if (group >= tallies_.places.size() || tallies_.places[group] == 0) continue;
    for (const auto& tally : TalliesOf(group)) {
      if (tally->terminating == Terminating::kCounted || !terminating) tally->counts.Update(node, change);
    }
  }
}

void Cluster::Enrol(PodId pod, int change, Census& census) const {
  if (!Exists(pod)) return;
  if (IsAvailable(pod) && IsPlaced(pod)) census.healthy += change;
  const api::Ref<api::Pod>& object = pods_[pod].pod;
  const api::OwnerReference* controller = object->metadata.Controller();
  if (controller == nullptr) return;
  const auto brood = census.by_controller.try_emplace(*controller, Census::Brood{object}).first;
  brood->second.pods += change;
  if (brood->second.pods == 0) census.by_controller.erase(brood);
}

void Cluster::UpdateCensuses(PodId pod, int change) {
  if (!Exists(pod)) return;
  for (const GroupId group : groups_.GroupsOf(pod)) {
    if (const auto known = tallies_.censuses.find(group); known != tallies_.censuses.end())
      Enrol(pod, change, known->second);
  }
}

const Census* Cluster::CensusOf(GroupId group) const {
  constexpr size_t kFew = 128;
  if (const auto known = tallies_.censuses.find(group); known != tallies_.censuses.end())
    return &known->second;
  if (!groups_.MayExceed(group, kFew)) return nullptr;
  Census& census = tallies_.censuses[group];
  groups_.ForEachMember(group, [&](PodId pod) { Enrol(pod, 1, census); });
  return &census;
}

Budget Cluster::BudgetAt(store::ObjectId id) const {
  return {store_.Get<api::PodDisruptionBudget>(id).get(), budgets_->groups[id],
          store_.DisruptionsAllowed(id)};
}

std::vector<store::ObjectId> Cluster::BudgetsOf(PodId pod) const {
  std::vector<store::ObjectId> found;
  ForEachBudgetOf(pod, [&](store::ObjectId budget) { found.push_back(budget); });
  return found;
}

}  // namespace schedlab::cluster
