#include <fmt/format.h>

#include "autoscaler/drainability/rule.h"
#include "config/behaviours.h"

namespace schedlab::autoscaler::drainability {

// A kube-system pod needs a budget. Once old enough it is moved without one, whatever the later rules would
// say.
Status System(const Case& one) {
  if (!one.flags.skip_nodes_with_system_pods || one.pod.metadata.namespace_name != "kube-system" ||
      !one.cluster().BudgetsOf(one.id).empty())
    return {};
  Status status = Status::Block(BlockingPodReason::kUnmovableKubeSystemPod,
                                "is in kube-system, and has no PodDisruptionBudget");
  const std::optional<api::Time>& created = one.pod.metadata.creation_timestamp;
  if (!created || !one.cluster().release().Has(config::Behaviour::kOldSystemPodsMove)) return status;
  const api::Duration timeout = one.flags.blocking_system_pod_distruption_timeout;
  status.until = *created + timeout;
  status.why += fmt::format("; it may be moved once it is {} old", timeout.ToString());
  return one.snapshot.now() > status.until ? Status::Drain() : status;
}

}  // namespace schedlab::autoscaler::drainability
