#pragma once

#include <cstdint>
#include <optional>

#include "api/meta.h"
#include "api/selector.h"

namespace schedlab::api {

// A Deployment, ReplicaSet, ReplicationController, StatefulSet, DaemonSet, Job or CronJob: metadata.kind says
// which.
struct Workload {
  ObjectMeta metadata;
  int32_t replicas = 1;
  std::optional<LabelSelector> selector;
};

struct Service {
  ObjectMeta metadata;
  StringMap selector;
};

void Decode(document::Field field, Workload& out);
void Decode(document::Field field, Service& out);

}  // namespace schedlab::api
