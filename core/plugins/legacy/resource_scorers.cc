#include <string>
#include <utility>
#include <vector>

#include "plugins/legacy/plugins.h"
#include "plugins/node_resources/strategies.h"
#include "plugins/node_resources/usage.h"

namespace schedlab::plugins {
namespace {

// One of NodeResourcesFit's scoring strategies, as a plugin of its own.
class ResourceScorer : public Plugin, public ScorePlugin {
 public:
  explicit ResourceScorer(const config::ScoringStrategy& args) : strategy_(args) {
    // A resource that is listed twice counts once, with its last weight.
    api::FlatMap<int64_t> weights;
    for (const auto& [name, weight] : args.resources) weights[name] = weight;
    strategy_.resources.clear();
    for (const auto& [name, weight] : weights) strategy_.resources.push_back({name, weight});
  }

  Status Score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> scores) override {
    ListUsage(cycle, strategy_.resources, Requests::kWithStandIns, usage_);
    ScoreByStrategy(strategy_, usage_, nodes, scores);
    return {};
  }

 private:
  config::ScoringStrategy strategy_;
  std::vector<Usage> usage_;  // A buffer.
};

void Add(Registry& registry, std::string name, config::ScoringStrategy config::LegacyArgs::* args) {
  registry.Add<ResourceScorer>(std::move(name), [args](const PluginContext& context) {
    return ResourceScorer(context.args.legacy.*args);
  });
}

}  // namespace

void AddResourceScorers(Registry& registry) {
  Add(registry, "NodeResourcesLeastAllocated", &config::LegacyArgs::least_allocated);
  Add(registry, "NodeResourcesMostAllocated", &config::LegacyArgs::most_allocated);
  Add(registry, "RequestedToCapacityRatio", &config::LegacyArgs::requested_to_capacity_ratio);
}

}  // namespace schedlab::plugins
