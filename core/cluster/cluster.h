#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "api/object.h"
#include "cluster/change.h"
#include "cluster/domain_counts.h"
#include "cluster/ids.h"
#include "cluster/node_table.h"
#include "cluster/pod_table.h"
#include "cluster/storage.h"
#include "cluster/workloads.h"
#include "config/release.h"

namespace schedlab::cluster {

struct PodState {
  NodeId node = kNoNode;
  NodeId nominated_node = kNoNode;
  std::optional<api::Time> start_time;
  bool exists = false;  // Not so once it is deleted, or if another fork made it.
  bool ready = false;   // It may be terminating all the same.
  bool terminating = false;
  bool preempted = false;  // Terminating because the scheduler chose it as a victim.
};

struct Budget {
  api::Ref<api::PodDisruptionBudget> object;  // One that was dropped keeps its place, and is no pod's.
  GroupId pods;
  int32_t disruptions_allowed;
};

enum class Terminating : uint8_t { kCounted, kIgnored };

// Nodes, and the pods on them. A copy is a fork: it shares the objects and all that was worked out
// from them alone, and copies only who is where.
class Cluster {
 public:
  // Takes all but the pods from `objects`.
  explicit Cluster(const api::Objects& objects, const config::Release& release = config::DefaultRelease());

  // Makes a pod known, and puts it on `node` if there is one. This is not journalled.
  PodId AddPod(api::Ref<api::Pod> pod, NodeId node = kNoNode);
  // Makes a pod known, with a Create in the journal.
  PodId CreatePod(api::Ref<api::Pod> pod);
  void Apply(const Change& change);
  const std::vector<Change>& journal() const { return journal_; }

  // For a trial: changes PodsOn() and the requested amounts, and nothing else. The caller undoes it.
  void AddToNode(NodeId node, PodId pod);
  void RemoveFromNode(NodeId node, PodId pod);

  const config::Release& release() const { return pods_->release(); }
  const NodeTable& nodes() const { return *nodes_; }
  const PodTable& pods() const { return *pods_; }
  const Storage& storage() const { return *storage_; }
  const Workloads& workloads() const { return *workloads_; }
  // Asking for a group changes no answer, so a const cluster allows it.
  PodGroups& groups() const { return pods_->groups(); }

  const PodState& StateOf(PodId pod) const { return states_[pod]; }
  // Pods from this id on are not this cluster's.
  PodId end_of_pods() const { return static_cast<PodId>(states_.size()); }
  // These also take a pod that only another fork knows.
  bool Exists(PodId pod) const { return pod < states_.size() && states_[pod].exists; }
  bool IsActive(PodId pod) const { return Exists(pod) && !states_[pod].terminating; }
  bool IsAvailable(PodId pod) const { return IsActive(pod) && states_[pod].ready; }
  bool IsPlaced(PodId pod) const { return pod < states_.size() && states_[pod].node != kNoNode; }
  // Not so a pod that the scheduler has only assumed on a node.
  bool IsBound(PodId pod) const {
    return IsPlaced(pod) && (states_[pod].start_time || !pods()[pod].pod->node_name.empty());
  }
  // In no particular order.
  std::span<const PodId> PodsOn(NodeId node) const { return pods_on_[node]; }
  // By id, for whatever lets the order show.
  std::vector<PodId> SortedPodsOn(NodeId node) const;
  const NodeSet& nominated_nodes() const { return nominated_nodes_; }
  std::span<const PodId> NominatedTo(NodeId node) const;

  // Columns, by node.
  std::span<const int64_t> Allocatable(ResourceId resource) const { return allocatable_[resource]; }
  std::span<const int64_t> Requested(ResourceId resource) const { return requested_[resource]; }
  // With stand-ins for missing cpu and memory requests.
  std::span<const int64_t> NonZeroRequested(ResourceId resource) const;

