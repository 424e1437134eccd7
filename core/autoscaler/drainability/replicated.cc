#include <fmt/format.h>

#include "api/forms.h"
#include "autoscaler/drainability/rule.h"
#include "document/text.h"

namespace schedlab::autoscaler::drainability {

// Something must make the pod again elsewhere.
Status Replicated(const Case& one) {
  const api::OwnerReference* owner = one.pod.metadata.Controller();
  if (owner == nullptr)
    return Status::Block(BlockingPodReason::kNotReplicated, "has no controller to make it again");
  if (!one.flags.skip_nodes_with_custom_controller_pods || one.pod.is_of_load ||
      document::IsOneOf(owner->kind, "ReplicationController ReplicaSet StatefulSet Job"))
    return {};
  return Status::Block(BlockingPodReason::kNotReplicated,
                       fmt::format("belongs to a {}, and skip-nodes-with-custom-controller-pods is on",
                                   api::Mention(owner->kind, api::IsWord)));
}

}  // namespace schedlab::autoscaler::drainability
