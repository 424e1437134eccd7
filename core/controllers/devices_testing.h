#pragma once

#include <string>
#include <vector>

#include "testing/workloads.h"

// Builders for scenarios with one class of devices, `gpu`.
namespace schedlab::test {

inline std::string Resource(const std::string& kind, const std::string& name, const std::string& spec,
                            const std::string& more = "") {
  return Doc("resource.k8s.io/v1", kind,
             "metadata: {name: " + name + "}, spec: {" + spec + "}" + Member(more));
}

// Its devices are gpu-0, gpu-1 and so on. The first has `first` as further fields.
inline std::string Gpus(const std::string& node, int count, const std::string& first = "") {
  std::string devices = "{name: gpu-0" + Member(first) + "}";
  for (int i = 1; i < count; ++i) devices += ", {name: gpu-" + std::to_string(i) + "}";
  return Resource("ResourceSlice", node,
                  "driver: gpu.example.com, nodeName: " + node + ", pool: {name: " + node +
                      ", resourceSliceCount: 1}, devices: [" + devices + "]");
}

inline std::string GpuNode(const std::string& node, int count, const std::string& first = "") {
  return Node(node) + Gpus(node, count, first) + Resource("DeviceClass", "gpu", "");
}

inline std::string OneGpu(const std::string& more = "") {
  return "devices: {requests: [{name: gpu, exactly: {deviceClassName: gpu" + Member(more) + "}}]}";
}

inline std::string GpuTemplate(const std::string& more = "") {
  return Resource("ResourceClaimTemplate", "one-gpu", "spec: {" + OneGpu(more) + "}");
}

// For a pod's spec.
inline constexpr const char* kOwnGpu = "resourceClaims: [{name: gpu, resourceClaimTemplateName: one-gpu}]";
inline constexpr const char* kSharedGpu = "resourceClaims: [{name: gpu, resourceClaimName: shared}]";

inline std::vector<std::string> DevicesOf(const Result& result, const std::string& pod) {
  std::vector<std::string> names;
  for (const ClaimResult& claim : PodOf(result, pod).claims) {
    for (const DeviceResult& device : claim.devices) names.push_back(device.pool + "/" + device.device);
  }
  return names;
}

}  // namespace schedlab::test
