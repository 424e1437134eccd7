#pragma once

#include <map>
#include <optional>
#include <span>

#include "framework/score_memo.h"
#include "plugins/stand_in/column_evaluator.h"
#include "plugins/stand_in/rule.h"

namespace schedlab::plugins {

// The quick way to ask one list of rules about many nodes. It gives up where an expression fails or a rule
// has an error to give, and Rules::Find then has the details. A copy starts empty.
class RuleScan {
 public:
  RuleScan() = default;
  RuleScan(const RuleScan& /*other*/) {}
  RuleScan& operator=(const RuleScan&) = delete;

  // Sets each node's score, and 0 where no rule gives one.
  bool Score(const Rules& rules, const framework::Cycle& cycle, std::span<const cluster::NodeId> nodes,
             std::span<int64_t> scores) {
    return !cycle.scores_bare_nodes() && Scan(rules, cycle, Wants::kScore, nodes, scores);
  }
  // Sets the number, from 1, of the rule that rejects each node, and 0 where none does.
  bool Filter(const Rules& rules, const framework::Cycle& cycle, std::span<const cluster::NodeId> nodes,
              std::span<int64_t> numbers) {
    return Scan(rules, cycle, Wants::kRejection, nodes, numbers);
  }

 private:
  enum class Wants : uint8_t { kScore, kRejection };

  bool Scan(const Rules& rules, const framework::Cycle& cycle, Wants wants,
            std::span<const cluster::NodeId> nodes, std::span<int64_t> out);
  bool ScanLanes(const Rules& rules, const Scene& scene, Wants wants, std::span<const cluster::NodeId> nodes,
                 std::span<int64_t> out);
  const Lanes& LanesOf(const Expression& expression, const Scene& scene,
                       std::span<const cluster::NodeId> nodes);

  std::optional<cluster::PodInfo> last_;
  uint64_t likeness_ = 0;
  std::shared_ptr<const framework::PoolFinder> pool_of_;
  framework::ScoreMemo memo_;
  std::map<const Expression*, ColumnEvaluator> evaluators_;
};

}  // namespace schedlab::plugins
