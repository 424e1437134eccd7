#include "scheduler/outcome.h"

namespace schedlab {

std::string_view ToString(PodOutcome outcome) {
  switch (outcome) {
    case PodOutcome::kScheduled:
      return "Scheduled";
    case PodOutcome::kUnschedulable:
      return "Unschedulable";
    case PodOutcome::kGated:
      return "Gated";
    case PodOutcome::kRejected:
      return "Rejected";
    case PodOutcome::kIgnored:
      return "Ignored";
    case PodOutcome::kError:
      return "Error";
    case PodOutcome::kPreempted:
      return "Preempted";
    case PodOutcome::kEvicted:
      return "Evicted";
    case PodOutcome::kDeleted:
      return "Deleted";
  }
  return {};
}

}  // namespace schedlab
