#include "api/well_known.h"

#include "apiserver/admission/plugins.h"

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

void AdmitStorageClass(const store::Store& store, api::PersistentVolumeClaim& claim) {
  if (claim.spec.storage_class_name || claim.metadata.annotations.Has(api::kAnnotationBetaStorageClass))
    return;
  api::Ref<api::StorageClass> newest;
  store.ForEach<api::StorageClass>([&](const auto& one) {
    if (IsDefault(one->metadata.annotations) && (!newest || Precedes(one, newest))) newest = one;
  });
  if (newest) claim.spec.storage_class_name = newest->metadata.name;
}

}  // namespace schedlab::apiserver
