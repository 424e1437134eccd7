#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <variant>

#include "api/object.h"
#include "cluster/ids.h"

// All that can happen to a cluster. A list of these leads from its first state to any later one.
namespace schedlab::cluster {

class NodeTable;

// A pod comes into being, on no node yet.
struct Create {
  PodId pod;
};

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

// The same, for any other cause.
struct Terminate {
  PodId pod;
};

// A running pod is no longer Ready.
struct Unready {
  PodId pod;
};

// A placed pod gives up its room, and still exists.
struct Remove {
  PodId pod;
};

// The pod is gone, from its node too.
struct Delete {
  PodId pod;
  bool refused = false;  // By its kubelet.
};

// Nodes have come, gone or changed, and every NodeId with them. Those that went held no pod.
struct SetNodes {
  std::shared_ptr<const NodeTable> nodes;
};

// An object that is neither a pod nor a node is new, or has changed.
struct Store {
  api::Object object;
};

// Such an object is gone.
struct Drop {
  api::Object object;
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

using Change = std::variant<Create, Place, Start, Preempt, Terminate, Unready, Remove, Delete, SetNodes,
                            Store, Drop, Nominate, AllowDisruptions, api::Ref<api::PersistentVolume>,
                            api::Ref<api::PersistentVolumeClaim>, api::Ref<api::CsiStorageCapacity>>;

// Of a Start, Preempt, Terminate, Unready or Delete.
std::optional<PodId> PodWhoseHealthChanges(const Change& change);

}  // namespace schedlab::cluster
