#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "autoscaler/pools.h"
#include "cluster/node_table.h"

namespace schedlab::autoscaler {

// Cores and bytes of memory, as the flags cores-total and memory-total count them.
struct Totals {
  int64_t cores = 0;
  int64_t memory = 0;

  static Totals Of(const api::Node& node);
  void Add(Totals other, int64_t times = 1);
};

// The size of each pool at one moment.
class Census {
 public:
  struct Group {
    std::vector<cluster::NodeId> nodes;      // In order of arrival.
    std::map<std::string, int32_t> by_zone;  // With those that are booting.
    int32_t booting = 0;
    int32_t unready = 0;

    int32_t target() const { return static_cast<int32_t>(nodes.size()) + booting; }
  };

  Census(const Pools& pools, const cluster::NodeTable& nodes);

  const Group& operator[](size_t pool) const { return groups_[pool]; }
  // Pools::kNone if it has none.
  size_t PoolOf(cluster::NodeId node) const { return pools_of_[node]; }
  // Of the nodes that are there.
  Totals totals() const { return totals_; }
  // Those that are Ready and not cordoned, and those that are booting.
  int64_t working_nodes() const { return working_nodes_; }

  // Whether few enough nodes are unready for the autoscaler to act at all, and to grow this pool.
  bool IsHealthy() const { return AreFew(unready_, node_count_); }
  bool IsHealthy(size_t pool) const { return AreFew(groups_[pool].unready, groups_[pool].nodes.size()); }

 private:
  bool AreFew(int64_t unready, size_t all) const;

  const Flags& flags_;
  std::vector<Group> groups_;
  std::vector<size_t> pools_of_;
  Totals totals_;
  size_t node_count_;
  int64_t working_nodes_;
  int64_t unready_ = 0;
};

// A node that lists no capacity has its allocatable for that.
const api::ResourceList& CapacityOf(const api::Node& node);
bool HasGpu(const api::Node& node);
// Whether it is the resource or a label by which that tells.
bool IsGpuName(std::string_view name);

}  // namespace schedlab::autoscaler
