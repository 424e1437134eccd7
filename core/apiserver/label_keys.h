#pragma once

#include "api/pod.h"
#include "config/release.h"

namespace schedlab::apiserver {

// Adds to each selector of affinity and spreading what its matchLabelKeys and mismatchLabelKeys stand
// for. The server does this once, to a new pod, after the mutating plugins and before validation.
void MergeLabelKeys(const api::StringMap& pod_labels, const config::Release& release, api::PodSpec& spec);

}  // namespace schedlab::apiserver
