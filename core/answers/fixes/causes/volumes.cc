// A claim that gets no volume, though one is nearly right or a provisioner should make one.
#include <fmt/format.h>

#include "answers/fixes/causes/providers.h"
#include "api/names.h"
#include "api/well_known.h"
#include "cluster/volume_matching.h"
#include "plugins/volumes/provisioning.h"

namespace schedlab::fixes {
namespace {

using VolumeRef = api::Ref<api::PersistentVolume>;

// It names a claim that is gone, though a new one may have that name.
bool IsLeftOver(const cluster::Storage& storage, const api::PersistentVolume& volume) {
  if (!volume.claim_ref) return false;
  if (volume.phase == "Released" || volume.phase == "Failed") return true;
  const auto claim = storage.FindClaim(volume.claim_ref->namespace_name, volume.claim_ref->name);
  return claim && !volume.claim_ref->uid.empty() && volume.claim_ref->uid != claim->metadata.uid;
}

Lead InvestigateLeftOver(const Patient& patient, const api::PersistentVolumeClaim& claim,
                         const api::PersistentVolume& volume) {
  const api::ClaimReference& last = *volume.claim_ref;
  const bool was_its_own =
      last.name == claim.metadata.name && last.namespace_name == claim.metadata.namespace_name;
  Lead lead;
  lead.Add(
      volume.metadata, "spec.claimRef",
      fmt::format("The volume {} would suit its claim {}, but is {}: its claimRef still names {}.",
                  volume.metadata.name, claim.metadata.name, volume.phase == "Failed" ? "Failed" : "Released",
                  was_its_own ? "an earlier claim of that name"
                              : fmt::format("the deleted claim {}/{}", last.namespace_name, last.name)),
      volume.metadata.origin["status"]["message"].text());
  const std::optional<Document> document = patient.documents.Of(volume.metadata);
  if (!document) return lead;
  lead.remedies.push_back(
      Remedy::Of("claimRef", volume.metadata.name, cost::kMend, *document,
                 {fmt::format("Clear spec.claimRef of {}", document->name),
                  {{Operation::Kind::kRemove, document->value, "spec.claimRef"},
                   {Operation::Kind::kSet, document->value, "status.phase", "Available"}}}));
  lead.remedies.back().risk = "The claim gets the data that the earlier one left there.";
  return lead;
}

// Empty if it would do.
std::string FlawOf(const api::PersistentVolume& volume, const api::PersistentVolumeClaim& claim) {
  if (volume.ClassName() != claim.ClassName())
    return fmt::format("is of the class \"{}\", not \"{}\"", volume.ClassName(), claim.ClassName());
  if (volume.Size() < claim.Size())
    return fmt::format("has {}, and the claim asks for {}", volume.Size().ToString(),
                       claim.Size().ToString());
  if (!cluster::OffersModes(volume, claim))
    return fmt::format("offers {}, and the claim asks for {}", Listed(volume.access_modes),
                       Listed(claim.spec.access_modes));
  if (claim.spec.selector && !claim.spec.selector->Matches(volume.metadata.labels))
    return "does not match the claim's selector";
  return cluster::CanHold(volume, claim) ? ""
                                         : "has another volume mode or attributes class, or is being deleted";
}

Lead InvestigateStaticVolumes(const Patient& patient, const api::PersistentVolumeClaim& claim) {
  const cluster::Storage storage = patient.cluster().storage();
  const auto is_candidate = [&](const api::PersistentVolume& volume) {
    return claim.spec.volume_name.empty() || claim.spec.volume_name == volume.metadata.name;
  };
  std::vector<VolumeRef> left_over =
      storage.Select<api::PersistentVolume>([&](const api::PersistentVolume& one) {
        return is_candidate(one) && IsLeftOver(storage, one) && FlawOf(one, claim).empty();
      });
  std::ranges::stable_partition(
      left_over, [&](const VolumeRef& one) { return one->claim_ref->name == claim.metadata.name; });
  if (!left_over.empty()) return InvestigateLeftOver(patient, claim, *left_over[0]);

  std::vector<VolumeRef> free = storage.Unreserved(is_candidate);
  std::ranges::stable_partition(free,
                                [&](const VolumeRef& one) { return one->ClassName() == claim.ClassName(); });
  Lead lead;
  if (const std::string flaw = free.empty() ? "" : FlawOf(*free[0], claim); !flaw.empty()) {
    lead.Add(free[0]->metadata, "spec",
             fmt::format("Nothing makes a volume for its claim {}. The free volume {} {}.",
                         claim.metadata.name, free[0]->metadata.name, flaw));
  }
  return lead;
}

Lead InvestigateProvisioner(const Patient& patient, const api::StorageClass& storage_class) {
  const std::string driver = plugins::ProvisionerOf(storage_class);
  Lead lead;
  for (const controllers::WorkloadStatus& status : patient.simulation.Workloads()) {
    if (status.ready > 0 || status.object->job || KinshipOf(*status.object, driver, "csi provisioner") < 5)
      continue;
    const api::Pod* pod = status.blocker ? &patient.PodOf(*status.blocker) : nullptr;
    const std::string quote = pod != nullptr ? QuoteTrouble(*pod) : "";
    lead.Add(status.object->metadata, "spec",
             fmt::format("{} in {}, which seems to serve {}, has no ready pod.", status.object->Name(),
                         status.object->metadata.namespace_name, driver),
             quote.empty() ? status.message : quote);
    break;
  }
  return lead;
}

}  // namespace

Lead InvestigateClaims(const Patient& patient) {
  const cluster::Storage storage = patient.cluster().storage();
  const api::Pod& pod = patient.pod();
  for (const api::Volume& volume : pod.spec->volumes) {
    const std::string name = pod.ClaimName(volume);
    const auto claim = name.empty() ? nullptr : storage.FindClaim(pod.metadata.namespace_name, name);
    if (!claim || claim->IsFullyBound()) continue;
    const auto storage_class = storage.FindClass(claim->ClassName());
    Lead lead;
    if (storage_class && storage_class->provisioner != api::kNoProvisioner &&
        claim->spec.volume_name.empty()) {
      if (plugins::AwaitsProvisioner(storage, *claim)) lead = InvestigateProvisioner(patient, *storage_class);
    } else if (!claim->spec.volume_name.empty() || !cluster::FreeVolumeFor(*claim, storage)) {
      lead = InvestigateStaticVolumes(patient, *claim);
    }
    if (!lead.empty()) return lead;
  }
  return {};
}

}  // namespace schedlab::fixes
