#pragma once

#include <cstdint>
#include <vector>

#include "framework/cycle.h"
#include "framework/interest.h"

namespace schedlab::plugins {

// One node's pods, the most important first, so that victims can be found by sums.
class Tenants {
 public:
  // Brings them up to date, and picks out those of a lower priority than the cycle's pod. The calls below are
  // about those. Not for use in a Trial.
  void Look(const framework::Cycle& cycle, cluster::NodeId node);

  // Whether they stand as SelectVictimsOnNode would put them. A pod that has not started ranks as if it
  // started now, so last only if no other starts later.
  bool AreInOrder(const framework::Cycle& cycle) const { return last_start_ <= cycle.handle().now; }
  int64_t Held(const cluster::Cluster& cluster, cluster::ResourceId resource) {
    return HeldFrom(cluster, resource)[first_lower_];
  }
  // For a node that passes the filters without them, if they are bystanders. There are no victims if the pod
  // fits as it is.
  void SelectVictims(const framework::Cycle& cycle, const framework::Interest& interest,
                     framework::PreemptionCandidate& candidate);

 private:
  struct Tenant {
    cluster::PodId pod;
    int32_t priority;
    bool violates = false;
    bool is_victim = false;
  };
  // That a budget would count a tenant's eviction.
  struct Cover {
    uint32_t tenant;
    store::ObjectId budget;
  };
  struct Scarce {
    const int64_t* held_from;
    int64_t spare;  // Beside the pod and the tenants that have come back.

    int64_t HeldBy(size_t tenant) const { return held_from[tenant] - held_from[tenant + 1]; }
  };

  void Read(const cluster::Cluster& cluster, cluster::NodeId node);
  const std::vector<int64_t>& HeldFrom(const cluster::Cluster& cluster, cluster::ResourceId resource);
  void ReadCovers(const cluster::Cluster& cluster);
  void MarkViolating(const cluster::Cluster& cluster);

  std::optional<uint64_t> version_;         // Of the node.
  std::optional<uint64_t> covers_version_;  // Of the budgets.
  std::vector<Tenant> tenants_;
  std::vector<Cover> covers_;  // By budget, and then by tenant.
  // By resource, once asked for: what each tenant and those after it hold, and then 0.
  std::vector<std::vector<int64_t>> held_from_;
  std::optional<api::Time> last_start_;
  size_t first_lower_ = 0;
  std::vector<Scarce> scarce_;  // A buffer.
};

// Whether the budget counts the eviction of a pod that it selects.
bool CountsEviction(const api::PodDisruptionBudget& budget, const api::ObjectMeta& pod);

}  // namespace schedlab::plugins
