#pragma once

#include "api/storage.h"
#include "api/volume.h"
#include "apiserver/store/store.h"

namespace schedlab::apiserver {

// Gives a new claim that names no class the newest of those marked as default.
class DefaultStorageClassPlugin {
 public:
  explicit DefaultStorageClassPlugin(const store::Store& store) : store_(store) {}

  void Mutate(api::PersistentVolumeClaim& claim) const;

 private:
  const store::Store& store_;
};

}  // namespace schedlab::apiserver
