#include <fmt/format.h>

#include "api/well_known.h"
#include "autoscaler/drainability/rule.h"

namespace schedlab::autoscaler::drainability {

// Karpenter's annotation: "true", or for how long after the pod's start.
Status DoNotDisrupt(const Case& one) {
  const std::string* value = one.pod.metadata.annotations.Find(api::kAnnotationDoNotDisrupt);
  if (value == nullptr || !one.cluster().IsActive(one.id)) return {};
  const api::Duration span = api::Duration::Parse(*value).value_or(api::Duration());
  if (*value != "true" && span.nanoseconds <= 0) return {};
  Status status =
      Status::Block(BlockingPodReason::kNotSafeToEvictAnnotation,
                    fmt::format(R"(has the annotation {}: "{}")", api::kAnnotationDoNotDisrupt, *value));
  if (const auto& start = one.cluster().StateOf(one.id).start_time; start && *value != "true")
    status.until = *start + span;
  return status.until && one.snapshot.now() >= status.until ? Status() : status;
}

}  // namespace schedlab::autoscaler::drainability
