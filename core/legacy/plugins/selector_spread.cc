#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

constexpr double kZoneWeight = 2.0 / 3.0;

double Emptiness(int64_t count, int64_t most) {
  return kMaxNodeScore * (most == 0 ? 1 : static_cast<double>(most - count) / static_cast<double>(most));
}

class SelectorSpread : public Plugin, public PreScorePlugin, public ScorePlugin {
 public:
  Status PreScore(const Cycle& cycle, std::span<const NodeId>) override {
    selector_.Write(cycle) = cycle.cluster().workloads().DefaultSelector(cycle.pod());
    return {};
  }

  Status Score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> scores) override {
    if (!cycle.spec().topology_spread_constraints.empty()) return {};
    const api::LabelSelector* selector = selector_.Read(cycle);
    if (selector == nullptr) return MissingState("reading", "PreScoreSelectorSpread");
    if (selector->empty()) return {};
    const cluster::GroupId group =
        cycle.cluster().groups().GroupOf({{*selector, {cycle.pod().metadata.namespace_name}}});
    const cluster::DomainCounts& counts =
        cycle.cluster().Count(group, cycle.nodes().ByNode().whole(), cluster::Terminating::kIgnored);
    for (size_t i = 0; i < nodes.size(); ++i) scores[i] = counts.InDomainOf(nodes[i]);
    return {};
  }

  Status NormalizeScore(const Cycle& cycle, std::span<const NodeId> nodes,
                        std::span<int64_t> scores) override {
    if (!cycle.spec().topology_spread_constraints.empty()) return {};
    std::map<api::Zone, int64_t> by_zone;
    std::vector<const int64_t*> in_zone(nodes.size());  // Null for a node without a zone.
    int64_t most_on_node = 0;
    int64_t most_in_zone = 0;
    for (size_t i = 0; i < nodes.size(); ++i) {
      most_on_node = std::max(most_on_node, scores[i]);
      const api::Zone zone = ZoneOf(cycle.nodes()[nodes[i]]);
      if (zone == api::Zone()) continue;
      in_zone[i] = &(by_zone[zone] += scores[i]);
      most_in_zone = std::max(most_in_zone, *in_zone[i]);
    }
    for (size_t i = 0; i < nodes.size(); ++i) {
      double score = Emptiness(scores[i], most_on_node);
      if (in_zone[i] != nullptr)
        score = (score * (1 - kZoneWeight)) + (kZoneWeight * Emptiness(*in_zone[i], most_in_zone));
      scores[i] = static_cast<int64_t>(score);
    }
    return {};
  }

 private:
  CycleState<api::LabelSelector> selector_;
};

}  // namespace

extern const PluginDescriptor kSelectorSpread = {
    "SelectorSpread",
    "Prefers the nodes and, twice as much, the zones with the fewest pods of the pod's Services and "
    "workload. It leaves a pod that has topology spread constraints to those.",
    Class<SelectorSpread>};

}  // namespace schedlab::plugins
