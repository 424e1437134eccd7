#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "controllers/disruption.h"
#include "controllers/drain.h"
#include "controllers/taint_eviction.h"
#include "controllers/terminations.h"
#include "controllers/workloads/workload_manager.h"
#include "scheduler/scheduler.h"
#include "simulation/input.h"
#include "simulation/kubelets.h"
#include "simulation/steps/kubectl.h"

namespace schedlab::simulation {

// The cluster as it had settled before the first step, or after one.
struct Checkpoint {
  std::shared_ptr<const Step> step;  // Null for the first.
  std::string failure;               // What was not met, was refused, or blocked a drain.
  api::Time time;
  const api::Workload* named = nullptr;  // The workload that an expectation names.
  std::vector<cluster::PodId> kept;      // The pods that a drain could not remove.
  cluster::PodId end_of_pods = 0;
  size_t journal_size = 0;
  size_t attempt_count = 0;
  size_t notice_count = 0;
  size_t scheduled = 0;  // Pods that are not terminating.
  size_t pending = 0;
  std::shared_ptr<const std::vector<controllers::WorkloadStatus>> workloads;
};

// The clock showed `time` from this place in the journal on.
struct Tick {
  size_t journal_size;
  size_t notice_count;
  api::Time time;
};

// The scheduler and the controllers over one cluster, on a virtual clock. A copy is a fork.
class Simulation {
 public:
  // Nothing if the configuration is refused. `input` must outlive the simulation and its forks.
  static std::optional<Simulation> Create(const Input& input, const RunOptions& options,
                                          const framework::Registry& registry,
                                          std::vector<framework::Extender> extenders,
                                          Diagnostics& diagnostics);

  // Runs one cycle of the scheduler, after whatever must come before the next: controllers, time, steps.
  // Returns false once the cluster has settled after the last step.
  bool Advance();
  // Appends the steps in a YAML list. An error in them is among the history's diagnostics.
  void Then(std::string steps);

  // For a fork: no real extender is asked to bind from here on.
  void ForbidRealBinds() { scheduler_.handle().real_binds_allowed = false; }

  const Input& input() const { return *input_; }
  const scheduler::Scheduler& scheduler() const { return scheduler_; }
  const Kubelets& kubelets() const { return kubelets_; }
  const cluster::Cluster& cluster() const { return scheduler_.handle().cluster; }
  // The cluster with the input's pods. Its journal is the start of cluster()'s.
  const cluster::Cluster& initial_cluster() const { return *initial_; }
  const controllers::History& history() const { return history_; }
  const std::vector<Checkpoint>& checkpoints() const { return checkpoints_; }
  const std::vector<Tick>& ticks() const { return ticks_; }

  // The pod's topmost owner as it is now, or null.
  const api::Workload* WorkloadOf(cluster::PodId pod) const { return workloads_.WorkloadOf(pod); }
  std::vector<controllers::WorkloadStatus> Workloads() const;
  // Nothing for a pod that the run has left alone.
  std::optional<PodOutcome> OutcomeOf(cluster::PodId pod) const;
  // Of a pod that exists and is not available, in a sentence that names it.
  std::string WhyNotReady(cluster::PodId pod) const;

 private:
  Simulation(const Input& input, scheduler::Scheduler scheduler);

  controllers::Context context();
  // `arriving` are the input's pods that are not on a node yet.
  void Begin(std::vector<cluster::PodId> arriving);
  // Hands a new pod to the scheduler, or to the kubelet that it names.
  void Enter(cluster::PodId pod);
  // What follows from a change at once, before the next cycle.
  void React();
  // What waits until the scheduler has nothing to try. Returns whether anything changed.
  bool Reconcile();
  bool MoveClock();
  // Ends the run at a limit.
  void Stop(std::string why, Position cause);
  // Which nodes a DaemonSet wants cannot be told before the steps have run. Returns whether the run has
  // ended.
  bool StopAtTooManyDaemons(Position cause);

  // See steps/run_steps.cc. The first two return false if there is nothing to do.
  bool FinishStep();
  bool StartStep();
  void ReleaseTerminating(cluster::NodeId node);

  const Input* input_;
  scheduler::Scheduler scheduler_;
  std::shared_ptr<const cluster::Cluster> initial_;
  controllers::History history_;
  std::vector<Tick> ticks_;
  size_t seen_ = 0;  // Of the journal.

  Kubelets kubelets_;
  controllers::Disruption disruption_;
  controllers::Terminations terminations_;
  controllers::TaintEviction taint_eviction_;
  controllers::WorkloadManager workloads_;
  controllers::Drain drain_;

  Requests requests_;
  Steps steps_;
  std::vector<Checkpoint> checkpoints_;
  std::optional<Checkpoint> unsettled_;  // The next one, while the cluster settles.
  api::Duration waited_;                 // In all the wait steps so far.
  api::Time wait_ends_;
  bool stopped_ = false;
};

}  // namespace schedlab::simulation
