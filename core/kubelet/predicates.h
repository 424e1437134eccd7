#pragma once

#include <optional>
#include <string>

#include "api/node.h"
#include "api/pod.h"
#include "cluster/cluster.h"

// The checks that evicting pods cannot mend. Each gives nothing for a pod that passes.
namespace schedlab::kubelet {

struct Refusal {
  std::string reason;
  std::string message;
};

// The node's MemoryPressure, DiskPressure and PIDPressure conditions.
std::optional<Refusal> CheckPressure(const api::Pod& pod, const api::Node& node);
// The pod's kubernetes.io/os label and spec.os. A node without that label runs Linux.
std::optional<Refusal> CheckOs(const api::Pod& pod, const api::Node& node);
// The first to fail of NodeAffinity, NodeName, NodePorts and TaintToleration.
std::optional<Refusal> CheckPlacement(const cluster::Cluster& cluster, cluster::PodId pod,
                                      cluster::NodeId node);
// What the node's operating system cannot do.
std::optional<Refusal> CheckFeatures(const api::PodSpec& spec, const api::Node& node);

}  // namespace schedlab::kubelet
