#include <algorithm>
#include <array>
#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "api/well_known.h"
#include "plugins/legacy/plugins.h"

namespace schedlab::plugins {
namespace {

constexpr double kZoneWeight = 2.0 / 3.0;
constexpr auto kSpreadKinds =
    std::to_array<std::string_view>({"ReplicaSet", "ReplicationController", "StatefulSet"});

using Zone = std::pair<std::string_view, std::string_view>;  // With its region.

Zone ZoneOf(const api::Node& node) {
  const auto either = [&](std::string_view beta, std::string_view current) {
    const api::StringMap& labels = node.metadata.labels;
    const std::string* value = labels.Find(labels.Has(beta) ? beta : current);
    return value != nullptr ? std::string_view(*value) : std::string_view();
  };
  return {either(api::kLabelBetaRegion, api::kLabelRegion), either(api::kLabelBetaZone, api::kLabelZone)};
}

// What the pod's Services and its ReplicaSet, ReplicationController or StatefulSet all select.
api::LabelSelector SiblingSelector(const Cycle& cycle) {
  const cluster::Workloads& workloads = cycle.cluster().workloads();
  api::LabelSelector selector;
  const api::Workload* owner = workloads.ControllerOf(cycle.pod().metadata);
  if (owner != nullptr && owner->selector && api::Contains(kSpreadKinds, owner->metadata.kind))
    selector = *owner->selector;
  for (const api::Service* service : workloads.ServicesOf(cycle.pod())) {
    for (const auto& [key, value] : service->selector) selector.match_labels[key] = value;
  }
  return selector;
}

double Emptiness(int64_t count, int64_t most) {
  return kMaxNodeScore * (most == 0 ? 1 : static_cast<double>(most - count) / static_cast<double>(most));
}

// Prefers the nodes and, twice as much, the zones with the fewest pods of the pod's Services and workload.
// It leaves a pod that has topology spread constraints to those.
class SelectorSpread : public Plugin, public PreScorePlugin, public ScorePlugin {
 public:
  Status PreScore(const Cycle& cycle, std::span<const NodeId>) override {
    selector_.Write(cycle) = SiblingSelector(cycle);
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
    std::map<Zone, int64_t> by_zone;
    std::vector<const int64_t*> in_zone(nodes.size());  // Null for a node without a zone.
    int64_t most_on_node = 0;
    int64_t most_in_zone = 0;
    for (size_t i = 0; i < nodes.size(); ++i) {
      most_on_node = std::max(most_on_node, scores[i]);
      const Zone zone = ZoneOf(cycle.nodes()[nodes[i]]);
      if (zone == Zone()) continue;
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

void AddSelectorSpread(Registry& registry) { registry.Add<SelectorSpread>("SelectorSpread"); }

}  // namespace schedlab::plugins
