#include "apiserver/merge.h"

#include "api/well_known.h"

namespace schedlab::apiserver {
namespace {

// The stored object as its document alone has it.
template <typename T>
api::Ref<T> AsWritten(const T& stored) {
  Diagnostics already_reported;
  const api::ObjectMeta& metadata = stored.metadata;
  return std::get<api::Ref<T>>(
      api::FindKind(metadata.kind)->Decode(metadata.origin, already_reported).object);
}

// A value that neither document sets.
template <typename T>
void Keep(const T& written, const T& stored, T& merged) {
  if (written == T{} && merged == T{}) merged = stored;
}

template <typename V>
void Keep(const api::FlatMap<V>& written, const api::FlatMap<V>& stored, api::FlatMap<V>& merged) {
  // Dropping a whole map drops what the server put in it too.
  if (merged.empty() && !written.empty()) return;
  for (const auto& [key, value] : stored) {
    if (!written.Has(key) && !merged.Has(key)) merged[key] = value;
  }
}

void Keep(const api::ResourceRequirements& written, const api::ResourceRequirements& stored,
          api::ResourceRequirements& merged) {
  Keep(written.requests, stored.requests, merged.requests);
  Keep(written.limits, stored.limits, merged.limits);
}

void Keep(const api::Container& written, const api::Container& stored, api::Container& merged) {
  Keep(written.resources, stored.resources, merged.resources);
}

void Keep(const api::TopologySpreadConstraint& written, const api::TopologySpreadConstraint& stored,
          api::TopologySpreadConstraint& merged) {
  if (!written.label_selector || !stored.label_selector || !merged.label_selector) return;
  Keep(written.label_selector->match_expressions, stored.label_selector->match_expressions,
       merged.label_selector->match_expressions);
}

// A pod's lists cannot be reordered or resized, so elements correspond by position.
template <typename T>
void KeepInEach(const std::vector<T>& written, const std::vector<T>& stored, std::vector<T>& merged) {
  for (size_t i = 0; i < std::min({written.size(), stored.size(), merged.size()}); ++i) {
    Keep(written[i], stored[i], merged[i]);
  }
}

}  // namespace

void CarryOver(const api::ObjectMeta& stored, api::ObjectMeta& merged) {
  merged.name = stored.name;
  merged.namespace_name = stored.namespace_name;
  merged.uid = stored.uid;
  if (stored.creation_timestamp) merged.creation_timestamp = stored.creation_timestamp;
  if (stored.deletion_timestamp) merged.deletion_timestamp = stored.deletion_timestamp;
}

void CarryOver(const api::Pod& stored, api::Pod& merged) {
  CarryOver(stored.metadata, merged.metadata);
  const api::Ref<api::Pod> document = AsWritten(stored);
  Keep(document->metadata.annotations, stored.metadata.annotations, merged.metadata.annotations);
  const api::PodSpec& written = *document->spec;
  const api::PodSpec& old = *stored.spec;
  auto spec = std::make_shared<api::PodSpec>(*merged.spec);
  KeepInEach(written.containers, old.containers, spec->containers);
  KeepInEach(written.init_containers, old.init_containers, spec->init_containers);
  KeepInEach(written.topology_spread_constraints, old.topology_spread_constraints,
             spec->topology_spread_constraints);
  Keep(written.resources, old.resources, spec->resources);
  Keep(written.overhead, old.overhead, spec->overhead);
  Keep(written.node_selector, old.node_selector, spec->node_selector);
  Keep(written.tolerations, old.tolerations, spec->tolerations);
  Keep(written.priority_class_name, old.priority_class_name, spec->priority_class_name);
  merged.spec = std::move(spec);
  if (stored.status.claims) merged.status.claims = stored.status.claims;
}

void CarryOver(const api::ResourceClaim& stored, api::ResourceClaim& merged) {
  CarryOver(stored.metadata, merged.metadata);
  const api::Ref<api::ResourceClaim> written = AsWritten(stored);
  if (merged.status.allocation == written->status.allocation &&
      merged.status.reserved_for == written->status.reserved_for)
    merged.status = stored.status;
}

// A status that was computed for another spec no longer holds.
void CarryOver(const api::PodDisruptionBudget& stored, api::PodDisruptionBudget& merged) {
  CarryOver(stored.metadata, merged.metadata);
  if (stored.selector != merged.selector || stored.expected_pods == 0) merged.expected_pods = 0;
  if (stored.selector != merged.selector || stored.conditions.empty()) merged.conditions.clear();
  if (merged.disruptions_allowed != AsWritten(stored)->disruptions_allowed) return;
  const bool same = stored.selector == merged.selector && stored.min_available == merged.min_available &&
                    stored.max_unavailable == merged.max_unavailable;
  merged.disruptions_allowed = same ? stored.disruptions_allowed : std::nullopt;
}

void CarryOver(const api::Workload& stored, api::Workload& merged) {
  CarryOver(stored.metadata, merged.metadata);
  merged.first_version =
      stored.first_version ? stored.first_version : std::make_shared<api::Workload>(stored);
}

void CarryOver(const api::PersistentVolume& stored, api::PersistentVolume& merged) {
  CarryOver(stored.metadata, merged.metadata);
  const api::Ref<api::PersistentVolume> written = AsWritten(stored);
  const auto names_same = [](const auto& a, const auto& b) {
    return a && b ? a->namespace_name == b->namespace_name && a->name == b->name : !a && !b;
  };
  // To change its claimRef frees a volume, and the controller gives it its next phase.
  const bool same_claim = names_same(written->claim_ref, merged.claim_ref);
  if (same_claim) merged.claim_ref = stored.claim_ref;
  if (merged.phase == written->phase) merged.phase = same_claim ? stored.phase : "";
}

void CarryOver(const api::PersistentVolumeClaim& stored, api::PersistentVolumeClaim& merged) {
  CarryOver(stored.metadata, merged.metadata);
  const api::Ref<api::PersistentVolumeClaim> written = AsWritten(stored);
  Keep(written->metadata.annotations, stored.metadata.annotations, merged.metadata.annotations);
  Keep(written->metadata.owner_references, stored.metadata.owner_references,
       merged.metadata.owner_references);
  Keep(written->spec.storage_class_name, stored.spec.storage_class_name, merged.spec.storage_class_name);
  Keep(written->spec.volume_name, stored.spec.volume_name, merged.spec.volume_name);
  if (merged.phase == written->phase) merged.phase = stored.phase;
  if (stored.IsFullyBound())
    merged.metadata.annotations[api::kAnnotationBindCompleted] =
        stored.metadata.annotations.Get(api::kAnnotationBindCompleted);
}

}  // namespace schedlab::apiserver
