#include "plugins/dynamic_resources/pod_claims.h"

#include <fmt/format.h>

#include <algorithm>

#include "config/behaviours.h"

namespace schedlab::plugins::dra {
namespace {

std::optional<Obstacle> CheckRequest(const cluster::Cluster& cluster, const PodClaim& claim,
                                     uint32_t position) {
  using enum Obstacle::Kind;
  const api::DeviceRequest& request = claim.object->spec->requests[position];
  const auto obstacle = [&](Obstacle::Kind kind, std::string message,
                            std::optional<uint32_t> subrequest = {}) {
    return Obstacle{kind, claim.entry, std::move(message), claim.object, position, subrequest};
  };
  const auto of_claim = [&](std::string_view problem) {
    return fmt::format("resource claim {}, request {}: {}", claim.object->metadata.Key(), request.name,
                       problem);
  };
  const auto lacks_class = [&](const api::ExactDeviceRequest& one) {
    return cluster.devices().FindClass(one.device_class_name) == nullptr;
  };
  const auto no_class = [](const std::string& name, const api::ExactDeviceRequest& one) {
    return fmt::format("request {}: device class {} does not exist", name, one.device_class_name);
  };

  if (request.exactly) {
    if (lacks_class(*request.exactly)) return obstacle(kNoClass, no_class(request.name, *request.exactly));
    return std::nullopt;
  }
  if (request.first_available.empty()) return obstacle(kEmptyRequest, of_claim("unknown request type"));
  if (!cluster.release().Has(config::Behaviour::kPrioritizedList))
    return obstacle(kNeedsPrioritizedList,
                    of_claim("has subrequests, but the DRAPrioritizedList feature is disabled"));
  for (uint32_t at = 0; at < request.first_available.size(); ++at) {
    const api::DeviceSubRequest& one = request.first_available[at];
    if (lacks_class(one)) return obstacle(kNoClass, no_class(request.name + "/" + one.name, one), at);
  }
  return std::nullopt;
}

// Reserve writes an allocation together with its pod, where kube-scheduler keeps it to itself until PreBind.
bool IsAssumed(const cluster::Cluster& cluster, const api::ResourceClaim& claim) {
  const auto& users = claim.status.reserved_for;
  if (users.size() != 1 || !users[0].IsPod()) return false;
  const auto pod = cluster.store().TableOf<api::Pod>().Find({}, claim.metadata.namespace_name, users[0].name);
  return pod && cluster.IsPlaced(*pod) && !cluster.IsBound(*pod);
}

size_t CountTrue(const api::ResourceClaimStatus& status, const api::DeviceRequestAllocationResult& device,
                 const std::vector<std::string>& types) {
  const auto reported = std::ranges::find_if(status.devices, [&](const api::AllocatedDeviceStatus& one) {
    return one.device == device.device && one.pool == device.pool && one.driver == device.driver;
  });
  if (reported == status.devices.end()) return 0;
  return std::ranges::count_if(types, [&](const std::string& type) {
    const api::Condition* condition = api::FindCondition(reported->conditions, type);
    return condition != nullptr && condition->status == "True";
  });
}

}  // namespace

std::optional<Obstacle> FindClaims(const cluster::Cluster& cluster, const api::Pod& pod,
                                   std::vector<PodClaim>& claims) {
  using enum Obstacle::Kind;
  claims.clear();
  const api::ObjectMeta& metadata = pod.metadata;
  for (uint32_t at = 0; at < pod.spec->resource_claims.size(); ++at) {
    const api::PodResourceClaim& entry = pod.spec->resource_claims[at];
    const std::string* name = pod.ClaimName(entry);
    if (name == nullptr)
      return Obstacle{kNotMade, at, fmt::format("pod \"{}\": ResourceClaim not created yet", metadata.Key())};
    if (name->empty()) continue;
    auto claim = cluster.store().Find<api::ResourceClaim>(metadata.namespace_name, *name);
    if (!claim)
      return Obstacle{kMissing, at,
                      fmt::format("could not find ResourceClaim \"{}/{}\"", metadata.namespace_name, *name)};
    if (claim->metadata.deletion_timestamp)
      return Obstacle{kBeingDeleted, at, fmt::format("resourceclaim \"{}\" is being deleted", *name), claim};
    if (!entry.resource_claim_name && !claim->metadata.IsControlledBy(metadata)) {
      const std::string_view word = cluster.release().Has(config::Behaviour::kDeviceErrors) ? "Pod" : "pod";
      return Obstacle{kOfAnotherPod, at,
                      fmt::format("ResourceClaim {1} was not created for {0} {2} ({0} is not owner)", word,
                                  claim->metadata.Key(), metadata.Key()),
                      claim};
    }
    claims.push_back({at, std::move(claim)});
  }
  return std::nullopt;
}

std::optional<Obstacle> CheckClaims(const cluster::Cluster& cluster, const std::vector<PodClaim>& claims) {
  for (const PodClaim& claim : claims) {
    if (IsAssumed(cluster, *claim.object)) {
      return Obstacle{
          Obstacle::Kind::kBeingAllocated, claim.entry,
          fmt::format("resource claim {} is in the process of being allocated", claim.object->metadata.Key()),
          claim.object};
    }
    for (uint32_t at = 0; !claim.allocated() && at < claim.object->spec->requests.size(); ++at) {
      if (std::optional<Obstacle> obstacle = CheckRequest(cluster, claim, at)) return obstacle;
    }
  }
  return std::nullopt;
}

bool AwaitsBinding(const api::ResourceClaimStatus& status, const api::DeviceRequestAllocationResult& device) {
  return CountTrue(status, device, device.binding_conditions) < device.binding_conditions.size();
}

// Kubernetes looks no further than the first device that is not ready.
bool HasBindingFailed(const api::ResourceClaimStatus& status, api::Time now, api::Duration timeout) {
  const std::optional<api::Time>& since = status.allocation->allocation_timestamp;
  for (const api::DeviceRequestAllocationResult& device : status.allocation->results) {
    if (device.binding_conditions.empty()) continue;
    if (CountTrue(status, device, device.binding_failure_conditions) > 0) return true;
    if (AwaitsBinding(status, device)) return since && *since + timeout < now;
  }
  return false;
}

void ExtendedNeeds::Read(const cluster::Cluster& cluster, const cluster::PodInfo& pod) {
  supplied.clear();
  others.clear();
  leftover.reset();
  if (cluster.devices().empty()) return;
  const bool knows_implicit_names = cluster.release().Has(config::Behaviour::kExtendedResourceOnce);
  for (const cluster::Amount need : pod.requests.needed) {
    if (need.resource < cluster::kFirstScalarResource) continue;
    const std::string& name = cluster.pods().resources()[need.resource];
    if (!api::IsExtendedResource(name) &&
        !(knows_implicit_names && name.starts_with(api::kDeviceClassResourcePrefix)))
      continue;
    if (const api::DeviceClass* device_class = cluster.devices().ClassSupplying(name)) {
      supplied.push_back({need.resource, device_class});
    } else {
      others.push_back(need.resource);
    }
  }
  if (supplied.empty()) return;
  for (const store::ObjectId id : cluster.devices().extended_resource_claims()) {
    const api::Ref<api::ResourceClaim>& claim = cluster.store().Get<api::ResourceClaim>(id);
    if (claim->metadata.namespace_name == pod.pod->metadata.namespace_name &&
        claim->metadata.IsControlledBy(pod.pod->metadata))
      leftover = claim;
  }
}

}  // namespace schedlab::plugins::dra
