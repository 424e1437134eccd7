#pragma once

#include "api/field_error.h"
#include "api/object.h"
#include "apiserver/validation/common.h"
#include "config/release.h"

// The API server's validation of defaulted objects, for the fields that bear on scheduling. Errors come
// in the server's order; where it walks a map, and so has none, they come in key order.
namespace schedlab::apiserver {

void Validate(const api::Namespace& object, FieldErrors& errors);
void Validate(const api::PriorityClass& object, FieldErrors& errors);
void Validate(const api::RuntimeClass& object, FieldErrors& errors);
void Validate(const api::LimitRange& object, FieldErrors& errors);
void Validate(const api::ResourceQuota& quota, FieldErrors& errors);
void Validate(const api::StorageClass& object, FieldErrors& errors);
void Validate(const api::CsiStorageCapacity& object, FieldErrors& errors);
void Validate(const api::Node& node, FieldErrors& errors);
void Validate(const api::CsiNode& object, FieldErrors& errors);
void Validate(const api::PersistentVolumeClaim& claim, FieldErrors& errors);
void Validate(const api::VolumeAttachment& object, FieldErrors& errors);
void Validate(const api::PodDisruptionBudget& budget, FieldErrors& errors);
void Validate(const api::HorizontalPodAutoscaler& scaler, FieldErrors& errors);
// Of a kind that has no rules of its own.
template <typename T>
void Validate(const T& object, FieldErrors& errors) {
  ValidateMetadata(object.metadata, api::CheckDnsSubdomain, errors);
}
// These differ between releases.
void Validate(const api::PersistentVolume& volume, FieldErrors& errors,
              const config::Release& release = config::DefaultRelease());
void Validate(const api::Service& service, FieldErrors& errors,
              const config::Release& release = config::DefaultRelease());
void Validate(const api::Workload& workload, FieldErrors& errors,
              const config::Release& release = config::DefaultRelease());
void Validate(const api::Pod& pod, FieldErrors& errors,
              const config::Release& release = config::DefaultRelease());

// The spec of a pod or a template, at `path`.
void ValidateSpec(const api::Pod& pod, const config::Release& release, const Path& path, FieldErrors& errors);

// The fields of a Job or a CronJob that say how it ends. `spec` is the path of the Job's.
void ValidateJobEnding(const api::Workload& workload, const Path& spec, FieldErrors& errors);

// What an update must meet besides Validate.
void ValidateChange(const api::PriorityClass& now, const api::PriorityClass& old, FieldErrors& errors);
void ValidateChange(const api::RuntimeClass& now, const api::RuntimeClass& old, FieldErrors& errors);
void ValidateChange(const api::ResourceQuota& now, const api::ResourceQuota& old, FieldErrors& errors);
void ValidateChange(const api::StorageClass& now, const api::StorageClass& old, FieldErrors& errors);
void ValidateChange(const api::CsiStorageCapacity& now, const api::CsiStorageCapacity& old,
                    FieldErrors& errors);
void ValidateChange(const api::CsiDriver& now, const api::CsiDriver& old, FieldErrors& errors);
void ValidateChange(const api::CsiNode& now, const api::CsiNode& old, FieldErrors& errors);
void ValidateChange(const api::PersistentVolume& now, const api::PersistentVolume& old, FieldErrors& errors);
void ValidateChange(const api::PersistentVolumeClaim& now, const api::PersistentVolumeClaim& old,
                    FieldErrors& errors);
void ValidateChange(const api::VolumeAttachment& now, const api::VolumeAttachment& old, FieldErrors& errors);
void ValidateChange(const api::Workload& now, const api::Workload& old, FieldErrors& errors,
                    const config::Release& release);
void ValidateChange(const api::Pod& now, const api::Pod& old, FieldErrors& errors);
// In the other kinds, all that bears on scheduling may change.
template <typename T>
void ValidateChange(const T& /*now*/, const T& /*old*/, FieldErrors& /*errors*/) {}

}  // namespace schedlab::apiserver
