#pragma once

#include "api/pod.h"
#include "apiserver/validation/common.h"
#include "config/release.h"

// The checks of the parts that several kinds have.
namespace schedlab::apiserver {

// Selectors: selectors.cc.

void ValidateLabelSelector(const std::optional<api::LabelSelector>& selector, const Path& path,
                           FieldErrors& errors);
void ValidateNodeSelector(const api::NodeSelector& selector, const config::Release& release, const Path& path,
                          FieldErrors& errors);
// Unlike a required term, it may hold values that no label can have.
void ValidatePreference(const api::NodeSelectorTerm& term, const Path& path, FieldErrors& errors);

// The rules by which a pod chooses nodes: placement.cc.

inline constexpr std::string_view kRequiredTerms = "requiredDuringSchedulingIgnoredDuringExecution";
inline constexpr std::string_view kPreferredTerms = "preferredDuringSchedulingIgnoredDuringExecution";

// `path` is that of `affinity`.
void ValidateAffinity(const api::PodSpec& spec, const config::Release& release, const Path& path,
                      FieldErrors& errors);
void ValidateSpreadConstraints(const std::vector<api::TopologySpreadConstraint>& constraints,
                               const config::Release& release, const Path& path, FieldErrors& errors);
// With `may_compare`, the operators Lt and Gt are valid.
void ValidateTolerations(const std::vector<api::Toleration>& tolerations, bool may_compare, const Path& path,
                         FieldErrors& errors);
void ValidateTaintEffect(std::string_view effect, const Path& path, FieldErrors& errors);
// The value of a taint or a toleration.
void ValidateTaintValue(std::string_view value, const Path& path, FieldErrors& errors);
void ValidatePreemptionPolicy(std::string_view policy, const Path& path, FieldErrors& errors);

// Resources: resources.cc.

// Whether a request may be lower than its limit.
bool IsOvercommitAllowed(std::string_view resource);

// Whether a quota may name it without a domain.
bool IsStandardForQuotas(std::string_view name);

// Says whether the name is valid.
bool ValidateResourceName(std::string_view name, const Path& path, FieldErrors& errors);
void ValidateContainerResourceName(std::string_view name, const Path& path, FieldErrors& errors);
void ValidateAmount(std::string_view resource, api::Quantity amount, const Path& path, FieldErrors& errors);
void ValidateContainerResources(const api::ResourceRequirements& resources, const Path& path,
                                FieldErrors& errors);
void ValidateOverhead(const api::ResourceList& overhead, const Path& path, FieldErrors& errors);
// A pod's own `resources`, which are at `path`.
void ValidatePodLevelResources(const api::PodSpec& spec, const Path& path, FieldErrors& errors);

// A pod's claims on devices: pod_claims.cc.

void ValidatePodClaims(const api::Pod& pod, const Path& path, FieldErrors& errors);
void ValidateContainerClaims(const api::Container& container, const api::PodSpec& pod, const Path& path,
                             FieldErrors& errors);

// Volumes: volumes.cc and persistent_volume.cc.

void ValidateVolumes(const api::Pod& pod, const Path& path, FieldErrors& errors);
// The source of a PersistentVolume, whose spec is at `path`.
void ValidatePersistentSource(const api::PersistentVolume& volume, const Path& path, FieldErrors& errors);
void ValidateClaimSpec(const api::PersistentVolumeClaimSpec& spec, const Path& path, FieldErrors& errors);
void ValidateCsiDriverName(std::string_view name, const Path& path, FieldErrors& errors);

}  // namespace schedlab::apiserver
