#include <fmt/format.h>

#include "api/forms.h"
#include "autoscaler/drainability/rule.h"
#include "document/text.h"
#include "framework/wording.h"

namespace schedlab::autoscaler::drainability {
namespace {

bool IsBuiltIn(const api::OwnerReference& owner) {
  if (document::IsOneOf(owner.kind, "ReplicationController ReplicaSet Job")) return true;
  return document::IsOneOf(owner.kind, "DaemonSet StatefulSet") && owner.api_version.starts_with("apps/");
}

// An export may leave out a kind or a namespace, so only another of the kind there shows that this one is
// gone.
bool IsSurelyMissing(const Case& one, const api::OwnerReference& owner) {
  if (!one.pod.metadata.origin["metadata"]["uid"].exists()) return true;
  const store::Store& store = one.cluster().store();
  return std::ranges::any_of(
      store.TableOf<api::Workload>().InNamespace(one.pod.metadata.namespace_name), [&](store::ObjectId id) {
        const api::ObjectMeta& other = store.Get<api::Workload>(id)->metadata;
        return other.kind == owner.kind && other.origin["kind"].text() != "Deployment" &&
               other.origin["metadata"]["uid"].exists();
      });
}

}  // namespace

// The pod's controller must exist, and a replica set must want at least min-replica-count.
Status ReplicaCount(const Case& one) {
  const api::OwnerReference* owner = one.pod.metadata.Controller();
  if (!one.flags.skip_nodes_with_custom_controller_pods || owner == nullptr || !IsBuiltIn(*owner)) return {};
  const api::Workload* controller =
      one.cluster()
          .store()
          .Find<api::Workload>(one.pod.metadata.namespace_name, owner->name, owner->kind)
          .get();
  if (controller == nullptr) {
    if (!IsSurelyMissing(one, *owner)) return {};
    return Status::Block(
        BlockingPodReason::kControllerNotFound,
        fmt::format("belongs to the {} {}, which does not exist", owner->kind, api::Mention(owner->name)));
  }
  if (one.flags.min_replica_count <= 0 || !owner->kind.starts_with("Replica")) return {};
  // The cluster has settled, so a Deployment's pods are one replica set's.
  const api::Workload* above = one.cluster().workloads().ControllerOf(controller->metadata);
  if (above != nullptr && above->metadata.kind == "Deployment") controller = above;
  if (controller->replicas >= one.flags.min_replica_count) return {};
  return Status::Block(BlockingPodReason::kMinReplicasReached,
                       fmt::format("is one of only {} of {}, and min-replica-count is {}",
                                   framework::Counted(controller->replicas, "replica"), controller->Name(),
                                   one.flags.min_replica_count));
}

}  // namespace schedlab::autoscaler::drainability
