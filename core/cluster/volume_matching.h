#pragma once

#include <vector>

#include "api/volume.h"
#include "cluster/storage.h"

// The rules of binding that the scheduler and the volume controller share.
namespace schedlab::cluster {

// By size, volume mode and attributes class. A volume that is being deleted holds nothing.
bool CanHold(const api::PersistentVolume& volume, const api::PersistentVolumeClaim& claim);
bool OffersModes(const api::PersistentVolume& volume, const api::PersistentVolumeClaim& claim);

// The unreserved volumes that could serve the claim on some node, best first: smallest, then by name.
std::vector<api::Ref<api::PersistentVolume>> FreeVolumesFor(const api::PersistentVolumeClaim& claim,
                                                            const Storage& storage);
// The same, except that a volume of its class that is reserved for the claim is its only choice.
std::vector<api::Ref<api::PersistentVolume>> VolumesFor(const api::PersistentVolumeClaim& claim,
                                                        const Storage& storage);

// The two halves of a binding.
api::Ref<api::PersistentVolume> BoundTo(api::PersistentVolume volume,
                                        const api::PersistentVolumeClaim& claim);
api::Ref<api::PersistentVolumeClaim> BoundTo(api::PersistentVolumeClaim claim,
                                             const api::PersistentVolume& volume);

}  // namespace schedlab::cluster
