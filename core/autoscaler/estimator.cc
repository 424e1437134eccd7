#include "autoscaler/estimator.h"

#include "api/well_known.h"

namespace schedlab::autoscaler {
namespace {

using cluster::kNoNode;

bool SpreadsOverHosts(const api::Pod& pod) {
  const auto& constraints = pod.spec->topology_spread_constraints;
  return std::ranges::count(constraints, api::kLabelHostname, &api::TopologySpreadConstraint::topology_key) >
         0;
}

// The sum of its shares of a node's cpu and memory.
double SizeOn(const api::Node& node, const cluster::PodInfo& pod) {
  double size = 0;
  for (const cluster::ResourceId resource : {cluster::kCpu, cluster::kMemory}) {
    const int64_t whole = cluster::ResourceNames::AmountOf(
        resource, node.allocatable.Get(resource == cluster::kCpu ? api::kCpu : api::kMemory));
    if (whole > 0)
      size += static_cast<double>(AmountOf(pod.requests.held, resource)) / static_cast<double>(whole);
  }
  return size;
}

class Binpacking {
 public:
  Binpacking(Snapshot& snapshot, std::vector<const NodeTemplate*> zones,
             std::map<std::string, int32_t> by_zone, int64_t limit)
      : snapshot_(snapshot),
        zones_(std::move(zones)),
        by_zone_(std::move(by_zone)),
        nodes_left_(limit),
        first_new_(static_cast<NodeId>(snapshot.nodes().id_limit())) {}

  // Like pods first try all the new nodes, and from the first that fails only the newest.
  void Pack(std::span<const PodId> pods) {
    for (; !pods.empty(); pods = pods.subspan(1)) {
      const NodeId node = snapshot_.Schedule(pods[0], first_new_);
      if (node == kNoNode) break;
      Count(pods[0], node);
    }
    if (is_full_) return;
    for (const PodId pod : pods) {
      if (!TryNewest(pod) && !TryAnother(pod)) break;
    }
  }

  Option Take() && {
    for (const auto& [node, zone] : used_) option_.zones.push_back(zone);
    return std::move(option_);
  }

 private:
  void Count(PodId pod, NodeId node) {
    option_.pods.push_back(pod);
    used_.try_emplace(node, snapshot_.nodes()[node].metadata.labels.Get(api::kLabelZone));
  }

  bool TryNewest(PodId pod) {
    if (newest_ == kNoNode) return false;
    const framework::Status status = snapshot_.ScheduleOn(pod, newest_);
    NodeId node = status.ok() ? newest_ : kNoNode;
    if (status.ground == framework::Ground::kSpread && SpreadsOverHosts(snapshot_.PodOf(pod)))
      node = snapshot_.Schedule(pod, 0, newest_);
    if (node != kNoNode) Count(pod, node);
    return node != kNoNode;
  }

  bool TryAnother(PodId pod) {
    const bool has_choice = zones_.size() > 1;
    if (newest_ != kNoNode && !used_.contains(newest_)) return false;
    is_full_ = nodes_left_ <= 0;
    if (is_full_) return false;
    SortByNodes(zones_, by_zone_);
    for (const NodeTemplate* zone : zones_) {
      const NodeId node = snapshot_.AddNode(*zone);
      const bool fits = snapshot_.ScheduleOn(pod, node).ok();
      if (!fits && has_choice) {
        snapshot_.RemoveNode(node);
        continue;
      }
      newest_ = node;
      --nodes_left_;
      ++by_zone_[zone->order.zone];
      if (fits) Count(pod, node);
      return fits;
    }
    return false;
  }

  Snapshot& snapshot_;
  std::vector<const NodeTemplate*> zones_;
  std::map<std::string, int32_t> by_zone_;
  int64_t nodes_left_;
  NodeId first_new_;
  NodeId newest_ = kNoNode;
  bool is_full_ = false;
  std::map<NodeId, std::string> used_;  // With their zones.
  Option option_;
};

}  // namespace

std::vector<PodGroup> GroupPods(const Snapshot& snapshot, std::span<const PodId> pods) {
  constexpr size_t kMostOfOneController = 10;
  std::vector<PodGroup> groups;
  std::map<std::tuple<std::string_view, std::string_view, std::string_view>, std::vector<size_t>> by_owner;
  for (const PodId id : pods) {
    const api::Pod& pod = snapshot.PodOf(id);
    if (const api::OwnerReference* owner = pod.metadata.Controller()) {
      std::vector<size_t>& known = by_owner[{pod.metadata.namespace_name, owner->kind, owner->name}];
      const auto alike = std::ranges::find_if(known, [&](size_t group) {
        const api::Pod& other = snapshot.PodOf(groups[group][0]);
        return pod.metadata.labels == other.metadata.labels &&
               (pod.spec == other.spec || *pod.spec == *other.spec);
      });
      if (alike != known.end()) {
        groups[*alike].push_back(id);
        continue;
      }
      if (known.size() < kMostOfOneController) known.push_back(groups.size());
    }
    groups.push_back({id});
  }
  return groups;
}

void SortByNodes(std::vector<const NodeTemplate*>& zones, const std::map<std::string, int32_t>& by_zone) {
  std::ranges::sort(zones, {}, [&](const NodeTemplate* one) {
    const auto found = by_zone.find(one->order.zone);
    return std::pair(found != by_zone.end() ? found->second : 0, one);
  });
}

Option Estimate(Snapshot snapshot, std::vector<const PodGroup*> groups,
                std::vector<const NodeTemplate*> zones, std::map<std::string, int32_t> by_zone,
                int64_t limit) {
  const api::Node& node = *zones[0]->node;
  std::vector<std::pair<double, size_t>> by_size;
  by_size.reserve(groups.size());
  for (size_t i = 0; i < groups.size(); ++i)
    by_size.emplace_back(-SizeOn(node, snapshot.cluster().pods()[groups[i]->front()]), i);
  std::ranges::sort(by_size);
  Binpacking binpacking(snapshot, std::move(zones), std::move(by_zone), limit);
  for (const auto& [size, index] : by_size) binpacking.Pack(*groups[index]);
  Option option = std::move(binpacking).Take();
  option.node = &node;
  return option;
}

}  // namespace schedlab::autoscaler
