#pragma once

#include <string_view>

#include "api/object.h"

namespace schedlab::api {

// The kind that kubectl takes the word for: Deployment, deploy, deployments.apps. Null if there is none.
const Kind* KindCalled(std::string_view word);

}  // namespace schedlab::api
