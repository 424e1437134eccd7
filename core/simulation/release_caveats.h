#pragma once

#include "api/object.h"
#include "config/release.h"
#include "document/diagnostic.h"
#include "simulation/input.h"

namespace schedlab::simulation {

// Reports the first use of each field that the release drops, and of each that needs a behaviour which is
// not modelled.
void ReportReleaseFields(const api::Objects& objects, const config::Release& release,
                         Diagnostics& diagnostics);
// Reports the unmodelled behaviours of the release that the configuration or the skipped kinds call for.
void ReportReleaseLimits(const Input& input, Diagnostics& diagnostics);

}  // namespace schedlab::simulation
