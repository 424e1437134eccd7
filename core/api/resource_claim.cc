#include "api/resource_claim.h"

namespace schedlab::api {

using document::Field;

bool ResourceClaimConsumerReference::Names(const ObjectMeta& pod) const {
  return IsPod() && (!uid.empty() && !pod.uid.empty() ? uid == pod.uid : name == pod.name);
}

bool ResourceClaimStatus::IsReservedFor(const ObjectMeta& pod) const {
  return std::ranges::any_of(reserved_for, [&](const auto& consumer) { return consumer.Names(pod); });
}

ResourceList ResourceClaimSpec::DevicesByClass() const {
  const auto most = [](const ExactDeviceRequest& one) -> ResourceList {
    return {{one.device_class_name, Quantity::Units(one.TakesAll() ? kAllocationResultsMaxSize : one.count)}};
  };
  ResourceList total;
  for (const DeviceRequest& request : requests) {
    ResourceList worst = request.exactly ? most(*request.exactly) : ResourceList();
    for (const DeviceSubRequest& choice : request.first_available) RaiseTo(worst, most(choice));
    AddTo(total, worst);
  }
  return total;
}

static void Decode(Field field, CapacityRequirements& out) { field.Read({{"requests", out.requests}}); }

// `own` is the field that a request or a subrequest has to itself.
static void DecodeRequest(Field field, document::Member own, ExactDeviceRequest& out) {
  out.origin = {field.value()};
  field.Read({own,
              {"deviceClassName", out.device_class_name},
              {"selectors", out.selectors},
              {"allocationMode", out.allocation_mode},
              {"count", out.count},
              {"tolerations", out.tolerations},
              {"capacity", out.capacity}});
  // A claim from a cluster has these defaults too, so they are set here and not on admission.
  if (out.allocation_mode.empty()) out.allocation_mode = kExactCount;
  if (out.allocation_mode == kExactCount && out.count == 0) out.count = 1;
  for (Toleration& toleration : out.tolerations) {
    if (toleration.op.empty()) toleration.op = "Equal";
  }
}

static void Decode(Field field, ExactDeviceRequest& out) {
  DecodeRequest(field, {"adminAccess", out.admin_access}, out);
}

static void Decode(Field field, DeviceSubRequest& out) { DecodeRequest(field, {"name", out.name}, out); }

static void Decode(Field field, DeviceRequest& out) {
  field.Read({{"name", out.name}, {"exactly", out.exactly}, {"firstAvailable", out.first_available}});
}

static void Decode(Field field, DeviceConstraint& out) {
  out.origin = {field.value()};
  field.Read({{"requests", out.requests},
              {"matchAttribute", out.match_attribute},
              {"distinctAttribute", out.distinct_attribute}});
}

static Ref<ResourceClaimSpec> DecodeClaimSpec(Field field) {
  auto spec = std::make_shared<ResourceClaimSpec>();
  auto config = [&](Field list) {
    DecodeConfigurations(list, "resource.DeviceClaimConfiguration", spec->config);
  };
  auto devices = [&](Field inner) {
    inner.Read({{"requests", spec->requests}, {"constraints", spec->constraints}, {"config", config}});
  };
  field.Read({{"devices", devices}});
  return spec;
}

static void Decode(Field field, DeviceRequestAllocationResult& out) {
  field.ReadSome({{"request", out.request},
                  {"driver", out.driver},
                  {"pool", out.pool},
                  {"device", out.device},
                  {"adminAccess", out.admin_access},
                  {"tolerations", out.tolerations},
                  {"bindingConditions", out.binding_conditions},
                  {"bindingFailureConditions", out.binding_failure_conditions},
                  {"shareID", out.share_id},
                  {"consumedCapacity", out.consumed_capacity}});
}

static void Decode(Field field, AllocationResult& out) {
  auto config = [&](Field list) {
    DecodeConfigurations(list, "resource.DeviceAllocationConfiguration", out.config);
  };
  auto devices = [&](Field inner) { inner.Read({{"results", out.results}, {"config", config}}); };
  field.ReadSome({{"devices", devices},
                  {"nodeSelector", out.node_selector},
                  {"allocationTimestamp", out.allocation_timestamp}});
}

static void Decode(Field field, ResourceClaimConsumerReference& out) {
  field.Read({{"apiGroup", out.api_group}, {"resource", out.resource}, {"name", out.name}, {"uid", out.uid}});
}

static void Decode(Field field, AllocatedDeviceStatus& out) {
  field.ReadSome({{"driver", out.driver},
                  {"pool", out.pool},
                  {"device", out.device},
                  {"shareID", out.share_id},
                  {"conditions", out.conditions}});
}

void Decode(Field field, ResourceClaim& out) {
  DecodeEnvelope(field, out.metadata);
  out.spec = DecodeClaimSpec(field["spec"]);
  field["status"].ReadSome({{"allocation", out.status.allocation},
                            {"reservedFor", out.status.reserved_for},
                            {"devices", out.status.devices}});
}

void Decode(Field field, ResourceClaimTemplate& out) {
  field.Read({"apiVersion", "kind", {"metadata", out.metadata}, "spec"});
  field["spec"].Read({{"metadata", out.claim_metadata}, "spec"});
  out.spec = DecodeClaimSpec(field["spec"]["spec"]);
}

// clang-format off
const KindDescription ResourceClaim::kKind = {
    .name = "ResourceClaim", .api_version = kResourceApiVersion, .namespaced = true, .topic = Topic::kDevices,
    .summary = "A request for devices, and the devices that it was given.",
    .beta_versions = "resource.k8s.io/v1beta2 resource.k8s.io/v1beta1", .old_versions = "resource.k8s.io/v1alpha3",
    .removed_in = "1.34",
    .fields = R"(!spec:ResourceClaimSpec status:ResourceClaimStatus
ResourceClaimSpec !devices:DeviceClaim
DeviceClaim !requests:[]DeviceRequest !constraints:[]DeviceConstraint !config:[]DeviceConfiguration
DeviceRequest name:name !exactly:ExactDeviceRequest !firstAvailable:[]DeviceSubRequest
ExactDeviceRequest !deviceClassName:name !selectors:[]DeviceSelector !allocationMode:keyword !count:int !adminAccess:bool
  !tolerations:[]Toleration !capacity:CapacityRequirements
DeviceSubRequest name:name deviceClassName:name selectors:[]DeviceSelector allocationMode:keyword count:int
  tolerations:[]Toleration capacity:CapacityRequirements
CapacityRequirements requests:{}quantity
DeviceConstraint requests:[]labelKey !matchAttribute:attributeName !distinctAttribute:attributeName
ResourceClaimStatus allocation:AllocationResult reservedFor:[]ClaimConsumer devices:[]AllocatedDeviceStatus
AllocationResult devices:DeviceAllocation nodeSelector:NodeSelector allocationTimestamp:time
DeviceAllocation results:[]AllocatedDevice config:[]DeviceConfiguration
AllocatedDevice request:labelKey driver:labelKey pool:pool device:name adminAccess:bool tolerations:[]Toleration
  bindingConditions:[]labelKey bindingFailureConditions:[]labelKey shareID:shareID consumedCapacity:{}quantity
ClaimConsumer apiGroup:name resource:name name:name uid:uid
AllocatedDeviceStatus driver:labelKey pool:pool device:name shareID:shareID conditions:[]DeviceCondition
DeviceCondition type:labelKey status:keyword)"};

const KindDescription ResourceClaimTemplate::kKind = {
    .name = "ResourceClaimTemplate", .api_version = kResourceApiVersion, .namespaced = true, .topic = Topic::kDevices,
    .summary = "The claim that each pod gets for itself.",
    .beta_versions = "resource.k8s.io/v1beta2 resource.k8s.io/v1beta1", .old_versions = "resource.k8s.io/v1alpha3",
    .removed_in = "1.34",
    .fields = R"(!spec:ClaimTemplateSpec
ClaimTemplateSpec metadata:ObjectMeta !spec:ResourceClaimSpec)"};
// clang-format on

}  // namespace schedlab::api
