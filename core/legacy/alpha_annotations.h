#pragma once

#include "api/object.h"
#include "document/diagnostic.h"

// Before Kubernetes 1.6, affinity, tolerations and taints were JSON in annotations.
namespace schedlab::legacy {

// Moves what the annotations of pods and nodes say into their fields. Tolerations and taints are added, and
// an affinity counts only where the pod's spec has none of that kind.
void ReadAlphaAnnotations(api::Objects& objects, Diagnostics& diagnostics);

// One warning for each of the annotations that is in use.
void WarnOfAlphaAnnotations(const api::Objects& objects, Diagnostics& diagnostics);

}  // namespace schedlab::legacy
