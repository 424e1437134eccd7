#include "apiserver/admission/default_storage_class.h"

#include "api/well_known.h"

namespace schedlab::apiserver {
namespace {

bool IsDefault(const api::StringMap& annotations) {
  return annotations.Get("storageclass.kubernetes.io/is-default-class") == "true" ||
         annotations.Get("storageclass.beta.kubernetes.io/is-default-class") == "true";
}

// Classes that are only now being applied are the newest, and are as new as each other.
bool Precedes(const api::Ref<api::StorageClass>& a, const api::Ref<api::StorageClass>& b) {
  const auto created = [](const api::ObjectMeta& of) {
    return of.creation_timestamp.value_or(api::Time{INT64_MAX});
  };
  if (created(a->metadata) != created(b->metadata)) return created(a->metadata) > created(b->metadata);
  return a->metadata.name < b->metadata.name;
}

}  // namespace

void DefaultStorageClassPlugin::Watch(const api::Ref<api::StorageClass>& stored) {
  Forget(*stored);
  if (IsDefault(stored->metadata.annotations)) defaults_.push_back(stored);
}

void DefaultStorageClassPlugin::Forget(const api::StorageClass& deleted) {
  std::erase_if(defaults_, [&](const auto& one) { return one->metadata.name == deleted.metadata.name; });
}

void DefaultStorageClassPlugin::Mutate(api::PersistentVolumeClaim& claim) const {
  if (defaults_.empty() || claim.spec.storage_class_name ||
      claim.metadata.annotations.Has(api::kAnnotationBetaStorageClass)) {
    return;
  }
  claim.spec.storage_class_name = (*std::ranges::min_element(defaults_, Precedes))->metadata.name;
}

}  // namespace schedlab::apiserver
