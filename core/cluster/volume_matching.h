#pragma once

#include <vector>

#include "api/volume.h"
#include "cluster/storage.h"

// The rules of binding that the scheduler and the volume controller share.
namespace schedlab::cluster {

// The volumes that could serve the claim on some node, best first: smallest, then by name.
// A volume that is reserved for the claim is its only choice.
std::vector<api::Ref<api::PersistentVolume>> VolumesFor(const api::PersistentVolumeClaim& claim,
                                                        const Storage& storage);

// The two halves of a binding.
api::Ref<api::PersistentVolume> BoundTo(api::PersistentVolume volume,
                                        const api::PersistentVolumeClaim& claim);
api::Ref<api::PersistentVolumeClaim> BoundTo(api::PersistentVolumeClaim claim,
                                             const api::PersistentVolume& volume);

}  // namespace schedlab::cluster
