#include "lab/gauges.h"

#include "controllers/loads.h"

namespace schedlab::lab {
namespace {

bool IsWithin(const std::vector<int64_t>& amounts, const std::vector<int64_t>& room) {
  for (size_t i = 0; i < amounts.size(); ++i) {
    if (amounts[i] > room[i]) return false;
  }
  return true;
}

void CountDevices(const cluster::Cluster& cluster, cluster::NodeId node, int64_t& all, int64_t& free) {
  all = free = 0;
  if (cluster.devices().empty()) return;
  for (const auto& pool : cluster.device_reach().PoolsOf(node)) {
    for (const auto& slice : pool->slices) {
      if (slice->object->node_name.empty()) continue;
      all += std::ssize(slice->devices);
      free += std::ranges::count_if(
          slice->devices, [&](const auto& device) { return !cluster.devices().UseOf(device.id).in_use(); });
    }
  }
}

}  // namespace

Gauges::Gauges(Demand demand)
    : demand_(std::move(demand)),
      levels_(AllocatableOf(resources().size())),
      ids_(resources().size()),
      allocatable_(resources().size()),
      free_(resources().size()) {}

const Levels& Gauges::Read(const simulation::Simulation& simulation) {
  const cluster::Cluster& cluster = simulation.cluster();
  nodes_.resize(cluster.nodes().id_limit());
  const auto read = [&](cluster::NodeId node) {
    if (node < nodes_.size() && nodes_[node].version != cluster.VersionOf(node)) ReadNode(simulation, node);
  };
  // A step may have changed prices or devices.
  if (std::exchange(steps_, simulation.checkpoints().size()) != simulation.checkpoints().size()) {
    for (cluster::NodeId node = 0; node < nodes_.size(); ++node) {
      nodes_[node].object = nullptr;
      ReadNode(simulation, node);
    }
  } else {
    for (; moment_ < cluster.moment(); ++moment_) {
      const store::Write* write = store::WriteOf(cluster.store().journal()[moment_]);
      if (write != nullptr && write->As<api::Node>() != nullptr) ReadNode(simulation, write->id);
    }
    if (!cluster.ForEachChangedSince(version_, read)) {
      for (cluster::NodeId node = 0; node < nodes_.size(); ++node) read(node);
    }
  }
  moment_ = cluster.moment();
  version_ = cluster.version();

  const controllers::Loads::Tally& tally = simulation.loads().tally();
  levels_[kWaiting] = static_cast<double>(tally.waiting);
  levels_[kWorking] = static_cast<double>(tally.working);
  levels_[kPodsInFullestZone] = 0;
  for (const auto& [zone, pods] : zones_)
    levels_[kPodsInFullestZone] = std::max(levels_[kPodsInFullestZone], pods);
  return levels_;
}

void Gauges::ReadNode(const simulation::Simulation& simulation, cluster::NodeId id) {
  const cluster::Cluster& cluster = simulation.cluster();
  OfNode& node = nodes_[id];
  node.levels.resize(levels_.size());
  if (node.zone != nullptr) *node.zone -= node.levels[kPodsInZones];
  for (size_t i = kNodes; i < levels_.size(); ++i) levels_[i] -= std::exchange(node.levels[i], 0);
  node.version = cluster.VersionOf(id);
  if (!cluster.nodes().all().Has(id)) return;
  if (node.object != cluster.nodes().RefTo(id)) {
    node.object = cluster.nodes().RefTo(id);
    const size_t pool = simulation.pools().IndexOf(*node.object);
    node.price = pool != autoscaler::Pools::kNone ? simulation.pools()[pool].price : std::nullopt;
    const auto [region, zone] = api::ZoneOf(*node.object);
    node.zone = zone.empty() ? nullptr : &zones_[std::string(region) + '/' + std::string(zone)];
  }
  Measure(cluster, id, node);
  if (node.zone != nullptr) *node.zone += node.levels[kPodsInZones];
  for (size_t i = kNodes; i < levels_.size(); ++i) levels_[i] += node.levels[i];
}

void Gauges::Measure(const cluster::Cluster& cluster, cluster::NodeId id, OfNode& node) {
  const std::span<const cluster::PodId> pods = cluster.PodsOn(id);
  const bool is_in_use = std::ranges::any_of(pods, [&](cluster::PodId pod) {
    const api::Pod& object = *cluster.pods()[pod].pod;
    return object.is_of_load || !object.BelongsToNode();
  });
  Levels& levels = node.levels;
  levels[kNodes] = 1;
  levels[kNodesInUse] = is_in_use ? 1 : 0;
  levels[kUnpricedNodes] = node.price ? 0 : 1;
  levels[kPrice] = node.price.value_or(0);
  levels[kPriceInUse] = is_in_use ? levels[kPrice] : 0;
  levels[kPodsInZones] = node.zone != nullptr ? static_cast<double>(pods.size()) : 0;
  ReadAmounts(cluster, id);
  for (size_t i = 0; i < free_.size(); ++i) {
    levels[AllocatableOf(i)] = static_cast<double>(allocatable_[i]);
    levels[UsedOf(i)] = static_cast<double>(allocatable_[i] - free_[i]);
  }
  const bool is_full = cluster.Free(cluster::kPods)[id] < 1;
  if (is_full || !IsWithin(demand_.largest, free_)) AddStranded(is_full, levels);
}

void Gauges::ReadAmounts(const cluster::Cluster& cluster, cluster::NodeId id) {
  for (size_t i = 0; i < ids_.size(); ++i) {
    const std::string& name = resources()[i];
    if (!ids_[i]) ids_[i] = cluster.pods().resources().Find(name);
    if (ids_[i]) {
      allocatable_[i] = cluster.Allocatable(*ids_[i])[id];
      free_[i] = std::max<int64_t>(0, cluster.Free(*ids_[i])[id]);
    } else if (name == kDevices) {
      CountDevices(cluster, id, allocatable_[i], free_[i]);
    } else {
      const api::Quantity* written = cluster.nodes()[id].allocatable.Find(name);
      allocatable_[i] = free_[i] = written != nullptr ? written->Value() : 0;
    }
  }
}

void Gauges::AddStranded(bool is_full, Levels& levels) {
  asking_.assign(free_.size(), 0);
  shut_out_.assign(free_.size(), 0);
  for (const auto& [amounts, pods] : demand_.shapes) {
    const bool fits = !is_full && IsWithin(amounts, free_);
    if (!fits && !IsWithin(amounts, allocatable_)) continue;
    for (size_t i = 0; i < amounts.size(); ++i) {
      asking_[i] += amounts[i] > 0 ? pods : 0;
      shut_out_[i] += amounts[i] > 0 && !fits ? pods : 0;
    }
  }
  for (size_t i = 0; i < free_.size(); ++i) {
    if (shut_out_[i] > 0) levels[StrandedOf(i)] = static_cast<double>(free_[i]) * shut_out_[i] / asking_[i];
  }
}

}  // namespace schedlab::lab
