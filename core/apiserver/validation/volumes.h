#pragma once

#include <string_view>

#include "api/pod.h"
#include "apiserver/validation/common.h"

namespace schedlab::apiserver {

void ValidateVolumes(const api::Pod& pod, const Path& path, FieldErrors& errors);
// The source of a PersistentVolume, whose spec is at `path`.
void ValidatePersistentSource(const api::PersistentVolume& volume, const Path& path, FieldErrors& errors);
void ValidateClaimSpec(const api::PersistentVolumeClaimSpec& spec, const Path& path, FieldErrors& errors);
void ValidateCsiDriverName(std::string_view name, const Path& path, FieldErrors& errors);

}  // namespace schedlab::apiserver
