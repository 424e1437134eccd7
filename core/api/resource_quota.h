#pragma once

#include "api/meta.h"
#include "api/resources.h"

namespace schedlab::api {

struct ResourceQuota {
  static const KindDescription kKind;

  ObjectMeta metadata;
  ResourceList hard;
};

void Decode(document::Field field, ResourceQuota& out);

}  // namespace schedlab::api
