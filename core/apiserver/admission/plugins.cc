#include "apiserver/admission/plugins.h"

#include "api/well_known.h"

namespace schedlab::apiserver {

Verdict ForbiddenUnnamed(const api::ObjectMeta& pod, std::string field, std::string reason) {
  // A StatefulSet gives its pods both a prefix and a name.
  const bool is_named = pod.generate_name.empty() || pod.origin["metadata"]["name"].text() == pod.name ||
                        pod.labels.Has(api::kLabelPodName);
  api::ObjectMeta requested = pod;
  if (!is_named) requested.name = pod.generate_name;
  Verdict refusal = Forbidden(requested, {Objection{std::move(field), std::move(reason)}});
  if (refusal) refusal->name = pod.name;
  return refusal;
}

}  // namespace schedlab::apiserver
