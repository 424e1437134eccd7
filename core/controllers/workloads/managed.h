#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "api/workload.h"
#include "controllers/context.h"
#include "controllers/workloads/headcount.h"
#include "controllers/workloads/job_progress.h"

// What the controller of each kind of workload keeps, and does. Each Sync acts on the cluster as it is, and
// is called again when one of the workload's pods has changed.
namespace schedlab::scheduler {
class TemplateFit;
}

namespace schedlab::controllers {

// A pod of a workload. It stays one while it terminates.
struct Member {
  PodId pod;
  uint64_t revision;
  uint32_t replica_set = 0;        // For a Deployment.
  bool counted = false;            // For a Job: its end counts no more.
  std::optional<int64_t> ordinal;  // For a StatefulSet, once its name has been read. -1 if that has none.
};

// One of a Deployment's.
struct ReplicaSet {
  api::Ref<api::Workload> object;
  int64_t replicas = 0;
  // The Deployment's replicas when it last scaled this, without and with the surge.
  std::optional<int64_t> scaled_for;
  int64_t scaled_for_max = 0;
  bool implied = false;  // Not in the input, so its pods say how many it wants.
};

// What is known of a template that makes no pod yet.
struct TemplateTrial {
  bool done = false;
  NodeId node = cluster::kNoNode;  // One that it fits on.
  std::optional<PodId> pod;        // Made to wait, if it fits on none.
};

class DeletionOrder;
class Ordinals;

// The last replica that has passed admission.
struct AdmittedReplica {
  api::Ref<api::Pod> pod_template;
  api::Ref<api::Pod> pod;
};

// What follows from a workload's members alone. A copy starts empty.
struct MemberIndexes {
  MemberIndexes() = default;
  MemberIndexes(const MemberIndexes&) {}
  MemberIndexes& operator=(MemberIndexes&&) = default;

  Headcount headcount;
  std::shared_ptr<Ordinals> ordinals;
  std::map<uint32_t, std::shared_ptr<DeletionOrder>> deletion_orders;  // By replica set.
};

struct Managed {
  api::Ref<api::Workload> object;
  std::vector<Member> pods;  // Of many, some may be gone.
  uint64_t layout = 0;       // Grows when members leave `pods`.
  MemberIndexes indexes;
  std::vector<ReplicaSet> replica_sets;             // Oldest first.
  api::Ref<api::Workload> current;                  // A StatefulSet's version before the rollout in hand.
  std::map<uint64_t, std::string> revision_labels;  // As the input's pods have them.
  int64_t template_generation = 1;
  int64_t desired = 0;
  bool rolling = false;
  bool gone = false;
  bool touched = false;  // Since the last checkpoint.
  uint32_t step = 0;     // The one that `touched`, `retried`, `created` and `refused` are of.

  const api::Workload* noted = nullptr;  // The version of whose pods' webhooks the run has told.
  AdmittedReplica admitted;              // Empty once admission has other rules.
  uint64_t rules_version = 0;            // The manager's, at its last sync.
  uint64_t names_drawn = 0;
  uint32_t index = 0;                     // In the order of arrival.
  std::shared_ptr<JobProgress> progress;  // Of a Job. Forks share it until they write.
  TemplateTrial trial;
  std::vector<uint64_t> retried;  // The revisions that were refused before the sync in hand.
  // These three start afresh at each step.
  // Why it makes no more pods of a revision, and whether that is because the API server refuses them.
  std::map<uint64_t, std::pair<std::string, bool>> failures;
  int64_t created = 0;
  int refused = 0;         // By kubelets.
  uint64_t load_pods = 0;  // The manager's count, at its last sync.

