#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "apiserver/store/store.h"

namespace schedlab::cluster {

// A view of the volumes, the claims and the objects of storage.k8s.io. Each Find gives null where there is no
// such object.
class Storage {
 public:
  using Attachments = std::map<std::string, std::vector<api::Ref<api::VolumeAttachment>>, std::less<>>;

  Storage(const store::Store& store, const Attachments& by_node) : store_(store), attachments_(by_node) {}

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
};

}  // namespace schedlab::cluster
