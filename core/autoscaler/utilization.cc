#include "autoscaler/utilization.h"

#include "api/well_known.h"
#include "autoscaler/census.h"
#include "autoscaler/drainability/rule.h"

namespace schedlab::autoscaler {
namespace {

// What is ignored comes off the allocatable too.
double RequestedShare(const Snapshot& snapshot, NodeId node, cluster::ResourceId resource,
                      const Flags& flags) {
  const cluster::Cluster& cluster = snapshot.cluster();
  int64_t requested = cluster.Requested(resource)[node];
  int64_t whole = cluster.Allocatable(resource)[node];
  for (const PodId id : cluster.PodsOn(node)) {
    const cluster::PodInfo& info = cluster.pods()[id];
    const bool ignored = (flags.ignore_daemonsets_utilization && IsDaemonSetPod(*info.pod)) ||
                         (flags.ignore_mirror_pods_utilization && IsMirrorPod(*info.pod));
    if (!ignored && !drainability::IsLongTerminating(snapshot, id)) continue;
    requested -= AmountOf(info.requests.held, resource);
    if (ignored) whole -= AmountOf(info.requests.held, resource);
  }
  // Where the autoscaler would divide by zero.
  if (whole <= 0) return requested > 0 ? 1 : 0;
  return static_cast<double>(requested) / static_cast<double>(whole);
}

// Of the fullest pool among the node's own. Nothing if it has none.
std::optional<Utilization> ShareOfDevices(const cluster::Cluster& cluster, NodeId node) {
  std::optional<Utilization> highest;
  if (cluster.devices().empty()) return highest;
  for (const auto& pool : cluster.device_reach().PoolsOf(node)) {
    double all = 0;
    double used = 0;
    for (const auto& slice : pool->slices) {
      if (slice->object->node_name.empty()) continue;
      all += static_cast<double>(slice->devices.size());
      for (const cluster::DeviceInfo& device : slice->devices)
        used += cluster.devices().UseOf(device.id).in_use() ? 1 : 0;
    }
    if (all > 0 && (!highest || used / all > highest->share))
      highest = {used / all, pool->slices[0]->object->driver};
  }
  return highest;
}

}  // namespace

std::optional<Utilization> UtilizationOf(const Snapshot& snapshot, NodeId node, const Flags& flags) {
  const cluster::Cluster& cluster = snapshot.cluster();
  if (HasGpu(cluster.nodes()[node])) {
    const auto gpu = cluster.pods().resources().Find(api::kNvidiaGpu);
    return Utilization{gpu ? RequestedShare(snapshot, node, *gpu, flags) : 0, api::kNvidiaGpu, true};
  }
  if (flags.enable_dynamic_resource_allocation) {
    if (auto devices = ShareOfDevices(cluster, node)) return devices;
  }
  if (cluster.Allocatable(cluster::kCpu)[node] == 0 || cluster.Allocatable(cluster::kMemory)[node] == 0)
    return std::nullopt;
  const double cpu = RequestedShare(snapshot, node, cluster::kCpu, flags);
  const double memory = RequestedShare(snapshot, node, cluster::kMemory, flags);
  return cpu > memory ? Utilization{cpu, api::kCpu} : Utilization{memory, api::kMemory};
}

}  // namespace schedlab::autoscaler
