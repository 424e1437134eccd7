#pragma once

#include <cstddef>
#include <functional>

#include "api/hash_index.h"
#include "cluster/cluster.h"

namespace schedlab::controllers {

struct Managed;

// Tells which of a workload's members have changed, so that a rollout of many pods, one at a time, does not
// look at them all for each.
class MemberWatch {
 public:
  // Up to so many, looking at all is as quick.
  static constexpr size_t kFew = 64;

  // Gives `visit` the place of each member that is new or may have changed since the last call, at least
  // once. If those are many, it calls `forget` and then gives it all.
  void CatchUp(const cluster::Cluster& cluster, const Managed& workload, const std::function<void()>& forget,
               const std::function<void(size_t)>& visit);

 private:
  // As they were at the last call. With another object or layout, all is stale.
  api::Ref<api::Workload> object_;
  uint64_t layout_ = 0;
  size_t moment_ = 0;
  size_t seen_ = 0;
  api::HashIndex by_pod_;  // Of the first so many members.
};

}  // namespace schedlab::controllers
