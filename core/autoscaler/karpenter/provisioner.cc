#include "autoscaler/karpenter/provisioner.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "api/pod_requests.h"
#include "api/well_known.h"
#include "autoscaler/karpenter/compatibility.h"

namespace schedlab::autoscaler::karpenter {
namespace {

constexpr std::string_view kNodeCount = "nodes";
// Pods are packed on no larger a node, unless one needs it.
constexpr int64_t kUsualMostCores = 32;

int64_t CoresOf(const Instance& instance) { return instance.capacity.Get(api::kCpu).Value(); }

bool Holds(const Instance& instance, const api::ResourceList& requests) {
  return std::ranges::all_of(
      requests, [&](const auto& one) { return one.second <= instance.allocatable.Get(one.first); });
}

api::Ref<api::Node> NodeOf(const api::KarpenterNodePool& pool, const api::StringMap& labels,
                           const Instance& instance) {
  auto node = std::make_shared<api::Node>();
  node->metadata = {.kind = api::Node::kKind.name, .name = labels.Get(api::kLabelHostname), .labels = labels};
  for (const auto& [key, value] : instance.labels) {
    if (labels.Has(key)) node->metadata.labels[key] = value;
  }
  node->taints = pool.taints;
  node->capacity = instance.capacity;
  node->allocatable = instance.allocatable;
  return node;
}

}  // namespace

Provisioner::Provisioner(Snapshot& snapshot, const Pools& pools, const Census& census)
    : snapshot_(snapshot), pools_(pools) {
  for (size_t pool = 0; pool < pools.all().size(); ++pool) {
    if (!pools[pool].karpenter) continue;
    order_.push_back(pool);
    used_[pool] = {};
    own_pods_[pool] =
        Blueprint(snapshot.cluster(), pools, {pools[pool].name, {}, std::make_shared<api::Node>()})
            .OwnPods("new");
    for (const NodeId node : census[pool].nodes) Count(pool, snapshot.nodes()[node]);
  }
  for (const BootingNode& one : pools.booting) {
    if (const size_t pool = pools.IndexOf(one.node.pool); used_.contains(pool) && one.node.model)
      Count(pool, *one.node.model);
  }
  std::ranges::sort(order_, {}, [&](size_t pool) {
    return std::pair(-int64_t{pools[pool].karpenter->weight}, std::string_view(pools[pool].name));
  });
}

void Provisioner::Count(size_t pool, const api::Node& node) {
  api::AddTo(used_[pool], CapacityOf(node));
  used_[pool][kNodeCount] += api::Quantity::Units(1);
  ++by_zone_[pool][node.metadata.labels.Get(api::kLabelZone)];
}

std::string Provisioner::LimitPassedBy(size_t pool, const api::ResourceList& capacity) const {
  for (const auto& [resource, limit] : pools_[pool].karpenter->limits) {
    const api::Quantity used = used_.at(pool).Get(resource);
    api::Quantity total = resource == kNodeCount ? api::Quantity::Units(1) : capacity.Get(resource);
    total += used;
    if (total <= limit) continue;
    return fmt::format("its limit of {} is {}, and its nodes have {}",
                       api::Mention(resource, api::IsLabelKey), limit.ToString(), used.ToString());
  }
  return {};
}

PoolAnswer Provisioner::TryToLaunch(size_t pool, PodId pod, Launch& launch) {
  const api::KarpenterNodePool& object = *pools_[pool].karpenter;
  const auto refuse = [](PoolVerdict verdict, const std::string& reason, const std::string& detail = {}) {
    return PoolAnswer{verdict, {reason}, detail.empty() ? reason : detail};
  };
  if (object.is_static) return {PoolVerdict::kNotAutoscaled, {}, "it has a fixed number of replicas"};
  if (pools_[pool].refused) return {PoolVerdict::kNotReady, {}, "the API server refuses its nodes"};
  const Compatibility compatibility =
      CheckCompatibility(object, snapshot_.PodOf(pod), snapshot_.cluster().storage());
  if (!compatibility.refusal.empty()) return refuse(PoolVerdict::kDoesNotFit, compatibility.refusal);

  const api::ResourceList requests = api::PodRequests(*snapshot_.PodOf(pod).spec);
  std::vector<Instance>& sizes = launch.sizes =
      InstancesFor(compatibility.requirements, requests, snapshot_.nodes());
  std::erase_if(sizes, [&](const Instance& one) { return !Holds(one, requests); });
  if (sizes.empty()) {
    return refuse(PoolVerdict::kDoesNotFit, "no instance type has enough resources",
                  "by schedlab's estimate, no instance type that it allows is large enough");
  }
  const std::string limit = LimitPassedBy(pool, sizes[0].capacity);
  std::erase_if(sizes, [&](const Instance& one) { return !LimitPassedBy(pool, one.capacity).empty(); });
  if (sizes.empty())
    return refuse(PoolVerdict::kLimitReached, "all available instance types exceed limits for nodepool",
                  limit);
  // Few types have one core.
  if (CoresOf(sizes.back()) > 1) std::erase_if(sizes, [](const Instance& one) { return CoresOf(one) == 1; });
  const auto larger =
      std::ranges::find_if(sizes, [](const Instance& one) { return CoresOf(one) > kUsualMostCores; });

  std::vector<api::StringMap> placements = PlacementsFor(compatibility.requirements, snapshot_.nodes());
  std::erase_if(placements, [&](const api::StringMap& labels) { return pools_.IsLost(labels); });
  std::ranges::stable_sort(placements, {}, [&](const api::StringMap& labels) {
    return by_zone_[pool][labels.Get(api::kLabelZone)];
  });
  PoolAnswer answer{PoolVerdict::kNotReady, {}, "its new nodes would be where the others have failed"};
  for (const api::StringMap& labels : placements) {
    for (auto size = larger == sizes.begin() ? larger : larger - 1; size != sizes.end(); ++size) {
      launch.node = snapshot_.AddNode({.node = NodeOf(object, labels, *size), .own_pods = own_pods_[pool]});
      framework::Status status = snapshot_.Check(pod, launch.node, /*in_full=*/true);
      if (status.ok()) {
        launch.labels = labels;
        return {};
      }
      snapshot_.RemoveNode(std::exchange(launch.node, cluster::kNoNode));
      if (answer.reasons.empty())
        answer = {PoolVerdict::kDoesNotFit, std::move(status.reasons), std::move(status.detail)};
      if (status.ground != framework::Ground::kResource) break;
    }
  }
  return answer;
}

PoolAnswer Provisioner::Ask(size_t pool, PodId pod) {
  Launch launch;
  PoolAnswer answer = TryToLaunch(pool, pod, launch);
  if (launch.node != cluster::kNoNode) snapshot_.RemoveNode(launch.node);
  return answer;
}

// To the smallest size that holds what is on it.
api::Ref<api::Node> Provisioner::Shrink(size_t pool, const Launch& launch) {
  const cluster::Cluster& cluster = snapshot_.cluster();
  const cluster::ResourceNames& names = cluster.pods().resources();
  const auto holds_all = [&](const Instance& one) {
    for (cluster::ResourceId resource = 0; resource < names.size(); ++resource) {
      const int64_t room = cluster::ResourceNames::AmountOf(resource, one.allocatable.Get(names[resource]));
      // A DaemonSet's pod may ask for what no size has.
      if (std::min(cluster.Requested(resource)[launch.node], cluster.Allocatable(resource)[launch.node]) >
          room)
        return false;
    }
    return true;
  };
  return NodeOf(*pools_[pool].karpenter, launch.labels, *std::ranges::find_if(launch.sizes, holds_all));
}

Growth Provisioner::Provision(std::span<const PodId> pods) {
  std::vector<PodGroup> groups = GroupPods(snapshot_, pods);
  std::ranges::stable_sort(groups, std::greater(), [&](const PodGroup& group) {
    const cluster::Amounts& held = snapshot_.cluster().pods()[group[0]].requests.held;
    return std::pair(AmountOf(held, cluster::kCpu), AmountOf(held, cluster::kMemory));
  });
  Growth growth;
  for (size_t first = 0; first < groups.size();) {
    Launch launch;
    const auto pool = groups[first].empty() ? order_.end() : std::ranges::find_if(order_, [&](size_t one) {
      return TryToLaunch(one, groups[first].back(), launch).verdict == PoolVerdict::kWouldGrow;
    });
    if (pool == order_.end()) {
      ++first;
      continue;
    }
    for (PodGroup& group : std::span(groups).subspan(first)) {
      for (; !group.empty() && snapshot_.ScheduleOn(group.back(), launch.node).ok(); group.pop_back())
        growth.pods.push_back(group.back());
    }
    growth.node_of_pod.resize(growth.pods.size(), growth.nodes.size());
    const api::Ref<api::Node> node = Shrink(*pool, launch);
    Count(*pool, *node);
    growth.nodes.push_back({pools_[*pool].name, launch.labels.Get(api::kLabelZone), node});
  }
  return growth;
}

}  // namespace schedlab::autoscaler::karpenter
