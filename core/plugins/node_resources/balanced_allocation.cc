#include <algorithm>
#include <cmath>

#include "config/behaviours.h"
#include "plugins/node_resources/usage.h"
#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

double StandardDeviation(std::span<const double> fractions) {
  if (fractions.size() < 2) return 0;
  if (fractions.size() == 2) return std::abs((fractions[0] - fractions[1]) / 2);
  const auto count = static_cast<double>(fractions.size());
  double total = 0;
  for (const double fraction : fractions) total += fraction;
  const double mean = total / count;
  double squares = 0;
  for (const double fraction : fractions) squares += (fraction - mean) * (fraction - mean);
  return std::sqrt(squares / count);
}

// Prefers nodes whose resources would be used to an equal degree with the pod on them, or in later releases,
// to a more equal degree than without it.
class NodeResourcesBalancedAllocation : public Plugin, public PreScorePlugin, public ScorePlugin {
 public:
  explicit NodeResourcesBalancedAllocation(const PluginContext& context)
      : resources_(context.args.node_resources_balanced_allocation.resources),
        fractions_(resources_.size()),
        skips_best_effort_(context.release.Has(config::Behaviour::kBalanceSkipsBestEffort)),
        scores_change_(context.release.Has(config::Behaviour::kBalanceScoresChange)) {}

  Status PreScore(const Cycle& cycle, std::span<const NodeId>) override {
    return Skips(UsageOf(cycle)) ? Status::Skip() : Status();
  }

  Status Score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> scores) override {
    const std::span<const Usage> usage = UsageOf(cycle);
    if (Skips(usage)) return {};
    for (size_t i = 0; i < nodes.size(); ++i) {
      constexpr int64_t kHalf = kMaxNodeScore / 2;
      scores[i] = Balance(usage, nodes[i], /*with_pod=*/true);
      if (scores_change_)
        scores[i] = kHalf + ((kHalf + scores[i] - Balance(usage, nodes[i], /*with_pod=*/false)) / 2);
    }
    return {};
  }

 private:
  bool Skips(std::span<const Usage> usage) const {
    return skips_best_effort_ &&
           std::ranges::all_of(usage, [](const Usage& resource) { return resource.request == 0; });
  }

  int64_t Balance(std::span<const Usage> usage, NodeId node, bool with_pod) {
    size_t count = 0;
    for (const Usage& resource : usage) {
      const auto allocatable = static_cast<double>(resource.allocatable[node]);
      if (allocatable == 0) continue;
      const int64_t used = resource.WithPod(node) - (with_pod ? 0 : resource.request);
      fractions_[count++] = std::min(1.0, static_cast<double>(used) / allocatable);
    }
    return static_cast<int64_t>((1 - StandardDeviation({fractions_.data(), count})) * kMaxNodeScore);
  }

  std::span<const Usage> UsageOf(const Cycle& cycle) {
    return usage_.Ensure(
        cycle, [&](std::vector<Usage>& out) { ListUsage(cycle, resources_, Requests::kAsWritten, out); });
  }

  std::vector<config::ResourceSpec> resources_;
  std::vector<double> fractions_;
  bool skips_best_effort_;
  bool scores_change_;
  CycleState<std::vector<Usage>> usage_;
};

}  // namespace

void AddNodeResourcesBalancedAllocation(Registry& registry) {
  registry.Add<NodeResourcesBalancedAllocation>("NodeResourcesBalancedAllocation");
}

}  // namespace schedlab::plugins
