#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace schedlab {

enum class WorkloadState : uint8_t {
  kComplete,  // All its replicas are ready, and of the newest template.
  kShort,     // It has fewer ready than it wants.
  kStalled,   // A rollout cannot finish.
  kPaused,    // A rollout is held back on purpose: by `paused`, a partition or OnDelete.
};

inline std::string_view ToString(WorkloadState state) {
  constexpr std::array<std::string_view, 4> kNames = {"Complete", "Short", "Stalled", "Paused"};
  return kNames.at(static_cast<size_t>(state));
}

}  // namespace schedlab
