#pragma once

#include <string>
#include <vector>

#include "api/meta.h"
#include "api/resources.h"
#include "api/selector.h"

namespace schedlab::api {

struct ResourceQuota {
  static const KindDescription kKind;

  ObjectMeta metadata;
  // spec
  ResourceList hard;
  std::vector<std::string> scopes;
  std::vector<Requirement> scope_selector;  // Each key is a scopeName.
  // status
  ResourceList used;
};

void Decode(document::Field field, ResourceQuota& out);

}  // namespace schedlab::api
