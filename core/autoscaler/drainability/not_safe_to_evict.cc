#include <fmt/format.h>

#include "api/well_known.h"
#include "autoscaler/drainability/rule.h"

namespace schedlab::autoscaler::drainability {

Status NotSafeToEvict(const Case& one) {
  if (!one.IsAnnotated(api::kAnnotationSafeToEvict, "false")) return {};
  return Status::Block(BlockingPodReason::kNotSafeToEvictAnnotation,
                       fmt::format(R"(has the annotation {}: "false")", api::kAnnotationSafeToEvict));
}

}  // namespace schedlab::autoscaler::drainability
