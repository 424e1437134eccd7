#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include "apiserver/store/store.h"
#include "cluster/devices.h"
#include "cluster/domain_counts.h"
#include "cluster/ids.h"
#include "cluster/node_table.h"
#include "cluster/pod_index.h"
#include "cluster/storage.h"
#include "cluster/workloads.h"
#include "config/release.h"

namespace schedlab::cluster {

using store::PodState;

struct Budget {
  const api::PodDisruptionBudget* object;
  GroupId pods;
  int32_t disruptions_allowed;
};

// The pods of a group that exist.
struct Census {
  // Of those that one controller has.
  struct Brood {
    api::Ref<api::Pod> example;  // It may be gone.
    int64_t pods = 0;
  };

  int64_t healthy = 0;  // Placed and available.
  std::map<api::OwnerReference, Brood> by_controller;
};

enum class Terminating : uint8_t { kCounted, kIgnored };

// A store, and the indexes that scheduling reads. Every write goes through here, so the two cannot part. A
// copy is a fork: it shares the objects and what follows from them alone, and copies who is where.
class Cluster {
 public:
  // Takes all but the pods from `objects`.
  explicit Cluster(const api::Objects& objects, const config::Release& release = config::DefaultRelease());
  // The same, with a table of those nodes that other clusters may share, and with these pods.
  Cluster(const api::Objects& objects, std::shared_ptr<NodeTable> nodes, PodIndex pods);
  // Not inline, or every folder would compile them again.
  Cluster(const Cluster& other);
  Cluster(Cluster&& other) noexcept;
  ~Cluster();
  // The same store, with every index made afresh from it.
  Cluster Reindexed() const { return {store_, *nodes_, release()}; }

  const store::Store& store() const { return store_; }
  // How many changes the journal has had.
  size_t moment() const { return store_.journal().size(); }
  void StartJournal() { store_.StartJournal(); }
  void CutJournal(size_t before) { store_.CutJournal(before); }

  void Apply(store::Change change);
  // Creates the object, or updates the one of its name.
  void Put(api::Object object) { Apply(store_.ToPut(std::move(object))); }
  // Puts it on `node`, if there is one.
  PodId CreatePod(api::Ref<api::Pod> pod, NodeId node = kNoNode);
  void DeletePod(PodId pod, bool refused = false) { Apply(store::Delete{{pod, pods_[pod].pod}, refused}); }
  // The object of that name, if there is one. A node must hold no pod.
  void Delete(const api::Object& object);

  // Frees what is left of a deleted pod or claim. No copy of the cluster that still has it may be used again.
  void Forget(const store::Delete& deletion);

  // For a trial: changes PodsOn() and the requested amounts, and nothing else. The caller undoes it.
  void AddToNode(NodeId node, PodId pod);
  void RemoveFromNode(NodeId node, PodId pod);

  const config::Release& release() const { return pods_.release(); }
  // Valid until a node changes.
  const NodeTable& nodes() const { return *nodes_; }
  const PodTable& pods() const { return pods_; }
  Storage storage() const { return {store_, *attachments_, *volumes_}; }
  Workloads workloads() const { return {store_, *services_}; }
  const Devices& devices() const { return devices_; }
  // Which nodes see which pools. Valid until a node, a slice, a class or a taint rule changes.
  const DeviceReach& device_reach() const { return *devices_.Reach(nodes()); }
  // Asking for a group changes no answer, so a const cluster allows it.
  PodGroups& groups() const { return groups_; }

  const PodState& StateOf(PodId pod) const { return store_.pod_states()[pod]; }
  // Every pod that it has had has a lower id.
  PodId end_of_pods() const { return static_cast<PodId>(store_.pod_states().size()); }
  // These also take a pod of a later moment.
  bool Exists(PodId pod) const { return pod < end_of_pods() && StateOf(pod).exists; }
  bool IsActive(PodId pod) const { return Exists(pod) && !StateOf(pod).terminating; }
  bool IsAvailable(PodId pod) const { return IsActive(pod) && StateOf(pod).ready; }
  bool IsPlaced(PodId pod) const { return pod < end_of_pods() && StateOf(pod).node != kNoNode; }
  bool IsBound(PodId pod) const { return pod < end_of_pods() && StateOf(pod).bound(); }
  bool HasStarted(PodId pod) const { return IsBound(pod) && !StateOf(pod).awaits_volumes; }
  // In no particular order.
  std::span<const PodId> PodsOn(NodeId node) const { return pods_on_[node]; }
  // By id, for whatever lets the order show.
  std::vector<PodId> SortedPodsOn(NodeId node) const;
  const NodeSet& nominated_nodes() const { return nominated_nodes_; }
  std::span<const PodId> NominatedTo(NodeId node) const { return nominated_[node]; }

