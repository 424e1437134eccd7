#include "apiserver/disabled_fields.h"

#include <algorithm>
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

bool HasDisabled(const api::PodSpec& spec, const Release& release) {
  for (const auto* containers : {&spec.containers, &spec.init_containers}) {
    for (const api::Container& container : *containers) {
      if (DropsPolicy(container, containers == &spec.init_containers, release)) return true;
      if (!container.restart_actions.empty() && !release.Has(Behaviour::kContainerRestartRules)) return true;
    }
  }
  const bool has_resources = !spec.resources.requests.empty() || !spec.resources.limits.empty();
  return (has_resources && !release.Has(Behaviour::kPodLevelResources)) ||
         (!spec.resource_claims.empty() && !release.Has(Behaviour::kDynamicResources)) ||
         (!release.Has(Behaviour::kVolumeAttributesClass) &&
          std::ranges::any_of(spec.volumes, [](const api::Volume& volume) {
            return volume.claim_template && !volume.claim_template->volume_attributes_class_name.empty();
          }));
}

void Drop(api::PodSpec& spec, const Release& release) {
  for (auto* containers : {&spec.containers, &spec.init_containers}) {
    for (api::Container& container : *containers) {
      if (DropsPolicy(container, containers == &spec.init_containers, release))
        container.restart_policy.reset();
      if (!release.Has(Behaviour::kContainerRestartRules)) container.restart_actions.clear();
    }
  }
  if (!release.Has(Behaviour::kPodLevelResources)) spec.resources = {};
  if (!release.Has(Behaviour::kDynamicResources)) spec.resource_claims.clear();
  if (release.Has(Behaviour::kVolumeAttributesClass)) return;
  for (api::Volume& volume : spec.volumes) {
    if (volume.claim_template) volume.claim_template->volume_attributes_class_name.clear();
  }
}

bool HasDisabled(const api::PodStatus& status, const Release& release) {
  const auto holds = [](const api::ContainerStatus& container) { return container.resources.has_value(); };
  return (status.resources && !release.Has(Behaviour::kPodLevelResize)) ||
         (!release.Has(Behaviour::kResizeHoldsResources) &&
          (std::ranges::any_of(status.container_statuses, holds) ||
           std::ranges::any_of(status.init_container_statuses, holds)));
}

void Drop(api::PodStatus& status, const Release& release) {
  if (!release.Has(Behaviour::kPodLevelResize)) status.resources.reset();
  if (release.Has(Behaviour::kResizeHoldsResources)) return;
  for (auto* statuses : {&status.container_statuses, &status.init_container_statuses}) {
    for (api::ContainerStatus& container : *statuses) container.resources.reset();
  }
}

}  // namespace

bool HasDisabledFields(const api::Pod& pod, const Release& release) {
  return HasDisabled(*pod.spec, release) || HasDisabled(pod.status, release);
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
  Drop(pod.status, release);
  if (!HasDisabled(*pod.spec, release)) return;
  auto spec = std::make_shared<api::PodSpec>(*pod.spec);
  Drop(*spec, release);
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
