#include "cluster/device_reach.h"

#include <algorithm>
#include <map>

#include "config/behaviours.h"

namespace schedlab::cluster {
namespace {

// A node, and the position in its pool of a slice that reaches it.
using Sighting = std::pair<NodeId, uint32_t>;

void AddSightings(const api::NodeSelection& selection, uint32_t slice, const NodeTable& nodes,
                  std::vector<Sighting>& out) {
  const auto add = [&](NodeId node) { out.emplace_back(node, slice); };
  if (!selection.node_name.empty()) {
    if (const NodeId node = nodes.Find(selection.node_name); node != kNoNode) add(node);
  } else if (selection.all_nodes) {
    nodes.all().ForEach(add);
  } else if (selection.node_selector) {
    nodes.Matching(*selection.node_selector).ForEach(add);
  }
}

// In order, each once.
std::vector<Sighting> SightingsOf(const DevicePool& pool, const NodeTable& nodes,
                                  const config::Release& release) {
  std::vector<Sighting> found;
  for (uint32_t at = 0; at < pool.slices.size(); ++at) {
    const api::ResourceSlice& slice = *pool.slices[at]->object;
    if (DevicePool::ServesWholePool(slice, release)) continue;
    if (!slice.per_device_node_selection) {
      AddSightings(slice, at, nodes, found);
    } else if (release.Has(config::Behaviour::kPartitionableDevices)) {
      const api::NodeSelection* last = nullptr;
      for (const api::NodeSelection& device : slice.devices) {
        if (last == nullptr || *last != device) AddSightings(device, at, nodes, found);
        last = &device;
      }
    }
  }
  std::ranges::sort(found);
  found.erase(std::unique(found.begin(), found.end()), found.end());
  return found;
}

bool NeedsNoBinding(const api::Ref<PoolView>& pool) {
  return std::ranges::none_of(pool->slices, [](const auto& one) { return one->has_binding_conditions; });
}

}  // namespace

bool Reaches(const api::NodeSelection& selection, const NodeTable& nodes, NodeId node) {
  if (!selection.node_name.empty()) return selection.node_name == nodes.NameOf(node);
  return selection.all_nodes ||
         (selection.node_selector && nodes.Matching(*selection.node_selector).Has(node));
}

DeviceReach::DeviceReach(std::span<const DevicePool* const> pools, const NodeTable& nodes,
                         const config::Release& release)
    : pools_of_(nodes.id_limit()), slices_of_(nodes.id_limit()), nodes_of_(pools.size()) {
  for (const DevicePool* pool : pools) Add(*pool, nodes, release);
  for (auto& seen : pools_of_) {
    if (!std::ranges::is_partitioned(seen, NeedsNoBinding))
      std::ranges::stable_partition(seen, NeedsNoBinding);
  }
}

std::span<const NodeId> DeviceReach::NodesOf(const DevicePool& pool) const {
  return pool.number < nodes_of_.size() ? nodes_of_[pool.number] : std::span<const NodeId>();
}

void DeviceReach::Add(const DevicePool& pool, const NodeTable& nodes, const config::Release& release) {
  std::vector<uint32_t> counter_slices;
  for (uint32_t at = 0; at < pool.slices.size(); ++at) {
    if (DevicePool::ServesWholePool(*pool.slices[at]->object, release) &&
        release.Has(config::Behaviour::kPartitionableDevices))
      counter_slices.push_back(at);
  }

  std::vector<NodeId>& viewers = nodes_of_[pool.number];
  std::map<std::vector<uint32_t>, api::Ref<PoolView>> views;
  const std::vector<Sighting> sightings = SightingsOf(pool, nodes, release);
  for (auto at = sightings.begin(); at != sightings.end();) {
    const NodeId node = viewers.emplace_back(at->first);
    std::vector<uint32_t> reaching = counter_slices;
    for (; at != sightings.end() && at->first == node; ++at) {
      InsertSorted(reaching, at->second);
      slices_of_[node].push_back(pool.slices[at->second]);
    }
    const auto [view, is_new] = views.try_emplace(std::move(reaching));
    if (is_new) view->second = pool.SeenThrough(view->first, release);
    if (view->second) pools_of_[node].push_back(view->second);
  }

  // The other nodes see the counters alone, which matters only if something is wrong with the pool.
  const api::Ref<PoolView> bare = pool.SeenThrough(counter_slices, release);
  if (!bare || (!bare->incomplete() && !bare->invalid())) return;
  nodes.all().ForEach([&](NodeId node) {
    if (!std::ranges::binary_search(viewers, node)) pools_of_[node].push_back(bare);
  });
}

}  // namespace schedlab::cluster
