#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "apiserver/store/store.h"
#include "config/release.h"

namespace schedlab::apiserver {

// The first pods of an input, as far as they are a dump's and each has a name of its own. They are stored
// alike whatever else the input holds.
struct DumpedPods {
  static DumpedPods Of(std::span<const api::DecodedObject* const> input, std::string_view default_namespace,
                       const config::Release& release);

  // Whether they are the first pods of this input too, and it has no further such pod.
  bool Lead(std::span<const api::DecodedObject* const> input) const;
  size_t size() const { return given.size(); }

  std::vector<const api::Pod*> given;
  store::Store store;  // It has them in that order, and the namespaces that they imply.
};

}  // namespace schedlab::apiserver
