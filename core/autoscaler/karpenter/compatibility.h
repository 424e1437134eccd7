#pragma once

#include <string>

#include "api/karpenter.h"
#include "autoscaler/karpenter/requirements.h"
#include "cluster/cluster.h"

namespace schedlab::autoscaler::karpenter {

// Whether a pool's taints and requirements allow a node for a pod, whatever the cloud has on offer.
struct Compatibility {
  std::string refusal;        // In Karpenter's words. Empty if they do.
  Requirements requirements;  // Then those of the pool, the pod and its volumes together.
};

Compatibility CheckCompatibility(const api::KarpenterNodePool& pool, const api::Pod& pod,
                                 const cluster::Storage& storage);

}  // namespace schedlab::autoscaler::karpenter
