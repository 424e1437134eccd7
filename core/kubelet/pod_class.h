#pragma once

#include <cstdint>

#include "api/pod.h"

// How a kubelet ranks pods.
namespace schedlab::kubelet {

// In the order in which they are given up.
enum class QosClass : uint8_t { kBestEffort, kBurstable, kGuaranteed };

QosClass QosClassOf(const api::Pod& pod);

// Whether the pod's own `resources` has a request or a limit.
bool HasPodLevelResources(const api::PodSpec& spec);

// A pod that a kubelet read from a file or a URL, or the mirror pod that stands for one.
bool IsStatic(const api::Pod& pod);
// Static, or with the priority of system-cluster-critical or more.
bool IsCritical(const api::Pod& pod);
bool MayPreempt(const api::Pod& preemptor, const api::Pod& victim);

}  // namespace schedlab::kubelet
