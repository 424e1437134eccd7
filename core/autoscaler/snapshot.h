#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "autoscaler/new_nodes.h"
#include "framework/framework.h"

namespace schedlab::autoscaler {

using cluster::NodeId;
using cluster::PodId;

// A fork of a cluster in which the autoscaler tries things out. It runs the filters of the default profile,
// whatever the scheduler's own configuration is, and never scores. A copy is a fork.
class Snapshot {
 public:
  // The plugins before any has run. The first snapshot that needs them makes them, and later ones copy them.
  using Plugins = std::shared_ptr<std::optional<framework::Framework>>;
  static Plugins NoPluginsYet() { return std::make_shared<std::optional<framework::Framework>>(); }

  // Expendable pods are taken off their nodes, and nominated ones put on theirs. `daemons` has a pod of each
  // DaemonSet, for new nodes.
  Snapshot(const cluster::Cluster& cluster, api::Time now, const Flags& flags, Pods daemons = {},
           Plugins plugins = NoPluginsYet());
  Snapshot(const Snapshot& other);
  ~Snapshot();

  const cluster::Cluster& cluster() const { return handle_.cluster; }
  cluster::Cluster& cluster() { return handle_.cluster; }
  const cluster::NodeTable& nodes() const { return cluster().nodes(); }
  const api::Pod& PodOf(PodId pod) const { return *cluster().pods()[pod].pod; }
  api::Time now() const { return handle_.now; }
  bool IsExpendable(PodId pod) const { return cluster().pods()[pod].priority < expendable_below_; }

  // Under a name of its own, with the pods that it starts with.
  NodeId AddNode(const NodeTemplate& model);
  // With whatever is on it.
  void RemoveNode(NodeId node);
  // Where devices count, it frees those that only this pod has.
  void Unschedule(PodId pod);

  // The pod must be on no node. With `in_full` the reasons are all that there are, and have details.
  framework::Status Check(PodId pod, NodeId node, bool in_full = false);
  framework::Status ScheduleOn(PodId pod, NodeId node);
  // On the next node that it fits, of those from `first` on but for `except`. kNoNode if there is none.
  NodeId Schedule(PodId pod, NodeId first = 0, NodeId except = cluster::kNoNode);
  // Why the last Schedule found none, as the scheduler would say it.
  std::string WhyNoNode() const;

 private:
  framework::Cycle Begin(PodId pod);
  framework::Status Check(framework::Cycle& cycle, NodeId node, bool in_full);
  void Assume(framework::Cycle& cycle, NodeId node);

  framework::Handle handle_;
  Plugins plugins_;
  std::optional<framework::Framework> framework_;
  int64_t expendable_below_;
  bool counts_devices_;
  Pods daemons_;
  NodeId next_ = 0;  // Where a search starts.
  uint32_t added_ = 0;
  framework::Diagnosis diagnosis_;
  framework::Status refusal_;  // Of PreFilter.
  size_t searched_ = 0;
};

// By its controller, or by an annotation.
bool IsDaemonSetPod(const api::Pod& pod);
bool IsMirrorPod(const api::Pod& pod);

}  // namespace schedlab::autoscaler
