#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

namespace schedlab::apiserver {

struct SystemPriorityClass {
  std::string_view name;
  int32_t value;
};

// Every cluster has these.
inline constexpr auto kSystemPriorityClasses = std::to_array<SystemPriorityClass>(
    {{"system-node-critical", 2'000'001'000}, {"system-cluster-critical", 2'000'000'000}});

inline const SystemPriorityClass* FindSystemPriorityClass(std::string_view name) {
  const auto found = std::ranges::find(kSystemPriorityClasses, name, &SystemPriorityClass::name);
  return found != kSystemPriorityClasses.end() ? &*found : nullptr;
}

}  // namespace schedlab::apiserver
