#pragma once

#include <fmt/format.h>

#include <array>
#include <cstdint>
#include <string>

#include "framework/random.h"

namespace schedlab::conformance {

// The devices of a RandomScenario: a slice on each node of its pool, one for each zone, and claims of every
// kind. A release drops the fields that it lacks.
class RandomDevices {
 public:
  // What a pod asks for: entries of its resourceClaims, and of its container's limits.
  struct Wish {
    std::string claims;
    std::string limits;
  };

  RandomDevices(uint32_t seed, size_t nodes) : random_(seed), nodes_(nodes) {}

  // As YAML documents.
  std::string Objects() {
    std::string yaml = "--- " + Class() + "\n";
    for (size_t slice = 0; slice < nodes_ + kZones.size(); ++slice) yaml += "--- " + Slice(slice) + "\n";
    for (size_t i = 0; i < kRequests.size(); ++i) {
      yaml += "--- " + Object("ResourceClaimTemplate", fmt::format("t{}", i),
                              fmt::format("spec: {{devices: {{{}}}}}", kRequests[i]));
      yaml += "\n";
    }
    return yaml + "--- " + Object("ResourceClaim", "shared", fmt::format("devices: {{{}}}", kRequests[0])) +
           "\n";
  }

  Wish AnyWish() {
    const std::string own =
        fmt::format("{{name: own, resourceClaimTemplateName: t{}}}", random_.Below(kRequests.size()));
    const std::string shared = "{name: shared, resourceClaimName: shared}";
    switch (random_.Below(8)) {
      case 0:
        return {};
      case 1:
        return {.limits = "d.io/gpu: 1"};
      case 2:
        return {.claims = shared};
      case 3:
        return {.claims = own + ", " + shared};
      default:
        return {.claims = own};
    }
  }

  // As a YAML map.
  std::string Step() {
    // One more than there are at first.
    const size_t slice = random_.Below(nodes_ + kZones.size() + 1);
    switch (random_.Below(6)) {
      case 0:
        return fmt::format("{{apply: {}}}", Class());
      case 1:
        return fmt::format("{{delete: {{object: resourceslice/s{}}}}}", slice);
      default:
        return fmt::format("{{apply: {}}}", Slice(slice));
    }
  }

 private:
  static constexpr std::array kZones = {"a", "b"};
  static constexpr std::array kRequests = {
      "requests: [{name: r, exactly: {deviceClassName: gpu}}]",
      "requests: [{name: r, exactly: {deviceClassName: gpu, count: 2}}], "
      "constraints: [{matchAttribute: d.io/bus}]",
      "requests: [{name: r, firstAvailable: [{name: many, deviceClassName: gpu, count: 3}, "
      "{name: one, deviceClassName: gpu}]}]",
      "requests: [{name: r, exactly: {deviceClassName: gpu, allocationMode: All, "
      "selectors: [{cel: {expression: \"device.attributes['d.io'].bus == 0\"}}]}}]",
      "requests: [{name: r, exactly: {deviceClassName: gpu, capacity: {requests: {memory: 3Gi}}, "
      "tolerations: [{key: hot, operator: Exists, effect: NoExecute, tolerationSeconds: 120}]}}]"};

  static std::string Object(const char* kind, const std::string& name, const std::string& spec) {
    return fmt::format("{{apiVersion: resource.k8s.io/v1, kind: {}, metadata: {{name: {}}}, spec: {{{}}}}}",
                       kind, name, spec);
  }

  std::string Class() {
    const size_t bus = 2 + random_.Below(3);
    return Object("DeviceClass", "gpu",
                  fmt::format("extendedResourceName: d.io/gpu, "
                              "selectors: [{{cel: {{expression: \"device.attributes['d.io'].bus != {}\"}}}}]",
                              bus));
  }

  std::string Device(size_t number) {
    constexpr std::array kTraits = {"",
                                    "",
                                    "",
                                    "",
                                    ", allowMultipleAllocations: true",
                                    ", allowMultipleAllocations: true",
                                    ", taints: [{key: hot, effect: NoSchedule}]",
                                    ", taints: [{key: hot, effect: NoExecute}]"};
    const size_t bus = random_.Below(3);
    return fmt::format(
        "{{name: g{}, attributes: {{bus: {{int: {}}}}}, capacity: {{memory: {{value: 8Gi}}}}{}}}, ", number,
        bus, kTraits[random_.Below(kTraits.size())]);
  }

  std::string Slice(size_t number) {
    const std::string reach = number >= kZones.size()
                                  ? fmt::format("nodeName: w-{}", number - kZones.size())
                                  : fmt::format(
                                        "nodeSelector: {{nodeSelectorTerms: [{{matchExpressions: [{{key: "
                                        "topology.kubernetes.io/zone, operator: In, values: [{}]}}]}}]}}",
                                        kZones[number]);
    std::string devices;
    for (size_t left = 1 + random_.Below(5); left > 0; --left) devices += Device(left);
    return Object("ResourceSlice", fmt::format("s{}", number),
                  fmt::format("driver: d.io, {}, pool: {{name: p{}, generation: {}, resourceSliceCount: 1}}, "
                              "devices: [{}]",
                              reach, number, ++generation_, devices));
  }

  framework::Random random_;
  size_t nodes_;
  int generation_ = 0;
};

}  // namespace schedlab::conformance
