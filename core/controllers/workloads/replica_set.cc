// ReplicaSets and ReplicationControllers.
#include <fmt/format.h>

#include <algorithm>

#include "api/names.h"
#include "controllers/workloads/deletion_order.h"
#include "controllers/workloads/managed.h"

namespace schedlab::controllers {
namespace {

// The version in the dump, of the workload or of one of its replica sets, whose pods the cluster refuses for
// a cause that is not modelled. One of that revision comes first. Null if there is none.
const api::Workload* RefusedInDump(const Managed& workload, uint64_t revision) {
  const api::Workload* found = nullptr;
  const auto consider = [&](const api::Workload& object) {
    const api::Workload& dumped = object.first_version ? *object.first_version : object;
    if (dumped.unexplained_refusal && (found == nullptr || dumped.revision == revision)) found = &dumped;
  };
  consider(*workload.object);
  for (const ReplicaSet& set : workload.replica_sets) consider(*set.object);
  return found;
}

// Two replica sets of a dump may have the same template, and then they share its failure.
bool HasOtherSet(const Managed& workload, const api::Workload& owner) {
  return std::ranges::any_of(workload.replica_sets, [&](const ReplicaSet& set) {
    return set.object.get() != &owner && set.object->revision == owner.revision && set.replicas > 0;
  });
}

// Whether the cluster's word is that it refuses `owner`'s pods. What it would say to a change is a doubt.
bool BelieveRefusal(const Context& context, Managed& workload, const api::Workload& owner) {
  const api::Workload* dumped = RefusedInDump(workload, owner.revision);
  if (dumped == nullptr) return false;
  const api::Workload& object = *workload.object;
  const std::string& said = *dumped->unexplained_refusal;
  const auto doubt = [&](Sway sway, std::string_view subject, std::string field) {
    context.Report(object.metadata.Doubt(
        sway, "unknown-refusal",
        fmt::format("the cluster refuses pods of {} for a cause that the dump does not show ({}), so there "
                    "is no telling whether it admits {}; if the cause is a quota or an account, add the "
                    "output of `kubectl get resourcequotas,serviceaccounts -A -o json`",
                    object.Name(), said, subject),
        std::move(field)));
  };
  if (dumped->revision != owner.revision) {
    if (owner.revision != workload.Original().revision && owner.revision == object.revision)
      doubt(Sway::kWorse, "the new template", "spec.template");
    return false;
  }
  if (object.replicas > workload.Original().replicas) doubt(Sway::kBetter, "more replicas", "spec.replicas");
  if (!workload.failures.contains(owner.revision)) {
    NoteRefusal(context, workload, owner,
                {"Error creating: " + said,
                 {dumped->metadata.Diagnose(Severity::kWarning, {}, "the cluster says: " + said,
                                            "status.conditions")}});
  }
  return true;
}

std::vector<PodId> ChooseSurplus(const Context& context, Managed& workload, const api::Workload& owner,
                                 uint32_t replica_set, int64_t count) {
  // A replica set without a controller is related to no pod, not even its own.
  const bool is_related = owner.metadata.Controller() != nullptr;
  if (workload.Count(context.cluster).all().active > DeletionOrder::kManyPods) {
    std::shared_ptr<DeletionOrder>& order = workload.indexes.deletion_orders[replica_set];
    if (!order) order = std::make_shared<DeletionOrder>(replica_set, is_related);
    return order->Choose(context, workload, count);
  }
  std::vector<PodId> active;
  for (const Member& member : workload.pods) {
    if (member.replica_set == replica_set && context.cluster.IsActive(member.pod))
      active.push_back(member.pod);
  }
  return ChooseForDeletion(context, is_related ? workload.pods : std::vector<Member>(), active, count);
}

}  // namespace

void SyncReplicas(const Context& context, Managed& workload, const api::Workload& owner, int64_t replicas,
                  uint32_t replica_set) {
  const int64_t missing = replicas - workload.Count(context.cluster).In(replica_set).active;
  if (missing <= 0 && !workload.failures.empty() && !HasOtherSet(workload, owner))
    ForgetRefusal(context, workload, owner.revision);
  if (missing < 0) {
    const bool outdated = owner.revision != workload.object->revision;
    for (const PodId pod : ChooseSurplus(context, workload, owner, replica_set, -missing))
      DeletePod(context, pod, *workload.object, outdated ? "in a rollout" : "to scale down");
  } else if (missing > 0 && !BelieveRefusal(context, workload, owner)) {
    if (workload.failures.contains(owner.revision)) return;
    api::Pod pod = DraftPod(workload, owner);
    const AdmittedReplica& last = workload.admitted;
    if (!AdmitPod(context, workload, owner, pod,
                  last.pod_template == owner.pod_template ? last.pod.get() : nullptr))
      return;
    for (int64_t i = 0; i < missing; ++i) {
      if (i > 0) pod.metadata.name = NextName(workload, pod.metadata.generate_name);
      if (i > 0 && !AdmitReplica(context, workload, owner, pod)) return;
      CreatePod(context, workload, pod, owner.revision, replica_set);
      if (i == 0)
        workload.admitted = {owner.pod_template, context.cluster.pods()[workload.pods.back().pod].pod};
    }
  }
}

void SyncReplicaSet(const Context& context, Managed& set) {
  set.desired = set.object->replicas;
  SyncReplicas(context, set, *set.object, set.desired);
}

}  // namespace schedlab::controllers
