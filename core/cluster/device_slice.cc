#include "cluster/device_slice.h"

#include <algorithm>

namespace schedlab::cluster {

const api::DeviceTaint& DeviceInfo::TaintAt(size_t index) const {
  const size_t own = device->taints.size();
  return index < own ? device->taints[index] : rules[index - own]->taint;
}

const api::DeviceAttribute* DeviceInfo::FindAttribute(std::string_view name) const {
  if (const api::DeviceAttribute* found = device->attributes.Find(name)) return found;
  const size_t slash = name.find('/');
  if (slash == std::string_view::npos || name.substr(0, slash) != slice->object->driver) return nullptr;
  return device->attributes.Find(name.substr(slash + 1));
}

const api::NodeSelection& DeviceInfo::selection() const {
  if (slice->object->per_device_node_selection) return *device;
  return *slice->object;
}

std::string DeviceInfo::Name() const {
  return slice->object->driver + "/" + slice->object->pool.name + "/" + device->name;
}

SliceInfo::SliceInfo(api::Ref<api::ResourceSlice> slice) : object(std::move(slice)) {
  devices.reserve(object->devices.size());
  for (const api::Device& device : object->devices) {
    devices.push_back({0, static_cast<uint32_t>(devices.size()), this, &device});
    consumes_counters |= !device.consumes_counters.empty();
    allows_multiple_allocations |= device.allow_multiple_allocations;
    has_binding_conditions |= !device.binding_conditions.empty();
  }
}

Selected SliceInfo::Select(const api::CompiledSelector& selector, const DeviceInfo& device) const {
  constexpr size_t kMostSelectors = 256;
  auto known = std::ranges::find(verdicts_, &selector, &Verdicts::selector);
  if (known == verdicts_.end()) {
    if (verdicts_.size() == kMostSelectors) verdicts_.clear();
    known = verdicts_.insert(verdicts_.end(), {&selector, std::vector<Selected>(devices.size())});
  }
  Selected& verdict = known->by_position[device.position];
  if (verdict != Selected::kUnknown) return verdict;
  const api::SelectorMatch match = selector.Match(object->driver, *device.device);
  if (match.error) return verdict = Selected::kError;
  return verdict = match.matches ? Selected::kYes : Selected::kNo;
}

}  // namespace schedlab::cluster
