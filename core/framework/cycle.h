#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/pod.h"
#include "cluster/cluster.h"
#include "framework/extender.h"
#include "framework/guide.h"
#include "framework/metrics.h"
#include "framework/random.h"
#include "framework/status.h"
#include "framework/waiting_pods.h"

namespace schedlab::framework {

class Framework;
class PodSums;

struct PoolTag {
  std::string_view name;
  double price = 0;
};
using PoolFinder = std::function<PoolTag(const api::Node&)>;

// All that the profiles of one scheduler share, and that plugins may act on.
struct Handle {
  cluster::Cluster cluster;
  api::Time now;
  Random random;
  WaitingPods waiting_pods;
  std::vector<Extender> extenders;  // In calling order.
  bool real_binds_allowed = false;
  std::optional<Metrics> metrics;
  Diagnostics diagnostics;  // What came up while scheduling.
  Guide* guide = nullptr;
  bool scheduler_only = false;                // No provisioner answers.
  std::shared_ptr<const PoolFinder> pool_of;  // For stand-ins. May be null.
  bool takes_first_fit = false;               // No nodes are compared.

  // Adds a warning, unless it is there already.
  void Warn(std::string code, std::string message, document::Value place);
};

// One attempt to schedule one pod. Extension points that only judge get it as const.
class Cycle {
 public:
  // Made by Framework::Begin.
  Cycle(Framework& framework, Handle& handle, cluster::PodId pod, uint64_t serial)
      : framework_(&framework), handle_(&handle), info_(&handle.cluster.pods()[pod]), serial_(serial) {}

  const cluster::Cluster& cluster() const { return handle_->cluster; }
  const cluster::NodeTable& nodes() const { return cluster().nodes(); }
  const cluster::PodInfo& info() const { return *info_; }
  const api::Pod& pod() const { return *info_->pod; }
  const api::PodSpec& spec() const { return *pod().spec; }
  uint64_t serial() const { return serial_; }

  // Null when they are off.
  Metrics* metrics() const { return handle_->metrics ? &*handle_->metrics : nullptr; }

  // When an extender's filter replies with whole nodes, kube-scheduler scores those and not its own, so
  // Score sees no pods and no images on them. PreScore still sees the whole cluster.
  bool scores_bare_nodes() const { return scores_bare_nodes_; }
  void ScoreNodesAsBare() { scores_bare_nodes_ = true; }

  // The same for cycles in a row whose pods are replicas, if the filters will judge each node by itself and
  // its pods alone. 0 if they will not, and during a trial.
  uint64_t likeness() const { return trials_ == 0 ? likeness_ : 0; }

  // As Cluster::Lacking, but with the pods that a RoomTrial has put on the nodes or taken off them.
  uint64_t Lacking(cluster::Amount need, size_t word, uint64_t among) const {
    return coming_ == nullptr && leaving_ == nullptr ? cluster().Lacking(need, word, among)
                                                     : LackingInTrial(need, word, among);
  }

  // Whether a node's pods may differ from what its version stands for.
  bool in_trial() const { return trials_ > 0; }

  Handle& handle() { return *handle_; }
  const Handle& handle() const { return *handle_; }
  Framework& framework() { return *framework_; }
  const Framework& framework() const { return *framework_; }

 private:
  friend class Framework;
  friend class RoomTrial;
  friend class Trial;

  uint64_t LackingInTrial(cluster::Amount need, size_t word, uint64_t among) const;

  Framework* framework_;
  Handle* handle_;
  const cluster::PodInfo* info_;
  mutable uint64_t serial_;  // A cycle that repeats another takes over its serial, and so its CycleStates.
  bool scores_bare_nodes_ = false;
  mutable uint64_t likeness_ = 0;  // Known after PreFilter.
  int trials_ = 0;
  const PodSums* coming_ = nullptr;
  const PodSums* leaving_ = nullptr;
};

// A plugin's member for what it hands from one extension point to a later one, up to Permit. Cycles do not
// overlap until then, so one T serves them all, and keeps its buffers.
template <typename T>
class CycleState {
 public:
  // Still holds what the last cycle left in it.
  T& Write(const Cycle& cycle) {
    written_in_ = cycle.serial();
    return value_;
  }
  // Null if this cycle has not written it, as when a profile enables Filter but not PreFilter.
  T* Read(const Cycle& cycle) { return written_in_ == cycle.serial() ? &value_ : nullptr; }
  // Reads it, after writing it with `fill` if this cycle has not.
  template <typename Fill>
  T& Ensure(const Cycle& cycle, Fill fill) {
    if (Read(cycle) == nullptr) fill(Write(cycle));
    return value_;
  }

 private:
  T value_{};
  uint64_t written_in_ = 0;
};

// What kube-scheduler reports for a state that was not written. The verb differs from plugin to plugin.
inline Status MissingState(std::string_view verb, std::string_view key) {
  return Status::Error(std::string(verb) + " \"" + std::string(key) + "\" from cycleState: not found");
}

}  // namespace schedlab::framework
