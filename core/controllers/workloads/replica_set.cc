// ReplicaSets and ReplicationControllers.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <tuple>
#include <unordered_map>

#include "api/names.h"
#include "config/behaviours.h"
#include "controllers/workloads/managed.h"
#include "framework/random.h"

namespace schedlab::controllers {
namespace {

// Ages count as equal unless they differ by a power of two. A missing time is the youngest.
int64_t AgeRank(std::optional<api::Time> since, api::Time now) {
  if (!since) return -1;
  return static_cast<int64_t>(
      std::bit_width(static_cast<uint64_t>(std::max<int64_t>(0, (now - *since).nanoseconds))));
}

int64_t Restarts(const api::Pod& pod) {
  int64_t most = 0;
  for (const document::Value status : pod.metadata.origin["status"]["containerStatuses"])
    most = std::max(most, api::ParseWholeNumber(status["restartCount"].text()).value_or(0));
  return most;
}

// Less goes first.
using DeletionRank = std::tuple<bool, int, bool, int64_t, int64_t, int64_t, int64_t, int64_t>;

DeletionRank RankOf(const Context& context, PodId id, int64_t neighbours) {
  const api::Pod& pod = context.PodOf(id);
  const cluster::PodState& state = context.cluster.StateOf(id);
  const bool bound = context.cluster.IsBound(id);
  const int phase = !context.cluster.HasStarted(id) || (pod.status.phase == "Pending" && !state.ready) ? 0
                    : pod.status.phase == "Unknown"                                                    ? 1
                                                                                                       : 2;
  const api::Condition* ready = api::FindCondition(pod.status.conditions, "Ready");
  const auto ready_since = ready != nullptr ? ready->last_transition_time : state.start_time;
  const std::string cost = context.cluster.release().Has(config::Behaviour::kPodDeletionCost)
                               ? pod.metadata.annotations.Get("controller.kubernetes.io/pod-deletion-cost")
                               : "";
  return {bound,          phase,
          state.ready,    api::ParseWholeNumber(cost).value_or(0),
          -neighbours,    state.ready ? AgeRank(ready_since, context.now) : 0,
          -Restarts(pod), AgeRank(pod.metadata.creation_timestamp, context.now)};
}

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

}  // namespace

std::vector<PodId> ChooseForDeletion(const Context& context, const std::vector<Member>& related,
                                     const std::vector<PodId>& pods, int64_t count) {
  count = std::min<int64_t>(count, std::ssize(pods));
  if (count <= 0) return {};
  std::unordered_map<NodeId, int64_t> on_node;
  for (const Member& member : related) {
    if (context.cluster.IsActive(member.pod)) ++on_node[context.cluster.StateOf(member.pod).node];
  }
  framework::Random random(context.seed);
  std::vector<std::tuple<DeletionRank, size_t, PodId>> ranked;
  ranked.reserve(pods.size());
  for (const PodId pod : pods) {
    // The draw stands for the uid, which decides among pods of about the same age.
    ranked.emplace_back(RankOf(context, pod, on_node[context.cluster.StateOf(pod).node]),
                        random.Below(1U << 31), pod);
  }
  std::ranges::partial_sort(ranked, ranked.begin() + count);
  std::vector<PodId> chosen(count);
  for (size_t i = 0; i < chosen.size(); ++i) chosen[i] = std::get<2>(ranked[i]);
  return chosen;
}

void SyncReplicas(const Context& context, Managed& workload, const api::Workload& owner, int64_t replicas,
                  uint32_t replica_set) {
  std::vector<PodId> active;
  for (const Member& member : workload.pods) {
    if (member.replica_set == replica_set && context.cluster.IsActive(member.pod))
      active.push_back(member.pod);
  }
  const int64_t missing = replicas - std::ssize(active);
  if (missing <= 0 && !workload.failures.empty() && !HasOtherSet(workload, owner))
    ForgetRefusal(context, workload, owner.revision);
  if (missing < 0) {
    // A replica set without a controller is related to no pod, not even its own.
    const std::vector<Member> none;
    const std::vector<Member>& related = owner.metadata.Controller() != nullptr ? workload.pods : none;
    const bool outdated = owner.revision != workload.object->revision;
    for (const PodId pod : ChooseForDeletion(context, related, active, -missing))
      DeletePod(context, pod, *workload.object, outdated ? "in a rollout" : "to scale down");
  } else if (missing > 0 && !BelieveRefusal(context, workload, owner)) {
    if (workload.failures.contains(owner.revision)) return;
    api::Pod pod = DraftPod(workload, owner);
    if (!AdmitPod(context, workload, owner, pod)) return;
    for (int64_t i = 0; i < missing; ++i) {
      if (i > 0) pod.metadata.name = NextName(workload, pod.metadata.generate_name);
      if (i > 0 && !AdmitReplica(context, workload, owner, pod)) return;
      CreatePod(context, workload, pod, owner.revision, replica_set);
    }
  }
}

void SyncReplicaSet(const Context& context, Managed& set) {
  set.desired = set.object->replicas;
  SyncReplicas(context, set, *set.object, set.desired);
}

}  // namespace schedlab::controllers
