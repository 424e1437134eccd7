#pragma once

#include <string_view>

#include "api/kind.h"
#include "document/tree.h"

// The earlier versions of resource.k8s.io. Up to v1beta1, a request has no `exactly` around its fields, and a
// device has `basic` around them.
namespace schedlab::api {

// Adds the object to `out` in its kind's current version. `later` gets the first field that `api_version`
// lacks, and that the current version has.
document::Value ConvertDeviceVersion(document::Value object, std::string_view api_version,
                                     const KindDescription& kind, document::Tree& out,
                                     document::Value& later);

}  // namespace schedlab::api
