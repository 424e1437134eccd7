#pragma once

#include <deque>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "controllers/controller.h"

namespace schedlab::controllers {

// The evictions that empty one node.
class Evictions {
 public:
  // It lists the pods once, so one that comes later stays. DaemonSets' and static ones stay too.
  Evictions(const Context& context, NodeId node);
  Evictions(NodeId node, std::vector<PodId> pods) : node_(node), pods_(std::move(pods)) {}

  NodeId node() const { return node_; }
  // Those that were left at the last Continue.
  const std::vector<PodId>& pods() const { return pods_; }
  // Evicts all that the budgets allow now. `by` is as in "evicted by the drain of". Returns whether none is
  // left.
  bool Continue(const Context& context, std::string_view by);
  // "NODE keeps POD: why", which is also an event.
  std::string ReportObstacle(const Context& context) const;

 private:
  NodeId node_;
  std::vector<PodId> pods_;
};

// What has kept a step from emptying its nodes.
struct DrainFailure {
  std::vector<std::string> obstacles;  // What kept each node that it gave up on.
  std::vector<PodId> kept;             // The pods that stayed on those.
};

// `kubectl drain --ignore-daemonsets --force --delete-emptydir-data` of nodes that are cordoned already, one
// after another.
class Drain : public Controller {
 public:
  void OnStep(const Context&, const StepNotice& step) override {
    nodes_.assign(step.drains.begin(), step.drains.end());
  }
  // Evicts all that the budgets allow now.
  void Sync(const Context& context) override;

  // Gives up on the node in hand.
  bool OnSettled(const Context& context) override;
  DrainFailure TakeFailure() { return std::exchange(failure_, {}); }

 private:
  std::deque<NodeId> nodes_;  // That it has not come to.
  std::optional<Evictions> current_;
  DrainFailure failure_;
};

}  // namespace schedlab::controllers
