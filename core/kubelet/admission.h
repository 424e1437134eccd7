#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cluster/cluster.h"

namespace schedlab::kubelet {

// The status message of a pod that was killed for a critical one.
inline constexpr std::string_view kPreemptedMessage = "Preempted in order to admit critical pod";

// The kubelet fails to kill a pod that has this annotation with the value "true".
inline constexpr std::string_view kAnnotationKillFails = "schedlab/kill-fails";

struct Verdict {
  bool admitted = true;
  std::string reason;   // Of a refusal: OutOfcpu, NodePorts.
  std::string message;  // As in the pod's status.
  // The pods that it killed to make room for a critical pod. There may be some even if that pod was refused.
  std::vector<cluster::PodId> evicted;
  // The victims that it failed to kill. They stay, and do not keep the critical pod out.
  std::vector<cluster::PodId> failed_kills;
};

// What the kubelet of a placed pod's node says to it. The caller applies the verdict.
Verdict Admit(const cluster::Cluster& cluster, cluster::PodId pod);

}  // namespace schedlab::kubelet
