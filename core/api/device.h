#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/device_selector.h"
#include "api/meta.h"
#include "api/resources.h"
#include "api/selector.h"
#include "api/taint.h"

// What drivers and administrators say of devices, in resource.k8s.io. The store's objects have their
// defaults, and lack the fields of gates that are off.
namespace schedlab::api {

inline constexpr std::string_view kResourceApiVersion = "resource.k8s.io/v1";
// With a class's name after it, the extended resource that every class supplies.
inline constexpr std::string_view kDeviceClassResourcePrefix = "deviceclass.resource.kubernetes.io/";

// A valid one has exactly one of these. The lists came with 1.36, and are never empty.
struct DeviceAttribute {
  std::optional<int64_t> int_value;
  std::optional<bool> bool_value;
  std::optional<std::string> string_value;
  std::optional<std::string> version_value;
  std::vector<int64_t> int_values;
  std::vector<bool> bool_values;
  std::vector<std::string> string_values;
  std::vector<std::string> version_values;
  bool operator==(const DeviceAttribute&) const = default;
};

struct CapacityRequestPolicyRange {
  std::optional<Quantity> min;  // A valid range has it.
  std::optional<Quantity> max;
  std::optional<Quantity> step;
  bool operator==(const CapacityRequestPolicyRange&) const = default;
};

struct CapacityRequestPolicy {
  std::optional<Quantity> default_value;
  std::vector<Quantity> valid_values;
  std::optional<CapacityRequestPolicyRange> valid_range;
  bool operator==(const CapacityRequestPolicy&) const = default;
};

struct DeviceCapacity {
  Quantity value;
  std::optional<CapacityRequestPolicy> request_policy;
  bool operator==(const DeviceCapacity&) const = default;
};

// An entry of a slice's sharedCounters.
struct CounterSet {
  std::string name;
  ResourceList counters;
  bool operator==(const CounterSet&) const = default;
};

struct DeviceCounterConsumption {
  std::string counter_set;
  ResourceList counters;
  bool operator==(const DeviceCounterConsumption&) const = default;
};

// Its effect may also be None, from 1.35. A request's tolerations are a pod's in all but name.
struct DeviceTaint : Taint {
  std::optional<Time> time_added;
  bool operator==(const DeviceTaint&) const = default;
};

// The nodes that reach a slice or a device. At most one is set.
struct NodeSelection {
  std::string node_name;
  std::optional<NodeSelector> node_selector;
  bool all_nodes = false;
  bool operator==(const NodeSelection&) const = default;
};

struct NodeAllocatableResourceMapping {
  std::optional<std::string> capacity_key;
  std::optional<Quantity> allocation_multiplier;
  bool operator==(const NodeAllocatableResourceMapping&) const = default;
};

// It selects nodes only under its slice's perDeviceNodeSelection.
struct Device : NodeSelection {
  std::string name;
  // The keys of these two are as written: one without a domain is in the driver's.
  FlatMap<DeviceAttribute> attributes;
  FlatMap<DeviceCapacity> capacity;
  std::vector<DeviceCounterConsumption> consumes_counters;
  std::vector<DeviceTaint> taints;
  std::vector<std::string> binding_conditions;
  std::vector<std::string> binding_failure_conditions;
  FlatMap<NodeAllocatableResourceMapping> node_allocatable_resource_mappings;
  bool binds_to_node = false;
  bool allow_multiple_allocations = false;
  Origin origin;
  bool operator==(const Device&) const = default;
};

struct ResourcePool {
  std::string name;
  int64_t generation = 0;
  int64_t resource_slice_count = 0;
  bool operator==(const ResourcePool&) const = default;
};

struct ResourceSlice : NodeSelection {
  static const KindDescription kKind;
  ObjectMeta metadata;
  std::string driver;
  ResourcePool pool;
  bool per_device_node_selection = false;
  std::vector<Device> devices;
  std::vector<CounterSet> shared_counters;
};

// An entry of `config`. Only its driver understands it.
struct DeviceConfiguration {
  std::vector<std::string> requests;  // Empty for all, and in a class.
  std::string source;                 // Only in an allocation: FromClass or FromClaim.
  std::string driver;
  Origin opaque;
  bool operator==(const DeviceConfiguration&) const = default;
};

struct DeviceClass {
  static const KindDescription kKind;
  ObjectMeta metadata;
  std::vector<DeviceSelector> selectors;
  std::vector<DeviceConfiguration> config;
  std::optional<std::string> extended_resource_name;
};

// A device must meet all that is set.
struct DeviceTaintSelector {
  std::optional<std::string> driver;
  std::optional<std::string> pool;
  std::optional<std::string> device;
  // These two went with 1.35.
  std::optional<std::string> device_class_name;
  std::vector<DeviceSelector> selectors;
};

struct DeviceTaintRule {
  static const KindDescription kKind;
  ObjectMeta metadata;
  std::optional<DeviceTaintSelector> device_selector;
  DeviceTaint taint;
};

void Decode(document::Field field, DeviceClass& out);
void Decode(document::Field field, ResourceSlice& out);
void Decode(document::Field field, DeviceTaintRule& out);
// `type` is Kubernetes' struct, which says whether it may have requests and a source.
void DecodeConfigurations(document::Field list, std::string_view type, std::vector<DeviceConfiguration>& out);

}  // namespace schedlab::api
