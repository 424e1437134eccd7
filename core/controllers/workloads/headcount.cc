#include "controllers/workloads/headcount.h"

#include <utility>

#include "controllers/workloads/managed.h"

namespace schedlab::controllers {

const Headcount& Headcount::Take(const cluster::Cluster& cluster, const Managed& workload) {
  const auto forget = [&] {
    states_.assign(workload.pods.size(), State::kGone);
    by_set_.clear();
    all_ = outdated_ = {};
  };
  const auto count = [&](size_t at) {
    const Member& member = workload.pods[at];
    const State now = cluster.IsAvailable(member.pod) ? State::kAvailable
                      : cluster.IsActive(member.pod)  ? State::kActive
                      : cluster.Exists(member.pod)    ? State::kExisting
                                                      : State::kGone;
    const State before = std::exchange(states_[at], now);
    const auto gain = [&](State least) { return int64_t{now >= least} - int64_t{before >= least}; };
    const auto add = [&](Counts& counts) {
      counts.existing += gain(State::kExisting);
      counts.active += gain(State::kActive);
      counts.available += gain(State::kAvailable);
    };
    if (member.replica_set >= by_set_.size()) by_set_.resize(member.replica_set + 1);
    add(by_set_[member.replica_set]);
    add(all_);
    if (member.revision != workload.object->revision) add(outdated_);
  };
  states_.resize(workload.pods.size());
  watch_.CatchUp(cluster, workload, std::ref(forget), std::ref(count));
  return *this;
}

}  // namespace schedlab::controllers
