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

uint64_t Cycle::LackingInTrial(cluster::Amount need, size_t word, uint64_t among) const {
  const auto held_by = [&](const PodSums* sums) {
    return sums != nullptr && (sums->occupied().word(word) & among) != 0 ? sums->Held(need.resource)
                                                                         : cluster::Column();
  };
  const cluster::Column less = held_by(coming_);
  const cluster::Column more = held_by(leaving_);
  if (less.empty() && more.empty()) return cluster().Lacking(need, word, among);
  // Most resources are plentiful, even with the most that may be taken.
  const int64_t most = less.empty() ? 0 : coming_->MostHeld(need.resource);
  if (most <= INT64_MAX - need.value &&
      cluster().Lacking({need.resource, need.value + most}, word, among) == 0)
    return 0;
  return cluster::Short(cluster().Free(need.resource), less, more, need.value, word, among);
}

}  // namespace schedlab::framework
