#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "autoscaler/pools.h"
#include "controllers/drain.h"

namespace schedlab::controllers {

// Replaces nodes a few at a time, as a managed upgrade does. It stops at the first that cannot be drained.
class Upgrade : public Controller {
 public:
  void OnStep(const Context& context, const StepNotice& step) override;
  void Sync(const Context& context) override;
  bool OnSettled(const Context& context) override;

  DrainFailure TakeFailure() { return std::exchange(failure_, {}); }

 private:
  // One node's turn.
  struct Turn {
    enum class Phase : uint8_t { kBooting, kBooted, kDraining, kDone };

    NodeId node;
    bool surges;
    autoscaler::NewNode successor;
    Phase phase = Phase::kBooted;
    api::Time ready_at;
    std::optional<Evictions> evictions;
  };

  void Begin(const Context& context, bool surges);
  static void Continue(const Context& context, Turn& turn);
  // The budgets that allow no disruption of a pod on a node whose turn has not come.
  std::vector<std::string> BudgetsAhead(const Context& context) const;

  std::deque<NodeId> waiting_;
  std::vector<Turn> turns_;
  int64_t surge_ = 0;
  int64_t unavailable_ = 0;
  size_t total_ = 0;
  DrainFailure failure_;
};

}  // namespace schedlab::controllers
