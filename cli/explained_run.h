#pragma once

#include "cli/output.h"
#include "schedlab.h"

namespace schedlab::cli {

// Prints what Output::Print would of run.GetResult(/*explain=*/true), but holds the explanations of only a
// few pods at a time. `result` is the run's without them. Returns the exit status.
int PrintExplained(const Run& run, Result& result, const Diagnostics& earlier, const Output& output);

}  // namespace schedlab::cli
