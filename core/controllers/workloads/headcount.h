#pragma once

#include <cstdint>
#include <vector>

#include "controllers/workloads/member_watch.h"

namespace schedlab::controllers {

// How many of a workload's members are in each state.
class Headcount {
 public:
  struct Counts {
    int64_t existing = 0;
    int64_t active = 0;
    int64_t available = 0;
  };

  // Brings it up to date.
  const Headcount& Take(const cluster::Cluster& cluster, const Managed& workload);

  const Counts& all() const { return all_; }
  // Those of another template than the workload has.
  const Counts& outdated() const { return outdated_; }
  Counts In(size_t replica_set) const {
    return replica_set < by_set_.size() ? by_set_[replica_set] : Counts();
  }

 private:
  // Each implies those before it.
  enum class State : uint8_t { kGone, kExisting, kActive, kAvailable };

  MemberWatch watch_;
  std::vector<State> states_;  // By member.
  Counts all_;
  Counts outdated_;
  std::vector<Counts> by_set_;
};

}  // namespace schedlab::controllers
