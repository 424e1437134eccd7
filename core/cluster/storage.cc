#include "cluster/storage.h"

namespace schedlab::cluster {
namespace {

using VolumeList = std::vector<api::Ref<api::PersistentVolume>>;

Storage::Volumes::Key KeyByClaim(const api::PersistentVolume& volume) {
  if (!volume.claim_ref) return {{}, {}, volume.metadata.name};
  return {volume.claim_ref->namespace_name, volume.claim_ref->name, volume.metadata.name};
}

size_t ShardOf(std::string_view claim) { return api::Hash(claim) % Storage::Volumes::kShards; }

Storage::Volumes::Shard& OwnShard(Storage::Volumes& volumes, const Storage::Volumes::Key& key) {
  auto& shard = volumes.by_claim[ShardOf(std::get<1>(key))];
  if (!shard) shard = std::make_shared<Storage::Volumes::Shard>();
  return store::Own(shard);
}

VolumeList VolumesNaming(const Storage::Volumes& volumes, std::string_view namespace_name,
                         std::string_view name, const Storage::VolumeTest& test) {
  VolumeList found;
  const auto& shard = volumes.by_claim[ShardOf(name)];
  if (!shard) return found;
  for (auto at = shard->lower_bound({namespace_name, name, {}});
       at != shard->end() && std::get<0>(at->first) == namespace_name && std::get<1>(at->first) == name;
       ++at) {
    if (test(*at->second)) found.push_back(at->second);
  }
  return found;
}

}  // namespace

void Storage::Volumes::Add(const api::Ref<api::PersistentVolume>& volume) {
  const Key key = KeyByClaim(*volume);
  OwnShard(*this, key).emplace(key, volume);
  free.Add(volume);
  if (!volume->metadata.origin.exists()) return;
  if (volume->source.type == api::VolumeSource::Type::kCsi) makers.insert(volume->source.driver);
  if (const std::string* provisioner = volume->metadata.annotations.Find("pv.kubernetes.io/provisioned-by")) {
    makers.insert(*provisioner);
    first_of_class.emplace(volume->ClassName(), volume);
  }
}

void Storage::Volumes::Remove(const api::PersistentVolume& volume) {
  free.Remove(volume);
  const Key key = KeyByClaim(volume);
  OwnShard(*this, key).erase(key);
}

VolumeList Storage::ReservedFor(const api::PersistentVolumeClaim& claim, const VolumeTest& test) const {
  return VolumesNaming(volumes_, claim.metadata.namespace_name, claim.metadata.name,
                       [&](const api::PersistentVolume& one) { return one.IsBoundTo(claim) && test(one); });
}

VolumeList Storage::Unreserved(const VolumeTest& test) const {
  return VolumesNaming(volumes_, {}, {},
                       [&](const api::PersistentVolume& one) { return !one.claim_ref && test(one); });
}

api::Ref<api::PersistentVolume> Storage::ExampleOf(std::string_view storage_class) const {
  const auto found = volumes_.first_of_class.find(storage_class);
  return found != volumes_.first_of_class.end() ? found->second : nullptr;
}

}  // namespace schedlab::cluster
