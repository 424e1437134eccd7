#include "autoscaler/drainability/rule.h"

namespace schedlab::autoscaler::drainability {

// A static pod goes with its node.
Status Mirror(const Case& one) { return IsMirrorPod(one.pod) ? Status::Skip() : Status(); }

}  // namespace schedlab::autoscaler::drainability
