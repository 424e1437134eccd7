#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "controllers/controller.h"
#include "controllers/persistent_volumes.h"

namespace schedlab::controllers {
namespace {

bool HasEphemeralVolume(const api::Pod& pod) {
  return std::ranges::any_of(pod.spec->volumes,
                             [](const api::Volume& volume) { return volume.claim_template.has_value(); });
}

// Returns a warning for each that is refused.
Diagnostics CreateEphemeralClaims(const Context& context, const api::Pod& pod) {
  Diagnostics warnings;
  for (const api::Volume& volume : pod.spec->volumes) {
    if (!volume.claim_template) continue;
    api::PersistentVolumeClaim claim{.spec = *volume.claim_template};
    claim.metadata.kind = "PersistentVolumeClaim";
    claim.metadata.origin = pod.metadata.origin;
    claim.metadata.name = pod.ClaimName(volume);
    claim.metadata.namespace_name = pod.metadata.namespace_name;
    claim.metadata.annotations = volume.claim_annotations;
    claim.metadata.owner_references = {{"v1", "Pod", pod.metadata.name, pod.metadata.uid, true}};
    const apiserver::Verdict refusal = EnsureClaim(context, std::move(claim));
    if (!refusal) continue;
    warnings.push_back(
        pod.metadata.Diagnose(Severity::kWarning, "failed-create", refusal->message, "spec.volumes"));
    warnings.back().subject_size =
        refusal->diagnostics.front().subject_size;  // Replicas then share a warning.
  }
  return warnings;
}

void DeleteEphemeralClaims(const Context& context, const api::Pod& pod) {
  for (const api::Volume& volume : pod.spec->volumes) {
    if (!volume.claim_template) continue;
    const auto claim =
        context.cluster.storage().FindClaim(pod.metadata.namespace_name, pod.ClaimName(volume));
    if (claim && claim->metadata.IsControlledBy(pod.metadata)) context.cluster.Delete(claim);
  }
}

const api::Object* WhatMayAdmitClaims(const store::Change& change) {
  const store::Write* write = store::Match<store::Delete, api::PersistentVolumeClaim>(change);
  if (write == nullptr) write = store::Match<store::Update, api::ResourceQuota>(change);
  if (write == nullptr) write = store::Match<store::Delete, api::ResourceQuota>(change);
  if (write == nullptr) write = store::Match<store::Update, api::LimitRange>(change);
  if (write == nullptr) write = store::Match<store::Delete, api::LimitRange>(change);
  return write != nullptr ? &write->object : nullptr;
}

// Makes the claim of each ephemeral volume, and deletes it with its pod.
class EphemeralVolumes : public Controller {
 public:
  void Start(const Context& context) override {
    for (PodId pod = 0; pod < context.cluster.end_of_pods(); ++pod) {
      if (context.TraitsOf(pod).has_storage && context.cluster.StateOf(pod).pinned &&
          HasEphemeralVolume(context.PodOf(pod)))
        SyncPod(context, pod);
    }
  }

  void OnChange(const Context& context, const store::Change& change) override {
    const store::Write* write = store::Match<store::Create, api::Pod>(change);
    if (write == nullptr) write = store::Match<store::Delete, api::Pod>(change);
    if (write != nullptr && context.TraitsOf(write->id).has_storage &&
        HasEphemeralVolume(*write->As<api::Pod>()))
      pods_.push_back(write->id);
    // A claim that has gone, or a quota or a range that has changed, may let a refused claim in.
    if (const api::Object* written = refused_.empty() ? nullptr : WhatMayAdmitClaims(change)) {
      const auto found = refused_.find(api::MetadataOf(*written).namespace_name);
      if (found != refused_.end()) pods_.insert(pods_.end(), found->second.begin(), found->second.end());
    }
  }

  void Sync(const Context& context) override {
    for (const PodId pod : std::exchange(pods_, {})) SyncPod(context, pod);
  }

 private:
  void SyncPod(const Context& context, PodId id) {
    const api::Pod& pod = context.PodOf(id);
    Diagnostics warnings;
    if (context.cluster.Exists(id)) {
      warnings = CreateEphemeralClaims(context, pod);
    } else {
      DeleteEphemeralClaims(context, pod);
    }
    const std::string key = "claims of pod " + std::to_string(id);
    if (!warnings.empty()) {
      if (refused_[pod.metadata.namespace_name].insert(id).second)
        context.Notify(pod.metadata, "FailedBinding", warnings.front().message);
      context.history.refusals[key] = std::move(warnings);
    } else if (context.history.refusals.erase(key) > 0) {
      refused_[pod.metadata.namespace_name].erase(id);
    }
  }

  std::vector<PodId> pods_;                         // That have come or gone, or are to try again.
  std::map<std::string, std::set<PodId>> refused_;  // By namespace: those that lack a claim.
};

}  // namespace

extern const Factory kEphemeralVolumes = Make<EphemeralVolumes>;

}  // namespace schedlab::controllers
