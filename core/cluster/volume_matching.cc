#include "cluster/volume_matching.h"

#include "api/well_known.h"

namespace schedlab::cluster {

std::vector<api::Ref<api::PersistentVolume>> VolumesFor(const api::PersistentVolumeClaim& claim,
                                                        const Storage& storage) {
  const api::PersistentVolumeClaimSpec& wanted = claim.spec;
  const std::string class_name = claim.ClassName();
  std::vector<api::Ref<api::PersistentVolume>> volumes;
  for (const auto& [name, volume] : storage.volumes()) {
    const bool reserved = volume->IsBoundTo(claim);
    if ((volume->claim_ref && !reserved) || volume->ClassName() != class_name ||
        volume->Size() < claim.Size() || volume->volume_mode != wanted.volume_mode ||
        volume->metadata.deletion_timestamp ||
        volume->volume_attributes_class_name != wanted.volume_attributes_class_name) {
      continue;
    }
    if (reserved) return {volume};
    const auto offered = [&modes = volume->access_modes](const std::string& mode) {
      return api::Contains(modes, mode);
    };
    if (volume->phase == "Available" && std::ranges::all_of(wanted.access_modes, offered) &&
        (!wanted.selector || wanted.selector->Matches(volume->metadata.labels))) {
      volumes.push_back(volume);
    }
  }
  std::ranges::stable_sort(volumes, {}, [](const auto& volume) { return volume->Size(); });
  return volumes;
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
