#pragma once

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

namespace schedlab::cluster {

struct PodState {
  NodeId node = kNoNode;
  NodeId nominated_node = kNoNode;
  std::optional<api::Time> start_time;
  bool terminating = false;
  bool preempted = false;  // Terminating because the scheduler chose it as a victim.
};

struct Budget {
  api::Ref<api::PodDisruptionBudget> object;
  GroupId pods;
  int32_t disruptions_allowed;
};

enum class Terminating : uint8_t { kCounted, kIgnored };

// Nodes, and the pods on them. A copy is a fork: it shares the objects and all that was worked out
// from them alone, and copies only who is where.
class Cluster {
 public:
  // Takes all but the pods from `objects`.
  explicit Cluster(const api::Objects& objects);

  // Makes a pod known, and puts it on `node` if there is one. This is not journalled.
  PodId AddPod(api::Ref<api::Pod> pod, NodeId node = kNoNode);
  void Apply(const Change& change);
  const std::vector<Change>& journal() const { return journal_; }

  // For a trial: changes PodsOn() and the requested amounts, and nothing else. The caller undoes it.
  void AddToNode(NodeId node, PodId pod);
  void RemoveFromNode(NodeId node, PodId pod);

  const NodeTable& nodes() const { return *nodes_; }
  const PodTable& pods() const { return *pods_; }
  const Storage& storage() const { return *storage_; }
  const Workloads& workloads() const { return *workloads_; }
  // Asking for a group changes no answer, so a const cluster allows it.
  PodGroups& groups() const { return pods_->groups(); }

  const PodState& StateOf(PodId pod) const { return states_[pod]; }
  // Also takes a pod that only another fork knows.
  bool IsPlaced(PodId pod) const { return pod < states_.size() && states_[pod].node != kNoNode; }
  // In no particular order.
  std::span<const PodId> PodsOn(NodeId node) const { return pods_on_[node]; }
  const NodeSet& nominated_nodes() const { return nominated_nodes_; }
  std::span<const PodId> NominatedTo(NodeId node) const;

  // Columns, by node.
  std::span<const int64_t> Allocatable(ResourceId resource) const { return allocatable_[resource]; }
  std::span<const int64_t> Requested(ResourceId resource) const { return requested_[resource]; }
  // With stand-ins for missing cpu and memory requests.
  std::span<const int64_t> NonZeroRequested(ResourceId resource) const;

  // The group's placed pods in each domain. Counted when first asked for, and kept current from then on.
  const DomainCounts& Count(GroupId group, const Partition& partition, Terminating terminating) const;

  template <typename Visit>
  void ForEachPlaced(GroupId group, Visit visit) const {
    groups().ForEachMember(group, [&](PodId pod) {
      if (IsPlaced(pod)) visit(pod);
    });
  }

  const std::vector<Budget>& budgets() const { return budgets_; }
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

  void Do(const Place& place);
  void Do(const Start& start);
  void Do(const Preempt& preempt);
  void Do(const Remove& remove);
  void Do(const Nominate& nominate);
  void Do(const AllowDisruptions& allow);
  template <typename T>
  void Do(const api::Ref<T>& storage_object);

  void AddColumns();
  void Charge(NodeId node, PodId pod, int64_t sign);
  void UpdateTallies(PodId pod, int32_t change);

  std::shared_ptr<const NodeTable> nodes_;
  std::shared_ptr<PodTable> pods_;
  std::shared_ptr<const Workloads> workloads_;
  std::shared_ptr<Storage> storage_;  // Copied on write.

  std::vector<PodState> states_;
  std::vector<std::vector<PodId>> pods_on_;
  std::vector<std::vector<int64_t>> allocatable_;
  std::vector<std::vector<int64_t>> requested_;
  std::vector<int64_t> non_zero_cpu_;
  std::vector<int64_t> non_zero_memory_;
  NodeSet nominated_nodes_;
  std::map<NodeId, std::vector<PodId>> nominated_;
  std::vector<Budget> budgets_;
  std::multimap<GroupId, uint32_t> budgets_by_group_;
  std::vector<Change> journal_;
  mutable Tallies tallies_;
};

}  // namespace schedlab::cluster
