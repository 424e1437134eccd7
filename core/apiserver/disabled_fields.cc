#include "apiserver/defaults.h"

#include <memory>
#include <utility>

#include "config/behaviours.h"

namespace schedlab::apiserver {
namespace {

using config::Behaviour;
using config::Release;

bool DropsPolicy(const api::Container& container, bool is_init, const Release& release) {
  if (!container.restart_policy) return false;
  if (is_init && !release.Has(Behaviour::kSidecarContainers)) return true;
  // An older release keeps the policy, and then refuses it.
  return !(is_init && container.IsSidecar()) && release.Has(Behaviour::kRestartPolicyAccepted) &&
         !release.Has(Behaviour::kContainerRestartRules);
}

void FindInPlacement(auto& spec, const Release& release, const auto& found) {
  for (auto& constraint : spec.topology_spread_constraints) {
    if (!constraint.match_label_keys.empty() && !release.Has(Behaviour::kSpreadLabelKeys))
      found(constraint.match_label_keys);
    for (auto* policy : {&constraint.node_affinity_policy, &constraint.node_taints_policy}) {
      if (*policy && !release.Has(Behaviour::kSpreadNodePolicies)) found(*policy);
    }
  }
  if (release.Has(Behaviour::kAffinityLabelKeys)) return;
  const auto find_keys = [&](auto& term) {
    if (!term.match_label_keys.empty()) found(term.match_label_keys);
    if (!term.mismatch_label_keys.empty()) found(term.mismatch_label_keys);
  };
  for (auto* affinity : {&spec.pod_affinity, &spec.pod_anti_affinity}) {
    for (auto& term : affinity->required) find_keys(term);
    for (auto& weighted : affinity->preferred) find_keys(weighted.term);
  }
}

void FindInVolume(auto& volume, const Release& release, const auto& found) {
  if (volume.claim_template && !volume.claim_template->volume_attributes_class_name.empty() &&
      !release.Has(Behaviour::kVolumeAttributesClass))
    found(volume.claim_template->volume_attributes_class_name);
  // The server drops the whole volume. Only its image matters, and this way the others keep their places.
  if (!volume.source.id.empty() && !release.Has(Behaviour::kImageVolumes) &&
      api::Contains(volume.source.members, "image"))
    found(volume.source.id);
}

// Without the gate a new pod is refused for such a toleration, and that of a stored pod tolerates nothing.
bool IsIdleToleration(const api::Toleration& toleration, const api::Pod& pod, const Release& release) {
  return (toleration.op == "Lt" || toleration.op == "Gt") && pod.metadata.IsFromCluster() &&
         !release.Has(Behaviour::kTolerationComparisons);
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
  FindInPlacement(spec, release, found);
  for (auto& volume : spec.volumes) FindInVolume(volume, release, found);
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
  bool has = std::ranges::any_of(pod.spec->tolerations,
                                 [&](const auto& one) { return IsIdleToleration(one, pod, release); });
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
  std::erase_if(spec->tolerations, [&](const auto& one) { return IsIdleToleration(one, pod, release); });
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
