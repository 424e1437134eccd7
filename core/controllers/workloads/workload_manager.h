#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "api/hash_index.h"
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
};

// Whether objects of this kind make pods here.
bool IsManaged(std::string_view kind);

// Runs the controller of each workload, in the order of their arrival.
class WorkloadManager {
 public:
  // Adds a workload, or takes its next version.
  void Put(const api::Ref<api::Workload>& workload);
  // Gives the workloads the pods and replica sets that name them as their controller.
  void Adopt(const Context& context);
  // Deletes the workload's pods and replica sets too.
  void Delete(const Context& context, const api::Workload& workload);
  // Each workload looks at the cluster again, and tries again what failed.
  void Retry();
  // From here on, a pod whose controller is not in the input is replaced by a copy when it is removed.
  void ReplaceOrphans() { replaces_orphans_ = true; }

  // Catches up with the cluster's journal.
  void Sync(const Context& context);

  // These know only the workloads that no Deployment controls, and give null for any other.
  const api::Workload* Find(std::string_view kind, std::string_view namespace_name,
                            std::string_view name) const;
  const api::Workload* WorkloadOf(PodId pod) const;
  std::vector<const api::Workload*> All() const;
  // A message is left empty where the blocker's own says it all.
  std::vector<WorkloadStatus> Statuses(const cluster::Cluster& cluster) const;

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  uint32_t IndexOf(std::string_view kind, std::string_view namespace_name, std::string_view name) const;
  // The same, also for one that is gone.
  uint32_t PlaceOf(std::string_view kind, std::string_view namespace_name, std::string_view name) const;
  uint32_t OwnerOf(PodId pod) const { return pod < owners_.size() ? owners_[pod] : kNone; }
  void SetOwner(PodId pod, uint32_t workload);
  void AdoptReplicaSets();
  void AdoptPod(const Context& context, PodId pod);
  void See(const Context& context, const cluster::Change& change);
  void ReplaceOrphan(const Context& context, PodId pod, bool gone);
  void SyncOne(const Context& context, uint32_t index);

  std::vector<Managed> workloads_;
  api::HashIndex index_;
  std::vector<uint32_t> owners_;  // By pod.
  std::set<uint32_t> stale_;
  size_t seen_ = 0;
  bool replaces_orphans_ = false;
  std::set<PodId> replaced_orphans_;
  std::map<PodId, int> generations_;  // Of the replacements of this step: how many went before each.
};

}  // namespace schedlab::controllers
