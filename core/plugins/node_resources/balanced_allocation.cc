#include <cmath>

#include "cluster/vectorized.h"
#include "config/behaviours.h"
#include "framework/score_memo.h"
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

// The usual case of BalanceOf, for many nodes.
SCHEDLAB_VECTORIZED void BalanceTwo(const UsageBlock& __restrict first, const UsageBlock& __restrict second,
                                    std::span<int64_t> scores) {
  const auto fraction = [](double used, double allocatable) {
    const double share = used / (allocatable > 1 ? allocatable : 1);
    return share < 1 ? share : 1;
  };
  for (size_t i = 0; i < scores.size(); ++i) {
    const double gap = fraction(first.with_pod[i], first.allocatable[i]) -
                       fraction(second.with_pod[i], second.allocatable[i]);
    const double deviation = first.allocatable[i] * second.allocatable[i] > 0 ? std::abs(gap / 2) : 0;
    scores[i] = static_cast<int32_t>((1 - deviation) * kMaxNodeScore);
  }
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
      ScoreAfresh(usage, nodes, scores);
      return {};
    }
    memo_.Score(cycle, nodes, scores, [this, &cycle](auto some, auto their_scores) {
      ScoreAfresh(UsageOf(cycle), some, their_scores);
    });
    return {};
  }

  Merit ExplainScore(const Contest& contest) const override {
    return {"the pod leaves its resources more evenly used", CompareFullness(contest).figures};
  }

 private:
  void ScoreAfresh(std::span<const Usage> usage, std::span<const NodeId> nodes, std::span<int64_t> scores) {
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
    const auto quick = [&](std::span<const NodeId> nodes, std::span<int64_t> scores) {
      if (usage.size() != 2) return false;
      std::array<UsageBlock, 2> blocks;
      for (size_t i = 0; i < 2; ++i) {
        Usage resource = usage[i];
        if (!with_pod) resource.request = 0;
        if (!blocks[i].Gather(resource, nodes)) return false;
      }
      cluster::Vectorized<BalanceTwo>(blocks[0], blocks[1], scores);
      return true;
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
  ScoreMemo memo_;
};

}  // namespace

extern const PluginDescriptor kNodeResourcesBalancedAllocation = {
    "NodeResourcesBalancedAllocation",
    "Prefers nodes whose resources would be used to an equal degree with the pod on them, or in later "
    "releases, to a more equal degree than without it.",
    Class<NodeResourcesBalancedAllocation>, Arguments<NodeResourcesBalancedAllocationArgs>};

}  // namespace schedlab::plugins
