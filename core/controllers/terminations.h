#pragma once

#include <map>
#include <optional>

#include "api/time.h"
#include "cluster/cluster.h"

namespace schedlab::controllers {

// Removes each pod that was told to stop, at the end of its grace period.
class Terminations {
 public:
  // Catches up with the cluster's journal. Returns whether a pod has left.
  bool Sync(cluster::Cluster& cluster, api::Time now);
  std::optional<api::Time> NextDeadline() const;

 private:
  size_t seen_ = 0;
  std::multimap<api::Time, cluster::PodId> leaving_;
};

}  // namespace schedlab::controllers
