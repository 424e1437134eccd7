#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/pod.h"
#include "apiserver/store/pages.h"
#include "cluster/ids.h"
#include "cluster/resources.h"
#include "config/release.h"

namespace schedlab::cluster {

struct HostPort {
  std::string_view ip;  // 0.0.0.0 for all.
  std::string_view protocol;
  int32_t port;

  bool Conflicts(const HostPort& other) const;
};

// One version of a pod, with what scheduling needs of it worked out once.
struct PodInfo {
  PodId id;
  int32_t priority;
  api::Ref<api::Pod> pod;
  const Requests& requests;
  std::vector<HostPort> host_ports;
  api::Ref<Requests> shared_requests;  // The same. They are those of the pod before it, if the two are equal.
  api::Ref<PodInfo> before;            // Its earlier version, to which a queue or a cycle may still point.
};

// For those who go through all pods, and want few of them.
struct PodTraits {
  static constexpr int64_t kNever = INT64_MIN + 1;

  int64_t created = kNever;  // Its creationTimestamp, in nanoseconds.
  // 0 without a controller. Pods with the same number have the same namespace and controller.
  uint32_t brood = 0;
  bool has_storage = false;  // A volume with a claim or a disk.
  bool has_resource_claims = false;
  bool may_end = false;       // It states a deadline or a duration.
  bool came_running = false;  // It has its node, and a phase that is not Pending.
};

// The last version of every pod that a cluster has had. A PodInfo lives as long as the table or a copy, or
// until its pod is forgotten.
class PodTable {
 public:
  explicit PodTable(const config::Release& release) : shared_(std::make_shared<Shared>(Shared{release})) {}

  // Of a new pod, which has the next id, or a known one. `elder` is any id, and saves time if it is a
  // sibling's.
  void Put(PodId id, api::Ref<api::Pod> pod, PodId elder = 0);
  // From then on it reads as a pod without a name, labels or containers.
  void Forget(PodId id);

  const config::Release& release() const { return shared_->release; }
  const PodInfo& operator[](PodId pod) const { return index_[pod] ? *index_[pod] : Forgotten(); }
  // For a loop that will read these pods in turn, and is at the first.
  void Prefetch(std::span<const PodId> pods) const {
    if (pods.size() <= 2 * store::kLookAhead) return;
    __builtin_prefetch(&(*this)[pods[2 * store::kLookAhead]].pod);
    store::Prefetch((*this)[pods[store::kLookAhead]].pod.get());
  }
  const PodTraits& TraitsOf(PodId pod) const { return traits_[pod]; }
  // As its PodInfo has them, but quicker where many pods are read.
  int32_t PriorityOf(PodId pod) const { return briefs_[pod].priority; }
  int64_t Held(PodId pod, ResourceId resource) const {
    const Brief& brief = briefs_[pod];
    if (resource == kCpu || resource == kMemory) return resource == kCpu ? brief.cpu : brief.memory;
    if (resource == kPods) return 1;
    return brief.holds_more ? (*this)[pod].requests.Held(resource) : 0;
  }
  // With its place among the node's pods.
  template <typename Visit>
  void ForEachHeld(PodId pod, Visit visit) const {
    const Brief& brief = briefs_[pod];
    visit(Amount{kPods, 1});
    if (brief.holds_more) {
      for (const Amount held : (*this)[pod].requests.held) visit(held);
    } else {
      visit(Amount{kCpu, brief.cpu});
      visit(Amount{kMemory, brief.memory});
    }
  }
  // Grows whenever a pod's labels or annotations change.
  uint64_t relabellings() const { return relabellings_; }
  const ResourceNames& resources() const { return resources_; }
  // The pods that name this claim in a persistentVolumeClaim volume.
  std::vector<PodId> UsersOf(const api::PersistentVolumeClaim& claim) const;

 private:
  struct Shared {
    config::Release release;
    std::map<std::string, std::vector<PodId>> claim_users;  // In this table or in any copy.
  };

  struct Brief {
    int64_t cpu;
    int64_t memory;
    int32_t priority;
    bool holds_more;
  };

  static const PodInfo& Forgotten();
  uint32_t BroodOf(const api::ObjectMeta& pod, PodId elder);

  std::shared_ptr<Shared> shared_;
  store::Pages<api::Ref<PodInfo>> index_;
  store::Pages<Brief, 512> briefs_;
  store::Pages<PodTraits, 512> traits_;
  uint32_t broods_ = 0;
  api::Ref<PodInfo> last_;  // That was put.
  uint64_t relabellings_ = 0;
  ResourceNames resources_;
};

}  // namespace schedlab::cluster
