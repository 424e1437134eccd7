#pragma once

#include "cel/function.h"

namespace schedlab::api {

// Kubernetes' format.dns1123Label().validate(text) and the like, for a cel::Environment. It is here, and not
// with the other libraries, since most of it is the API's own rules for names.
cel::Library FormatLibrary();

}  // namespace schedlab::api
