#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "controllers/context.h"
#include "controllers/workloads/member_watch.h"

// The order in which a replica set deletes its pods.
namespace schedlab::controllers {

struct Member;

// Less goes first.
using DeletionRank = std::tuple<bool, int, bool, int64_t, int64_t, int64_t, int64_t, int64_t>;

// So many of `pods`. `related` are all those of their Deployment.
std::vector<PodId> ChooseForDeletion(const Context& context, const std::vector<Member>& related,
                                     const std::vector<PodId>& pods, int64_t count);

// The same for one replica set of many pods, kept from one deletion to the next. Among pods of one rank it
// may choose another, as the cluster may.
class DeletionOrder {
 public:
  static constexpr int64_t kManyPods = 256;

  // `is_related` is whether all the workload's pods are.
  DeletionOrder(uint32_t replica_set, bool is_related) : replica_set_(replica_set), is_related_(is_related) {}

  std::vector<PodId> Choose(const Context& context, const Managed& workload, int64_t count);

 private:
  using Key = std::tuple<DeletionRank, size_t, PodId>;

  // An active member, of any replica set.
  struct Known {
    NodeId node = cluster::kNoNode;
    bool is_own = false;
    std::optional<Key> key;
    api::Time stale_at;  // When its age next moves it.
  };

  void Follow(const Context& context, const Member& member, std::vector<PodId>& stale);
  void Unrank(PodId pod, Known& known);
  void Rank(const Context& context, PodId pod);

  uint32_t replica_set_;
  bool is_related_;
  MemberWatch watch_;
  std::unordered_map<PodId, Known> known_;
  std::unordered_map<NodeId, std::vector<PodId>> on_node_;  // Of the related.
  std::set<Key> order_;
  std::set<std::pair<api::Time, PodId>> ageing_;
};

}  // namespace schedlab::controllers
