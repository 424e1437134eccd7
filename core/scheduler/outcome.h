#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace schedlab {

enum class PodOutcome : uint8_t {
  kScheduled,
  kUnschedulable,
  kGated,
  kRejected,  // By the API server.
  kIgnored,   // No profile has its schedulerName.
  kError,
  kPreempted,  // By the scheduler.
  kEvicted,    // By the kubelet, a drain or a taint.
  kDeleted,    // By its controller or a step, or it was being deleted in the input.
  kSucceeded,  // At the end of its stated duration.
  kFailed,     // At its deadline.
};

inline std::string_view ToString(PodOutcome outcome) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"Scheduled", "Unschedulable", "Gated", "Rejected", "Ignored", "Error",
                                       "Preempted", "Evicted", "Deleted", "Succeeded", "Failed"});
  return kNames.at(static_cast<size_t>(outcome));
}

}  // namespace schedlab
