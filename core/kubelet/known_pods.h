#pragma once

#include <vector>

#include "api/pod.h"
#include "cluster/cluster.h"

namespace schedlab::kubelet {

// Whether a placed pod has passed its kubelet: it has started, or came with a node and a phase.
bool IsKnown(const cluster::Cluster& cluster, cluster::PodId pod);

// The pods that a kubelet has admitted, in order of arrival.
struct KnownPods {
  std::vector<cluster::PodId> ids;
  // With the requests that the kubelet has granted, which lag behind the spec during a resize.
  std::vector<api::Ref<api::Pod>> pods;

  // The others on the node of a placed pod.
  static KnownPods Beside(const cluster::Cluster& cluster, cluster::PodId pod);
};

}  // namespace schedlab::kubelet
