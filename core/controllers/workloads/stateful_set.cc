#include <fmt/format.h>

#include <algorithm>

#include "api/names.h"
#include "api/well_known.h"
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
  pod.metadata.labels[api::kLabelPodName] = pod.metadata.name;
  pod.metadata.labels[api::kLabelPodIndex] = std::to_string(ordinal);
  pod.metadata.labels[kLabelRevision] = RevisionLabel(set, version.revision, name + "-");
  if (!AddClaims(context, set, pod) || !AdmitPod(context, set, object, pod)) return;
  CreatePod(context, set, std::move(pod), version.revision);
}

struct Replicas {
  struct Slot {
    bool exists = false;
    PodId pod = 0;
    uint64_t revision = 0;
  };

  Replicas(const Context& context, Managed& set) : wanted(std::max<int64_t>(set.desired, 0)) {
    for (Member& member : set.pods) {
      if (!member.ordinal) {
        const std::string_view name = context.PodOf(member.pod).metadata.name;
        member.ordinal = api::ParseWholeNumber(name.substr(name.rfind('-') + 1)).value_or(-1);
      }
      if (*member.ordinal < 0 || !context.cluster.Exists(member.pod)) continue;
      const int64_t index = *member.ordinal - set.object->first_ordinal;
      if (index < 0 || index >= set.desired) {
        condemned.emplace(*member.ordinal, member.pod);
      } else if (!wanted[index].exists) {
        wanted[index] = {true, member.pod, member.revision};
      }
    }
  }

  std::vector<Slot> wanted;            // From the first ordinal on.
  std::map<int64_t, PodId> condemned;  // By ordinal.
};

// Each of these returns whether the next may go ahead.

bool Grow(const Context& context, Managed& set, const Replicas& replicas, bool ordered) {
  for (int64_t index = 0; index < set.desired && set.failures.empty(); ++index) {
    const Replicas::Slot& slot = replicas.wanted[index];
    if (!slot.exists) CreateReplica(context, set, set.object->first_ordinal + index);
    if (ordered && (!slot.exists || !context.cluster.IsAvailable(slot.pod))) return false;
  }
  return set.failures.empty();
}

bool Shrink(const Context& context, const Managed& set, const Replicas& replicas, bool ordered) {
  std::vector<PodId> condemned;
  condemned.reserve(replicas.condemned.size());
  for (const auto& [ordinal, pod] : replicas.condemned) condemned.push_back(pod);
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

void Roll(const Context& context, Managed& set, const Replicas& replicas) {
  const api::Workload& object = *set.object;
  for (int64_t index = set.desired - 1; index >= std::max<int64_t>(object.strategy.partition, 0); --index) {
    const Replicas::Slot& slot = replicas.wanted[index];
    if (!slot.exists) return;
    if (slot.revision != object.revision) DeletePod(context, slot.pod, object, "in a rollout");
    if (!context.cluster.IsAvailable(slot.pod)) return;
  }
}

}  // namespace

void SyncStatefulSet(const Context& context, Managed& set) {
  set.desired = set.object->replicas;
  const Replicas replicas(context, set);
  const bool ordered = set.object->pod_management_policy != "Parallel";
  if (std::ranges::all_of(set.pods,
                          [&](const Member& member) { return member.revision == set.object->revision; }))
    set.current = set.object;
  if (Grow(context, set, replicas, ordered) && Shrink(context, set, replicas, ordered) &&
      set.object->strategy.type == "RollingUpdate")
    Roll(context, set, replicas);
}

}  // namespace schedlab::controllers
