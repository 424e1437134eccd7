#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/object.h"

namespace schedlab::cluster {

// Volumes, claims and the objects of storage.k8s.io. Each Find gives null where there is no such object.
class Storage {
 public:
  template <typename T>
  using ByKey = std::map<std::string, api::Ref<T>, std::less<>>;

  explicit Storage(const api::Objects& objects);

  const api::Ref<api::PersistentVolumeClaim>& FindClaim(const std::string& namespace_name,
                                                        std::string_view name) const;
  const api::Ref<api::PersistentVolume>& FindVolume(std::string_view name) const {
    return Find(volumes_, name);
  }
  const api::Ref<api::StorageClass>& FindClass(std::string_view name) const { return Find(classes_, name); }
  const api::Ref<api::CsiDriver>& FindDriver(std::string_view name) const { return Find(drivers_, name); }
  const api::Ref<api::CsiNode>& FindCsiNode(std::string_view name) const { return Find(csi_nodes_, name); }

  const ByKey<api::PersistentVolumeClaim>& claims() const { return claims_; }
  const ByKey<api::PersistentVolume>& volumes() const { return volumes_; }
  const ByKey<api::CsiStorageCapacity>& capacities() const { return capacities_; }
  std::span<const api::Ref<api::VolumeAttachment>> AttachmentsTo(std::string_view node) const;

  // Whether the claim's class is WaitForFirstConsumer.
  bool DelaysBinding(const api::PersistentVolumeClaim& claim) const;

  // Each adds the object, replaces the one of that name, or removes it.
  void Update(const api::Ref<api::PersistentVolumeClaim>& claim, bool exists);
  void Update(const api::Ref<api::PersistentVolume>& volume, bool exists);
  void Update(const api::Ref<api::StorageClass>& storage_class, bool exists);
  void Update(const api::Ref<api::CsiDriver>& driver, bool exists);
  void Update(const api::Ref<api::CsiNode>& node, bool exists);
  void Update(const api::Ref<api::CsiStorageCapacity>& capacity, bool exists);
  void Update(const api::Ref<api::VolumeAttachment>& attachment, bool exists);

 private:
  template <typename T>
  static const api::Ref<T>& Find(const ByKey<T>& objects, std::string_view key) {
    static const api::Ref<T> kNone;
    const auto found = objects.find(key);
    return found != objects.end() ? found->second : kNone;
  }

  ByKey<api::PersistentVolumeClaim> claims_;
  ByKey<api::PersistentVolume> volumes_;
  ByKey<api::StorageClass> classes_;
  ByKey<api::CsiDriver> drivers_;
  ByKey<api::CsiNode> csi_nodes_;
  ByKey<api::CsiStorageCapacity> capacities_;
  std::map<std::string, std::vector<api::Ref<api::VolumeAttachment>>, std::less<>> attachments_;
};

}  // namespace schedlab::cluster
