#include "autoscaler/census.h"

#include "api/well_known.h"

namespace schedlab::autoscaler {
namespace {

constexpr auto kGpuLabels =
    std::to_array<std::string_view>({"k8s.amazonaws.com/accelerator", "cloud.google.com/gke-accelerator",
                                     "kubernetes.azure.com/accelerator", "cluster-api/accelerator"});

}  // namespace

Totals Totals::Of(const api::Node& node) {
  return {CapacityOf(node).Get(api::kCpu).Value(), CapacityOf(node).Get(api::kMemory).Value()};
}

// It stops short of an overflow, and far above any limit.
void Totals::Add(Totals other, int64_t times) {
  const auto add = [&](int64_t& total, int64_t each) {
    constexpr double kMost = 1e18;
    const double sum = static_cast<double>(total) + (static_cast<double>(each) * static_cast<double>(times));
    total =
        sum > kMost || sum < -kMost ? static_cast<int64_t>(sum > 0 ? kMost : -kMost) : total + (each * times);
  };
  add(cores, other.cores);
  add(memory, other.memory);
}

Census::Census(const Pools& pools, const cluster::NodeTable& nodes)
    : flags_(pools.flags()),
      groups_(pools.all().size()),
      pools_of_(nodes.id_limit(), Pools::kNone),
      node_count_(nodes.count()),
      working_nodes_(std::ssize(pools.booting)) {
  for (const cluster::NodeId id : nodes.in_arrival_order()) {
    const api::Node& node = nodes[id];
    const bool ready = node.IsReady();
    totals_.Add(Totals::Of(node));
    working_nodes_ += ready && !node.unschedulable ? 1 : 0;
    unready_ += ready ? 0 : 1;
    pools_of_[id] = pools.IndexOf(node);
    if (pools_of_[id] == Pools::kNone) continue;
    Group& group = groups_[pools_of_[id]];
    group.nodes.push_back(id);
    group.unready += ready ? 0 : 1;
    ++group.by_zone[node.metadata.labels.Get(api::kLabelZone)];
  }
  for (const BootingNode& one : pools.booting) {
    if (one.node.pool.empty()) continue;
    Group& group = groups_[pools.IndexOf(one.node.pool)];
    ++group.booting;
    ++group.by_zone[one.node.zone];
  }
}

bool Census::AreFew(int64_t unready, size_t all) const {
  return unready <= flags_.ok_total_unready_count ||
         static_cast<double>(unready) <= flags_.max_total_unready_percentage / 100 * static_cast<double>(all);
}

const api::ResourceList& CapacityOf(const api::Node& node) {
  return node.capacity.empty() ? node.allocatable : node.capacity;
}

bool HasGpu(const api::Node& node) {
  return !node.allocatable.Get(api::kNvidiaGpu).IsZero() ||
         std::ranges::any_of(kGpuLabels, [&](std::string_view key) { return node.metadata.labels.Has(key); });
}

bool IsGpuName(std::string_view name) { return name == api::kNvidiaGpu || api::Contains(kGpuLabels, name); }

}  // namespace schedlab::autoscaler
