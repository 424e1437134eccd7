#pragma once

#include <string_view>

#include "admission/validation/common.h"
#include "api/pod.h"

namespace schedlab::admission {

void ValidateVolumes(const api::Pod& pod, const Path& path, FieldErrors& errors);
// The source of a PersistentVolume, whose spec is at `path`.
void ValidatePersistentSource(const api::PersistentVolume& volume, const Path& path, FieldErrors& errors);
void ValidateClaimSpec(const api::PersistentVolumeClaimSpec& spec, const Path& path, FieldErrors& errors);
void ValidateCsiDriverName(std::string_view name, const Path& path, FieldErrors& errors);

}  // namespace schedlab::admission
