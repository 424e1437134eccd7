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

  // Gives up on the node in hand.
  bool OnSettled(const Context& context) override;
  Failure TakeFailure() { return std::exchange(failure_, {}); }

 private:
  // Goes on to the first node that has a pod left to evict, if any does.
  void FindPods(const Context& context);

  std::deque<NodeId> nodes_;
  std::vector<PodId> pods_;  // Left on the first. kubectl lists them once, so one that comes later stays.
  Failure failure_;
};

}  // namespace schedlab::controllers
