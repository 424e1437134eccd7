#include "controllers/volumes.h"

#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "api/well_known.h"
#include "apiserver/api_server.h"
#include "cluster/volume_matching.h"

namespace schedlab::controllers {
namespace {

using ClaimRef = api::Ref<api::PersistentVolumeClaim>;
using VolumeRef = api::Ref<api::PersistentVolume>;

// Two that name each other bind unchecked. Otherwise all but the claim's selector must hold.
VolumeRef NamedVolume(const api::PersistentVolumeClaim& claim, const cluster::Storage& storage) {
  const VolumeRef& volume = storage.FindVolume(claim.spec.volume_name);
  if (!volume || volume->claim_ref) return volume && volume->IsBoundTo(claim) ? volume : nullptr;
  const bool satisfies = cluster::CanHold(*volume, claim) && volume->ClassName() == claim.ClassName() &&
                         cluster::OffersModes(*volume, claim);
  return satisfies ? volume : nullptr;
}

// Unlike the scheduler, the controller takes a reserved volume of any class, and otherwise keeps volumes with
// more access modes for the claims that need them.
VolumeRef BestVolume(const api::PersistentVolumeClaim& claim, const cluster::Storage& storage) {
  for (const auto& [name, volume] : storage.volumes()) {
    if (volume->IsBoundTo(claim) && cluster::CanHold(*volume, claim) && cluster::OffersModes(*volume, claim))
      return volume;
  }
  const std::vector<VolumeRef> volumes = cluster::FreeVolumesFor(claim, storage);
  if (volumes.empty()) return nullptr;
  return *std::ranges::min_element(volumes, {},
                                   [](const VolumeRef& volume) { return volume->access_modes.size(); });
}

void Bind(const Context& context, const api::PersistentVolumeClaim& claim) {
  cluster::Cluster& cluster = context.cluster;
  const cluster::Storage& storage = cluster.storage();
  const bool names_volume = !claim.spec.volume_name.empty();
  if (claim.IsFullyBound() || claim.metadata.deletion_timestamp ||
      (!names_volume && storage.DelaysBinding(claim)))
    return;
  if (const VolumeRef volume = names_volume ? NamedVolume(claim, storage) : BestVolume(claim, storage)) {
    cluster.Apply(cluster::BoundTo(*volume, claim));
    cluster.Apply(cluster::BoundTo(claim, *volume));
    return;
  }
  const auto& storage_class = storage.FindClass(claim.ClassName());
  if (names_volume || !storage_class || storage_class->provisioner == api::kNoProvisioner) return;
  context.Report(claim.metadata.Diagnose(
      Severity::kWarning, "not-modelled",
      fmt::format("claim {} stays unbound: class {} would provision a volume at once, in a zone that cannot "
                  "be known; give the PersistentVolume, or set the class's volumeBindingMode to "
                  "WaitForFirstConsumer",
                  claim.metadata.Key(), storage_class->metadata.name)));
}

// A new volume becomes available, unless a claim is bound to it already.
void AdmitVolumes(const api::Objects& objects, cluster::Cluster& cluster) {
  for (const ClaimRef& claim : objects.All<api::PersistentVolumeClaim>()) {
    const VolumeRef& volume = cluster.storage().FindVolume(claim->spec.volume_name);
    if (claim->IsFullyBound() && volume && volume->phase.empty() && !volume->claim_ref)
      cluster.Apply(cluster::BoundTo(*volume, *claim));
  }
  for (const VolumeRef& volume : objects.All<api::PersistentVolume>()) {
    if (!cluster.storage().FindVolume(volume->metadata.name)->phase.empty()) continue;
    auto available = std::make_shared<api::PersistentVolume>(*volume);
    available->phase = "Available";
    cluster.Apply(VolumeRef(std::move(available)));
  }
}

}  // namespace

void ReconcileVolumes(const Context& context, const api::Objects& objects) {
  AdmitVolumes(objects, context.cluster);
  std::vector<ClaimRef> claims = objects.All<api::PersistentVolumeClaim>();
  for (const auto& [key, claim] : context.cluster.storage().claims()) claims.push_back(claim);
  // A claim that names its volume goes first, so that no other takes it.
  std::ranges::stable_partition(claims,
                                [](const ClaimRef& claim) { return !claim->spec.volume_name.empty(); });
  for (const ClaimRef& claim : claims) {
    if (claim == context.cluster.storage().FindClaim(claim->metadata.namespace_name, claim->metadata.name))
      Bind(context, *claim);
  }
}

void EnsureClaim(const Context& context, api::PersistentVolumeClaim claim) {
  if (context.cluster.storage().FindClaim(claim.metadata.namespace_name, claim.metadata.name)) return;
  const auto owners = std::exchange(claim.metadata.owner_references, {});  // They may lack their uids.
  if (apiserver::Verdict refusal = context.server.DryRun(claim)) {
    context.Notify(claim.metadata, "FailedCreate", refusal->message);
    context.Report(claim.metadata.Diagnose(Severity::kWarning, "failed-create", refusal->message));
    return;
  }
  claim.metadata.owner_references = owners;
  const auto stored = std::make_shared<const api::PersistentVolumeClaim>(std::move(claim));
  context.cluster.Apply(stored);
  Bind(context, *stored);
}

void CreateEphemeralClaims(const Context& context, const api::Pod& pod) {
  for (const api::Volume& volume : pod.spec->volumes) {
    if (!volume.claim_template) continue;
    api::PersistentVolumeClaim claim{.spec = *volume.claim_template};
    claim.metadata.kind = "PersistentVolumeClaim";
    claim.metadata.origin = pod.metadata.origin;
    claim.metadata.name = pod.ClaimName(volume);
    claim.metadata.namespace_name = pod.metadata.namespace_name;
    claim.metadata.annotations = volume.claim_annotations;
    claim.metadata.owner_references = {{"v1", "Pod", pod.metadata.name, pod.metadata.uid, true}};
    EnsureClaim(context, std::move(claim));
  }
}

void DeleteEphemeralClaims(const Context& context, const api::Pod& pod) {
  for (const api::Volume& volume : pod.spec->volumes) {
    if (!volume.claim_template) continue;
    const ClaimRef& claim =
        context.cluster.storage().FindClaim(pod.metadata.namespace_name, pod.ClaimName(volume));
    if (claim && claim->metadata.IsControlledBy(pod.metadata)) context.cluster.Apply(cluster::Drop{claim});
  }
}

}  // namespace schedlab::controllers
