#include <fmt/format.h>

#include <algorithm>

#include "api/names.h"
#include "api/well_known.h"
#include "controllers/persistent_volumes.h"
#include "controllers/workloads/managed.h"
#include "controllers/workloads/ordinals.h"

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

// Each of these returns whether the next may go ahead.

bool Grow(const Context& context, Managed& set, const Ordinals& ordinals, bool ordered) {
  for (const int64_t ordinal : ordered ? ordinals.unavailable() : ordinals.missing()) {
    if (!set.failures.empty()) break;
    if (ordinals.missing().contains(ordinal)) CreateReplica(context, set, ordinal);
    if (ordered) return false;
  }
  return set.failures.empty();
}

bool Shrink(const Context& context, const Managed& set, const Ordinals& ordinals, bool ordered) {
  const std::optional<int64_t> last = ordinals.LastCondemned();
  if (!ordered || !last) {
    for (const PodId pod : ordinals.Condemned(set)) DeletePod(context, pod, *set.object, "to scale down");
    return true;
  }
  // The highest goes if it is healthy, or if it alone is not.
  const PodId highest = ordinals.At(set, *last)->pod;
  const auto is_no_bar = [&](PodId pod) { return pod == highest || context.cluster.IsAvailable(pod); };
  if (context.cluster.IsAvailable(highest) ||
      (context.cluster.IsActive(highest) && std::ranges::all_of(ordinals.Condemned(set), is_no_bar)))
    DeletePod(context, highest, *set.object, "to scale down");
  return false;
}

// From the highest ordinal down, and not past a pod that is not available.
void Roll(const Context& context, const Managed& set, const Ordinals& ordinals) {
  const api::Workload& object = *set.object;
  if (ordinals.outdated().empty()) return;
  const int64_t next = *ordinals.outdated().rbegin();
  if (next >= int64_t{object.first_ordinal} + object.strategy.partition &&
      ordinals.unavailable().upper_bound(next) == ordinals.unavailable().end())
    DeletePod(context, ordinals.At(set, next)->pod, object, "in a rollout");
}

}  // namespace

void SyncStatefulSet(const Context& context, Managed& set) {
  set.desired = set.object->replicas;
  Ordinals of_few;
  if (set.desired + set.pods.size() > MemberWatch::kFew && !set.indexes.ordinals)
    set.indexes.ordinals = std::make_shared<Ordinals>();
  Ordinals& ordinals = set.indexes.ordinals ? *set.indexes.ordinals : of_few;
  ordinals.Update(context.cluster, set);
  const bool ordered = set.object->pod_management_policy != "Parallel";
  if (set.Count(context.cluster).outdated().existing == 0) set.current = set.object;
  if (Grow(context, set, ordinals, ordered) && Shrink(context, set, ordinals, ordered) &&
      set.object->strategy.type == "RollingUpdate")
    Roll(context, set, ordinals);
}

}  // namespace schedlab::controllers
