#pragma once

#include "api/resource_claim.h"
#include "suite/json.h"

namespace schedlab::conformance {

// A claim's status.allocation, without its configuration and its time.
Json StoredAllocation(const api::AllocationResult& allocation);
// The same in the terms of docs/fixtures/attempt.md.
Json ComparedAllocation(const api::AllocationResult& allocation);

}  // namespace schedlab::conformance
