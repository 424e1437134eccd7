#pragma once

#include <string>

#include "cli/command.h"
#include "schedlab.h"

namespace schedlab::cli {

inline constexpr const char* kLiveFileName = "<cluster>";

// A cluster, as the user's own kubectl reaches it.
struct Live {
  std::string context;
  std::string kubeconfig;

  // `needs` is as in an Option.
  void Declare(Usage& usage, const std::string& needs);

  // A dump, by `kubectl get` alone. Where a kind is forbidden across namespaces it is read in
  // `namespace_name`, or else in the context's. Throws std::runtime_error if kubectl is missing, or fails for
  // another cause.
  File Fetch(std::string namespace_name, Diagnostics& diagnostics) const;
};

// One List, of objects in JSON.
std::string AsList(const std::vector<std::string_view>& items);

}  // namespace schedlab::cli
