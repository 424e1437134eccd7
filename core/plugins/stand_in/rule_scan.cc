#include "plugins/stand_in/rule_scan.h"

#include <bitset>
#include <cmath>

#include "cluster/vectorized.h"

namespace schedlab::plugins {
namespace {

// Returns false if one is NaN, or too large for the conversion that vectorizes.
SCHEDLAB_VECTORIZED bool TruncateLanes(const Lanes& __restrict lanes, std::span<int64_t> out) {
  size_t failed = 0;
  for (size_t i = 0; i < out.size(); ++i) {
    const bool is_small = std::abs(lanes[i]) < INT32_MAX;
    out[i] = static_cast<int32_t>(is_small ? lanes[i] : 0);
    failed += is_small ? 0 : 1;
  }
  return failed == 0;
}

}  // namespace

bool RuleScan::Scan(const Rules& rules, const framework::Cycle& cycle, Wants wants,
                    std::span<const cluster::NodeId> nodes, std::span<int64_t> out) {
  if (pool_of_ != cycle.handle().pool_of) {
    pool_of_ = cycle.handle().pool_of;
    evaluators_.clear();
    last_.reset();
  }
  if (!last_ || !rules.reads().AreEqualIn(*last_, cycle.info())) {
    last_.emplace(cycle.info());
    ++likeness_;
  }
  bool is_sure = true;
  const auto scan = [&](std::span<const cluster::NodeId> some, std::span<int64_t> answers) {
    for (size_t i = 0; i < some.size() && is_sure; i += kLanes) {
      const size_t count = std::min(kLanes, some.size() - i);
      is_sure = ScanLanes(rules, Scene::Of(cycle), wants, some.subspan(i, count), answers.subspan(i, count));
    }
    if (!is_sure) std::ranges::fill(answers, -1);  // Which the memo does not keep.
  };
  if (cycle.in_trial()) {
    scan(nodes, out);
  } else {
    memo_.Score(cycle, likeness_, nodes, out, std::ref(scan));
  }
  return is_sure;
}

const Lanes& RuleScan::LanesOf(const Expression& expression, const Scene& scene,
                               std::span<const cluster::NodeId> nodes) {
  return evaluators_.try_emplace(&expression, expression).first->second.Evaluate(scene, likeness_, nodes);
}

bool RuleScan::ScanLanes(const Rules& rules, const Scene& scene, Wants wants,
                         std::span<const cluster::NodeId> nodes, std::span<int64_t> out) {
  std::bitset<kLanes> answered;
  int64_t number = 0;
  for (const Rule& rule : rules.list()) {
    ++number;
    if (!rule.MatchesPod(*scene.pod.pod)) continue;
    const bool is_for_all = answered.none() && !rule.NamesNodes() && !rule.when && !rule.require;
    if (is_for_all && rule.score_expression && rule.status.ok() &&
        cluster::Vectorized<TruncateLanes>(LanesOf(*rule.score_expression, scene, nodes), out))
      return true;

    // Each is evaluated only if a node comes to need it.
    std::array<const Lanes*, 3> lanes{};
    const auto value_of = [&](size_t which, const Expression& expression, size_t lane) {
      if (lanes[which] == nullptr) lanes[which] = &LanesOf(expression, scene, nodes);
      return (*lanes[which])[lane];
    };
    for (size_t i = 0; i < nodes.size(); ++i) {
      if (answered[i] || !rule.MatchesNode(scene.handle.cluster.nodes()[nodes[i]])) continue;
      double matches = rule.when ? value_of(0, *rule.when, i) : 1;
      if (matches == 1 && rule.require) matches = 1 - value_of(1, *rule.require, i);
      if (matches == 0) continue;
      if (matches != 1 || (!rule.status.ok() && (wants == Wants::kScore || !rule.status.rejected())))
        return false;
      answered[i] = true;
      out[i] = rule.status.ok() ? rule.score.value_or(0) : number;
      if (!rule.score_expression) continue;
      const double score = value_of(2, *rule.score_expression, i);
      if (!(std::abs(score) < kLargestExact)) return false;
      out[i] = static_cast<int64_t>(score);
    }
  }
  for (size_t i = 0; i < nodes.size(); ++i) out[i] = answered[i] ? out[i] : 0;
  return true;
}

}  // namespace schedlab::plugins
