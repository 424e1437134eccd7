#pragma once

#include "api/workload.h"

namespace schedlab::api {

struct HorizontalPodAutoscaler {
  static const KindDescription kKind;

  ObjectMeta metadata;
  std::string target_api_version;
  std::string target_kind;
  std::string target_name;
  int32_t min_replicas = 1;
  int32_t max_replicas = 0;

  // Whether that is its target, and has replicas to scale.
  bool Scales(const Workload& workload) const;
};

void Decode(document::Field field, HorizontalPodAutoscaler& out);

}  // namespace schedlab::api
