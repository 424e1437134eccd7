#include "apiserver/device_fields.h"

#include "api/pod_requests.h"
#include "apiserver/defaults.h"
#include "config/behaviours.h"

namespace schedlab::apiserver {
namespace {

using config::Behaviour;
using document::Value;

struct DeviceGate {
  std::string_view name;
  std::optional<Behaviour> behaviour;  // None for one that is never on here.
};

constexpr DeviceGate kAdminGate = {"DRAAdminAccess", Behaviour::kAdminAccess};
constexpr DeviceGate kBindingGate = {"DRADeviceBindingConditions", Behaviour::kDeviceBindingConditions};
constexpr DeviceGate kCapacityGate = {"DRAConsumableCapacity", Behaviour::kConsumableCapacity};
constexpr DeviceGate kExtendedGate = {"DRAExtendedResource", Behaviour::kExtendedResourcesByDevices};
constexpr DeviceGate kListGate = {"DRAListTypeAttributes"};
constexpr DeviceGate kMappingGate = {"DRANodeAllocatableResources"};
constexpr DeviceGate kPartitionGate = {"DRAPartitionableDevices", Behaviour::kPartitionableDevices};
constexpr DeviceGate kPrioritizedGate = {"DRAPrioritizedList", Behaviour::kPrioritizedList};
constexpr DeviceGate kTaintGate = {"DRADeviceTaints", Behaviour::kDeviceTaints};

template <typename T, typename Kind>
concept Is = std::same_as<std::remove_const_t<T>, Kind>;

// Finds the fields that are set though their gates are off, and clears them in an object that is not const.
class FieldSieve {
 public:
  explicit FieldSieve(const config::Release& release) : release_(release) {}

  std::vector<DisabledField> found;

  void Run(Is<api::DeviceClass> auto& object) {
    Sift(object.extended_resource_name, kExtendedGate, object.metadata.origin["spec"],
         "extendedResourceName");
  }

  void Run(Is<api::ResourceSlice> auto& slice) {
    const Value spec = slice.metadata.origin["spec"];
    Sift(slice.shared_counters, kPartitionGate, spec, "sharedCounters");
    Sift(slice.per_device_node_selection, kPartitionGate, spec, "perDeviceNodeSelection");
    for (auto& device : slice.devices) {
      const Value at = device.origin.value;
      Sift(device.consumes_counters, kPartitionGate, at, "consumesCounters");
      Sift(device.node_name, kPartitionGate, at, "nodeName");
      Sift(device.node_selector, kPartitionGate, at, "nodeSelector");
      Sift(device.all_nodes, kPartitionGate, at, "allNodes");
      Sift(device.taints, kTaintGate, at, "taints");
      Sift(device.binds_to_node, kBindingGate, at, "bindsToNode");
      Sift(device.binding_conditions, kBindingGate, at, "bindingConditions");
      Sift(device.binding_failure_conditions, kBindingGate, at, "bindingFailureConditions");
      Sift(device.allow_multiple_allocations, kCapacityGate, at, "allowMultipleAllocations");
      Sift(device.node_allocatable_resource_mappings, kMappingGate, at, "nodeAllocatableResourceMappings");
      ForEachValue(device.capacity,
                   [&](auto& one) { Sift(one.request_policy, kCapacityGate, at, "capacity"); });
      ForEachValue(device.attributes, [&](auto& one) {
        Sift(one.int_values, kListGate, at, "attributes");
        Sift(one.bool_values, kListGate, at, "attributes");
        Sift(one.string_values, kListGate, at, "attributes");
        Sift(one.version_values, kListGate, at, "attributes");
      });
    }
  }

  void Run(Is<api::ResourceClaimSpec> auto& spec) {
    const bool drops_all = release_.Has(Behaviour::kClaimFieldsDropped);
    const auto exact = [&](auto& request) {
      const Value at = request.origin.value;
      Sift(request.admin_access, kAdminGate, at, "adminAccess");
      Sift(request.capacity, kCapacityGate, at, "capacity");
      if (drops_all) Sift(request.tolerations, kTaintGate, at, "tolerations");
    };
    for (auto& request : spec.requests) {
      if (request.exactly) exact(*request.exactly);
      for (auto& choice : request.first_available) exact(choice);
      if (!request.first_available.empty())
        Sift(request.first_available, kPrioritizedGate, request.first_available.front().origin.value, {});
    }
    for (auto& constraint : spec.constraints) {
      if (drops_all)
        Sift(constraint.distinct_attribute, kCapacityGate, constraint.origin.value, "distinctAttribute");
    }
  }

  void Run(const api::ResourceClaimTemplate& object) { Run(*object.spec); }

