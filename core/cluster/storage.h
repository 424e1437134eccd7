#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "apiserver/store/store.h"
#include "cluster/free_volumes.h"

namespace schedlab::cluster {

// A view of the volumes, the claims and the objects of storage.k8s.io. Each Find gives null where there is no
// such object.
class Storage {
 public:
  using Attachments = std::map<std::string, std::vector<api::Ref<api::VolumeAttachment>>, std::less<>>;
  struct Volumes {
    // The namespace and name of its claimRef, which may be empty, and its own name. It points into the
    // volume.
    using Key = std::tuple<std::string_view, std::string_view, std::string_view>;

    void Add(const api::Ref<api::PersistentVolume>& volume);
    void Remove(const api::PersistentVolume& volume);

    // In shards by the hash of the claim's name, which forks share until they write.
    static constexpr size_t kShards = 64;
    using Shard = std::map<Key, api::Ref<api::PersistentVolume>>;
    std::array<std::shared_ptr<Shard>, kShards> by_claim;
    FreeVolumes free;
    // These two also remember those that are gone.
    std::map<std::string, api::Ref<api::PersistentVolume>, std::less<>> first_of_class;
    std::set<std::string, std::less<>> makers;
  };

  Storage(const store::Store& store, const Attachments& by_node, const Volumes& volumes)
      : store_(store), attachments_(by_node), volumes_(volumes) {}

  api::Ref<api::PersistentVolumeClaim> FindClaim(std::string_view namespace_name,
                                                 std::string_view name) const {
    return store_.Find<api::PersistentVolumeClaim>(namespace_name, name);
  }
  api::Ref<api::PersistentVolume> FindVolume(std::string_view name) const {
    return store_.Find<api::PersistentVolume>({}, name);
  }
  api::Ref<api::StorageClass> FindClass(std::string_view name) const {
    return store_.Find<api::StorageClass>({}, name);
  }
  api::Ref<api::CsiDriver> FindDriver(std::string_view name) const {
    return store_.Find<api::CsiDriver>({}, name);
  }
  api::Ref<api::CsiNode> FindCsiNode(std::string_view name) const {
    return store_.Find<api::CsiNode>({}, name);
  }

  // Those that pass `test`, by namespace and name.
  template <typename T, typename Test>
  std::vector<api::Ref<T>> Select(Test test) const {
    std::vector<api::Ref<T>> found;
    store_.ForEach<T>([&](const api::Ref<T>& one) {
      if (test(*one)) found.push_back(one);
    });
    std::sort(found.begin(), found.end(), [](const api::Ref<T>& a, const api::Ref<T>& b) {
      const bool together = a->metadata.namespace_name == b->metadata.namespace_name;
      return together ? a->metadata.name < b->metadata.name : a->metadata.Key() < b->metadata.Key();
    });
    return found;
  }

  template <typename T, typename Test>
  bool Any(Test test) const {
    const store::Table& table = store_.TableOf<T>();
    for (store::ObjectId id = 0; id < table.id_limit(); ++id) {
      if (table.Exists(id) && test(*store_.Get<T>(id))) return true;
    }
    return false;
  }

  // The volumes that pass `test`, by name: of those that name the claim, and of those that name none.
  using VolumeTest = std::function<bool(const api::PersistentVolume&)>;
  std::vector<api::Ref<api::PersistentVolume>> ReservedFor(const api::PersistentVolumeClaim& claim,
                                                           const VolumeTest& test) const;
  std::vector<api::Ref<api::PersistentVolume>> Unreserved(const VolumeTest& test) const;

  const FreeVolumes& free_volumes() const { return volumes_.free; }
  // A volume that a cluster's provisioner made for the class, or null.
  api::Ref<api::PersistentVolume> ExampleOf(std::string_view storage_class) const;
  // Whether a volume of the input names the driver or the provisioner.
  bool HasVolumeOf(std::string_view maker) const { return volumes_.makers.contains(maker); }
  // Whether the driver's volumes must be attached, as they must if it has no CSIDriver.
  bool Attaches(std::string_view driver) const {
    const auto known = FindDriver(driver);
    return !known || known->attach_required;
  }

  std::span<const api::Ref<api::VolumeAttachment>> AttachmentsTo(std::string_view node) const {
    const auto found = attachments_.find(node);
    return found != attachments_.end() ? found->second : std::span<const api::Ref<api::VolumeAttachment>>();
  }

  // Whether the claim's class is WaitForFirstConsumer.
  bool DelaysBinding(const api::PersistentVolumeClaim& claim) const {
    const auto storage_class = FindClass(claim.ClassName());
    return storage_class && storage_class->volume_binding_mode == api::kWaitForFirstConsumer;
  }

 private:
  const store::Store& store_;
  const Attachments& attachments_;
  const Volumes& volumes_;
};

}  // namespace schedlab::cluster
