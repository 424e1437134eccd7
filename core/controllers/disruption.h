#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cluster/cluster.h"

namespace schedlab::controllers {

// Keeps each PodDisruptionBudget's disruptionsAllowed current. A status that came with the
// input stands until one of the budget's pods changes.
class Disruption {
 public:
  explicit Disruption(cluster::Cluster& cluster);

  // Catches up with the cluster's journal.
  void Sync(cluster::Cluster& cluster);
  // Why the API server would refuse to evict the pod now. Empty if it would not.
  static std::string WhyNotEvictable(const cluster::Cluster& cluster, cluster::PodId pod);

 private:
  struct Counts {
    int64_t healthy = 0;
    std::optional<int64_t> desired;  // Nothing where no pod is expected, or their number cannot be told.
  };

  static Counts Count(const cluster::Cluster& cluster, const cluster::Budget& budget);
  void Publish(cluster::Cluster& cluster, uint32_t budget, Counts counts);

  size_t seen_ = 0;
  std::vector<std::optional<Counts>> counts_;  // By budget.
};

}  // namespace schedlab::controllers