  // The spec is shared, and so stays as it is.
  void Run(Is<api::ResourceClaim> auto& claim) {
    Run(*claim.spec);
    if (!claim.status.allocation) return;
    const Value at = claim.metadata.origin["status"];
    for (auto& result : claim.status.allocation->results) {
      Sift(result.admin_access, kAdminGate, at, "allocation");
      Sift(result.share_id, kCapacityGate, at, "allocation");
      Sift(result.consumed_capacity, kCapacityGate, at, "allocation");
      Sift(result.binding_conditions, kBindingGate, at, "allocation");
      Sift(result.binding_failure_conditions, kBindingGate, at, "allocation");
    }
  }

 private:
  template <typename V>
  static void ForEachValue(api::FlatMap<V>& map, const auto& visit) {
    map.Update(visit);
  }
  template <typename V>
  static void ForEachValue(const api::FlatMap<V>& map, const auto& visit) {
    for (const auto& [key, value] : map) visit(value);
  }

  // The field was written in `parent`, at or under `key`.
  template <typename T>
  void Sift(T& field, const DeviceGate& gate, Value parent, std::string_view key) {
    if constexpr (requires { field.empty(); }) {
      if (field.empty()) return;
    } else if (!field) {
      return;
    }
    if (!Note(gate, parent, key)) return;
    if constexpr (!std::is_const_v<T>) field = {};
  }

  // Says whether the gate is off.
  bool Note(const DeviceGate& gate, Value parent, std::string_view key) {
    if (gate.behaviour && release_.Has(*gate.behaviour)) return false;
    if (std::ranges::count(found, gate.name, &DisabledField::gate) == 0)
      found.push_back({gate.name, key.empty() ? parent : parent[key]});
    return true;
  }

  const config::Release& release_;
};

std::vector<DisabledField> Sieved(auto& object, const config::Release& release) {
  FieldSieve sieve(release);
  sieve.Run(object);
  return std::move(sieve.found);
}

void DropFromSpec(api::Ref<api::ResourceClaimSpec>& spec, const config::Release& release) {
  if (Sieved(*spec, release).empty()) return;
  auto own = std::make_shared<api::ResourceClaimSpec>(*spec);
  Sieved(*own, release);
  spec = std::move(own);
}

}  // namespace

std::vector<DisabledField> FindDisabledFields(const api::Object& object, const config::Release& release) {
  if (const auto* one = std::get_if<api::Ref<api::DeviceClass>>(&object)) return Sieved(**one, release);
  if (const auto* one = std::get_if<api::Ref<api::ResourceSlice>>(&object)) return Sieved(**one, release);
  if (const auto* one = std::get_if<api::Ref<api::ResourceClaim>>(&object)) return Sieved(**one, release);
  if (const auto* one = std::get_if<api::Ref<api::ResourceClaimTemplate>>(&object))
    return Sieved(**one, release);
  return {};
}

bool HasDisabledFields(const api::DeviceClass& object, const config::Release& release) {
  return !Sieved(object, release).empty();
}

bool HasDisabledFields(const api::ResourceSlice& slice, const config::Release& release) {
  return !Sieved(slice, release).empty();
}

bool HasDisabledFields(const api::ResourceClaim& claim, const config::Release& release) {
  return !Sieved(claim, release).empty();
}

bool HasDisabledFields(const api::ResourceClaimTemplate& object, const config::Release& release) {
  return !Sieved(object, release).empty();
}

void DropDisabledFields(api::DeviceClass& object, const config::Release& release) { Sieved(object, release); }

void DropDisabledFields(api::ResourceSlice& slice, const config::Release& release) { Sieved(slice, release); }

void DropDisabledFields(api::ResourceClaim& claim, const config::Release& release) {
  DropFromSpec(claim.spec, release);
  Sieved(claim, release);
}

void DropDisabledFields(api::ResourceClaimTemplate& object, const config::Release& release) {
  DropFromSpec(object.spec, release);
}

api::ResourceList ExtendedUsage(const store::Store& store, const config::Release& release,
                                const api::ResourceClaim& claim) {
  api::ResourceList usage;
  if (!release.Has(Behaviour::kDevicesInExtendedQuota) ||
      !release.Has(Behaviour::kExtendedResourcesByDevices))
    return usage;
  // The pod for whose extended resources the scheduler made it has been charged for those.
  api::ResourceList charged;
  const api::OwnerReference* owner = claim.metadata.Controller();
  if (owner != nullptr && claim.metadata.annotations.Get(api::kAnnotationExtendedResourceClaim) == "true") {
    const auto pod = store.Find<api::Pod>(claim.metadata.namespace_name, owner->name);
    if (!pod) return usage;
    charged = api::PodRequests(*pod->spec);
  }
  for (const auto& [name, count] : claim.spec->DevicesByClass()) {
    const auto device_class = store.Find<api::DeviceClass>({}, name);
    if (!device_class || !device_class->extended_resource_name) continue;
    for (const std::string& resource :
         {*device_class->extended_resource_name, std::string(api::kDeviceClassResourcePrefix) + name}) {
      if (count <= charged.Get(resource)) continue;
      usage[resource] += count;
      usage[resource] -= charged.Get(resource);
    }
  }
  return usage;
}

}  // namespace schedlab::apiserver
