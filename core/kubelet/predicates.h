#pragma once

#include <optional>
#include <string>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>
#include "api/node.h"
#include "api/pod.h"
#include "cluster/cluster.h"

// The checks that evicting pods cannot mend. Each gives nothing for a pod that passes.
namespace schedlab::kubelet {

struct Refusal {
  std::string reason;
  std::string message;
};

// CheckPressure, CheckOs and CheckFeatures read no more of a node than these.
std::string_view OsOf(const api::Node& node);
std::vector<std::string_view> PressuresOn(const api::Node& node);

// The node's MemoryPressure, DiskPressure and PIDPressure conditions.
std::optional<Refusal> CheckPressure(const api::Pod& pod, const api::Node& node,
                                     const config::Release& release);
// The pod's kubernetes.io/os label and spec.os. A node without that label runs Linux.
std::optional<Refusal> CheckOs(const api::Pod& pod, const api::Node& node);
// The first to fail of NodeAffinity, NodeName, NodePorts and TaintToleration.
std::optional<Refusal> CheckPlacement(const cluster::Cluster& cluster, cluster::PodId pod,
                                      cluster::NodeId node);
// What the node's operating system cannot do.
std::optional<Refusal> CheckFeatures(const api::PodSpec& spec, const api::Node& node);

// Thousandths for cpu, and whole units for any other resource.
int64_t AmountOf(const api::ResourceList& list, std::string_view resource);

struct InsufficientResource {
  std::string resource;
  int64_t requested = 0;
  int64_t used = 0;
  int64_t capacity = 0;

  int64_t Shortfall() const { return requested - (capacity - used); }
  std::string Reason() const { return "OutOf" + resource; }
  std::string Message() const;
  bool operator==(const InsufficientResource&) const = default;
};

// What a node that runs `others` lacks for a pod: pods, cpu, memory, ephemeral storage, then the rest by
// name. Containers may ask for any amount of an extended resource that the node does not list.
std::vector<InsufficientResource> InsufficientResources(
    const api::PodSpec& spec, std::span<const api::Ref<api::Pod>> others, const api::Node& node,
    const config::Release& release = config::DefaultRelease());

}  // namespace schedlab::kubelet
