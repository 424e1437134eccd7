#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cluster/device_pool.h"
#include "cluster/node_table.h"

namespace schedlab::cluster {

bool Reaches(const api::NodeSelection& selection, const NodeTable& nodes, NodeId node);

// Which nodes see which pools. It holds for as long as the slices and the nodes' labels do.
class DeviceReach {
 public:
  // `pools` are in the order of their drivers and names.
  DeviceReach(std::span<const DevicePool* const> pools, const NodeTable& nodes,
              const config::Release& release);

  // In the order of the search.
  std::span<const api::Ref<PoolView>> PoolsOf(NodeId node) const { return pools_of_[node]; }
  // Every slice that reaches the node, of whichever generation.
  std::span<const api::Ref<SliceInfo>> SlicesOf(NodeId node) const { return slices_of_[node]; }
  std::span<const NodeId> NodesOf(const DevicePool& pool) const;

 private:
  void Add(const DevicePool& pool, const NodeTable& nodes, const config::Release& release);

  std::vector<std::vector<api::Ref<PoolView>>> pools_of_;
  std::vector<std::vector<api::Ref<SliceInfo>>> slices_of_;
  std::vector<std::vector<NodeId>> nodes_of_;  // By the pool's number.
};

}  // namespace schedlab::cluster
