#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "api/hash_index.h"
#include "apiserver/store/pages.h"
#include "controllers/controller.h"
#include "controllers/workloads/managed.h"
#include "controllers/workloads/workload_state.h"

namespace schedlab::controllers {

struct WorkloadStatus {
  api::Ref<api::Workload> object;
  int64_t desired = 0;
  int64_t ready = 0;
  int64_t updated = 0;  // Of the newest template, and not terminating.
  WorkloadState state = WorkloadState::kComplete;
  std::string message;           // Why it is not complete.
  std::optional<PodId> blocker;  // The pod that it waits for.
  bool refused = false;          // Whether the API server refuses its pods.
  size_t echo_size = 0;          // How much of the end of the message repeats the blocker's own.

  bool operator==(const WorkloadStatus&) const = default;
};

// Whether objects of this kind make pods here.
bool IsManaged(std::string_view kind);

// Runs the controller of each workload, in the order of their arrival.
class WorkloadManager : public Controller {
 public:
  void Start(const Context& context) override;
  void OnChange(const Context& context, const store::Change& change) override;
  // Each workload tries again what failed. From the first step on, a pod whose controller is not in the input
  // is replaced by a copy when it is removed.
  void OnStep(const Context& context, const StepNotice& step) override;
  void OnTimer(uint32_t key) override;
  void Sync(const Context& context) override;
  // Tries the templates that make no pod yet.
  bool OnSettled(const Context& context) override;

  // These know only the workloads that no Deployment controls, and give null for any other.
  const api::Workload* Find(std::string_view kind, std::string_view namespace_name,
                            std::string_view name) const;
  const api::Workload* WorkloadOf(PodId pod) const;
  // Why the API server refuses further pods of that workload. Null if it does not.
  const std::string* RefusalFor(PodId pod) const;
  // Whether the pod was made from another template than its workload has now.
  bool IsOutdated(PodId pod) const;
  // Whether some workload has stopped making pods until the next step. `refused` asks for those that the API
  // server has stopped, and otherwise it is about those that gave up on pods that do not last.
  bool AnyHasStopped(bool refused) const;
  std::vector<const api::Workload*> All() const;
  std::vector<const api::Workload*> DaemonSets() const;

  // Workloads are numbered in the order of their arrival.
  uint32_t size() const { return static_cast<uint32_t>(workloads_.size()); }
  // For a pod that has a workload.
  uint32_t OwnerOf(PodId pod) const { return pod < owners_.size() ? owners_[pod].index : kNone; }
  // Nothing for one that is gone. A message is left empty where the blocker's own says it all.
  std::optional<WorkloadStatus> StatusAt(const cluster::Cluster& cluster, uint32_t index) const;
  // Those that anything has happened to since the last step began.
  const std::vector<uint32_t>& touched() const { return touched_; }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Owner {
    uint32_t index = kNone;
  };

  uint32_t IndexOf(std::string_view kind, std::string_view namespace_name, std::string_view name) const;
  // The same, also for one that is gone.
  uint32_t PlaceOf(std::string_view kind, std::string_view namespace_name, std::string_view name) const;
  const Managed& At(uint32_t index) const { return *workloads_[index]; }
  // Also brings it into this step, so that a step costs nothing for the workloads that it leaves alone.
  Managed& Edit(uint32_t index);
  void SetOwner(PodId pod, uint32_t workload);
  void Touch(uint32_t index);
  void Put(const api::Ref<api::Workload>& workload);
  bool IsMadeByDeployment(const api::Workload& workload) const;
  void OnPodChange(const Context& context, const store::Change& change);
  void RetryIfQuotaIsFreed(const Context& context, const store::Change& change);
  void ReplaceOrphan(const Context& context, PodId pod, bool gone);
  void OnNodeChange(NodeId node);
  void SyncOne(const Context& context, uint32_t index);

  // See adoption.cc. Gives the workloads the pods and replica sets that name them as their controller.
  void Adopt(const Context& context);
  void AdoptReplicaSets();
  void AdoptPod(const Context& context, PodId pod);
  void Enlist(const Context& context, uint32_t index, const Member& member);

  // Forks share these until they write.
  store::Pages<std::shared_ptr<Managed>, 32> workloads_;
  std::shared_ptr<api::HashIndex> index_ = std::make_shared<api::HashIndex>();
  store::Pages<Owner, 1024> owners_;  // By pod.

  std::set<uint32_t> daemon_sets_;
  std::set<uint32_t> untried_;
  std::multimap<NodeId, uint32_t> tried_on_;  // The templates that each node was found to suit.
  std::set<uint32_t> loose_replica_sets_;     // They name a controller that has not adopted them.
  std::vector<PodId> orphans_;                // The pods that a new workload may adopt.

  std::set<uint32_t> stale_;
  std::set<uint32_t> failing_;                         // They have had a failure in this step.
  std::map<std::string, std::set<uint32_t>> refused_;  // By namespace, where that has a quota.
  std::vector<uint32_t> touched_;
  std::vector<uint32_t> deleted_;
  std::vector<PodId> new_orphans_;
  bool any_new_ = false;  // Whether a workload has come that may adopt.

  uint64_t rules_version_ = 0;  // Grows whenever an object is written that admission of pods reads.
  uint64_t load_pods_ = 0;      // How often one has come or changed.
  uint32_t steps_ = 0;
  std::vector<std::pair<PodId, bool>> changed_orphans_;  // With whether it is gone.
  std::set<PodId> replaced_orphans_;
  std::map<PodId, int> generations_;  // Of the replacements of this step: how many went before each.
};

}  // namespace schedlab::controllers