  const Headcount& Count(const cluster::Cluster& cluster) { return indexes.headcount.Take(cluster, *this); }
  uint32_t TimerKey(bool of_deadline) const { return (2 * index) + (of_deadline ? 1 : 0); }
  // The object as the input's pods knew it.
  const api::Workload& Original() const { return object->first_version ? *object->first_version : *object; }
};

// Whether a new template replaces the pods of the old.
inline bool Rolls(const api::Workload& workload) {
  const std::string_view kind = workload.metadata.kind;
  return kind == "Deployment" || kind == "StatefulSet" || kind == "DaemonSet";
}

void SyncDeployment(const Context& context, Managed& deployment);
void SyncStatefulSet(const Context& context, Managed& set);
// With those that the controller gives every pod.
api::PodSpec WithDaemonTolerations(api::PodSpec spec);
// The nodes that its selectors and tolerations allow a pod on.
cluster::NodeSet NodesWanting(const api::Workload& daemon_set, const cluster::NodeTable& nodes);
// The node that it is on, or is meant for.
NodeId NodeOfDaemonPod(const cluster::Cluster& cluster, PodId id);
void SyncDaemonSet(const Context& context, Managed& set);
void SyncReplicaSet(const Context& context, Managed& set);
// This goes first, while the pods that are gone are still among its members.
void CountEndedPods(const Context& context, Managed& job);
void SyncJob(const Context& context, Managed& job);

// Whether a Job's managedBy names another controller.
bool IsManagedElsewhere(const api::Workload& job);
// A CronJob, a custom workload, or a Job that is suspended or managed elsewhere.
bool MakesNoPodYet(const api::Workload& workload);
// Takes back a trial's pod that has no more to show. Returns whether the template is to be tried.
bool SyncTrial(const Context& context, Managed& workload);
// Finds a node that its templates fit on, or else makes a pod that shows why there is none.
void TryTemplates(const Context& context, Managed& workload, scheduler::TemplateFit& fit);
// Makes or deletes pods until `owner`, which is the workload or its replica set of that index, has
// `replicas`.
void SyncReplicas(const Context& context, Managed& workload, const api::Workload& owner, int64_t replicas,
                  uint32_t replica_set = 0);

// A Deployment's replica set for a template, which has no replicas yet.
api::Ref<api::Workload> NewReplicaSet(const api::Workload& deployment, const std::string& hash);

// A pod of `owner`'s template. Without a `name`, it gets the workload's next one.
api::Pod DraftPod(Managed& workload, const api::Workload& owner, std::string name = {});
// The next generated name. Its end depends on nothing but the workload's name and a count.
std::string NextName(Managed& workload, const std::string& prefix);
// Tells what the pod got in place of webhooks: once for each version of a workload, and of so many workloads
// only.
void NoteWebhooks(const Context& context, Managed& workload, const api::Pod& pod);
// Passes a draft through admission. If that fails, or the workload may make no more, it has a failure. With a
// `precedent` of the same draft, only a quota can say otherwise.
bool AdmitPod(const Context& context, Managed& workload, const api::Workload& owner, api::Pod& pod,
              const api::Pod* precedent = nullptr);
// For a further copy of a pod that was admitted, about which only a quota can say otherwise.
bool AdmitReplica(const Context& context, Managed& workload, const api::Workload& owner, const api::Pod& pod);
// Gives the workload a failure for `owner`'s revision, and the event and the warnings that go with it.
struct FailedCreate {
  std::string message;
  Diagnostics causes;  // With fields from the top of the workload.
  std::string_view reason = "FailedCreate";
};
void NoteRefusal(const Context& context, Managed& workload, const api::Workload& owner, FailedCreate failure);
// How a StatefulSet's controller words the error.
std::string StatefulPodFailure(const api::Workload& set, const api::Pod& pod, std::string_view error);
// Takes back the failure and the warnings of one revision, or of all, that the API server refused.
void ForgetRefusal(const Context& context, Managed& workload, uint64_t revision);
void ForgetRefusals(const Context& context, Managed& workload);
// Why the API server refuses its pods, by preference those of its template. Null if it does not.
const std::string* RefusalOf(const Managed& workload);
void CreatePod(const Context& context, Managed& workload, api::Pod pod, uint64_t revision,
               uint32_t replica_set = 0);
void DeletePod(const Context& context, PodId pod, const api::Workload& owner, std::string_view why);

std::string RevisionLabel(const Managed& workload, uint64_t revision, const std::string& prefix);
inline constexpr std::string_view kLabelRevision = "controller-revision-hash";
inline constexpr std::string_view kLabelTemplateGeneration = "pod-template-generation";

}  // namespace schedlab::controllers
