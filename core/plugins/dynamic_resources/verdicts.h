#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "plugins/dynamic_resources/search.h"

namespace schedlab::plugins::dra {

struct Verdict {
  Search::Outcome outcome = Search::Outcome::kNone;
  int32_t preference = 0;  // The sum of PreferenceFor, over the subrequests that have a device.
};

// The score for getting the subrequest at this position of a firstAvailable.
inline int32_t PreferenceFor(size_t subrequest) { return 8 - static_cast<int32_t>(subrequest); }

// What the search makes of one demand on each node, kept for as long as the use of the node's pools stands.
class Verdicts {
 public:
  // `twins` are those of FindTwins.
  Verdicts(Demand demand, std::span<const cluster::NodeId> twins)
      : demand_(std::move(demand)), twins_(twins), by_node_(twins.size()) {}

  const Demand& demand() const { return demand_; }
  Verdict Of(const cluster::Cluster& cluster, cluster::NodeId node, Search& search) {
    node = twins_[node];
    Entry& entry = by_node_[node];
    const uint64_t stamp = cluster.devices().StampOf(node);
    if (entry.stamp != stamp) entry = {stamp, Find(cluster, node, search)};
    return entry.verdict;
  }

 private:
  struct Entry {
    uint64_t stamp = UINT64_MAX;
    Verdict verdict;
  };

  Verdict Find(const cluster::Cluster& cluster, cluster::NodeId node, Search& search);

  Demand demand_;
  std::span<const cluster::NodeId> twins_;
  std::vector<Entry> by_node_;
  std::vector<cluster::NodeId> costly_;  // The last few nodes whose search was long. Others may be like them.
};

// The Verdicts of the demands that were last seen. A copy starts empty.
class VerdictMemo {
 public:
  VerdictMemo() = default;
  VerdictMemo(const VerdictMemo&) {}
  VerdictMemo& operator=(const VerdictMemo&) = delete;

  // The result serves until a node, a slice, a class or a taint rule changes.
  std::shared_ptr<Verdicts> For(const cluster::Cluster& cluster,
                                const std::vector<api::Ref<api::ResourceClaimSpec>>& specs);

 private:
  api::Ref<cluster::DeviceReach> reach_;
  std::vector<cluster::NodeId> twins_;
  std::vector<std::shared_ptr<Verdicts>> known_;  // The latest first.
};

}  // namespace schedlab::plugins::dra
