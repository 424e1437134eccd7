#pragma once

#include "document/diagnostic.h"
#include "simulation/simulation.h"

namespace schedlab::lint {

// Warnings and notes about input that Kubernetes accepts but that seldom does what was meant, judged by the
// cluster as it is now. docs/lints.md lists them.
Diagnostics Lint(const simulation::Simulation& simulation);

// The part of that which says whose outcome hangs on devices that a dump leaves out.
Diagnostics DoubtDevices(const simulation::Simulation& simulation);

}  // namespace schedlab::lint
