#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "schedlab.h"

// What the playground draws and browses, as JSON. wasm/src/overview.ts has the types, which may change in any
// release.
namespace schedlab {

// The nodes and pods once the cluster had settled after a step, where 0 is the input. Nothing if it has not.
std::optional<std::string> ClusterAfterStep(const Run& run, size_t step);
// The same as an attempt to schedule found them. Nothing if there was no such attempt.
std::optional<std::string> ClusterAtAttempt(const Run& run, size_t attempt);

// Where each object of the input is written, and the labels and taints that they use.
std::string Inventory(const Run& run);

}  // namespace schedlab
