#include "autoscaler/drainability/rule.h"

namespace schedlab::autoscaler::drainability {

// A DaemonSet's pod goes with its node.
Status DaemonSet(const Case& one) { return IsDaemonSetPod(one.pod) ? Status::Skip() : Status(); }

}  // namespace schedlab::autoscaler::drainability
