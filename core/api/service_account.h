#pragma once

#include "api/meta.h"

namespace schedlab::api {

struct ServiceAccount {
  static const KindDescription kKind;

  ObjectMeta metadata;
};

void Decode(document::Field field, ServiceAccount& out);

}  // namespace schedlab::api
