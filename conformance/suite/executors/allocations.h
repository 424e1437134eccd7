#pragma once

#include "api/resource_claim.h"
#include "suite/json.h"
#include "suite/world.h"

// What claims were given, in the form of docs/fixtures/allocator.md.
namespace schedlab::conformance {

// `objects` has the slices, which decide whether a device's name is enough.
Json ToJson(const api::AllocationResult& allocation, const api::Objects& objects);

// Sets `resourceClaims`, `timestamped`, `extendedRequests` and `extendedMappings`.
void AddResourceClaims(World& world, Json& result);

// Sets `deviceCounts`, if the case has classes.
void AddDeviceCounts(World& world, Json& result);

}  // namespace schedlab::conformance
