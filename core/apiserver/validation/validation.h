#pragma once

#include "api/field_error.h"
#include "api/object.h"
#include "apiserver/validation/common.h"
#include "config/release.h"

// The API server's validation of defaulted objects, for the fields that bear on scheduling. Errors come
// in the server's order; where it walks a map, and so has none, they come in key order.
namespace schedlab::apiserver {

void Validate(const api::Namespace& object, api::FieldErrors& errors);
void Validate(const api::PriorityClass& object, api::FieldErrors& errors);
void Validate(const api::RuntimeClass& object, api::FieldErrors& errors);
void Validate(const api::LimitRange& object, api::FieldErrors& errors);
void Validate(const api::StorageClass& object, api::FieldErrors& errors);
void Validate(const api::CsiStorageCapacity& object, api::FieldErrors& errors);
void Validate(const api::Node& node, api::FieldErrors& errors);
void Validate(const api::CsiNode& object, api::FieldErrors& errors);
void Validate(const api::PersistentVolumeClaim& claim, api::FieldErrors& errors);
void Validate(const api::VolumeAttachment& object, api::FieldErrors& errors);
void Validate(const api::Service& service, api::FieldErrors& errors);
void Validate(const api::PodDisruptionBudget& budget, api::FieldErrors& errors);
// Of a kind that has no rules of its own.
template <typename T>
void Validate(const T& object, api::FieldErrors& errors) {
  ValidateMetadata(object.metadata, api::CheckDnsSubdomain, errors);
}
// These differ between releases.
void Validate(const api::PersistentVolume& volume, api::FieldErrors& errors,
              const config::Release& release = config::DefaultRelease());
void Validate(const api::Workload& workload, api::FieldErrors& errors,
              const config::Release& release = config::DefaultRelease());
void Validate(const api::Pod& pod, api::FieldErrors& errors,
              const config::Release& release = config::DefaultRelease());

// The spec of a pod or a template, at `path`.
void ValidateSpec(const api::Pod& pod, const config::Release& release, const api::Path& path,
                  api::FieldErrors& errors);

// What an update must meet besides Validate.
void ValidateChange(const api::PriorityClass& now, const api::PriorityClass& old, api::FieldErrors& errors);
void ValidateChange(const api::RuntimeClass& now, const api::RuntimeClass& old, api::FieldErrors& errors);
void ValidateChange(const api::StorageClass& now, const api::StorageClass& old, api::FieldErrors& errors);
void ValidateChange(const api::CsiStorageCapacity& now, const api::CsiStorageCapacity& old,
                    api::FieldErrors& errors);
void ValidateChange(const api::CsiNode& now, const api::CsiNode& old, api::FieldErrors& errors);
void ValidateChange(const api::PersistentVolume& now, const api::PersistentVolume& old,
                    api::FieldErrors& errors);
void ValidateChange(const api::PersistentVolumeClaim& now, const api::PersistentVolumeClaim& old,
                    api::FieldErrors& errors);
void ValidateChange(const api::VolumeAttachment& now, const api::VolumeAttachment& old,
                    api::FieldErrors& errors);
void ValidateChange(const api::Workload& now, const api::Workload& old, api::FieldErrors& errors);
void ValidateChange(const api::Pod& now, const api::Pod& old, api::FieldErrors& errors);
// In the other kinds, all that bears on scheduling may change.
template <typename T>
void ValidateChange(const T& /*now*/, const T& /*old*/, api::FieldErrors& /*errors*/) {}

}  // namespace schedlab::apiserver
