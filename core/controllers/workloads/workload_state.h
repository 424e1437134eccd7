#pragma once

#include <cstdint>
#include <string_view>

namespace schedlab {

enum class WorkloadState : uint8_t {
  kComplete,  // All its replicas are ready, and of the newest template.
  kShort,     // It has fewer ready than it wants.
  kStalled,   // A rollout cannot finish.
  kPaused,    // A rollout is held back on purpose: by `paused`, a partition or OnDelete.
};

std::string_view ToString(WorkloadState state);

}  // namespace schedlab
