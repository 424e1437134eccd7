#pragma once

#include <vector>

#include "simulation/input.h"

namespace schedlab::simulation {

// The objects as they are applied: the baseline's before the others, and of each a dump's first. No object
// from a cluster comes after a manifest of its name, which it would displace. Otherwise they keep their
// order. The nodes of a pool that a later pool of that name replaces are left out.
std::vector<const api::DecodedObject*> OrderObjects(const Manifests& manifests, const RunOptions& options);

}  // namespace schedlab::simulation
