#pragma once

#include <vector>

#include "framework/cycle.h"
#include "framework/framework.h"
#include "framework/status.h"

namespace schedlab::framework {

// Shows a cycle's filters one node with other pods added or removed, until it goes out of scope.
// Trials nest only on the same node.
class Trial {
 public:
  Trial(Cycle& cycle, cluster::NodeId node) : cycle_(cycle), node_(node) { ++cycle.trials_; }
  Trial(const Trial&) = delete;
  Trial& operator=(const Trial&) = delete;
  ~Trial();

  void Add(cluster::PodId pod) { Record(pod, 1); }
  void Remove(cluster::PodId pod) { Record(pod, -1); }

  bool changed() const { return !steps_.empty(); }
  // The first error of an AddPod or RemovePod.
  const Status& status() const { return status_; }

 private:
  struct Step {
    cluster::PodId pod;
    int change;
  };

  void Record(cluster::PodId pod, int change);
  void Take(Step step);

  Cycle& cycle_;
  cluster::NodeId node_;
  std::vector<Step> steps_;  // Those that a later one has not cancelled.
  Status status_;
};

// Shows a cycle's filters any nodes with more or less free, until it goes out of scope. It stands for Trials
// that would move only bystanders: see Interest.
class RoomTrial {
 public:
  explicit RoomTrial(Cycle& cycle)
      : cycle_(cycle), steps_(cycle.framework().room_steps_), first_(steps_.size()) {
    ++cycle.trials_;
  }
  RoomTrial(const RoomTrial&) = delete;
  RoomTrial& operator=(const RoomTrial&) = delete;
  ~RoomTrial();

  void AddToFree(cluster::NodeId node, cluster::Amount amount) {
    cycle_.handle().cluster.AddToFree(node, amount);
    steps_.emplace_back(node, amount);
  }

 private:
  Cycle& cycle_;
  std::vector<std::pair<cluster::NodeId, cluster::Amount>>& steps_;
  size_t first_;  // Those before it are an outer trial's.
};

}  // namespace schedlab::framework
