#pragma once

#include <vector>

#include <cstdint>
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

// How a kubelet ranks pods.
// In the order in which they are given up.
enum class QosClass : uint8_t { kBestEffort, kBurstable, kGuaranteed };

QosClass QosClassOf(const api::Pod& pod, const config::Release& release = config::DefaultRelease());

// Whether the pod's own `resources` has a request or a limit.
bool HasPodLevelResources(const api::PodSpec& spec);

// A pod that a kubelet read from a file or a URL, or the mirror pod that stands for one.
bool IsStatic(const api::Pod& pod);
// Static, or with the priority of system-cluster-critical or more.
bool IsCritical(const api::Pod& pod);
bool MayPreempt(const api::Pod& preemptor, const api::Pod& victim);

}  // namespace schedlab::kubelet
