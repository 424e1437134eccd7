#include "api/device.h"

namespace schedlab::api {

using document::Field;

namespace {

struct DeviceCounter {
  Quantity value;
};

void Decode(Field field, DeviceCounter& out) { field.Read({{"value", out.value}}); }

void DecodeCounters(Field field, ResourceList& out) {
  FlatMap<DeviceCounter> counters;
  api::Decode(field, counters);
  for (const auto& [name, counter] : counters) out[name] = counter.value;
}

}  // namespace

static void Decode(Field field, DeviceAttribute& out) {
  auto bools = [&](Field list) {
    if (!list.Expect(document::Type::kList)) return;
    for (const document::Value element : list.value()) {
      bool one = false;
      Decode(list.At(element), one);
      out.bool_values.push_back(one);
    }
  };
  field.Read({{"int", out.int_value},
              {"bool", out.bool_value},
              {"string", out.string_value},
              {"version", out.version_value},
              {"ints", out.int_values},
              {"bools", bools},
              {"strings", out.string_values},
              {"versions", out.version_values}});
}

static void Decode(Field field, CapacityRequestPolicyRange& out) {
  field.Read({{"min", out.min}, {"max", out.max}, {"step", out.step}});
}

static void Decode(Field field, CapacityRequestPolicy& out) {
  field.Read(
      {{"default", out.default_value}, {"validValues", out.valid_values}, {"validRange", out.valid_range}});
}

static void Decode(Field field, DeviceCapacity& out) {
  field.Read({{"value", out.value}, {"requestPolicy", out.request_policy}});
}

static void Decode(Field field, CounterSet& out) {
  auto counters = [&](Field map) { DecodeCounters(map, out.counters); };
  field.Read({{"name", out.name}, {"counters", counters}});
}

static void Decode(Field field, DeviceCounterConsumption& out) {
  auto counters = [&](Field map) { DecodeCounters(map, out.counters); };
  field.Read({{"counterSet", out.counter_set}, {"counters", counters}});
}

static void Decode(Field field, DeviceTaint& out) {
  field.Read({{"key", out.key}, {"value", out.value}, {"effect", out.effect}, {"timeAdded", out.time_added}});
}

static void Decode(Field field, NodeAllocatableResourceMapping& out) {
  field.Read({{"capacityKey", out.capacity_key}, {"allocationMultiplier", out.allocation_multiplier}});
}

static void Decode(Field field, Device& out) {
  out.origin = {field.value()};
  field.Read({{"name", out.name},
              {"attributes", out.attributes},
              {"capacity", out.capacity},
              {"consumesCounters", out.consumes_counters},
              {"nodeName", out.node_name},
              {"nodeSelector", out.node_selector},
              {"allNodes", out.all_nodes},
              {"taints", out.taints},
              {"bindsToNode", out.binds_to_node},
              {"bindingConditions", out.binding_conditions},
              {"bindingFailureConditions", out.binding_failure_conditions},
              {"allowMultipleAllocations", out.allow_multiple_allocations},
              {"nodeAllocatableResourceMappings", out.node_allocatable_resource_mappings}});
}

void Decode(Field field, ResourceSlice& out) {
  auto pool = [&](Field inner) {
    inner.Read({{"name", out.pool.name},
                {"generation", out.pool.generation},
                {"resourceSliceCount", out.pool.resource_slice_count}});
  };
  auto spec = [&](Field inner) {
    inner.Read({{"driver", out.driver},
                {"pool", pool},
                {"nodeName", out.node_name},
                {"nodeSelector", out.node_selector},
                {"allNodes", out.all_nodes},
                {"perDeviceNodeSelection", out.per_device_node_selection},
                {"devices", out.devices},
                {"sharedCounters", out.shared_counters}});
  };
  field.Read({"apiVersion", "kind", {"metadata", out.metadata}, {"spec", spec}});
}

void DecodeConfigurations(Field list, std::string_view type, std::vector<DeviceConfiguration>& out) {
  if (!list.Expect(document::Type::kList)) return;
  const document::Schema& known = *document::KubernetesSchemas().Find(type);
  for (const document::Value entry : list.value()) {
    DeviceConfiguration& one = out.emplace_back();
    auto opaque = [&](Field inner) {
      one.opaque = {inner.value()};
      inner.Read({{"driver", one.driver}, "parameters"});
    };
    std::vector<document::Member> members = {{"opaque", opaque}};
    if (known.Find("requests") != nullptr) members.emplace_back("requests", one.requests);
    if (known.Find("source") != nullptr) members.emplace_back("source", one.source);
    list.At(entry).Read(members);
  }
}

void Decode(Field field, DeviceClass& out) {
  auto config = [&](Field list) {
    DecodeConfigurations(list, "resource.DeviceClassConfiguration", out.config);
  };
  auto spec = [&](Field inner) {
    inner.Read({{"selectors", out.selectors},
                {"config", config},
                {"extendedResourceName", out.extended_resource_name}});
  };
  field.Read({"apiVersion", "kind", {"metadata", out.metadata}, {"spec", spec}});
}

static void Decode(Field field, DeviceTaintSelector& out) {
  field.Read({{"driver", out.driver},
              {"pool", out.pool},
              {"device", out.device},
              {"deviceClassName", out.device_class_name},
              {"selectors", out.selectors}});
}

void Decode(Field field, DeviceTaintRule& out) {
  DecodeEnvelope(field, out.metadata);
  field["spec"].Read({{"deviceSelector", out.device_selector}, {"taint", out.taint}});
}

// clang-format off
const KindDescription DeviceClass::kKind = {
    .name = "DeviceClass", .api_version = kResourceApiVersion, .topic = Topic::kDevices,
    .summary = "A sort of device that claims can ask for.",
    .beta_versions = "resource.k8s.io/v1beta2 resource.k8s.io/v1beta1", .old_versions = "resource.k8s.io/v1alpha3",
    .removed_in = "1.34",
    .fields = R"(spec:DeviceClassSpec
DeviceClassSpec !selectors:[]DeviceSelector config:[]DeviceConfiguration !extendedResourceName:labelKey
DeviceSelector !cel:CELDeviceSelector
CELDeviceSelector !expression:expression
DeviceConfiguration requests:[]labelKey source:keyword opaque:OpaqueConfiguration
OpaqueConfiguration driver:labelKey)"};

const KindDescription ResourceSlice::kKind = {
    .name = "ResourceSlice", .api_version = kResourceApiVersion, .topic = Topic::kDevices,
    .summary = "Devices that a driver offers, and the nodes that reach them.",
    .beta_versions = "resource.k8s.io/v1beta2 resource.k8s.io/v1beta1", .old_versions = "resource.k8s.io/v1alpha3",
    .removed_in = "1.34",
    .fields = R"(!spec:ResourceSliceSpec
ResourceSliceSpec !driver:labelKey !pool:ResourcePool nodeName:name nodeSelector:NodeSelector allNodes:bool
  perDeviceNodeSelection:bool !devices:[]Device !sharedCounters:[]CounterSet
ResourcePool name:pool !generation:int !resourceSliceCount:int
Device name:name !attributes:{}DeviceAttribute !capacity:{}DeviceCapacity !consumesCounters:[]CounterConsumption nodeName:name
  nodeSelector:NodeSelector allNodes:bool !taints:[]DeviceTaint bindsToNode:bool bindingConditions:[]labelKey
  bindingFailureConditions:[]labelKey allowMultipleAllocations:bool
DeviceAttribute int:int bool:bool string:attribute version:semver
DeviceCapacity value:quantity requestPolicy:RequestPolicy
RequestPolicy default:quantity validValues:[]quantity validRange:RequestRange
RequestRange min:quantity max:quantity step:quantity
CounterSet name:name counters:{}Counter
CounterConsumption counterSet:name counters:{}Counter
Counter value:quantity
DeviceTaint key:labelKey value:labelValue effect:keyword timeAdded:time)"};

const KindDescription DeviceTaintRule::kKind = {
    .name = "DeviceTaintRule", .api_version = "resource.k8s.io/v1alpha3", .topic = Topic::kDevices,
    .summary = "A taint on the devices that it selects.", .beta_versions = "resource.k8s.io/v1beta2",
    .fields = R"(spec:DeviceTaintRuleSpec
DeviceTaintRuleSpec deviceSelector:DeviceTaintSelector taint:DeviceTaint
DeviceTaintSelector driver:labelKey pool:pool device:name deviceClassName:name selectors:[]DeviceSelector)"};
// clang-format on

}  // namespace schedlab::api
