#pragma once

#include <string_view>

#include "document/diagnostic.h"
#include "document/tree.h"
#include "suite/case.h"

namespace schedlab::conformance {

// The core reads a few fields of some structs, such as a pod's status, and passes over any others. In a
// fixture a slip there would quietly change the case, so this reports the keys that Kubernetes lacks.
void CheckPartlyReadStructs(std::string_view kind, document::Value object, Diagnostics& diagnostics);

// Throws BadCase for such a key in any of the case's objects. It is for runs that read them as the command
// does, which only warns.
void RefuseUnknownFields(Case& test);

}  // namespace schedlab::conformance
