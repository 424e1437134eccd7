#include "plugins/dynamic_resources/reservation.h"

#include <fmt/format.h>

#include "api/names.h"
#include "config/behaviours.h"
#include "plugins/dynamic_resources/allocation.h"

namespace schedlab::plugins::dra {
namespace {

using ClaimDraft = std::shared_ptr<api::ResourceClaim>;
using framework::Status;

ClaimDraft DraftOf(const api::ResourceClaim& claim) { return std::make_shared<api::ResourceClaim>(claim); }

void PutClaim(cluster::Cluster& cluster, ClaimDraft claim) {
  cluster.Put(api::Ref<api::ResourceClaim>(std::move(claim)));
}

api::Ref<api::ResourceClaim> FindClaim(const framework::Cycle& cycle, const std::string& name) {
  return cycle.cluster().store().Find<api::ResourceClaim>(cycle.pod().metadata.namespace_name, name);
}

ClaimDraft MakeExtendedClaim(const framework::Cycle& cycle, api::Ref<api::ResourceClaimSpec> spec) {
  constexpr size_t kSuffix = 5;
  const api::ObjectMeta& pod = cycle.pod().metadata;
  auto claim = std::make_shared<api::ResourceClaim>();
  api::ObjectMeta& metadata = claim->metadata;
  metadata.kind = api::ResourceClaim::kKind.name;
  metadata.namespace_name = pod.namespace_name;
  metadata.generate_name = pod.name + "-extended-resources-";
  for (uint64_t bits = api::StableHash(pod.Key()); metadata.name.empty() || FindClaim(cycle, metadata.name);
       ++bits)
    metadata.name = metadata.generate_name.substr(0, 63 - kSuffix) + api::NameSuffix(bits, kSuffix);
  metadata.annotations[api::kAnnotationExtendedResourceClaim] = "true";
  metadata.owner_references.push_back({"v1", "Pod", pod.name, pod.uid, true});
  metadata.creation_timestamp = cycle.handle().now;
  claim->spec = std::move(spec);
  return claim;
}

// No driver runs here, so each is taken to do its part at once.
void MeetBindingConditions(framework::Cycle& cycle, api::ResourceClaimStatus& status) {
  for (const api::DeviceRequestAllocationResult& device : status.allocation->results) {
    if (!AwaitsBinding(status, device)) continue;
    std::erase_if(status.devices, [&](const api::AllocatedDeviceStatus& one) {
      return one.device == device.device && one.pool == device.pool && one.driver == device.driver;
    });
    status.devices.push_back({device.driver, device.pool, device.device, device.share_id});
    for (const std::string& type : device.binding_conditions)
      status.devices.back().conditions.push_back({type, "True"});
    const cluster::DeviceInfo* listed =
        cycle.cluster().devices().FindDevice(device.driver, device.pool, device.device);
    cycle.handle().Warn(
        "binding-conditions",
        fmt::format("devices of {} have binding conditions, which their driver is taken to meet at "
                    "once; in a cluster their pods wait until it does",
                    device.driver),
        listed != nullptr ? listed->device->origin["bindingConditions"] : document::Value());
  }
}

Status RefuseReservation(const api::ResourceClaim& claim, std::string_view error) {
  return Status::Error(
      fmt::format("add reservation to claim {}: ResourceClaim.resource.k8s.io \"{}\" is invalid: "
                  "status.reservedFor{}",
                  claim.metadata.Key(), claim.metadata.name, error));
}

api::ResourceClaimConsumerReference ReferenceTo(const api::Pod& pod) {
  return {"", "pods", pod.metadata.name, pod.metadata.uid};
}

// Writes nothing if nothing is left to do.
Status Complete(framework::Cycle& cycle, const api::ResourceClaim& claim) {
  const api::ResourceClaimStatus& status = claim.status;
  if (!status.allocation)
    return RefuseReservation(claim, ": Forbidden: may not be specified when `allocated` is not set");
  const bool reserved = status.IsReservedFor(cycle.pod().metadata);
  if (!reserved && status.reserved_for.size() >= api::kReservedForMaxSize) {
    return RefuseReservation(claim, fmt::format(": Too many: {}: must have at most {} items",
                                                status.reserved_for.size() + 1, api::kReservedForMaxSize));
  }
  const auto awaits = [&](const auto& device) { return AwaitsBinding(status, device); };
  const bool binds = cycle.cluster().release().Has(config::Behaviour::kDeviceBindingConditions) &&
                     std::ranges::any_of(status.allocation->results, awaits);
  if (reserved && !binds) return {};
  ClaimDraft draft = DraftOf(claim);
  if (!reserved) draft->status.reserved_for.push_back(ReferenceTo(cycle.pod()));
  if (binds) MeetBindingConditions(cycle, draft->status);
  PutClaim(cycle.handle().cluster, std::move(draft));
  return {};
}

Status RefuseEmptyClaim(framework::Cycle& cycle) {
  cycle.handle().Warn("claims-beside-extended-resource",
                      "this kube-scheduler cannot bind a pod that has resource claims and takes an extended "
                      "resource from its node, if a DeviceClass names that resource too; ask for the device "
                      "in a claim instead",
                      document::Nearest(cycle.pod().metadata.origin, "spec.resourceClaims"));
  return Status::Error(
      fmt::format("nil or empty request mappings, no update of pod {} ExtendedResourceClaimStatus",
                  cycle.pod().metadata.Key()));
}

Status DeletedMeanwhile(const framework::Cycle& cycle, const std::string& name) {
  return Status::Error(
      fmt::format("claim {}/{} got deleted in the meantime", cycle.pod().metadata.namespace_name, name));
}

}  // namespace

Reservation Assume(framework::Cycle& cycle, State& state, cluster::NodeId node) {
  Reservation reservation;
  const Quest& quest = state.QuestOn(cycle, node);
  reservation.has_empty_claim =
      !state.claims.empty() && !state.extended.supplied.empty() && !quest.extended.spec;
  if (!quest.verdicts) return reservation;
  const Demand& demand = quest.verdicts->demand();
  state.search.Run(cycle.cluster(), demand, node);
  uint32_t position = 0;
  const auto allocate = [&](ClaimDraft claim) {
    claim->status.allocation = AllocationOf(state.search, demand, position++, claim->metadata.Key(),
                                            cycle.nodes().NameOf(node), cycle.cluster().release());
    if (cycle.cluster().release().Has(config::Behaviour::kDeviceBindingConditions))
      claim->status.allocation->allocation_timestamp = cycle.handle().now;
    claim->status.reserved_for = {ReferenceTo(cycle.pod())};
    PutClaim(cycle.handle().cluster, std::move(claim));
  };
  for (const PodClaim& claim : state.claims) {
    if (claim.allocated()) continue;
    reservation.claims.push_back(claim.object->metadata.name);
    allocate(DraftOf(*claim.object));
  }
  if (quest.extended.spec) {
    ClaimDraft claim = MakeExtendedClaim(cycle, demand.specs.back());
    reservation.extended = {claim->metadata.name, quest.extended.mappings};
    allocate(std::move(claim));
  }
  return reservation;
}

Status Confirm(framework::Cycle& cycle, Reservation& reservation) {
  // kube-scheduler does not expect a pod to name a claim twice, and fails at the second.
  std::vector<std::string_view> seen;
  for (const api::PodResourceClaim& entry : cycle.spec().resource_claims) {
    const std::string* name = cycle.pod().ClaimName(entry);
    if (name == nullptr || name->empty()) continue;
    const api::Ref<api::ResourceClaim> claim = FindClaim(cycle, *name);
    if (!claim || claim->metadata.deletion_timestamp) return DeletedMeanwhile(cycle, *name);
    if (api::Contains(seen, *name)) {
      return RefuseReservation(
          *claim, fmt::format("[{}].uid: Duplicate value: \"{}\"", claim->status.reserved_for.size(),
                              cycle.pod().metadata.uid));
    }
    seen.push_back(*name);
    std::erase(reservation.claims, *name);
    if (Status status = Complete(cycle, *claim); !status.ok()) return status;
  }

  if (reservation.has_empty_claim) return RefuseEmptyClaim(cycle);
  const std::string& name = reservation.extended.resource_claim_name;
  if (name.empty()) return {};
  const api::Ref<api::ResourceClaim> claim = FindClaim(cycle, name);
  if (!claim) return DeletedMeanwhile(cycle, name);
  if (Status status = Complete(cycle, *claim); !status.ok()) return status;
  auto pod = std::make_shared<api::Pod>(cycle.pod());
  auto statuses = std::make_shared<api::PodClaimStatuses>(pod->status.claims ? *pod->status.claims
                                                                             : api::PodClaimStatuses());
  statuses->extended_resource_claim_status = reservation.extended;
  pod->status.claims = std::move(statuses);
  cycle.handle().cluster.Apply(store::Update{{cycle.info().id, api::Ref<api::Pod>(std::move(pod))},
                                             std::make_shared<api::Object>(cycle.info().pod)});
  return {};
}

void Withdraw(framework::Cycle& cycle, const Reservation& reservation) {
  cluster::Cluster& cluster = cycle.handle().cluster;
  for (const api::PodResourceClaim& entry : cycle.spec().resource_claims) {
    const std::string* name = cycle.pod().ClaimName(entry);
    const api::Ref<api::ResourceClaim> claim = name != nullptr ? FindClaim(cycle, *name) : nullptr;
    if (!claim) continue;
    if (api::Contains(reservation.claims, *name)) {
      Deallocate(cluster, *claim);
    } else if (claim->status.IsReservedFor(cycle.pod().metadata)) {
      ClaimDraft draft = DraftOf(*claim);
      std::erase_if(draft->status.reserved_for,
                    [&](const auto& one) { return one.Names(cycle.pod().metadata); });
      PutClaim(cluster, std::move(draft));
    }
  }
  if (const auto claim = FindClaim(cycle, reservation.extended.resource_claim_name)) cluster.Delete(claim);
}

void Deallocate(cluster::Cluster& cluster, const api::ResourceClaim& claim) {
  PutClaim(cluster, std::make_shared<api::ResourceClaim>(api::ResourceClaim{claim.metadata, claim.spec}));
}

}  // namespace schedlab::plugins::dra
