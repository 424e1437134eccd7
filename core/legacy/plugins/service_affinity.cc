#include "legacy/plugins/args.h"
#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

constexpr Reason kElsewhere{Code::kUnschedulable, "node(s) didn't match service affinity"};

cluster::GroupId GroupWith(const Cycle& cycle, const api::StringMap& labels) {
  return cycle.cluster().groups().GroupOf(
      {{api::LabelSelector{.match_labels = labels}, {cycle.pod().metadata.namespace_name}}});
}

auto ByPosition(const Cycle& cycle) {
  return [&order = cycle.nodes().order()](NodeId node) { return order.PositionOf(node); };
}

class ServiceAffinity : public Plugin, public PreFilterPlugin, public FilterPlugin, public ScorePlugin {
 public:
  explicit ServiceAffinity(const PluginContext& context) : args_(context.args.Of<ServiceAffinityArgs>()) {}

  // A pod's peers are those that have all of its labels, and not merely those that its Service selects.
  Status PreFilter(const Cycle& cycle, NodeNames&) override {
    if (args_.affinity_labels.empty()) return Status::Skip();
    Peers& peers = peers_.Write(cycle);
    peers = {};
    if (cycle.cluster().workloads().ServicesOf(cycle.pod()).empty()) return {};
    peers.group = GroupWith(cycle, cycle.pod().metadata.labels);
    cycle.cluster().ForEachPlaced(
        *peers.group, [&](PodId pod) { peers.nodes.push_back(cycle.cluster().StateOf(pod).node); });
    std::ranges::sort(peers.nodes, {}, ByPosition(cycle));
    return {};
  }

  Status AddPod(const Cycle& cycle, const cluster::PodInfo& other, NodeId node) override {
    if (std::vector<NodeId>* nodes = NodesIfPeer(cycle, other))
      nodes->insert(std::ranges::lower_bound(*nodes, ByPosition(cycle)(node), {}, ByPosition(cycle)), node);
    return {};
  }

  Status RemovePod(const Cycle& cycle, const cluster::PodInfo& other, NodeId node) override {
    if (std::vector<NodeId>* nodes = NodesIfPeer(cycle, other)) {
      if (const auto found = std::ranges::find(*nodes, node); found != nodes->end()) nodes->erase(found);
    }
    return {};
  }

  // Each label must have the value in the pod's nodeSelector, or else that of the first node with a peer.
  void Filter(const Cycle& cycle, NodeFilter& nodes) override {
    if (args_.affinity_labels.empty()) return;
    const Peers* peers = ReadOrFail(peers_, cycle, nodes, "error reading", "PreFilterServiceAffinity");
    if (peers == nullptr) return;
    const cluster::NodeTable& table = cycle.nodes();
    for (const std::string& label : args_.affinity_labels) {
      const std::string* own = cycle.spec().node_selector.Find(label);
      const std::string* value =
          own != nullptr || peers->nodes.empty() ? own : table[peers->nodes[0]].metadata.labels.Find(label);
      if (value == nullptr) continue;
      nodes.RejectOutside(table.Matching(api::StringMap{{label, *value}}), kElsewhere, [&](NodeId) {
        return own != nullptr ? fmt::format("nodeSelector needs {}={}", label, *value)
                              : fmt::format("needs {}={}, like {}, which runs a pod of the same Service",
                                            label, *value, table.NameOf(peers->nodes[0]));
      });
    }
  }

  // Counts the pods of the pod's Service. Of several Services kube-scheduler takes any; this, the first by
  // name.
  Status Score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> scores) override {
    const auto services = cycle.cluster().workloads().ServicesOf(cycle.pod());
    if (services.empty()) return {};
    const api::Service* service = std::ranges::min(
        services, {}, [](const api::Service* one) { return std::string_view(one->metadata.name); });
    const cluster::DomainCounts& counts = cycle.cluster().Count(
        GroupWith(cycle, service->selector), cycle.nodes().ByNode().whole(), cluster::Terminating::kIgnored);
    for (size_t i = 0; i < nodes.size(); ++i) scores[i] = counts.InDomainOf(nodes[i]);
    return {};
  }

  // For each label, a node earns the share of those pods that are outside its domain.
  Status NormalizeScore(const Cycle& cycle, std::span<const NodeId> nodes,
                        std::span<int64_t> scores) override {
    const std::vector<std::string>& labels = args_.anti_affinity_labels_preference;
    std::vector<double> sums(nodes.size());
    for (const std::string& label : labels) {
      const cluster::Topology& topology = cycle.nodes().TopologyOf(label);
      std::vector<int64_t> in_domain(topology.domain_limit());
      int64_t total = 0;
      for (size_t i = 0; i < nodes.size(); ++i) {
        in_domain[topology.DomainOf(nodes[i])] += scores[i];
        total += scores[i];
      }
      for (size_t i = 0; i < nodes.size(); ++i) {
        if (!topology.labelled().Has(nodes[i])) continue;
        const int64_t outside = total - in_domain[topology.DomainOf(nodes[i])];
        const double share = total == 0 ? 1 : static_cast<double>(outside) / static_cast<double>(total);
        sums[i] += kMaxNodeScore * share / static_cast<double>(labels.size());
      }
    }
    for (size_t i = 0; i < nodes.size(); ++i) scores[i] = static_cast<int64_t>(sums[i]);
    return {};
  }

 private:
  struct Peers {
    std::optional<cluster::GroupId> group;  // Nothing for a pod without a Service.
    std::vector<NodeId> nodes;              // One for each peer, in the scheduler's order.
  };

  std::vector<NodeId>* NodesIfPeer(const Cycle& cycle, const cluster::PodInfo& other) {
    Peers* peers = peers_.Read(cycle);
    const bool is_peer =
        peers != nullptr && peers->group && cycle.cluster().groups().Contains(*peers->group, other.id);
    return is_peer ? &peers->nodes : nullptr;
  }

  ServiceAffinityArgs args_;
  CycleState<Peers> peers_;
};

}  // namespace

extern const PluginDescriptor kServiceAffinity = {
    "ServiceAffinity",
    "Keeps the pods of a Service on nodes that agree in the `affinityLabels`, and spreads them over the "
    "values of the `antiAffinityLabelsPreference`.",
    Class<ServiceAffinity>, Arguments<ServiceAffinityArgs>};

}  // namespace schedlab::plugins
