#include "config/behaviours.h"
#include "plugins/dynamic_resources/extended_resources.h"
#include "plugins/node_resources/node_resources.h"

namespace schedlab::plugins {

bool DeviceUsage::Applies(const Cycle& cycle, const std::vector<ResourceSpec>& resources) {
  const cluster::Cluster& cluster = cycle.cluster();
  if (cluster.devices().empty() || !cluster.release().Has(config::Behaviour::kDevicesInResourceScores))
    return false;
  return std::ranges::any_of(resources, [&](const ResourceSpec& one) {
    return cluster.devices().ClassSupplying(one.name) != nullptr;
  });
}

void DeviceUsage::Count(const Cycle& cycle, std::span<const NodeId> nodes, std::span<Usage> usage) {
  const cluster::Cluster& cluster = cycle.cluster();
  columns_.resize(2 * usage.size());
  for (size_t at = 0; at < usage.size(); ++at) {
    Usage& one = usage[at];
    const api::DeviceClass* supplier =
        cluster.devices().ClassSupplying(cluster.pods().resources()[one.resource]);
    if (supplier == nullptr) continue;
    std::vector<int64_t>& allocatable = columns_[2 * at];
    std::vector<int64_t>& requested = columns_[(2 * at) + 1];
    allocatable.resize(cycle.nodes().id_limit());
    requested.resize(allocatable.size());
    for (const NodeId node : nodes) {
      const dra::DeviceCount count =
          one.allocatable[node] == 0
              ? dra::CountDevices(cluster, *supplier, node)
              : dra::DeviceCount{one.allocatable[node], one.WithPod(node) - one.request};
      allocatable[node] = count.total;
      requested[node] = count.in_use;
    }
    one.allocatable = allocatable;
    one.requested = requested;
  }
}

}  // namespace schedlab::plugins
