#pragma once

#include <string>
#include <vector>

#include "document/schema.h"
#include "document/tree.h"

namespace schedlab::document {

// For a member of a Kubernetes object that stands at the wrong level: the path of the nearest map that has
// such a field, as in spec.containers[].resources, or of several joined by "or". Empty unless `read` marks
// such a field as often misplaced.
std::string HomeOf(const Schemas& read, Value object, Value member);

// For a member of a pod or container that is not decoded, such as a probe: the fields that bear on scheduling
// and were indented into it.
std::vector<Value> BuriedIn(Value member);

// For such a member too: the numbers and booleans in a container's env, args or command, for which the API
// server refuses the pod.
std::vector<Value> NonStringsIn(Value member);

}  // namespace schedlab::document
