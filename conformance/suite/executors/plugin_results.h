#pragma once

#include "cluster/ids.h"
#include "framework/cycle.h"
#include "framework/diagnosis.h"
#include "suite/json.h"
#include "suite/world.h"

// The parts of the result of `run: plugin` that are more than a call's answer.
namespace schedlab::conformance {

// The figures behind each of the node's reasons that is about a resource.
Json InsufficientResources(const framework::Cycle& cycle, const framework::Diagnosis& diagnosis,
                           cluster::NodeId node);

Json Details(const framework::Diagnosis& diagnosis, cluster::NodeId node);

// Sets `volumes` and `claims`, and what AddResourceClaims does.
void AddBindings(World& world, Json& result);

}  // namespace schedlab::conformance