  // Columns, by node.
  std::span<const int64_t> Allocatable(ResourceId resource) const { return allocatable_[resource]; }
  std::span<const int64_t> Requested(ResourceId resource) const { return requested_[resource]; }
  // The first less the second.
  std::span<const int64_t> Free(ResourceId resource) const { return free_[resource]; }
  // Of the nodes `among` one word of a NodeSet, those that have less free.
  uint64_t Lacking(Amount need, size_t word, uint64_t among) const {
    const Bounds& known = free_bounds_[need.resource][word];
    if (need.value <= known.least) return 0;
    return need.value > known.most ? among : FindLacking(need, word, among);
  }
  // With stand-ins for missing cpu and memory requests.
  std::span<const int64_t> NonZeroRequested(ResourceId resource) const;

  // No node has less of it.
  int64_t AllocatableFloor(ResourceId resource) const { return allocatable_floors_[resource]; }
  // No pod on the node has a lower one. It is not raised when a pod leaves.
  int32_t PriorityFloorOf(NodeId node) const { return priority_floors_[node]; }
  // Grows whenever the node changes, or a pod that is on it or nominated to it. Not so in a trial.
  uint64_t VersionOf(NodeId node) const { return versions_[node]; }
  std::span<const uint64_t> versions() const { return versions_; }
  // The highest of any node.
  uint64_t version() const { return last_version_; }
  // Visits the nodes that have changed since an earlier version(). Returns false instead if they are many.
  template <typename Visit>
  bool ForEachChangedSince(uint64_t version, Visit visit) const {
    if (last_version_ - version > touched_.size()) return false;
    while (version < last_version_) visit(touched_[++version % touched_.size()]);
    return true;
  }

  // The group's placed pods in each domain. Counted when first asked for, and kept current from then on.
  // Valid until a node changes.
  const DomainCounts& Count(GroupId group, const Partition& partition, Terminating terminating) const;

  template <typename Visit>
  void ForEachPlaced(GroupId group, Visit visit) const {
    groups_.ForEachMember(group, [&](PodId pod) {
      if (StateOf(pod).node != kNoNode) visit(pod);
    });
  }

  // Null for a group that is as quickly gone through. Taken when first asked for, and kept current from then
  // on.
  const Census* CensusOf(GroupId group) const;

  Budget BudgetAt(store::ObjectId id) const;
  std::vector<store::ObjectId> BudgetsOf(PodId pod) const;
  template <typename Visit>
  void ForEachBudgetOf(PodId pod, Visit visit) const {
    const auto& by_group = budgets_->by_group;
    if (by_group.empty()) return;
    for (const GroupId group : groups_.GroupsOf(pod)) {
      if (group < by_group.size()) std::ranges::for_each(by_group[group], std::ref(visit));
    }
  }
  // Grows whenever a Node is written or deleted.
  uint64_t nodes_version() const { return nodes_version_; }
  // Grows whenever a Service or a workload is written or deleted.
  uint64_t workloads_version() const { return workloads_version_; }
  // Grows whenever a budget is written or deleted.
  uint64_t budget_objects_version() const { return budgets_->version; }
  // Grows then too, and whenever one allows another number of disruptions.
  uint64_t budgets_version() const { return budgets_version_; }
  // Visits the budgets that have come to allow another number since an earlier budgets_version(). Returns
  // false instead if they are many, or if one has been written or deleted.
  template <typename Visit>
  bool ForEachBudgetChangedSince(uint64_t version, Visit visit) const {
    if (version < budgets_written_at_ || budgets_version_ - version > allowing_.size()) return false;
    while (version < budgets_version_) visit(allowing_[++version % allowing_.size()]);
    return true;
  }

