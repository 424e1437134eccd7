#pragma once

#include <cstdint>
#include <vector>

#include "api/storage.h"
#include "api/volume.h"
#include "framework/plugin.h"

namespace schedlab::plugins {

using ClaimRef = api::Ref<api::PersistentVolumeClaim>;
using VolumeRef = api::Ref<api::PersistentVolume>;

// What a pod's delayed claims would get on one node.
struct BindingPlan {
  enum class Obstacle : uint8_t { kNone, kNoVolume, kNoSpace };
  struct Step {
    ClaimRef claim;
    VolumeRef volume;                            // Null if one is to be provisioned.
    api::Ref<api::CsiStorageCapacity> capacity;  // What it would be provisioned from, if the driver says.
  };

  std::vector<Step> steps;
  Obstacle obstacle = Obstacle::kNone;
  const api::PersistentVolumeClaim* blocked = nullptr;
};

// The claims of one pod, sorted by what VolumeBinding has to do for them.
class PodVolumes {
 public:
  // A rejection if some claim rules out every node, and Skip if there are no claims.
  framework::Status Collect(const framework::Cycle& cycle);

  // The first bound claim whose volume is missing or out of the node's reach.
  struct Unusable {
    const api::PersistentVolumeClaim* claim = nullptr;
    bool missing = false;
  };
  Unusable CheckBound(cluster::NodeId node) const;

  BindingPlan Plan(const framework::Cycle& cycle, cluster::NodeId node) const;

 private:
  struct Bound {
    ClaimRef claim;
    bool missing;
    cluster::NodeSet reach;
  };
  struct Delayed {
    ClaimRef claim;
    std::vector<std::pair<VolumeRef, cluster::NodeSet>> volumes;  // Best first, each with its reach.
  };

  std::vector<Bound> bound_;
  std::vector<Delayed> delayed_;  // Smallest first.
};

}  // namespace schedlab::plugins
