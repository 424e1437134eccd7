#pragma once

#include <vector>

#include "api/karpenter.h"
#include "autoscaler/karpenter/requirements.h"
#include "cluster/node_table.h"

// schedlab has no cloud's catalogue, so these are guesses at what Karpenter could launch.
namespace schedlab::autoscaler::karpenter {

struct Instance {
  api::ResourceList capacity;
  api::ResourceList allocatable;
  api::StringMap labels;  // Those that follow from its size.
};

// Those that the requirements allow, smallest first. Each has the extended resources and the disk space that
// `requests` ask for, unless it is of a type that the cluster has.
std::vector<Instance> InstancesFor(const Requirements& requirements, const api::ResourceList& requests,
                                   const cluster::NodeTable& nodes);

// The labels that the node might have, in each zone and capacity type that is allowed.
std::vector<api::StringMap> PlacementsFor(const Requirements& requirements, const cluster::NodeTable& nodes);

}  // namespace schedlab::autoscaler::karpenter
