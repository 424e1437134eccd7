#pragma once

#include "document/diagnostic.h"
#include "simulation/input.h"

namespace schedlab::simulation {

// Reports what the input has that a real cluster would act on, and a run does not.
void ReportCaveats(const Input& input, Diagnostics& diagnostics);
// The part of that which also holds for the objects that a step applies.
void ReportUnmodelled(const api::Objects& objects, const config::Release& release, Diagnostics& diagnostics);

}  // namespace schedlab::simulation
