#pragma once

#include "api/pod.h"

namespace schedlab::apiserver {

// Lets a pod stay five minutes on a node that is not ready or unreachable, unless it says otherwise.
void AddDefaultTolerations(api::PodSpec& spec);

}  // namespace schedlab::apiserver
