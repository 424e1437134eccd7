#pragma once

#include "document/diagnostic.h"
#include "simulation/input.h"

namespace schedlab::simulation {

// Reports what the input has that a real cluster would act on, and a run does not.
void ReportCaveats(const Input& input, Diagnostics& diagnostics);
// The part of that about the taints that a node's state calls for.
void ReportMissingTaints(const api::Objects& objects, Diagnostics& diagnostics);
// The part of that which also holds for the objects that a step applies.
void ReportUnmodelled(const api::Objects& objects, const config::Release& release, Diagnostics& diagnostics);

// These two are parts of those: see release_caveats.cc.
// Reports the first use of each field that the release drops, and of each that needs a behaviour which is
// not modelled.
void ReportReleaseFields(const api::Objects& objects, const config::Release& release,
                         Diagnostics& diagnostics);
// Reports the unmodelled behaviours of the release that the configuration or the skipped kinds call for.
void ReportReleaseLimits(const Input& input, Diagnostics& diagnostics);

}  // namespace schedlab::simulation
