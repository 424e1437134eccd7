#pragma once

#include <string>
#include <vector>

#include "cluster/cluster.h"

namespace schedlab::kubelet {

struct Verdict {
  bool admitted = true;
  std::string reason;   // Of a refusal: OutOfcpu, NodePorts.
  std::string message;  // As in the pod's status.
  // The pods that it killed to make room for a critical pod. There may be some even if that pod was refused.
  std::vector<cluster::PodId> evicted;
};

// What the kubelet of a placed pod's node says to it. The caller applies the verdict.
// The pods that the kubelet knows are the others on that node that have a start time or a status.phase.
// `legacy` adds the checks of older kubelets.
Verdict Admit(const cluster::Cluster& cluster, cluster::PodId pod, bool legacy);

}  // namespace schedlab::kubelet