 private:
  struct Tally {
    Terminating terminating;
    uint64_t parts_version;  // When its partition was made. 0 for a whole one, which lasts.
    DomainCounts counts;
  };
  // A copy starts empty, and counts again only what it is asked for.
  struct Tallies {
    Tallies() = default;
    Tallies(const Tallies&) {}
    Tallies(Tallies&&) = default;
    Tallies& operator=(const Tallies&) = delete;
    // A fork counts few of many groups, so these are apart. By group: 0, or a place in `lists` and 1.
    std::vector<uint32_t> places;
    std::vector<std::vector<std::unique_ptr<Tally>>> lists;
    std::map<GroupId, Census> censuses;
  };
  // Of what is free on the nodes of one word. Each look at them may narrow it.
  struct Bounds {
    int64_t least = INT64_MIN;
    int64_t most = INT64_MAX;
  };
  struct Budgets {
    std::vector<GroupId> groups;  // By budget.
    std::vector<std::vector<store::ObjectId>> by_group;
    uint64_t version = 0;
  };

  Cluster(store::Store store, const NodeTable& nodes, const config::Release& release);
  void IndexStore();

  // Each is called before the store has the change.
  void Index(const store::Place& place);
  void Index(const store::Remove& remove);
  void Index(const store::Start& start) { Touch(StateOf(start.pod).node); }
  void Index(const store::Terminate& terminate);
  void Index(const store::Overstay& /*overstay*/) {}
  void Index(const store::Unready& unready) { Touch(StateOf(unready.pod).node); }
  void Index(const store::AwaitVolumes& await) { Touch(StateOf(await.pod).node); }
  void Index(const store::Nominate& nominate);
  void Index(const store::AllowDisruptions& allow) {
    allowing_[++budgets_version_ % allowing_.size()] = allow.budget;
  }
  // See index_objects.cc.
  void Index(const store::Create& create);
  void Index(const store::Update& update);
  void Index(const store::Delete& deletion);
  void Unindex(store::ObjectId id, const api::Object& object);
  // Of any object but a pod.
  void IndexOther(store::ObjectId id, const api::Object* before, const api::Object* after);
  void IndexObject(const store::Write& write);
  void IndexPod(PodId id, const api::Ref<api::Pod>& pod, const api::Ref<api::Namespace>& home);
  void UpdatePod(PodId id, const api::Ref<api::Pod>& pod, const api::Ref<api::Namespace>& home);
  void PutNode(NodeId id, const api::Ref<api::Node>& node);
  NodeTable& EditNodes();
  void AddColumns();
  void SetAllocatable(ResourceId resource, NodeId id, const api::Node& node);

  void Charge(NodeId node, PodId pod, int64_t sign);
  void SetFree(ResourceId resource, NodeId node, int64_t free);
  uint64_t FindLacking(Amount need, size_t word, uint64_t among) const;
  void Touch(NodeId node);
  void Enrol(PodId pod, int change, Census& census) const;
  void UpdateCensuses(PodId pod, int change);
  std::vector<std::unique_ptr<Tally>>& TalliesOf(GroupId group) const;
  void UpdateTallies(PodId pod, NodeId node, bool terminating, int32_t change);

  store::Store store_;
  PodTable pods_;
  mutable PodGroups groups_;
  Devices devices_;
  // These are copied on write.
  std::shared_ptr<NodeTable> nodes_;
  std::shared_ptr<Workloads::Services> services_ = std::make_shared<Workloads::Services>();
  std::shared_ptr<Storage::Attachments> attachments_ = std::make_shared<Storage::Attachments>();
  std::shared_ptr<Storage::Volumes> volumes_ = std::make_shared<Storage::Volumes>();
  std::shared_ptr<Budgets> budgets_ = std::make_shared<Budgets>();

  // By node.
  store::Pages<std::vector<PodId>, 16> pods_on_;
  std::vector<std::vector<int64_t>> allocatable_;
  std::vector<std::vector<int64_t>> requested_;
  std::vector<std::vector<int64_t>> free_;
  mutable std::vector<std::vector<Bounds>> free_bounds_;
  std::vector<int64_t> non_zero_cpu_;
  std::vector<int64_t> non_zero_memory_;
  std::vector<int32_t> priority_floors_;
  std::vector<uint64_t> versions_;
  NodeSet nominated_nodes_;
  store::Pages<std::vector<PodId>> nominated_;

  std::vector<int64_t> allocatable_floors_;  // By resource.
  std::array<NodeId, 32> touched_{};         // The last few, by version.
  uint64_t last_version_ = 0;
  std::array<store::ObjectId, 32> allowing_{};  // The last few, by budgets' version.
  uint64_t budgets_version_ = 0;
  uint64_t budgets_written_at_ = 0;
  uint64_t workloads_version_ = 0;
  uint64_t nodes_version_ = 0;
  mutable Tallies tallies_;
};

}  // namespace schedlab::cluster
