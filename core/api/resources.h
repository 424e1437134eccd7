#pragma once

#include <string_view>

#include "api/flat_map.h"
#include "api/quantity.h"

namespace schedlab::api {

inline constexpr std::string_view kCpu = "cpu";
inline constexpr std::string_view kMemory = "memory";
inline constexpr std::string_view kEphemeralStorage = "ephemeral-storage";
inline constexpr std::string_view kPods = "pods";
inline constexpr std::string_view kStorage = "storage";

using ResourceList = FlatMap<Quantity>;

struct ResourceRequirements {
  ResourceList requests;
  ResourceList limits;
  bool operator==(const ResourceRequirements&) const = default;
};

void AddTo(ResourceList& total, const ResourceList& more);
void RaiseTo(ResourceList& most, const ResourceList& other);

// Without a domain, or in kubernetes.io.
bool IsNativeResource(std::string_view name);
// Such as nvidia.com/gpu.
bool IsExtendedResource(std::string_view name);
bool IsHugePageResource(std::string_view name);
// What the scheduler counts besides cpu, memory, ephemeral storage and pods.
bool IsScalarResource(std::string_view name);
// What a pod's own `resources` may name.
bool IsPodLevelResource(std::string_view name);

void Decode(document::Field field, ResourceRequirements& out);

}  // namespace schedlab::api
