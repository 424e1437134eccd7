#include "framework/trial.h"

namespace schedlab::framework {

Trial::~Trial() {
  for (const auto [pod, change] : steps_) Take({pod, -change});
  --cycle_.trials_;
}

void Trial::Record(PodId pod, int change) {
  Take({pod, change});
  if (const auto earlier = std::ranges::find(steps_, pod, &Step::pod); earlier != steps_.end()) {
    steps_.erase(earlier);
  } else {
    steps_.reserve(8);
    steps_.push_back({pod, change});
  }
}

void Trial::Take(Step step) {
  cluster::Cluster& cluster = cycle_.handle().cluster;
  if (step.change > 0) {
    cluster.AddToNode(node_, step.pod);
  } else {
    cluster.RemoveFromNode(node_, step.pod);
  }
  Status status = cycle_.framework().RunPreFilterExtensions(cycle_, step.pod, node_, step.change);
  if (!status.ok() && status_.ok()) status_ = std::move(status);
}

RoomTrial::~RoomTrial() {
  for (const auto& [node, amount] : std::span(steps_).subspan(first_))
    cycle_.handle().cluster.AddToFree(node, {amount.resource, -amount.value});
  steps_.resize(first_);
  --cycle_.trials_;
}

}  // namespace schedlab::framework
