#include "autoscaler/drainability/rule.h"

namespace schedlab::autoscaler::drainability {

// In a run, only a node that does not answer keeps a pod past its grace period.
bool IsLongTerminating(const Snapshot& snapshot, PodId pod) {
  constexpr int64_t kDefaultGraceSeconds = 30;
  constexpr int64_t kExtraSeconds = 30;
  const cluster::PodState& state = snapshot.cluster().StateOf(pod);
  if (!state.terminating) return false;
  const api::Pod& object = snapshot.PodOf(pod);
  const auto grace =
      api::Duration::Seconds(object.spec->termination_grace_period_seconds.value_or(kDefaultGraceSeconds));
  const std::optional<api::Time>& deleted = object.metadata.deletion_timestamp;
  return snapshot.nodes().unreachable().Has(state.node) ||
         (deleted && *deleted + grace + api::Duration::Seconds(kExtraSeconds) < snapshot.now());
}

Status LongTerminating(const Case& one) {
  return IsLongTerminating(one.snapshot, one.id) ? Status::Skip() : Status();
}

}  // namespace schedlab::autoscaler::drainability
