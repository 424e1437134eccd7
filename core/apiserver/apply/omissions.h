#pragma once

#include <optional>

#include "api/workload.h"
#include "document/diagnostic.h"

namespace schedlab::apiserver {

// A doubt, if `merged` has something that bears on the outcome only because it was kept from the
// stored object: the tool that applies the manifest may well remove it.
std::optional<Diagnostic> DoubtOmissions(const api::Workload& manifest, const api::Workload& merged);

}  // namespace schedlab::apiserver
