#pragma once

#include <vector>

#include "framework/cycle.h"
#include "framework/framework.h"
#include "framework/pod_sums.h"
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

// Shows a cycle's filters the room that nodes would have with the nominated pods of the sums, or without the
// placed ones, until it goes out of scope. It stands for Trials that would move only bystanders: see
// Interest.
class RoomTrial {
 public:
  RoomTrial(Cycle& cycle, const PodSums& sums)
      : cycle_(cycle), shown_(sums.of() == PodSums::Of::kNominatedAhead ? cycle.coming_ : cycle.leaving_) {
    shown_ = &sums;
    ++cycle.trials_;
  }
  RoomTrial(const RoomTrial&) = delete;
  RoomTrial& operator=(const RoomTrial&) = delete;
  ~RoomTrial() {
    shown_ = nullptr;
    --cycle_.trials_;
  }

 private:
  Cycle& cycle_;
  const PodSums*& shown_;
};

}  // namespace schedlab::framework
