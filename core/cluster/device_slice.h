#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "api/device.h"

namespace schedlab::cluster {

// Stands for a driver, a pool and a device's name, whichever slices list it. They count up from 0.
using DeviceId = uint32_t;

class SliceInfo;

// One entry of a slice's devices.
struct DeviceInfo {
  DeviceId id;
  uint32_t position;  // In its slice.
  const SliceInfo* slice;
  const api::Device* device;
  std::vector<api::Ref<api::DeviceTaintRule>> rules;  // Those that select it, by name.

  // Its own taints come first, and then those of its rules.
  size_t taint_count() const { return device->taints.size() + rules.size(); }
  const api::DeviceTaint& TaintAt(size_t index) const;
  // By its full name, DOMAIN/ID. Null if the device lacks it.
  const api::DeviceAttribute* FindAttribute(std::string_view name) const;
  // Its own under perDeviceNodeSelection, and otherwise its slice's.
  const api::NodeSelection& selection() const;
  // driver/pool/device
  std::string Name() const;
};

enum class Selected : uint8_t { kUnknown, kYes, kNo, kError };

// One version of a ResourceSlice. Forks share it, and so what selectors have made of its devices.
class SliceInfo {
 public:
  explicit SliceInfo(api::Ref<api::ResourceSlice> slice);
  SliceInfo(const SliceInfo&) = delete;
  SliceInfo& operator=(const SliceInfo&) = delete;

  // Evaluated when first asked for, so never kUnknown. The selector must be from its cluster's Devices.
  Selected Select(const api::CompiledSelector& selector, const DeviceInfo& device) const;

  api::Ref<api::ResourceSlice> object;
  std::vector<DeviceInfo> devices;
  // Whether one of its devices does.
  bool consumes_counters = false;
  bool allows_multiple_allocations = false;
  bool has_binding_conditions = false;

 private:
  struct Verdicts {
    const api::CompiledSelector* selector;
    std::vector<Selected> by_position;
  };
  mutable std::vector<Verdicts> verdicts_;
};

}  // namespace schedlab::cluster
