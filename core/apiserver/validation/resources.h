#pragma once

#include <string_view>

#include "api/pod.h"
#include "apiserver/validation/common.h"

namespace schedlab::apiserver {

// Whether a request may be lower than its limit.
bool IsOvercommitAllowed(std::string_view resource);

// Says whether the name is valid.
bool ValidateResourceName(std::string_view name, const Path& path, FieldErrors& errors);
void ValidateContainerResourceName(std::string_view name, const Path& path, FieldErrors& errors);
void ValidateAmount(std::string_view resource, api::Quantity amount, const Path& path, FieldErrors& errors);
void ValidateContainerResources(const api::ResourceRequirements& resources, const Path& path,
                                FieldErrors& errors);
void ValidateOverhead(const api::ResourceList& overhead, const Path& path, FieldErrors& errors);
// A pod's own `resources`, which are at `path`.
void ValidatePodLevelResources(const api::PodSpec& spec, const Path& path, FieldErrors& errors);

}  // namespace schedlab::apiserver
