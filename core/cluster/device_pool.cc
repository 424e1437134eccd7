#include "cluster/device_pool.h"

#include <algorithm>
#include <memory>

#include "config/behaviours.h"

namespace schedlab::cluster {
namespace {

using Slices = std::vector<api::Ref<SliceInfo>>;

// Each of these gives the reason why a pool is invalid, or nothing.

std::string CheckDeviceNames(const Slices& slices) {
  std::vector<std::pair<DeviceId, const api::Device*>> all;
  for (const auto& slice : slices) {
    for (const DeviceInfo& one : slice->devices) all.emplace_back(one.id, one.device);
  }
  std::ranges::sort(all);
  const auto twice = std::ranges::adjacent_find(all, {}, [](const auto& one) { return one.first; });
  return twice != all.end() ? "duplicate device name " + twice->second->name : "";
}

using CounterSets = std::map<std::string_view, const api::CounterSet*>;

std::string CheckConsumption(const Slices& slices, const CounterSets& sets) {
  for (const auto& slice : slices) {
    if (!slice->consumes_counters) continue;
    for (const api::Device& device : slice->object->devices) {
      for (const api::DeviceCounterConsumption& use : device.consumes_counters) {
        const auto set = sets.find(use.counter_set);
        if (set == sets.end()) return "counter set " + use.counter_set + " not found";
        for (const auto& [name, amount] : use.counters) {
          if (!set->second->counters.Has(name))
            return "counter " + name + " not found in counter set " + use.counter_set;
        }
      }
    }
  }
  return {};
}

std::string CheckCounters(const PoolView& pool) {
  CounterSets sets;
  for (const auto& slice : pool.counter_slices) {
    for (const api::CounterSet& set : slice->object->shared_counters) {
      if (!sets.emplace(set.name, &set).second) return "duplicate counter set name " + set.name;
    }
  }
  const std::string reason = CheckConsumption(pool.slices, sets);
  return reason.empty() ? CheckConsumption(pool.elsewhere, sets) : reason;
}

}  // namespace

bool DevicePool::ServesWholePool(const api::ResourceSlice& slice, const config::Release& release) {
  return !slice.shared_counters.empty() && release.Has(config::Behaviour::kCountersInOwnSlices);
}

api::Ref<PoolView> DevicePool::SeenThrough(std::span<const uint32_t> reaching,
                                           const config::Release& release) const {
  using enum config::Behaviour;
  if (reaching.empty()) return nullptr;
  const api::ResourceSlice* newest = slices[reaching[0]]->object.get();
  for (const uint32_t at : reaching) {
    if (slices[at]->object->pool.generation > newest->pool.generation) newest = slices[at]->object.get();
  }
  const int64_t generation = newest->pool.generation;
  auto view = std::make_shared<PoolView>(PoolView{newest->driver, newest->pool.name});
  view->slices_expected = newest->pool.resource_slice_count;
  for (const uint32_t at : reaching) {
    if (slices[at]->object->pool.generation != generation) continue;
    (ServesWholePool(*slices[at]->object, release) ? view->counter_slices : view->slices)
        .push_back(slices[at]);
    ++view->slices_found;
  }

  if (view->incomplete() && release.Has(kDeviceAllocationChecks)) {
    for (uint32_t at = 0; at < slices.size(); ++at) {
      const int64_t other = slices[at]->object->pool.generation;
      if (other > generation) return nullptr;
      if (other < generation || std::ranges::binary_search(reaching, at)) continue;
      ++view->slices_found;
      if (slices[at]->consumes_counters) view->elsewhere.push_back(slices[at]);
    }
    if (view->incomplete()) return view;
  }

  if (!release.Has(kDevicesInOrder))
    std::ranges::stable_partition(view->slices, [](const auto& one) { return !one->has_binding_conditions; });
  view->invalid_reason = CheckDeviceNames(view->slices);
  if (!view->invalid() && release.Has(kCountersInOwnSlices) && release.Has(kPartitionableDevices))
    view->invalid_reason = CheckCounters(*view);
  return view;
}

}  // namespace schedlab::cluster
