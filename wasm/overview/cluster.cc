#include <algorithm>
#include <functional>
#include <map>
#include <span>
#include <tuple>
#include <utility>

#include "api/names.h"
#include "api/node_pool.h"
#include "document/encoder.h"
#include "simulation/replay.h"
#include "simulation/simulation.h"
#include "wasm/overview/devices.h"
#include "wasm/overview/overview.h"

namespace schedlab::overview {
namespace {

using cluster::NodeId;
using cluster::PodId;
using simulation::Simulation;

constexpr size_t kMaxDetailedNodes = 60;
constexpr size_t kMaxPodsOfNode = 40;
constexpr size_t kMaxPodsOfGroup = 6;

// How much of the run came before a moment.
struct Past {
  size_t moment;
  size_t attempt_count;
};

std::optional<Past> PastOf(const Run& run, Moment moment) {
  const Simulation* simulation = run.simulation();
  if (simulation == nullptr) return std::nullopt;
  if (moment.of_attempt) {
    const auto& attempts = simulation->scheduler().attempts();
    if (moment.number >= attempts.size()) return std::nullopt;
    return Past{attempts[moment.number].moment, moment.number};
  }
  if (moment.number >= simulation->checkpoints().size()) return std::nullopt;
  const simulation::Checkpoint& then = simulation->checkpoints()[moment.number];
  return Past{then.moment, then.attempt_count};
}

// The Pending pods of one owner, or those of one namespace that have none, that wait with one message.
struct Waiting {
  std::string_view message;
  size_t aside_size = 0;
  std::vector<PodId> pods;
};

class ClusterWriter {
 public:
  ClusterWriter(const Simulation& simulation, Past past, document::Encoder& out)
      : out_(out),
        simulation_(simulation),
        attempt_count_(past.attempt_count),
        replay_(simulation),
        cluster_(replay_.ClusterAt(past.moment)) {}

  void PutWhole() {
    const bool detailed = cluster_.nodes().count() <= kMaxDetailedNodes;
    drivers_ = CountDevices(cluster_);
    out_.PutList("resources", [&] {
      const cluster::ResourceNames& names = cluster_.pods().resources();
      for (cluster::ResourceId id = 0; id < names.size(); ++id) out_.Write(names[id]);
      for (const auto& driver : drivers_) out_.Write(std::string(driver.first) + " devices");
    });
    out_.Put("detailed", detailed);
    out_.PutList("nodes", [&] {
      for (const NodeId node : cluster_.nodes().in_arrival_order())
        out_.Write([&] { PutNode(node, detailed); });
    });
    size_t placed = 0;
    size_t pending = 0;
    for (PodId pod = 0; pod < cluster_.end_of_pods(); ++pod) {
      if (cluster_.IsActive(pod)) ++(cluster_.IsPlaced(pod) ? placed : pending);
    }
    out_.Put("placed", placed);
    out_.Put("pending", pending);
    out_.PutList("waiting", [&] {
      for (const Waiting& group : GroupPending()) {
        out_.Write([&] {
          out_.Put("message", group.message);
          out_.Put("gist", group.message.substr(0, group.message.size() - group.aside_size));
          out_.Put("pods", [&] { PutPods(group.pods, kMaxPodsOfGroup); });
        });
      }
    });
  }

  void PutMatching(const PodQuery& query) {
    std::vector<PodId> pods;
    if (query.waiting) {
      std::vector<Waiting> groups = GroupPending();
      if (*query.waiting < groups.size()) pods = std::move(groups[*query.waiting].pods);
    } else {
      for (PodId pod = 0; pod < cluster_.end_of_pods(); ++pod) {
        if (cluster_.IsActive(pod) || cluster_.IsPlaced(pod)) pods.push_back(pod);
      }
    }
    std::erase_if(pods, [&](PodId pod) { return !Matches(query, pod); });
    PutPods(pods, query.limit);
  }

 private:
  const api::ObjectMeta& MetadataOf(PodId pod) const { return cluster_.pods()[pod].pod->metadata; }

  std::string_view NodeOf(PodId pod) const {
    if (!cluster_.IsPlaced(pod)) return {};
    return cluster_.nodes().NameOf(cluster_.StateOf(pod).node);
  }

  std::string OwnerOf(PodId pod) const {
    if (const api::Workload* workload = simulation_.WorkloadOf(pod)) return workload->Name();
    if (const api::OwnerReference* controller = MetadataOf(pod).Controller())
      return api::ToLower(controller->kind) + "/" + controller->name;
    return "pod/" + MetadataOf(pod).name;
  }

  // The largest group first.
  std::vector<Waiting> GroupPending() const {
    const scheduler::Scheduler& scheduler = simulation_.scheduler();
    std::vector<Waiting> failures(cluster_.end_of_pods());
    for (size_t i = 0; i < attempt_count_; ++i) {
      const scheduler::Attempt& attempt = scheduler.attempts()[i];
      if (attempt.pod < failures.size()) failures[attempt.pod] = {attempt.failure, attempt.aside_size};
    }
    std::vector<Waiting> groups;
    std::map<std::tuple<std::string_view, std::string, std::string_view>, size_t> group_of;
    for (PodId pod = 0; pod < cluster_.end_of_pods(); ++pod) {
      if (!cluster_.IsActive(pod) || cluster_.IsPlaced(pod)) continue;
      // A pod that is gated or ignored is never tried.
      const scheduler::Decision* decision = scheduler.DecisionOn(pod);
      if (decision != nullptr && !decision->last_attempt) failures[pod] = {decision->message};
      const api::ObjectMeta& metadata = MetadataOf(pod);
      const auto [at, is_new] =
          group_of.try_emplace({metadata.namespace_name, metadata.Controller() != nullptr ? OwnerOf(pod) : "",
                                failures[pod].message},
                               groups.size());
      if (is_new) groups.push_back(failures[pod]);
      groups[at->second].pods.push_back(pod);
    }
    std::ranges::stable_sort(groups, std::greater(), [](const Waiting& group) { return group.pods.size(); });
    return groups;
  }

