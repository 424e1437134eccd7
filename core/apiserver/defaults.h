#pragma once

#include "api/object.h"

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

}  // namespace schedlab::apiserver
