#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "api/storage.h"
#include "api/volume.h"
#include "framework/plugin.h"

namespace schedlab::plugins {

using ClaimRef = api::Ref<api::PersistentVolumeClaim>;
using VolumeRef = api::Ref<api::PersistentVolume>;

// The nodes that a volume with this node affinity reaches.
cluster::NodeSet Reach(const cluster::NodeTable& nodes, const std::optional<api::NodeSelector>& affinity);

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

  // The first bound claim whose volume is missing, out of the node's reach, or not translatable for it.
  struct Unusable {
    const api::PersistentVolumeClaim* claim = nullptr;
    bool missing = false;
    std::string_view error;
  };
  Unusable CheckBound(cluster::NodeId node) const;
  std::vector<ClaimRef> OutOfReach(cluster::NodeId node) const;

  bool HasDelayed() const { return !delayed_.empty(); }
  // Whether any plan could have a volume that exists, and whether it could have a CSIStorageCapacity.
  bool MayFindVolume() const;
  bool MayUseCapacity() const;
  // The nodes where it is plain that neither CheckBound nor Plan finds fault.
  const cluster::NodeSet& clear() const { return clear_; }
  bool MayFail() const;  // With an error, on some node.
  BindingPlan Plan(const framework::Cycle& cycle, cluster::NodeId node) const;

  // What PreBind finds once `claim` has its volume. Plan goes by a volume's own node affinity, so a migrated
  // volume's zone labels are first looked at here.
  static framework::Status CheckNewBinding(const framework::Cycle& cycle, const api::ObjectMeta& claim,
                                           cluster::NodeId node);

 private:
  struct Bound {
    ClaimRef claim;
    bool missing = false;
    cluster::NodeSet reach;
    cluster::NodeSet migrated;  // The nodes that take it for a CSI volume.
    std::string error;          // Of that translation.
  };
  struct Delayed {
    ClaimRef claim;
    api::Quantity size;
    api::Ref<api::StorageClass> storage_class;
    VolumeRef reserved;       // Then it is the only choice.
    cluster::NodeSet reach;   // Of that.
    std::vector<bool> kinds;  // Otherwise: which shelves of FreeVolumes::by_kind have a volume for it.
    cluster::NodeSet provisionable;
    bool needs_capacity = false;  // Whether its driver publishes CSIStorageCapacities.
  };

  // The shelves of FreeVolumes::by_reach, by the nodes that they reach. A copy starts empty.
  struct Shelves {
    Shelves() = default;
    Shelves(const Shelves&) {}
    Shelves& operator=(const Shelves&) = delete;

    void Update(const cluster::Cluster& cluster);

    std::vector<std::vector<uint32_t>> by_node;
    size_t known = 0;
    uint64_t nodes_version = 0;
  };

  // The smallest that the node reaches, and then the first by name. Null if there is none.
  VolumeRef BestVolume(const framework::Cycle& cycle, const Delayed& delayed, cluster::NodeId node,
                       const BindingPlan& plan) const;
  static Bound Describe(const framework::Cycle& cycle, const ClaimRef& claim);
  static Delayed DescribeDelayed(const framework::Cycle& cycle, const ClaimRef& claim);
  framework::Status SortClaims(const framework::Cycle& cycle);
  void FindClear(const cluster::NodeTable& nodes);

  Shelves shelves_;
  cluster::NodeSet clear_;
  std::vector<Bound> bound_;
  std::vector<Delayed> delayed_;  // Those that have a selected node, and then the smallest first.
};

}  // namespace schedlab::plugins
