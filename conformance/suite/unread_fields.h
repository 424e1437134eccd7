#pragma once

#include <string_view>

#include "document/diagnostic.h"
#include "document/tree.h"

namespace schedlab::conformance {

// The core reads a few fields of some structs, such as a pod's status, and passes over any others. In a
// fixture a slip there would quietly change the case, so this reports the keys that Kubernetes lacks.
void CheckPartlyReadStructs(std::string_view kind, document::Value object, Diagnostics& diagnostics);

}  // namespace schedlab::conformance
