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
// Whether that would change nothing.
bool HasDefaults(const api::Node& node);
void SetDefaults(api::PersistentVolume& volume);
void SetDefaults(api::PersistentVolumeClaim& claim);
template <typename T>
void SetDefaults(T& /*object*/) {}

// Adds to each selector of affinity and spreading what its matchLabelKeys and mismatchLabelKeys stand
// for. The server does this once, to a new pod, after the mutating plugins and before validation.
void MergeLabelKeys(const api::StringMap& pod_labels, const config::Release& release, api::PodSpec& spec);

// The API server stores no field that its release does not know or has switched off, so nothing after it
// needs to ask for those behaviours.
bool HasDisabledFields(const api::Pod& pod, const config::Release& release);
bool HasDisabledFields(const api::Workload& workload, const config::Release& release);
bool HasDisabledFields(const api::PersistentVolume& volume, const config::Release& release);
bool HasDisabledFields(const api::PersistentVolumeClaim& claim, const config::Release& release);
bool HasDisabledFields(const api::DeviceClass& object, const config::Release& release);
bool HasDisabledFields(const api::ResourceSlice& slice, const config::Release& release);
bool HasDisabledFields(const api::ResourceClaim& claim, const config::Release& release);
bool HasDisabledFields(const api::ResourceClaimTemplate& object, const config::Release& release);
bool HasDisabledFields(const api::ResourceQuota& quota, const config::Release& release);
template <typename T>
bool HasDisabledFields(const T& /*object*/, const config::Release& /*release*/) {
  return false;
}

void DropDisabledFields(api::Pod& pod, const config::Release& release);
void DropDisabledFields(api::Workload& workload, const config::Release& release);
void DropDisabledFields(api::PersistentVolume& volume, const config::Release& release);
void DropDisabledFields(api::PersistentVolumeClaim& claim, const config::Release& release);
void DropDisabledFields(api::DeviceClass& object, const config::Release& release);
void DropDisabledFields(api::ResourceSlice& slice, const config::Release& release);
void DropDisabledFields(api::ResourceClaim& claim, const config::Release& release);
void DropDisabledFields(api::ResourceClaimTemplate& object, const config::Release& release);
void DropDisabledFields(api::ResourceQuota& quota, const config::Release& release);
template <typename T>
void DropDisabledFields(T& /*object*/, const config::Release& /*release*/) {}

}  // namespace schedlab::apiserver
