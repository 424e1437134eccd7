#include <fmt/format.h>

#include <algorithm>

#include "api/names.h"
#include "controllers/persistent_volumes.h"
#include "controllers/workloads/managed.h"

namespace schedlab::controllers {
namespace {

// Makes the pod's claims where they are missing, and puts them ahead of its other volumes. Returns false if
// one is refused.
bool AddClaims(const Context& context, Managed& managed, api::Pod& pod) {
  const api::Workload& set = *managed.object;
  if (set.claim_templates.empty()) return true;
  std::vector<std::string> errors;
  Diagnostics causes;
  auto spec = std::make_shared<api::PodSpec>(*pod.spec);
  std::vector<api::Volume> volumes;
  for (api::PersistentVolumeClaim claim : set.claim_templates) {
    api::Volume& volume = volumes.emplace_back(api::Volume{.name = claim.metadata.name});
    std::erase_if(spec->volumes, [&](const api::Volume& other) { return other.name == volume.name; });
    claim.metadata.name += "-" + pod.metadata.name;
    claim.metadata.namespace_name = pod.metadata.namespace_name;
    claim.phase.clear();
    volume.source.type = api::VolumeSource::Type::kPersistentVolumeClaim;
    volume.source.members = {"persistentVolumeClaim"};
    volume.source.id = claim.metadata.name;
    apiserver::Verdict refusal = EnsureClaim(context, std::move(claim));
    if (!refusal) continue;
    errors.push_back(fmt::format("failed to create PVC {}: {}", volume.source.id, refusal->message));
    for (Diagnostic& cause : refusal->diagnostics) {
      cause.field.insert(0, fmt::format("spec.volumeClaimTemplates[{}].", volumes.size() - 1));
      causes.push_back(std::move(cause));
    }
  }
  if (!errors.empty()) {
    const std::string all = api::Join(errors, ", ");
    NoteRefusal(context, managed, set,
                {StatefulPodFailure(set, pod, errors.size() > 1 ? "[" + all + "]" : all), std::move(causes)});
    return false;
  }
  spec->volumes.insert(spec->volumes.begin(), volumes.begin(), volumes.end());
  pod.spec = std::move(spec);
  return true;
}

void CreateReplica(const Context& context, Managed& set, int64_t ordinal) {
  const api::Workload& object = *set.object;
  const bool held_back = ordinal < int64_t{object.first_ordinal} + object.strategy.partition;
  const api::Workload& version = held_back ? *set.current : object;
  const std::string& name = object.metadata.name;
  api::Pod pod = DraftPod(set, version, fmt::format("{}-{}", name, ordinal));
  pod.metadata.labels["statefulset.kubernetes.io/pod-name"] = pod.metadata.name;
  pod.metadata.labels["apps.kubernetes.io/pod-index"] = std::to_string(ordinal);
  pod.metadata.labels[kLabelRevision] = RevisionLabel(set, version.revision, name + "-");
  if (!AddClaims(context, set, pod) || !AdmitPod(context, set, object, pod)) return;
  CreatePod(context, set, std::move(pod), version.revision);
}

using ByOrdinal = std::map<int64_t, Member>;

ByOrdinal Replicas(const Context& context, const Managed& set) {
  ByOrdinal replicas;
  for (const Member& member : set.pods) {
    const std::string_view name = context.PodOf(member.pod).metadata.name;
    const auto ordinal = api::ParseWholeNumber(name.substr(name.rfind('-') + 1));
    if (ordinal && context.cluster.Exists(member.pod)) replicas.emplace(*ordinal, member);
  }
  return replicas;
}

// Each of these returns whether the next may go ahead.

bool Grow(const Context& context, Managed& set, const ByOrdinal& replicas, bool ordered) {
  const int64_t first = set.object->first_ordinal;
  for (int64_t ordinal = first; ordinal < first + set.desired && set.failures.empty(); ++ordinal) {
    const auto found = replicas.find(ordinal);
    if (found == replicas.end()) CreateReplica(context, set, ordinal);
    if (ordered && (found == replicas.end() || !context.cluster.IsAvailable(found->second.pod))) return false;
  }
  return set.failures.empty();
}

bool Shrink(const Context& context, const Managed& set, const ByOrdinal& replicas, bool ordered) {
  const int64_t first = set.object->first_ordinal;
  std::vector<PodId> condemned;
  for (const auto& [ordinal, member] : replicas) {
    if (ordinal < first || ordinal >= first + set.desired) condemned.push_back(member.pod);
  }
  if (!ordered || condemned.empty()) {
    for (const PodId pod : condemned) DeletePod(context, pod, *set.object, "to scale down");
    return true;
  }
  // The highest goes if it is healthy, or if it alone is not.
  const auto healthy = [&](PodId pod) { return context.cluster.IsAvailable(pod); };
  if (healthy(condemned.back()) || std::all_of(condemned.begin(), condemned.end() - 1, healthy))
    DeletePod(context, condemned.back(), *set.object, "to scale down");
  return false;
}

void Roll(const Context& context, Managed& set, const ByOrdinal& replicas) {
  const api::Workload& object = *set.object;
  for (int64_t index = set.desired - 1; index >= object.strategy.partition; --index) {
    const auto found = replicas.find(object.first_ordinal + index);
    if (found == replicas.end()) return;
    if (found->second.revision != object.revision)
      DeletePod(context, found->second.pod, object, "in a rollout");
    if (!context.cluster.IsAvailable(found->second.pod)) return;
  }
}

}  // namespace

void SyncStatefulSet(const Context& context, Managed& set) {
  set.desired = set.object->replicas;
  const ByOrdinal replicas = Replicas(context, set);
  const bool ordered = set.object->pod_management_policy != "Parallel";
  if (std::ranges::all_of(set.pods,
                          [&](const Member& member) { return member.revision == set.object->revision; }))
    set.current = set.object;
  if (Grow(context, set, replicas, ordered) && Shrink(context, set, replicas, ordered) &&
      set.object->strategy.type == "RollingUpdate")
    Roll(context, set, replicas);
}

}  // namespace schedlab::controllers
