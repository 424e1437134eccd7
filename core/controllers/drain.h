#pragma once

#include <deque>
#include <string>
#include <utility>
#include <vector>

#include "controllers/controller.h"

namespace schedlab::controllers {

// `kubectl drain --ignore-daemonsets --force --delete-emptydir-data` of nodes that are cordoned already, one
// after another.
class Drain : public Controller {
 public:
  struct Failure {
    std::vector<std::string> obstacles;  // What kept each node that it gave up on.
    std::vector<PodId> kept;             // The pods that stayed on those.
  };

  void OnStep(const Context&, const StepNotice& step) override {
    nodes_.assign(step.drains.begin(), step.drains.end());
  }
  // Evicts all that the budgets allow now.
  void Sync(const Context& context) override;

  // For a cluster that has settled: gives up on the node in hand. Returns false if there is none.
  bool GiveUp(const Context& context);
  Failure TakeFailure() { return std::exchange(failure_, {}); }

 private:
  std::vector<PodId> PodsLeft(const Context& context) const;

  std::deque<NodeId> nodes_;
  Failure failure_;
};

}  // namespace schedlab::controllers
