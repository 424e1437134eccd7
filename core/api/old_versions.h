#pragma once

#include <string_view>

#include "api/object.h"
#include "document/tree.h"

// API versions that Kubernetes once served for the kinds that we read.
namespace schedlab::api {

// Adds the object to `out` in its kind's current version, with the defaults of the old one written out, as
// `kubectl convert` would.
document::Value ConvertOldVersion(document::Value object, std::string_view api_version, const Kind& kind,
                                  document::Tree& out);

}  // namespace schedlab::api
