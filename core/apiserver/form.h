#pragma once

#include <string_view>

#include "api/type_meta.h"
#include "document/diagnostic.h"
#include "document/tree.h"

// What `kubectl apply` refuses of an object by its form alone.
namespace schedlab::apiserver {

// Reports a kind, a version or a field that the release, such as "1.34", does not have, and a value of the
// wrong type. It passes custom resources, the fields of versions that are not stable, and any field that
// `stored` has: that is the cluster's own copy of the object, if there is one, and the cluster may be newer
// than schedlab.
Diagnostics CheckForm(document::Value object, api::TypeMeta type, document::Value stored,
                      std::string_view release);

// For input that goes to no real cluster, and so runs as far as it can be read.
Diagnostics AsWarnings(Diagnostics faults);

// Reading tells of some of the same faults. Of those at one place, this keeps the first of the gravest.
void DropRepeatedFaults(Diagnostics& diagnostics);

}  // namespace schedlab::apiserver
