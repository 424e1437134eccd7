#include <cmath>

#include "cluster/vectorized.h"
#include "config/behaviours.h"
#include "plugins/node_resources/node_resources.h"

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

// The usual case of BalanceOf, for many nodes. Returns whether it was exact.
template <typename Nodes>
SCHEDLAB_VECTORIZED bool BalanceTwo(Usage first, Usage second, Nodes nodes, int64_t* __restrict scores) {
  const auto fraction = [](double used, double allocatable) {
    const double share = used / (allocatable > 1 ? allocatable : 1);
    return share < 1 ? share : 1;
  };
  cluster::SmallAmounts small;
  for (size_t i = 0; i < nodes.size(); ++i) {
    const double of_first = small(first.allocatable[nodes[i]]);
    const double of_second = small(second.allocatable[nodes[i]]);
    const double gap = fraction(small(first.requested[nodes[i]] + first.request), of_first) -
                       fraction(small(second.requested[nodes[i]] + second.request), of_second);
    const double deviation = of_first * of_second > 0 ? std::abs(gap / 2) : 0;
    scores[i] = static_cast<int32_t>((1 - deviation) * kMaxNodeScore);
  }
  return small.were_small();
}

struct NodeResourcesBalancedAllocationArgs : config::Args {
  std::vector<ResourceSpec> resources = ScoringStrategy().resources;

  std::vector<config::Argument> Members() override { return {{"resources", resources}}; }

  void Validate(const api::Path& path, api::FieldErrors& errors) const override {
    const api::Path list = path.Child("resources");
    std::set<std::string_view> seen;
    for (size_t i = 0; i < resources.size(); ++i) {
      const ResourceSpec& resource = resources[i];
      if (!seen.insert(resource.name).second) errors.Duplicate(list.Index(i).Child("name"), resource.name);
      if (resource.weight != 1) errors.Invalid(list.Index(i).Child("weight"), resource.weight, "must be 1");
    }
  }
};

class NodeResourcesBalancedAllocation : public Plugin,
                                        public PreScorePlugin,
                                        public ScorePlugin,
                                        public ExplainingPlugin {
 public:
  explicit NodeResourcesBalancedAllocation(const PluginContext& context)
      : resources_(context.args.Of<NodeResourcesBalancedAllocationArgs>().resources),
        fractions_(resources_.size()),
        skips_best_effort_(context.release.Has(config::Behaviour::kBalanceSkipsBestEffort)),
        scores_change_(context.release.Has(config::Behaviour::kBalanceScoresChange)) {}

  Status PreScore(const Cycle& cycle, std::span<const NodeId>) override {
    return Skips(UsageOf(cycle)) ? Status::Skip() : Status();
  }

  Status Score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> scores) override {
    if (Skips(UsageOf(cycle))) return {};
    if (DeviceUsage::Applies(cycle, resources_)) {
      std::vector<Usage> usage = *usage_.Read(cycle);
      devices_.Count(cycle, nodes, usage);
      ScoreUsage(usage, nodes, scores);
      return {};
    }
    ScoreUsage(UsageOf(cycle), nodes, scores);
    return {};
  }

  bool ScoresRoomAlone(const Cycle& cycle) const override { return !DeviceUsage::Applies(cycle, resources_); }

  Merit ExplainScore(const Contest& contest) const override {
    return {"the pod leaves its resources more evenly used", CompareFullness(contest).figures};
  }

 private:
  void ScoreUsage(std::span<const Usage> usage, std::span<const NodeId> nodes, std::span<int64_t> scores) {
    Balance(usage, nodes, /*with_pod=*/true, scores);
    if (!scores_change_) return;
    before_.resize(nodes.size());
    Balance(usage, nodes, /*with_pod=*/false, before_);
    constexpr int64_t kHalf = kMaxNodeScore / 2;
    for (size_t i = 0; i < nodes.size(); ++i) scores[i] = kHalf + ((kHalf + scores[i] - before_[i]) / 2);
  }

  bool Skips(std::span<const Usage> usage) const {
    return skips_best_effort_ &&
           std::ranges::all_of(usage, [](const Usage& resource) { return resource.request == 0; });
  }

  void Balance(std::span<const Usage> usage, std::span<const NodeId> all, bool with_pod,
               std::span<int64_t> out) {
    const auto quick = [&]<typename Nodes>(Nodes nodes, std::span<int64_t> scores) {
      if (usage.size() != 2 || usage[0].requested.empty()) return false;
      std::array two = {usage[0], usage[1]};
      if (!with_pod) two[0].request = two[1].request = 0;
      return cluster::Vectorized<BalanceTwo<Nodes>>(two[0], two[1], nodes, scores.data());
    };
    ScoreInBlocks(all, out, quick, [&](std::span<const NodeId> nodes, std::span<int64_t> scores) {
      for (size_t i = 0; i < nodes.size(); ++i) scores[i] = BalanceOf(usage, nodes[i], with_pod);
    });
  }

  int64_t BalanceOf(std::span<const Usage> usage, NodeId node, bool with_pod) {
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

  std::vector<ResourceSpec> resources_;
  std::vector<double> fractions_;
  std::vector<int64_t> before_;
  bool skips_best_effort_;
  bool scores_change_;
  CycleState<std::vector<Usage>> usage_;
  DeviceUsage devices_;
};

}  // namespace

extern const PluginDescriptor kNodeResourcesBalancedAllocation = {
    "NodeResourcesBalancedAllocation",
    "Prefers nodes whose resources would be used to an equal degree with the pod on them, or in later "
    "releases, to a more equal degree than without it.",
    Class<NodeResourcesBalancedAllocation>, Arguments<NodeResourcesBalancedAllocationArgs>};

}  // namespace schedlab::plugins
