#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/pod.h"
#include "cluster/ids.h"
#include "cluster/pod_groups.h"
#include "cluster/resources.h"
#include "config/release.h"

namespace schedlab::cluster {

struct HostPort {
  std::string_view ip;  // 0.0.0.0 for all.
  std::string_view protocol;
  int32_t port;

  bool Conflicts(const HostPort& other) const;
};

// A pod, with what scheduling needs of it worked out once.
struct PodInfo {
  PodId id;
  int32_t priority;
  api::Ref<api::Pod> pod;
  const Requests& requests;  // Shared with the pod before it, if they ask for the same.
  std::vector<HostPort> host_ports;
};

// Every pod that a cluster or one of its forks has known, wherever it is now. It only grows.
class PodTable {
 public:
  PodTable(const std::vector<api::Ref<api::Namespace>>& namespaces, const config::Release& release)
      : release_(release), groups_(namespaces) {}

  PodTable(const PodTable&) = delete;
  PodTable& operator=(const PodTable&) = delete;

  PodId Add(api::Ref<api::Pod> pod);

  const config::Release& release() const { return release_; }
  size_t size() const { return pods_.size(); }
  const PodInfo& operator[](PodId pod) const { return *index_[pod]; }
  const ResourceNames& resources() const { return resources_; }
  PodGroups& groups() { return groups_; }
  // The pods that name this claim in a persistentVolumeClaim volume.
  std::span<const PodId> UsersOf(const api::PersistentVolumeClaim& claim) const;

 private:
  config::Release release_;
  std::deque<PodInfo> pods_;
  std::vector<const PodInfo*> index_;  // Quicker than the deque.
  std::deque<Requests> requests_;
  ResourceNames resources_;
  PodGroups groups_;
  std::map<std::pair<std::string_view, std::string_view>, std::vector<PodId>> claim_users_;
};

}  // namespace schedlab::cluster
