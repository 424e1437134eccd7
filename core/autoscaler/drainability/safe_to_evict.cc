#include "api/well_known.h"
#include "autoscaler/drainability/rule.h"

namespace schedlab::autoscaler::drainability {

// Such a pod is moved whatever the later rules would say, a budget among them.
Status SafeToEvict(const Case& one) {
  return one.IsAnnotated(api::kAnnotationSafeToEvict, "true") ? Status::Drain() : Status();
}

}  // namespace schedlab::autoscaler::drainability
