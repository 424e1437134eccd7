#pragma once

#include <cstdint>
#include <variant>

#include "api/storage.h"
#include "api/time.h"
#include "api/volume.h"
#include "cluster/ids.h"

// All that can happen to a cluster. A list of these leads from its first state to any later one.
namespace schedlab::cluster {

// The pod takes room on the node: it is bound, or the scheduler assumes that it will be.
struct Place {
  PodId pod;
  NodeId node;
};

// A placed pod starts to run.
struct Start {
  PodId pod;
  api::Time time;
};

// A placed pod is told to stop, and holds its room until it is removed.
struct Preempt {
  PodId pod;
};

struct Remove {
  PodId pod;
};

// With kNoNode, the nomination is withdrawn.
struct Nominate {
  PodId pod;
  NodeId node;
};

struct AllowDisruptions {
  uint32_t budget;
  int32_t allowed;
};

using Change =
    std::variant<Place, Start, Preempt, Remove, Nominate, AllowDisruptions, api::Ref<api::PersistentVolume>,
                 api::Ref<api::PersistentVolumeClaim>, api::Ref<api::CsiStorageCapacity>>;

}  // namespace schedlab::cluster
