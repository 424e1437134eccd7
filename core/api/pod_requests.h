#pragma once

#include "api/pod.h"
#include "api/resources.h"

namespace schedlab::api {

struct RequestOptions {
  // For a pod that is being resized: a container counts the most of what it asks for and what it holds.
  const PodStatus* status = nullptr;
  // Stand-ins for requests that a container leaves out. An explicit zero stays zero.
  ResourceList defaults;
  // With `status`: the most of the pod's totals counts instead, so one container's growth offsets another's
  // shrinking.
  bool by_totals = false;
};

// The most that the containers, sidecars and init containers need at any one time.
ResourceList ContainerRequests(const PodSpec& spec, const RequestOptions& options = {});
ResourceList ContainerLimits(const PodSpec& spec);

// ContainerRequests, overridden by the pod's own requests, plus its overhead.
ResourceList PodRequests(const PodSpec& spec, const RequestOptions& options = {});

bool HasPodLevelRequests(const PodSpec& spec);

}  // namespace schedlab::api
