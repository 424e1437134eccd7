#pragma once

#include <cstdint>
#include <span>

#include "cluster/cluster.h"

namespace schedlab::framework {

// Overrules chance, so that one run can follow another. `drawn` is what the scheduler would do unguided.
class Guide {
 public:
  enum class Search : uint8_t { kPlacement, kPreemption };

  virtual ~Guide() = default;

  // Any node of the cluster, at which the search is to begin. It matters where only a sample is examined.
  virtual cluster::NodeId Start(const cluster::Cluster& cluster, cluster::PodId pod, Search search,
                                cluster::NodeId drawn) = 0;
  // One of the `equals` that the search ended with. It is asked even if there is only one.
  virtual cluster::NodeId Choose(const cluster::Cluster& cluster, cluster::PodId pod, Search search,
                                 std::span<const cluster::NodeId> equals, cluster::NodeId drawn) = 0;
};

}  // namespace schedlab::framework
