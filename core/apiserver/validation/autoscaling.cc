#include "apiserver/validation/validation.h"

namespace schedlab::apiserver {

void Validate(const api::HorizontalPodAutoscaler& scaler, FieldErrors& errors) {
  ValidateMetadata(scaler.metadata, api::CheckDnsSubdomain, errors);
  const Path most("spec.maxReplicas");
  if (scaler.min_replicas < 1)
    errors.Invalid(Path("spec.minReplicas"), scaler.min_replicas, "must be greater than or equal to 1");
  if (scaler.max_replicas < 1) errors.Invalid(most, scaler.max_replicas, "must be greater than 0");
  if (scaler.max_replicas < scaler.min_replicas && !scaler.metadata.origin["spec"]["minReplicas"].is_null())
    errors.Invalid(most, scaler.max_replicas, "must be greater than or equal to `minReplicas`");
  if (scaler.target_kind.empty()) errors.Required(Path("spec.scaleTargetRef.kind"));
  if (scaler.target_name.empty()) errors.Required(Path("spec.scaleTargetRef.name"));
}

}  // namespace schedlab::apiserver
