#include "framework/status.h"

#include "api/names.h"

namespace schedlab::framework {

std::string Status::Message() const { return api::Join(reasons, ", "); }

}  // namespace schedlab::framework
