#pragma once

#include <cstddef>
#include <optional>

#include "document/diagnostic.h"
#include "schedlab.h"

// What a check asks of its input beyond what a run does: that there is a change, that it is whole, and that
// kubectl would send it.
namespace schedlab::check {

// How many of the workspace's first files are the baseline's.
size_t CountBaselineFiles(const Workspace& workspace, const Workspace& baseline);

// Adds errors to the run's `diagnostics`, and makes errors of those warnings that tell of input that was not
// judged.
void VetChange(const Run& run, const std::optional<Workspace>& baseline, Diagnostics& diagnostics);

}  // namespace schedlab::check
