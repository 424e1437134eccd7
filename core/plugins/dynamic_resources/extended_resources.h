#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cluster/cluster.h"

// Extended resources, such as nvidia.com/gpu, that a DeviceClass supplies from devices.
namespace schedlab::plugins::dra {

// Whether the node leaves the resource to devices, if a class supplies it.
bool LeavesToDevices(const cluster::Cluster& cluster, cluster::ResourceId resource, cluster::NodeId node);
// Whether NodeResourcesFit passes over one of the pod's needs on such a node.
bool IsDelegated(const cluster::Cluster& cluster, const cluster::Amounts& needs,
                 cluster::ResourceId resource);

struct DeviceCount {
  int64_t total = 0;
  int64_t in_use = 0;
};
// The class's devices in all the slices that reach the node. None if a selector fails on one.
DeviceCount CountDevices(const cluster::Cluster& cluster, const api::DeviceClass& device_class,
                         cluster::NodeId node);

struct SuppliedResource {
  cluster::ResourceId resource;
  const api::DeviceClass* device_class;
};

// The claim that the scheduler makes for a pod.
struct ExtendedClaim {
  api::Ref<api::ResourceClaimSpec> spec;
  std::vector<api::ContainerExtendedResourceRequest> mappings;
};
ExtendedClaim ClaimFor(const cluster::Cluster& cluster, const api::PodSpec& pod,
                       std::span<const SuppliedResource> resources);

}  // namespace schedlab::plugins::dra
