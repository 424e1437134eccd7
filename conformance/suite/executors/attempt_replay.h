#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "apiserver/store/change.h"
#include "framework/cycle.h"
#include "schedlab.h"
#include "scheduler/node_search.h"
#include "scheduler/profile.h"
#include "simulation/simulation.h"
#include "suite/json.h"

namespace schedlab::conformance {

// Takes a run through its attempts, and describes each in terms that kube-scheduler can be held against:
// see docs/fixtures/attempt.md. The outcome is the run's own. The scores and the other nodes that preemption
// might have chosen come from running the attempt again.
class AttemptReplay {
 public:
  using OnChange = std::function<void(const store::Change&)>;

  // `run` must have a simulation, must not have begun, and must outlive this.
  explicit AttemptReplay(Run& run);

  // The next attempt, or nothing once the run is over. Each change before it is applied to cluster(), and
  // then passed to `on_change`.
  std::optional<Json> Next(const OnChange& on_change = {});

  // As the last attempt met it.
  const cluster::Cluster& cluster() const { return handle_.cluster; }
  cluster::PodId pod() const { return simulation().scheduler().attempts()[next_ - 1].pod; }
  // The position of the first node that it looked at.
  size_t start() const { return simulation().scheduler().attempts()[next_ - 1].start; }

 private:
  const simulation::Simulation& simulation() const { return *run_->simulation(); }
  void DescribeChoice(const std::vector<framework::PluginScores>& scores, Json& out) const;
  void DescribeFailure(framework::Cycle& cycle, const scheduler::Attempt& attempt, bool is_error, Json& out);
  Json Victims(framework::Cycle& cycle, const scheduler::Attempt& attempt, cluster::NodeId chosen);

  Run* run_;
  framework::Handle handle_;
  std::vector<scheduler::Profile> profiles_;
  scheduler::NodeSearch search_;
  size_t next_ = 0;
  size_t followed_ = 0;                               // How many of the journal's changes.
  std::map<cluster::PodId, size_t> earlier_victims_;  // How many each preemptor had after its last attempt.
};

}  // namespace schedlab::conformance
