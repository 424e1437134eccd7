#pragma once

#include <array>
#include <cstdint>
#include <list>
#include <vector>

#include "cluster/cluster.h"
#include "cluster/columns.h"
#include "framework/interest.h"

namespace schedlab::framework {

// What some pods of each node come to, as a pod of one priority sees them. A node is added up again only when
// it has changed.
class PodSums {
 public:
  enum class Of : uint8_t {
    kNominatedAhead,  // Of that priority or a higher one.
    kPlacedLower,
  };

  PodSums(Of of, int32_t priority) : of_(of), priority_(priority) {}

  Of of() const { return of_; }
  int32_t priority() const { return priority_; }

  // Says whose cycle it is, since a pod does not make way for itself. Must come before the others.
  void Begin(const cluster::Cluster& cluster, cluster::PodId pod);
  // Brings the nodes `among` one word of a NodeSet up to date, and returns those that have such a pod. What
  // follows holds only for nodes that are up to date. Not for use in a Trial that has moved such a pod.
  uint64_t Update(const cluster::Cluster& cluster, size_t word, uint64_t among);

  const cluster::NodeSet& occupied() const { return occupied_; }
  // By node. Empty if it would be all zeros.
  cluster::Column Held(cluster::ResourceId resource) const {
    return resource < held_.size() ? cluster::Column(held_[resource]) : cluster::Column();
  }
  // No node has more.
  int64_t MostHeld(cluster::ResourceId resource) const { return most_held_[resource]; }
  // Where one of the pods matters for more than its room.
  uint64_t Involved(const cluster::Cluster& cluster, const Interest& interest, size_t word,
                    uint64_t among) const;

 private:
  static constexpr uint64_t kStale = UINT64_MAX;

  template <typename Visit>
  void ForEachOn(const cluster::Cluster& cluster, cluster::NodeId node, Visit visit) const;
  void AddUp(const cluster::Cluster& cluster, cluster::NodeId node);

  Of of_;
  int32_t priority_;
  cluster::PodId own_ = 0;
  cluster::NodeId own_node_ = cluster::kNoNode;  // To which that is nominated.
  uint64_t version_ = 0;                         // The cluster's, at the last Begin.
  cluster::NodeSet doubtful_;                    // Any other node is up to date.
  cluster::NodeSet occupied_;
  std::vector<int64_t> most_held_;  // By resource.
  // By node.
  std::vector<uint64_t> versions_;
  std::vector<std::vector<int64_t>> held_;
  std::array<std::vector<uint64_t>, Interest::kMarkWords> marks_;  // Of the pods' classes.
};

// The sums for the last few priorities. A copy starts empty.
class PodSumsCache {
 public:
  explicit PodSumsCache(PodSums::Of of) : of_(of) {}
  PodSumsCache(const PodSumsCache& other) : of_(other.of_) {}
  PodSumsCache& operator=(const PodSumsCache&) = delete;

  // They have begun.
  PodSums& For(const cluster::Cluster& cluster, const cluster::PodInfo& pod);

 private:
  PodSums::Of of_;
  std::list<PodSums> recent_;  // The latest first.
};

}  // namespace schedlab::framework
