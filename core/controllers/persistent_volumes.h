#pragma once

#include "apiserver/refusal.h"
#include "controllers/context.h"

namespace schedlab::controllers {

// Admits, stores and binds a claim that a controller wants, unless there is one of that name.
apiserver::Verdict EnsureClaim(const Context& context, api::PersistentVolumeClaim claim);

}  // namespace schedlab::controllers
