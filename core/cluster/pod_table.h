#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "api/pod.h"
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
  const Requests& requests;  // Shared with the pod before it, if they ask for the same.
  std::vector<HostPort> host_ports;
};

// The last version of every pod that a cluster has had. A PodInfo lives as long as the table or a copy.
class PodTable {
 public:
  explicit PodTable(const config::Release& release) : shared_(std::make_shared<Shared>(Shared{release})) {}

  // Of a new pod, which has the next id, or a known one.
  void Put(PodId id, api::Ref<api::Pod> pod);

  const config::Release& release() const { return shared_->release; }
  const PodInfo& operator[](PodId pod) const { return *index_[pod]; }
  const ResourceNames& resources() const { return resources_; }
  // The pods that name this claim in a persistentVolumeClaim volume.
  std::vector<PodId> UsersOf(const api::PersistentVolumeClaim& claim) const;

 private:
  // What one table has added since it was last copied.
  struct Batch {
    std::deque<PodInfo> pods;
    std::deque<Requests> requests;
  };
  struct Shared {
    config::Release release;
    std::map<std::string, std::vector<PodId>> claim_users;  // In this table or in any copy.
  };

  std::shared_ptr<Shared> shared_;
  std::vector<std::shared_ptr<Batch>> batches_;
  std::vector<const PodInfo*> index_;
  ResourceNames resources_;
};

}  // namespace schedlab::cluster
