#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/object.h"
#include "apiserver/api_server.h"
#include "apiserver/dumped_pods.h"
#include "config/release.h"
#include "document/diagnostic.h"
#include "document/for_each.h"
#include "document/tree.h"

namespace schedlab::apiserver {

struct RejectedPod {
  std::string namespace_name;
  std::string name;
  std::string message;  // The API server's.
  Position position;    // Of the first cause.
};

struct Admitted {
  // Every object has a name, and a namespace if its kind has one. Every namespace that is named has
  // a Namespace. An object that was given twice stands where it first appeared.
  api::Objects objects;
  std::vector<RejectedPod> rejected_pods;  // Never stored. A refused update is only a diagnostic.
  std::optional<ApiServer> server;         // It keeps the origins of updated objects.
};

// What an API server holds after `kubectl apply` of the input, given in any order of kinds.
// A refused object is reported and left out. `dumped`, if it is given, must lead the input.
Admitted Admit(std::span<const api::DecodedObject* const> input, std::string_view default_namespace,
               Diagnostics& diagnostics, const config::Release& release = config::DefaultRelease(),
               Settings settings = {}, const ForEach& for_each = OneByOne,
               const DumpedPods* dumped = nullptr);

}  // namespace schedlab::apiserver
