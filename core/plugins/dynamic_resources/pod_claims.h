#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "cluster/cluster.h"
#include "plugins/dynamic_resources/extended_resources.h"

namespace schedlab::plugins::dra {

struct PodClaim {
  uint32_t entry;  // In the pod's resourceClaims.
  api::Ref<api::ResourceClaim> object;

  bool allocated() const { return object->status.allocation.has_value(); }
};

// Why no node is worth trying.
struct Obstacle {
  enum class Kind : uint8_t {
    kNotMade,  // From its template.
    kMissing,
    kBeingDeleted,
    kOfAnotherPod,
    kBeingAllocated,  // For another pod, which waits at Permit.
    // These three have a request.
    kNoClass,
    kNeedsPrioritizedList,
    kEmptyRequest,
  };

  Kind kind;
  uint32_t entry;
  std::string message;                 // Kubernetes' own.
  api::Ref<api::ResourceClaim> claim;  // Null for the first two.
  uint32_t request = 0;
  std::optional<uint32_t> subrequest;
};

// The claims behind the pod's resourceClaims, in order, as far as the first that is an obstacle.
std::optional<Obstacle> FindClaims(const cluster::Cluster& cluster, const api::Pod& pod,
                                   std::vector<PodClaim>& claims);
// What keeps them from being allocated anywhere.
std::optional<Obstacle> CheckClaims(const cluster::Cluster& cluster, const std::vector<PodClaim>& claims);

// Whether a driver has failed to bind one of the allocated devices, or has not done so in time.
bool HasBindingFailed(const api::ResourceClaimStatus& status, api::Time now, api::Duration timeout);
// Whether a driver has yet to report that it has bound the device.
bool AwaitsBinding(const api::ResourceClaimStatus& status, const api::DeviceRequestAllocationResult& device);

// A pod's extended resources, if a class supplies any of them.
struct ExtendedNeeds {
  std::vector<SuppliedResource> supplied;  // By name.
  std::vector<cluster::ResourceId> others;
  api::Ref<api::ResourceClaim> leftover;  // What an earlier attempt made for them, if the input has that.

  void Read(const cluster::Cluster& cluster, const cluster::PodInfo& pod);
};

}  // namespace schedlab::plugins::dra
