#pragma once

#include <string_view>
#include <vector>

#include "api/object.h"
#include "apiserver/store/store.h"
#include "config/release.h"

// What the API server takes from the objects of resource.k8s.io, and what it adds.
namespace schedlab::apiserver {

struct DisabledField {
  std::string_view gate;
  document::Value origin;
};

// The first that each gate takes out of it. Empty for an object of another group.
std::vector<DisabledField> FindDisabledFields(const api::Object& object, const config::Release& release);

// For ResourceClaim::extended_usage.
api::ResourceList ExtendedUsage(const store::Store& store, const config::Release& release,
                                const api::ResourceClaim& claim);

}  // namespace schedlab::apiserver
