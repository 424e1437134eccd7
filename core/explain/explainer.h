#pragma once

#include <vector>

#include "explain/explanation.h"
#include "simulation/replay.h"

namespace schedlab::explain {

// Explains attempts by returning to the cluster as it was, and running them again with every filter on
// every node. It only moves forward in time, so give it attempts in their order.
class Explainer {
 public:
  // `simulation` must outlive it. `from` may be its cluster at a moment before the attempts.
  explicit Explainer(const simulation::Simulation& simulation, const cluster::Cluster* from = nullptr);

  // Every node, in input order. With `stands_for`, only the first of the nodes that are turned down for the
  // same reasons gets those. That is told, for each node, for how many it stands.
  std::vector<NodeExplanation> Explain(const scheduler::Attempt& attempt,
                                       std::vector<size_t>* stands_for = nullptr);
  // The attempt's cycle at the end of its search, ready for PostFilter. Valid until the next call of either.
  framework::Cycle Replay(const scheduler::Attempt& attempt);
  // A cycle that has run no plugin, for a pod that has a profile, at the end of the run.
  framework::Cycle BeginNow(cluster::PodId pod);
  // Those that decide on a pod's place in the queue. They are as at the end of the run.
  std::vector<ExpressionValue> ExpressionsOfQueue(cluster::PodId pod);
  const scheduler::NodeSearch& search() const { return search_; }

 private:
  size_t end_;  // The last moment.
  bool has_stand_ins_;
  simulation::Replay past_;
  framework::Handle handle_;
  std::vector<scheduler::Profile> profiles_;
  scheduler::NodeSearch search_;
  std::vector<framework::PluginScores> breakdown_;
};

}  // namespace schedlab::explain
