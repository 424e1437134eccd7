#include "cluster/volume_matching.h"

#include "api/well_known.h"

namespace schedlab::cluster {

bool CanHold(const api::PersistentVolume& volume, const api::PersistentVolumeClaim& claim) {
  return volume.Size() >= claim.Size() && volume.volume_mode == claim.spec.volume_mode &&
         volume.volume_attributes_class_name == claim.spec.volume_attributes_class_name &&
         !volume.metadata.deletion_timestamp;
}

bool OffersModes(const api::PersistentVolume& volume, const api::PersistentVolumeClaim& claim) {
  return std::ranges::all_of(claim.spec.access_modes, [&](const std::string& mode) {
    return api::Contains(volume.access_modes, mode);
  });
}

std::vector<api::Ref<api::PersistentVolume>> FreeVolumesFor(const api::PersistentVolumeClaim& claim,
                                                            const Storage& storage) {
  const std::string class_name = claim.ClassName();
  auto volumes = storage.Unreserved([&](const api::PersistentVolume& volume) {
    return volume.phase == "Available" && volume.ClassName() == class_name && CanHold(volume, claim) &&
           OffersModes(volume, claim) &&
           (!claim.spec.selector || claim.spec.selector->Matches(volume.metadata.labels));
  });
  std::ranges::stable_sort(volumes, {}, [](const auto& volume) { return volume->Size(); });
  return volumes;
}

std::vector<api::Ref<api::PersistentVolume>> VolumesFor(const api::PersistentVolumeClaim& claim,
                                                        const Storage& storage) {
  const auto reserved = storage.ReservedFor(claim, [&](const api::PersistentVolume& volume) {
    return volume.ClassName() == claim.ClassName() && CanHold(volume, claim);
  });
  return reserved.empty() ? FreeVolumesFor(claim, storage) : std::vector{reserved.front()};
}

api::Ref<api::PersistentVolume> BoundTo(api::PersistentVolume volume,
                                        const api::PersistentVolumeClaim& claim) {
  volume.claim_ref = {claim.metadata.namespace_name, claim.metadata.name, claim.metadata.uid};
  volume.phase = "Bound";
  return std::make_shared<const api::PersistentVolume>(std::move(volume));
}

api::Ref<api::PersistentVolumeClaim> BoundTo(api::PersistentVolumeClaim claim,
                                             const api::PersistentVolume& volume) {
  claim.spec.volume_name = volume.metadata.name;
  claim.metadata.annotations[api::kAnnotationBindCompleted] = "yes";
  claim.phase = "Bound";
  return std::make_shared<const api::PersistentVolumeClaim>(std::move(claim));
}

}  // namespace schedlab::cluster
