#include "apiserver/defaults.h"

#include <memory>
#include <utility>

#include "config/behaviours.h"

namespace schedlab::apiserver {
namespace {

using config::Behaviour;
using config::Release;

// An older release keeps the policy, and then refuses it.
bool DropsPolicy(const api::Container& container, bool is_init, const Release& release) {
  return container.restart_policy && !(is_init && container.IsSidecar()) &&
         release.Has(Behaviour::kRestartPolicyAccepted) && !release.Has(Behaviour::kContainerRestartRules);
}

// Calls `found` with each field that is set, and that the release does not store. `spec` may be const.
void FindInSpec(auto& spec, const Release& release, const auto& found) {
  for (auto* containers : {&spec.containers, &spec.init_containers}) {
    for (auto& container : *containers) {
      if (DropsPolicy(container, containers == &spec.init_containers, release))
        found(container.restart_policy);
      if (!container.restart_actions.empty() && !release.Has(Behaviour::kContainerRestartRules))
        found(container.restart_actions);
      if (!container.claims.empty() && !release.Has(Behaviour::kDynamicResources)) found(container.claims);
    }
  }
  const bool has_resources = !spec.resources.requests.empty() || !spec.resources.limits.empty();
  if (has_resources && !release.Has(Behaviour::kPodLevelResources)) found(spec.resources);
  if (!spec.resource_claims.empty() && !release.Has(Behaviour::kDynamicResources))
    found(spec.resource_claims);
  if (release.Has(Behaviour::kVolumeAttributesClass)) return;
  for (auto& volume : spec.volumes) {
    if (volume.claim_template && !volume.claim_template->volume_attributes_class_name.empty())
      found(volume.claim_template->volume_attributes_class_name);
  }
}

void FindInStatus(auto& status, const Release& release, const auto& found) {
  if (status.resources && !release.Has(Behaviour::kPodLevelResize)) found(status.resources);
  if (status.claims && !release.Has(Behaviour::kDynamicResources)) found(status.claims);
  if (release.Has(Behaviour::kResizeHoldsResources)) return;
  for (auto* statuses : {&status.container_statuses, &status.init_container_statuses}) {
    for (auto& container : *statuses) {
      if (container.resources) found(container.resources);
    }
  }
}

// An older release stores such a limit, and charges nothing to it.
bool IsIdleLimit(std::string_view resource, const Release& release) {
  constexpr std::string_view kRequests = "requests.";
  return resource.starts_with(kRequests) &&
         resource.substr(kRequests.size()).starts_with(api::kDeviceClassResourcePrefix) &&
         !release.Has(Behaviour::kDevicesInExtendedQuota);
}

}  // namespace

bool HasDisabledFields(const api::ResourceQuota& quota, const Release& release) {
  return std::ranges::any_of(quota.hard,
                             [&](const auto& limit) { return IsIdleLimit(limit.first, release); });
}

void DropDisabledFields(api::ResourceQuota& quota, const Release& release) {
  for (const auto& [resource, amount] : std::exchange(quota.hard, {})) {
    if (!IsIdleLimit(resource, release)) quota.hard[resource] = amount;
  }
}

bool HasDisabledFields(const api::Pod& pod, const Release& release) {
  bool has = false;
  const auto note = [&](const auto& /*field*/) { has = true; };
  FindInSpec(*pod.spec, release, note);
  FindInStatus(pod.status, release, note);
  return has;
}

bool HasDisabledFields(const api::Workload& workload, const Release& release) {
  return HasDisabledFields(*workload.pod_template, release);
}

bool HasDisabledFields(const api::PersistentVolume& volume, const Release& release) {
  return !volume.volume_attributes_class_name.empty() && !release.Has(Behaviour::kVolumeAttributesClass);
}

bool HasDisabledFields(const api::PersistentVolumeClaim& claim, const Release& release) {
  return !claim.spec.volume_attributes_class_name.empty() && !release.Has(Behaviour::kVolumeAttributesClass);
}

void DropDisabledFields(api::Pod& pod, const Release& release) {
  const auto drop = [](auto& field) { field = {}; };
  FindInStatus(pod.status, release, drop);
  if (!HasDisabledFields(pod, release)) return;
  auto spec = std::make_shared<api::PodSpec>(*pod.spec);
  FindInSpec(*spec, release, drop);
  pod.spec = std::move(spec);
  pod.lost_fields = true;
}

void DropDisabledFields(api::Workload& workload, const Release& release) {
  if (!HasDisabledFields(workload, release)) return;
  auto pod = std::make_shared<api::Pod>(*workload.pod_template);
  DropDisabledFields(*pod, release);
  workload.pod_template = std::move(pod);
}

void DropDisabledFields(api::PersistentVolume& volume, const Release& release) {
  if (HasDisabledFields(volume, release)) volume.volume_attributes_class_name.clear();
}

void DropDisabledFields(api::PersistentVolumeClaim& claim, const Release& release) {
  if (HasDisabledFields(claim, release)) claim.spec.volume_attributes_class_name.clear();
}

}  // namespace schedlab::apiserver
