#pragma once

#include <string>

#include "schedlab.h"

namespace schedlab::conformance {

// Run::Finish, with every cache and index held to what a fresh start gives: each attempt is made again on a
// cluster indexed anew from the store, by plugins that have seen no pod. `unused` is a copy of the run from
// before its first attempt. Returns the first difference, or an empty string.
std::string FinishCheckingCaches(Run& run, const Run& unused);

inline std::string FinishCheckingCaches(Run& run) { return FinishCheckingCaches(run, Run(run)); }

}  // namespace schedlab::conformance
