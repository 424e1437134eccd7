#pragma once

#include "api/object.h"
#include "config/release.h"

// The API server's defaulting, as far as the scheduler can see it. Constant defaults of other kinds are
// the initial values of their structs.
namespace schedlab::apiserver {

// For a pod. A workload's template takes no requests from its limits, so it must not pass through here.
void SetDefaults(api::PodSpec& spec);
void SetDefaults(api::Namespace& object);
void SetDefaults(api::LimitRange& object);
void SetDefaults(api::Node& node);
void SetDefaults(api::PersistentVolume& volume);
void SetDefaults(api::PersistentVolumeClaim& claim);
template <typename T>
void SetDefaults(T& /*object*/) {}

// Adds to each selector of affinity and spreading what its matchLabelKeys and mismatchLabelKeys stand
// for. The server does this once, to a new pod, after the mutating plugins and before validation.
void MergeLabelKeys(const api::StringMap& pod_labels, const config::Release& release, api::PodSpec& spec);

}  // namespace schedlab::apiserver