  bool Matches(const PodQuery& query, PodId pod) const {
    const api::ObjectMeta& metadata = MetadataOf(pod);
    return (query.node.empty() || NodeOf(pod) == query.node) &&
           (query.pod.empty() || (query.pod.ends_with(metadata.name) && metadata.Key() == query.pod)) &&
           (query.part.empty() || metadata.Key().find(query.part) != std::string::npos) &&
           (query.owner.empty() || (query.owner.starts_with(metadata.namespace_name) &&
                                    metadata.namespace_name + "/" + OwnerOf(pod) == query.owner));
  }

  void PutNode(NodeId id, bool detailed) {
    const api::Node& node = cluster_.nodes()[id];
    out_.Put("name", node.metadata.name);
    out_.PutUnlessEmpty("pool", api::MembershipOf(node).pool);
    if (id >= simulation_.initial_cluster().nodes().id_limit()) {
      const autoscaler::Pools& pools = simulation_.pools();
      const size_t pool = pools.IndexOf(node);
      out_.Put("added", true);
      out_.PutUnlessEmpty("estimated", pool != autoscaler::Pools::kNone && pools[pool].karpenter != nullptr);
    }
    out_.Put("labels", node.metadata.labels);
    out_.PutList("taints", [&] {
      for (const api::Taint& taint : node.taints) out_.Write(taint.ToString());
    });
    out_.PutUnlessEmpty("cordoned", node.unschedulable);
    out_.PutUnlessEmpty("unreachable", node.IsUnreachable());
    const size_t resources = cluster_.pods().resources().size();
    out_.PutList("allocatable", [&] {
      for (cluster::ResourceId one = 0; one < resources; ++one) out_.Write(cluster_.Allocatable(one)[id]);
      for (const auto& driver : drivers_) out_.Write(driver.second.reached[id]);
    });
    out_.PutList("requested", [&] {
      for (cluster::ResourceId one = 0; one < resources; ++one) out_.Write(cluster_.Requested(one)[id]);
      for (const auto& driver : drivers_) out_.Write(driver.second.in_use[id]);
    });
    out_.Put("pods", [&] {
      detailed ? PutPods(cluster_.SortedPodsOn(id), kMaxPodsOfNode) : PutPods(cluster_.PodsOn(id), 0);
    });
    Encode(out_, node.metadata.origin.position());
  }

  void PutPods(std::span<const PodId> pods, size_t limit) {
    out_.Put("total", pods.size());
    out_.PutList("first", [&] {
      for (size_t i = 0; i < std::min(pods.size(), limit); ++i) out_.Write([&] { PutPod(pods[i]); });
    });
  }

  void PutPod(PodId pod) {
    const cluster::PodInfo& info = cluster_.pods()[pod];
    out_.Put("namespace", MetadataOf(pod).namespace_name);
    out_.Put("name", MetadataOf(pod).name);
    out_.Put("owner", OwnerOf(pod));
    out_.PutUnlessEmpty("node", NodeOf(pod));
    out_.Put("cpu", cluster::AmountOf(info.requests.held, cluster::kCpu));
    out_.Put("memory", cluster::AmountOf(info.requests.held, cluster::kMemory));
    out_.PutUnlessEmpty("terminating", !cluster_.IsActive(pod));
  }

  document::Encoder& out_;
  const Simulation& simulation_;
  size_t attempt_count_;
  simulation::Replay replay_;
  const cluster::Cluster& cluster_;
  std::map<std::string_view, DeviceColumns> drivers_;
};

}  // namespace

std::optional<std::string> ClusterAt(const Run& run, Moment moment) {
  const std::optional<Past> past = PastOf(run, moment);
  if (!past) return std::nullopt;
  return document::JsonObject(
      [&](document::Encoder& out) { ClusterWriter(*run.simulation(), *past, out).PutWhole(); });
}

std::optional<std::string> PodsAt(const Run& run, Moment moment, const PodQuery& query) {
  const std::optional<Past> past = PastOf(run, moment);
  if (!past) return std::nullopt;
  return document::JsonObject(
      [&](document::Encoder& out) { ClusterWriter(*run.simulation(), *past, out).PutMatching(query); });
}

std::optional<std::string> DevicesAt(const Run& run, Moment moment, std::string_view node) {
  const std::optional<Past> past = PastOf(run, moment);
  if (!past) return std::nullopt;
  simulation::Replay replay(*run.simulation());
  const cluster::Cluster& cluster = replay.ClusterAt(past->moment);
  return document::JsonObject([&](document::Encoder& out) {
    out.PutList("pools", [&] {
      if (const NodeId id = cluster.nodes().Find(node); id != cluster::kNoNode) WritePools(out, cluster, id);
    });
  });
}

}  // namespace schedlab::overview
