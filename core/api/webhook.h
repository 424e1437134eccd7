#pragma once

#include "api/meta.h"

namespace schedlab::api {

struct MutatingWebhookConfiguration {
  static const KindDescription kKind;

  ObjectMeta metadata;
};

void Decode(document::Field field, MutatingWebhookConfiguration& out);

}  // namespace schedlab::api
