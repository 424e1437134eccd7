#include "cluster/volume_matching.h"

#include "api/well_known.h"

namespace schedlab::cluster {

bool IsOfKindFor(const api::PersistentVolume& volume, const api::PersistentVolumeClaim& claim) {
  return volume.volume_mode == claim.spec.volume_mode &&
         volume.volume_attributes_class_name == claim.spec.volume_attributes_class_name;
}

bool CanHold(const api::PersistentVolume& volume, const api::PersistentVolumeClaim& claim) {
  return volume.Size() >= claim.Size() && IsOfKindFor(volume, claim) && !volume.metadata.deletion_timestamp;
}

bool OffersModes(const api::PersistentVolume& volume, const api::PersistentVolumeClaim& claim) {
  return std::ranges::all_of(claim.spec.access_modes, [&](const std::string& mode) {
    return api::Contains(volume.access_modes, mode);
  });
}

api::Ref<api::PersistentVolume> FreeVolumeFor(const api::PersistentVolumeClaim& claim,
                                              const Storage& storage) {
  const auto rank = [](const api::PersistentVolume& one) {
    return std::tuple(one.access_modes.size(), one.Size(), std::string_view(one.metadata.name));
  };
  api::Ref<api::PersistentVolume> best;
  for (const FreeVolumes::Shelf& shelf : storage.free_volumes().by_kind()) {
    const auto* first = shelf.Suits(claim) ? shelf.FirstFor(claim, claim.Size()) : nullptr;
    if (first != nullptr && (!best || rank(**first) < rank(*best))) best = *first;
  }
  return best;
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
