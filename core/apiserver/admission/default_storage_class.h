#pragma once

#include <vector>

#include "api/storage.h"
#include "api/volume.h"

namespace schedlab::apiserver {

// Gives a new claim that names no class the newest of those marked as default.
class DefaultStorageClassPlugin {
 public:
  void Watch(const api::Ref<api::StorageClass>& stored);
  void Forget(const api::StorageClass& deleted);

  void Mutate(api::PersistentVolumeClaim& claim) const;

 private:
  std::vector<api::Ref<api::StorageClass>> defaults_;
};

}  // namespace schedlab::apiserver
