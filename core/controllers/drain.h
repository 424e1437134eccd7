#pragma once

#include <deque>
#include <string>
#include <vector>

#include "controllers/context.h"
#include "controllers/disruption.h"

namespace schedlab::controllers {

// `kubectl drain --ignore-daemonsets --force --delete-emptydir-data` of nodes that are cordoned already, one
// after another.
class Drain {
 public:
  Drain() = default;
  explicit Drain(const std::vector<std::string>& nodes) : nodes_(nodes.begin(), nodes.end()) {}

  // Evicts all that the budgets allow now.
  void Sync(const Context& context, Disruption& disruption);
  // For a cluster that has settled: gives up on the node in hand. Returns false if there is none.
  bool GiveUp(const Context& context);
  // What kept each node that it gave up on.
  const std::vector<std::string>& obstacles() const { return obstacles_; }
  // The pods that stayed on those.
  const std::vector<PodId>& kept() const { return kept_; }

 private:
  std::vector<PodId> PodsLeft(const Context& context) const;

  std::deque<std::string> nodes_;
  std::vector<std::string> obstacles_;
  std::vector<PodId> kept_;
};

}  // namespace schedlab::controllers
