#include "cluster/storage.h"

namespace schedlab::cluster {
namespace {

template <typename T>
Storage::ByKey<T> Index(const api::Objects& objects) {
  Storage::ByKey<T> index;
  for (const auto& object : objects.All<T>()) index[object->metadata.Key()] = object;
  return index;
}

template <typename T>
void Set(Storage::ByKey<T>& index, const api::Ref<T>& object, bool exists) {
  if (exists) {
    index[object->metadata.Key()] = object;
  } else {
    index.erase(object->metadata.Key());
  }
}

}  // namespace

Storage::Storage(const api::Objects& objects)
    : claims_(Index<api::PersistentVolumeClaim>(objects)),
      volumes_(Index<api::PersistentVolume>(objects)),
      classes_(Index<api::StorageClass>(objects)),
      drivers_(Index<api::CsiDriver>(objects)),
      csi_nodes_(Index<api::CsiNode>(objects)),
      capacities_(Index<api::CsiStorageCapacity>(objects)) {
  for (const auto& attachment : objects.All<api::VolumeAttachment>()) {
    attachments_[attachment->node_name].push_back(attachment);
  }
}

const api::Ref<api::PersistentVolumeClaim>& Storage::FindClaim(const std::string& namespace_name,
                                                               std::string_view name) const {
  return Find(claims_, (namespace_name + "/").append(name));
}

std::span<const api::Ref<api::VolumeAttachment>> Storage::AttachmentsTo(std::string_view node) const {
  const auto found = attachments_.find(node);
  if (found == attachments_.end()) return {};
  return found->second;
}

void Storage::Update(const api::Ref<api::PersistentVolumeClaim>& claim, bool exists) {
  Set(claims_, claim, exists);
}

void Storage::Update(const api::Ref<api::PersistentVolume>& volume, bool exists) {
  Set(volumes_, volume, exists);
}

void Storage::Update(const api::Ref<api::StorageClass>& storage_class, bool exists) {
  Set(classes_, storage_class, exists);
}

void Storage::Update(const api::Ref<api::CsiDriver>& driver, bool exists) { Set(drivers_, driver, exists); }

void Storage::Update(const api::Ref<api::CsiNode>& node, bool exists) { Set(csi_nodes_, node, exists); }

void Storage::Update(const api::Ref<api::CsiStorageCapacity>& capacity, bool exists) {
  Set(capacities_, capacity, exists);
}

void Storage::Update(const api::Ref<api::VolumeAttachment>& attachment, bool exists) {
  auto& here = attachments_[attachment->node_name];
  std::erase_if(here, [&](const auto& known) { return known->metadata.name == attachment->metadata.name; });
  if (exists) here.push_back(attachment);
}

bool Storage::DelaysBinding(const api::PersistentVolumeClaim& claim) const {
  const auto& storage_class = FindClass(claim.ClassName());
  return storage_class && storage_class->volume_binding_mode == api::kWaitForFirstConsumer;
}

}  // namespace schedlab::cluster
