#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "controllers/controller.h"
#include "plugins/volumes/disks.h"

namespace schedlab::controllers {

// Attaches disks to the nodes of their pods. A pod whose disk another node has does not start until it is
// free.
class AttachDetach : public Controller {
 public:
  // Why a pod waits.
  struct Conflict {
    std::string message;  // Kubernetes'.
    std::string cause;    // In plain words.
    size_t volume;        // Its place in the pod's spec.
  };

  void Start(const Context& context) override;
  void OnChange(const Context& context, const store::Change& change) override;
  void OnTimer(uint32_t disk) override { stale_.insert(disk); }
  void Sync(const Context& context) override;

  // Nothing unless the pod awaits its volumes.
  std::optional<Conflict> ConflictOf(const cluster::Cluster& cluster, PodId pod) const;
  // Whether it does, or ever did.
  bool HasWaited(PodId pod) const { return waited_.contains(pod); }

 private:
  using DiskId = uint32_t;
  struct DiskState {
    plugins::Disk disk;
    std::map<NodeId, std::vector<PodId>> users;  // No list is empty.
    // The rest is for an exclusive disk.
    NodeId holder = cluster::kNoNode;
    std::optional<api::Time> unwanted_since;  // By the holder's pods.
    std::optional<Timer> forced_detach;
  };
  struct Use {
    DiskId disk;
    uint32_t volume;  // Its place in the pod's spec.
    NodeId node;
  };

  DiskId Intern(plugins::Disk disk);
  bool HasDisks(PodId pod) const { return pod < uses_.size() && !uses_[pod].empty(); }
  void AddUser(const Context& context, PodId pod);
  void RemoveUser(const Context& context, PodId pod);
  void Detach(const Context& context, DiskId id);
  void Attach(DiskId id);
  const Use* MissingDisk(PodId pod) const;
  void Judge(const Context& context, PodId pod);

  // Forks share these until they write.
  store::Pages<DiskState, 16> disks_;
  store::Pages<std::vector<Use>> uses_;  // By pod, up to the last that has a disk.
  std::shared_ptr<api::HashIndex> by_key_ = std::make_shared<api::HashIndex>();

  std::set<PodId> waited_;
  std::set<DiskId> stranded_;  // Still attached to a lost node, where no pod wants them.
  std::vector<PodId> came_;
  std::vector<PodId> left_;
  std::vector<PodId> judged_;  // That may have to wait, or to start.
  std::set<DiskId> stale_;
};

}  // namespace schedlab::controllers
