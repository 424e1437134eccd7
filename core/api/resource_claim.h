#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/condition.h"
#include "api/device.h"

// What pods ask of devices, and what they were given.
namespace schedlab::api {

inline constexpr std::string_view kExactCount = "ExactCount";
inline constexpr std::string_view kAllDevices = "All";
inline constexpr std::string_view kLabelAdminAccess = "resource.kubernetes.io/admin-access";
// On a claim that was made for a pod: the name of the pod's entry, or `true` for its extended resources.
inline constexpr std::string_view kAnnotationPodClaimName = "resource.kubernetes.io/pod-claim-name";
inline constexpr std::string_view kAnnotationExtendedResourceClaim =
    "resource.kubernetes.io/extended-resource-claim";
inline constexpr size_t kAllocationResultsMaxSize = 32;
inline constexpr size_t kReservedForMaxSize = 256;

// With a class's name before it, the resource by which a quota limits that class's devices.
inline constexpr std::string_view kDeviceClassQuotaSuffix = ".deviceclass.resource.k8s.io/devices";

struct CapacityRequirements {
  ResourceList requests;
  bool operator==(const CapacityRequirements&) const = default;
};

struct ExactDeviceRequest {
  std::string device_class_name;
  std::vector<DeviceSelector> selectors;
  std::string allocation_mode;
  int64_t count = 0;          // 0 with All.
  bool admin_access = false;  // Never in a subrequest.
  std::vector<Toleration> tolerations;
  std::optional<CapacityRequirements> capacity;
  Origin origin;

  bool TakesAll() const { return allocation_mode == kAllDevices; }
  bool operator==(const ExactDeviceRequest&) const = default;
};

struct DeviceSubRequest : ExactDeviceRequest {
  std::string name;
  bool operator==(const DeviceSubRequest&) const = default;
};

// A valid one has exactly one of the two.
struct DeviceRequest {
  std::string name;
  std::optional<ExactDeviceRequest> exactly;
  std::vector<DeviceSubRequest> first_available;
  bool operator==(const DeviceRequest&) const = default;
};

struct DeviceConstraint {
  std::vector<std::string> requests;  // REQUEST or REQUEST/SUBREQUEST. Empty for all.
  std::optional<std::string> match_attribute;
  std::optional<std::string> distinct_attribute;
  Origin origin;
  bool operator==(const DeviceConstraint&) const = default;
};

// The fields of spec.devices.
struct ResourceClaimSpec {
  std::vector<DeviceRequest> requests;
  std::vector<DeviceConstraint> constraints;
  std::vector<DeviceConfiguration> config;

  // The most that it may take of each class.
  ResourceList DevicesByClass() const;
  bool operator==(const ResourceClaimSpec&) const = default;
};

struct DeviceRequestAllocationResult {
  std::string request;  // REQUEST or REQUEST/SUBREQUEST.
  std::string driver;
  std::string pool;
  std::string device;
  bool admin_access = false;
  std::vector<Toleration> tolerations;
  std::vector<std::string> binding_conditions;
  std::vector<std::string> binding_failure_conditions;
  std::optional<std::string> share_id;
  ResourceList consumed_capacity;
  bool operator==(const DeviceRequestAllocationResult&) const = default;
};

struct AllocationResult {
  std::vector<DeviceRequestAllocationResult> results;  // devices.results
  std::vector<DeviceConfiguration> config;             // devices.config
  std::optional<NodeSelector> node_selector;           // Without one, every node reaches the devices.
  std::optional<Time> allocation_timestamp;
  bool operator==(const AllocationResult&) const = default;
};

struct ResourceClaimConsumerReference {
  std::string api_group;
  std::string resource;
  std::string name;
  std::string uid;

  bool IsPod() const { return api_group.empty() && resource == "pods"; }
  // Compares uids where both sides have one, and otherwise names.
  bool Names(const ObjectMeta& pod) const;
  bool operator==(const ResourceClaimConsumerReference&) const = default;
};

// What a driver says of a device that it has prepared.
struct AllocatedDeviceStatus {
  std::string driver;
  std::string pool;
  std::string device;
  std::optional<std::string> share_id;
  std::vector<Condition> conditions;
};

struct ResourceClaimStatus {
  std::optional<AllocationResult> allocation;
  std::vector<ResourceClaimConsumerReference> reserved_for;
  std::vector<AllocatedDeviceStatus> devices;

  bool IsReservedFor(const ObjectMeta& pod) const;
};

struct ResourceClaim {
  static const KindDescription kKind;
  ObjectMeta metadata;
  Ref<ResourceClaimSpec> spec;  // Never null once decoded. The claims of one template share its spec.
  ResourceClaimStatus status;
  // What quotas on extended resources charge it. That depends on the classes, so admission works it out.
  ResourceList extended_usage;
};

struct ResourceClaimTemplate {
  static const KindDescription kKind;
  ObjectMeta metadata;
  ObjectMeta claim_metadata;    // spec.metadata
  Ref<ResourceClaimSpec> spec;  // spec.spec. Never null once decoded.
};

void Decode(document::Field field, ResourceClaim& out);
void Decode(document::Field field, ResourceClaimTemplate& out);

}  // namespace schedlab::api
