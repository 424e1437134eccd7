#pragma once

#include <map>
#include <span>
#include <vector>

#include "autoscaler/karpenter/instances.h"
#include "autoscaler/scale_up.h"

namespace schedlab::autoscaler::karpenter {

// Whether Karpenter could make a node for a pod is exact, as far as its pools' taints, requirements and
// limits go. The size and the number of its nodes are an estimate.
class Provisioner {
 public:
  // The snapshot must have the booting nodes.
  Provisioner(Snapshot& snapshot, const Pools& pools, const Census& census);

  // By weight, and then by name.
  const std::vector<size_t>& pools() const { return order_; }
  PoolAnswer Ask(size_t pool, PodId pod);
  // Its nodes' models have no documents.
  Growth Provision(std::span<const PodId> pods);

 private:
  // A node in the snapshot that has a pod, and the sizes that it might have.
  struct Launch {
    NodeId node = cluster::kNoNode;
    api::StringMap labels;
    std::vector<Instance> sizes;
  };

  PoolAnswer TryToLaunch(size_t pool, PodId pod, Launch& launch);
  // Returns the limit that it would pass, or an empty string.
  std::string LimitPassedBy(size_t pool, const api::ResourceList& capacity) const;
  api::Ref<api::Node> Shrink(size_t pool, const Launch& launch);
  void Count(size_t pool, const api::Node& node);

  Snapshot& snapshot_;
  const Pools& pools_;
  std::vector<size_t> order_;
  std::map<size_t, api::ResourceList> used_;  // With the count of `nodes`.
  std::map<size_t, std::map<std::string, int32_t>> by_zone_;
  std::map<size_t, Pods> own_pods_;
};

}  // namespace schedlab::autoscaler::karpenter
