#include "cluster/free_volumes.h"

#include "cluster/volume_matching.h"

namespace schedlab::cluster {
namespace {

bool IsFree(const api::PersistentVolume& volume) {
  return volume.phase == "Available" && !volume.claim_ref && !volume.metadata.deletion_timestamp;
}

std::pair<api::Quantity, std::string_view> PlaceOnShelf(const api::PersistentVolume& volume) {
  return {volume.Size(), volume.metadata.name};
}

}  // namespace

bool FreeVolumes::Shelf::Suits(const api::PersistentVolumeClaim& claim) const {
  return model->ClassName() == claim.ClassName() && IsOfKindFor(*model, claim) && OffersModes(*model, claim);
}

const FreeVolumes::Volume* FreeVolumes::Shelf::FirstFor(
    const api::PersistentVolumeClaim& claim, api::Quantity size,
    const std::vector<const api::PersistentVolume*>& taken) const {
  // Most often the smallest will do.
  const bool any_will_hold = !volumes.empty() && volumes.begin()->first.first >= size;
  for (auto at = any_will_hold ? volumes.begin() : volumes.lower_bound({size, {}}); at != volumes.end();
       ++at) {
    if ((!claim.spec.selector || claim.spec.selector->Matches(at->second->metadata.labels)) &&
        !api::Contains(taken, at->second.get()))
      return &at->second;
  }
  return nullptr;
}

FreeVolumes::Kind FreeVolumes::KindOf(const api::PersistentVolume& volume) {
  return {volume.ClassName(), volume.volume_mode, volume.volume_attributes_class_name, volume.access_modes};
}

void FreeVolumes::Add(const Volume& volume) {
  if (!IsFree(*volume)) return;
  const size_t kind = kinds_.try_emplace(KindOf(*volume), by_kind_.size()).first->second;
  const size_t reach = reaches_.try_emplace({kind, volume->node_affinity}, by_reach_.size()).first->second;
  if (kind == by_kind_.size()) by_kind_.push_back({volume, kind});
  if (reach == by_reach_.size()) by_reach_.push_back({volume, kind});
  for (Shelf* shelf : {&by_kind_[kind], &by_reach_[reach]})
    shelf->volumes.emplace(PlaceOnShelf(*volume), volume);
}

void FreeVolumes::Remove(const api::PersistentVolume& volume) {
  if (!IsFree(volume)) return;
  const size_t kind = kinds_.at(KindOf(volume));
  for (Shelf* shelf : {&by_kind_[kind], &by_reach_[reaches_.at({kind, volume.node_affinity})]})
    shelf->volumes.erase(PlaceOnShelf(volume));
}

}  // namespace schedlab::cluster
