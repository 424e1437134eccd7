#pragma once

#include <vector>

#include "api/volume.h"
#include "cluster/storage.h"

// The rules of binding that the scheduler and the volume controller share.
namespace schedlab::cluster {

// By volume mode and attributes class.
bool IsOfKindFor(const api::PersistentVolume& volume, const api::PersistentVolumeClaim& claim);
// By those and by size. A volume that is being deleted holds nothing.
bool CanHold(const api::PersistentVolume& volume, const api::PersistentVolumeClaim& claim);
bool OffersModes(const api::PersistentVolume& volume, const api::PersistentVolumeClaim& claim);

// Of the free volumes that could serve the claim on some node: the one with the fewest access modes, then the
// smallest, and then the first by name. Null if there is none.
api::Ref<api::PersistentVolume> FreeVolumeFor(const api::PersistentVolumeClaim& claim,
                                              const Storage& storage);

// The two halves of a binding.
api::Ref<api::PersistentVolume> BoundTo(api::PersistentVolume volume,
                                        const api::PersistentVolumeClaim& claim);
api::Ref<api::PersistentVolumeClaim> BoundTo(api::PersistentVolumeClaim claim,
                                             const api::PersistentVolume& volume);

}  // namespace schedlab::cluster
