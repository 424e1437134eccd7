#include "framework/nominees.h"

#include <algorithm>

namespace schedlab::framework {

void Nominees::AddUp(const Cycle& cycle, cluster::NodeId node, Slot& slot) {
  const cluster::Cluster& cluster = cycle.cluster();
  slot.version = cluster.VersionOf(node);
  slot.above = INT64_MIN;
  slot.up_to = INT64_MAX;
  slot.sum.held.clear();
  slot.sum.classes.clear();
  const auto add = [&](cluster::Amount more) {
    const auto known = std::ranges::find(slot.sum.held, more.resource, &cluster::Amount::resource);
    if (known != slot.sum.held.end()) {
      known->value += more.value;
    } else {
      slot.sum.held.push_back(more);
    }
  };
  for (const cluster::PodId id : cluster.NominatedTo(node)) {
    const cluster::PodInfo& other = cluster.pods()[id];
    if (id == cycle.info().id) {
      slot.up_to = INT64_MIN;  // Any other pod counts this one.
    } else if (other.priority < cycle.info().priority) {
      slot.above = std::max<int64_t>(slot.above, other.priority);
    } else {
      slot.up_to = std::min<int64_t>(slot.up_to, other.priority);
      add({cluster::kPods, 1});
      std::ranges::for_each(other.requests.held, add);
      slot.sum.classes.push_back(cluster.groups().ClassOf(id));
    }
  }
}

}  // namespace schedlab::framework