  // No pod on the node has a lower one. It is not raised when a pod leaves.
  int32_t PriorityFloorOf(NodeId node) const { return priority_floors_[node]; }
  // Grows whenever the node changes, or a pod that is on it or nominated to it. Not so in a trial.
  uint64_t VersionOf(NodeId node) const { return std::max(versions_[node], common_version_); }
  // The highest of any node.
  uint64_t version() const { return last_version_; }
  // Visits the nodes that have changed since an earlier version(). Returns false instead if they are many.
  template <typename Visit>
  bool ForEachChangedSince(uint64_t version, Visit visit) const {
    if (version < common_version_ || last_version_ - version > touched_.size()) return false;
    while (version < last_version_) visit(touched_[++version % touched_.size()]);
    return true;
  }

  // The group's placed pods in each domain. Counted when first asked for, and kept current from then on.
  const DomainCounts& Count(GroupId group, const Partition& partition, Terminating terminating) const;

  template <typename Visit>
  void ForEachPlaced(GroupId group, Visit visit) const {
    groups().ForEachMember(group, [&](PodId pod) {
      if (IsPlaced(pod)) visit(pod);
    });
  }

  const std::vector<Budget>& budgets() const { return budgets_; }
  // Grows whenever one changes.
  uint64_t budgets_version() const { return budgets_version_; }
  // Indexes into budgets().
  std::vector<uint32_t> BudgetsOf(PodId pod) const;

 private:
  struct Tally {
    Terminating terminating;
    DomainCounts counts;
  };
  // By group. A copy starts empty, and counts again only what it is asked for.
  struct Tallies {
    Tallies() = default;
    Tallies(const Tallies&) {}
    Tallies(Tallies&&) = default;
    Tallies& operator=(const Tallies&) = delete;
    std::vector<std::vector<std::unique_ptr<Tally>>> of;
  };

  void Do(const Create& create);
  void Do(const Place& place);
  void Do(const Start& start);
  void Do(const Preempt& preempt);
  void Do(const Terminate& terminate);
  void Do(const Unready& unready);
  void Do(const Remove& remove);
  void Do(const Delete& deletion);
  void Do(const SetNodes& set);
  void Do(const Store& store);
  void Do(const Drop& drop);
  void Do(const Nominate& nominate);
  void Do(const AllowDisruptions& allow);
  template <typename T>
  void Do(const api::Ref<T>& storage_object);

  template <typename T>
  void Update(const api::Ref<T>& object, bool exists);
  void UpdateBudget(const api::Ref<api::PodDisruptionBudget>& budget, bool exists);
  void AddBudget(const api::Ref<api::PodDisruptionBudget>& budget);
  void AddColumns();
  void Charge(NodeId node, PodId pod, int64_t sign);
  void Touch(NodeId node);
  void UpdateTallies(PodId pod, int32_t change);

  std::shared_ptr<const NodeTable> nodes_;
  std::shared_ptr<PodTable> pods_;
  // These two are copied on write.
  std::shared_ptr<Workloads> workloads_;
  std::shared_ptr<Storage> storage_;

  std::vector<PodState> states_;
  std::vector<std::vector<PodId>> pods_on_;
  std::vector<std::vector<int64_t>> allocatable_;
  std::vector<std::vector<int64_t>> requested_;
  std::vector<int64_t> non_zero_cpu_;
  std::vector<int64_t> non_zero_memory_;
  std::vector<int32_t> priority_floors_;
  std::vector<uint64_t> versions_;
  std::array<NodeId, 32> touched_{};  // The last few, by version.
  uint64_t common_version_ = 0;       // Of the last change to the set of nodes.
  uint64_t last_version_ = 0;
  NodeSet nominated_nodes_;
  std::map<NodeId, std::vector<PodId>> nominated_;
  std::vector<Budget> budgets_;
  std::multimap<GroupId, uint32_t> budgets_by_group_;
  uint64_t budgets_version_ = 0;
  std::vector<Change> journal_;
  mutable Tallies tallies_;
};

}  // namespace schedlab::cluster
