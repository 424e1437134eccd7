#pragma once

#include <string_view>
#include <vector>

#include "api/pod.h"
#include "apiserver/validation/common.h"
#include "config/release.h"

// The rules by which a pod chooses nodes.
namespace schedlab::apiserver {

inline constexpr std::string_view kRequiredTerms = "requiredDuringSchedulingIgnoredDuringExecution";
inline constexpr std::string_view kPreferredTerms = "preferredDuringSchedulingIgnoredDuringExecution";

// `path` is that of `affinity`.
void ValidateAffinity(const api::PodSpec& spec, const config::Release& release, const Path& path,
                      FieldErrors& errors);
void ValidateSpreadConstraints(const std::vector<api::TopologySpreadConstraint>& constraints,
                               const config::Release& release, const Path& path, FieldErrors& errors);
void ValidateTolerations(const std::vector<api::Toleration>& tolerations, const Path& path,
                         FieldErrors& errors);
void ValidateTaintEffect(std::string_view effect, const Path& path, FieldErrors& errors);
// The value of a taint or a toleration.
void ValidateTaintValue(std::string_view value, const Path& path, FieldErrors& errors);
void ValidatePreemptionPolicy(std::string_view policy, const Path& path, FieldErrors& errors);

}  // namespace schedlab::apiserver
