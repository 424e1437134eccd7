#include "legacy/plugins/args.h"
#include "plugins/node_resources/node_resources.h"

namespace schedlab::plugins {
namespace {

template <bool kMost>
struct AllocatedArgs : config::Args {
  ScoringStrategy strategy{.type = kMost ? "MostAllocated" : "LeastAllocated"};

  std::vector<config::Argument> Members() override { return {{"resources", strategy.resources}}; }
  void ValidateIfEnabled(const api::Path& path, api::FieldErrors& errors) const override {
    ValidateWeights(strategy, path, errors);
  }
};

// One of NodeResourcesFit's scoring strategies, as a plugin of its own.
template <typename Args>
class ResourceScorer : public Plugin, public ScorePlugin, public ExplainingPlugin {
 public:
  explicit ResourceScorer(const PluginContext& context) : strategy_(context.args.Of<Args>().strategy) {
    // A resource that is listed twice counts once, with its last weight.
    api::FlatMap<int64_t> weights;
    for (const auto& [name, weight] : strategy_.resources) weights[name] = weight;
    strategy_.resources.clear();
    for (const auto& [name, weight] : weights) strategy_.resources.push_back({name, weight});
  }

  Status Score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> scores) override {
    ListUsage(cycle, strategy_.resources, Requests::kWithStandIns, usage_);
    ScoreByStrategy(strategy_, usage_, nodes, scores);
    return {};
  }

  Merit ExplainScore(const Contest& contest) const override {
    return {.figures = CompareFullness(contest).figures};
  }

 private:
  ScoringStrategy strategy_;
  std::vector<Usage> usage_;  // A buffer.
};

}  // namespace

void RequestedToCapacityRatioArgs::ValidateIfEnabled(const api::Path& path, api::FieldErrors& errors) const {
  ValidateShape(*strategy.shape, path.Child("shape"), errors);
  for (size_t i = 0; i < strategy.resources.size(); ++i) {
    const auto& [name, weight] = strategy.resources[i];
    // kube-scheduler sets no upper bound, and lets the score overflow.
    if (weight >= 1 && weight <= INT32_MAX) continue;
    errors.Invalid(path.Child("resources").Index(i).Child("weight"), weight,
                   fmt::format("resource weight of {} not in valid range [1, {}", name,
                               weight < 1 ? "inf)" : "2147483647]"));
  }
}

extern const PluginDescriptor kNodeResourcesLeastAllocated = {
    "NodeResourcesLeastAllocated", "Scores as NodeResourcesFit's strategy LeastAllocated.",
    Class<ResourceScorer<AllocatedArgs<false>>>, Arguments<AllocatedArgs<false>>};
extern const PluginDescriptor kNodeResourcesMostAllocated = {
    "NodeResourcesMostAllocated", "Scores as NodeResourcesFit's strategy MostAllocated.",
    Class<ResourceScorer<AllocatedArgs<true>>>, Arguments<AllocatedArgs<true>>};
extern const PluginDescriptor kRequestedToCapacityRatio = {
    "RequestedToCapacityRatio",
    "Scores as NodeResourcesFit's strategy of that name. The `shape` is required.",
    Class<ResourceScorer<RequestedToCapacityRatioArgs>>, Arguments<RequestedToCapacityRatioArgs>,
    /*needs=*/"a shape"};

}  // namespace schedlab::plugins
