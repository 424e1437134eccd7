#pragma once

#include "document/diagnostic.h"
#include "document/tree.h"
#include "suite/case.h"
#include "suite/json.h"

// A case's `expect`.
namespace schedlab::conformance {

// Throws BadCase if it is malformed, or could not fail.
void ValidateExpectation(const Case& test, document::Value expect);

// Each difference from a run's result, at the place of what was expected. `expect` has been validated.
Diagnostics Compare(document::Value expect, const Json& result);

}  // namespace schedlab::conformance
