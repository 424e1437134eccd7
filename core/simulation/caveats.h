#pragma once

#include "document/diagnostic.h"
#include "simulation/input.h"

namespace schedlab::simulation {

// Reports what the input has that a real cluster would act on, and a run does not.
void ReportCaveats(const Input& input, Diagnostics& diagnostics);

}  // namespace schedlab::simulation
