#pragma once

#include "api/object.h"
#include "config/release.h"

// The API server stores no field that its release does not know or has switched off, so nothing after it
// needs to ask for those behaviours.
namespace schedlab::apiserver {

bool HasDisabledFields(const api::Pod& pod, const config::Release& release);
bool HasDisabledFields(const api::Workload& workload, const config::Release& release);
bool HasDisabledFields(const api::PersistentVolume& volume, const config::Release& release);
bool HasDisabledFields(const api::PersistentVolumeClaim& claim, const config::Release& release);
template <typename T>
bool HasDisabledFields(const T& /*object*/, const config::Release& /*release*/) {
  return false;
}

void DropDisabledFields(api::Pod& pod, const config::Release& release);
void DropDisabledFields(api::Workload& workload, const config::Release& release);
void DropDisabledFields(api::PersistentVolume& volume, const config::Release& release);
void DropDisabledFields(api::PersistentVolumeClaim& claim, const config::Release& release);
template <typename T>
void DropDisabledFields(T& /*object*/, const config::Release& /*release*/) {}

}  // namespace schedlab::apiserver
