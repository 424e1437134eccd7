#pragma once

#include <string_view>

namespace schedlab::document {

// Whether a file that was found in a folder is meant to hold Kubernetes objects, however broken. A chart's
// values and a support bundle's logs are not.
bool MayHoldObjects(std::string_view bytes);

}  // namespace schedlab::document
