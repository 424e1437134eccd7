#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "controllers/kubelets.h"
#include "controllers/manager.h"
#include "scheduler/scheduler.h"
#include "simulation/input.h"
#include "simulation/steps/kubectl.h"
#include "simulation/workload_log.h"

namespace schedlab::autoscaler {
class Snapshot;
}

namespace schedlab::controllers {
class Loads;
}

namespace schedlab::simulation {

// The cluster as it had settled before the first step, or after one.
struct Checkpoint {
  std::shared_ptr<const Step> step;  // Null for the first.
  std::string failure;               // What was not met, was refused, or blocked a drain.
  api::Time time;
  const api::Workload* named = nullptr;  // The workload that an expectation names.
  std::vector<cluster::PodId> kept;      // The pods that a drain could not remove.
  cluster::PodId end_of_pods = 0;
  size_t moment = 0;
  size_t attempt_count = 0;
  size_t notice_count = 0;
  size_t scheduled = 0;  // Pods that are not terminating.
  size_t pending = 0;
  size_t workload_log_size = 0;
};

// The clock showed `time` from this moment on.
struct Tick {
  size_t moment;
  size_t notice_count;
  api::Time time;
};

// How long a node may fail to answer before it counts as failed.
api::Duration NodeMonitorGracePeriod(const config::Release& release);

// What keeps a pod from running, where Kubernetes' message alone would not tell.
struct Hindrance {
  std::string cause;    // Follows "because".
  std::string message;  // Kubernetes'.
  std::string field;    // Of the pod.

  std::string ToString() const { return message.empty() ? cause : cause + ": " + message; }
};

// The scheduler and the controllers over one cluster, on a virtual clock. A copy is a fork.
class Simulation {
 public:
  // Nothing if the configuration is refused. `input` must outlive the simulation and its forks.
  static std::optional<Simulation> Create(const Input& input, const RunOptions& options,
                                          const framework::Registry& registry,
                                          std::vector<framework::Extender> extenders,
                                          Diagnostics& diagnostics);

  // Not inline, or every folder would compile them again.
  Simulation(const Simulation& other);
  Simulation(Simulation&& other) noexcept;
  ~Simulation();

  // Runs one cycle of the scheduler, after whatever must come before the next: controllers, time, steps.
  // Returns false once the cluster has settled after the last step.
  bool Advance();
  // Appends the steps in a YAML list. An error in them is among the history's diagnostics.
  void Then(std::string steps);

  // These three are for a caller that moves the clock itself. The first is as Advance, but returns false as
  // soon as nothing more happens at this time. The second gives nothing at the end of the run.
  bool AdvanceInInstant();
  std::optional<api::Time> NextTime() const;
  void MoveClockTo(api::Time time);
  // Also for such a caller, between two instants: see forget.cc. After the first, neither the past nor an
  // earlier fork may be asked for. The second ends the run, with a last attempt for each pod that waits.
  void ForgetThePast();
  void Halt();

  // For a fork whose past will not be asked for: a running pod succeeds.
  void Complete(cluster::PodId pod);
  // For a fork: no real extender is asked to bind from here on.
  void ForbidRealBinds() { scheduler_.handle().real_binds_allowed = false; }
  // For a fork: in the steps that are appended from here on, no autoscaler removes a node or, with `or_adds`,
  // adds one.
  void HoldNodes(bool or_adds);

  // For a fork whose attempts will not be explained: while this is on, a pod takes the first node that fits.
  void TakeFirstFit(bool on) { scheduler_.handle().takes_first_fit = on; }
  // For a new one of the same input, which then goes as the other has gone.
  void TakeStepsOf(const Simulation& other);

  const Input& input() const { return *input_; }
  const scheduler::Scheduler& scheduler() const { return scheduler_; }
  const controllers::Kubelets& kubelets() const { return controllers_.Get<controllers::Kubelets>(); }
  const controllers::Loads& loads() const;
  const apiserver::ApiServer& server() const { return server_; }
  const cluster::Cluster& cluster() const { return scheduler_.handle().cluster; }
  // The cluster with the input's pods, at moment 0. See replay.h for later ones.
  const cluster::Cluster& initial_cluster() const;
  const controllers::History& history() const { return history_; }
  const autoscaler::Pools& pools() const { return pools_; }
  // The cluster as an autoscaler would see it now.
  autoscaler::Snapshot TakeSnapshot() const;
  const std::vector<Checkpoint>& checkpoints() const { return checkpoints_; }
  const std::vector<Tick>& ticks() const { return ticks_; }

  // The pod's topmost owner as it is now, or null.
  const api::Workload* WorkloadOf(cluster::PodId pod) const { return workloads().WorkloadOf(pod); }
  // Why the API server refuses further pods of that workload. Null if it does not.
  const std::string* RefusalFor(cluster::PodId pod) const { return workloads().RefusalFor(pod); }
  bool IsOutdated(cluster::PodId pod) const { return workloads().IsOutdated(pod); }
  bool AnyWorkloadHasStopped(bool refused) const { return workloads().AnyHasStopped(refused); }
  std::vector<controllers::WorkloadStatus> Workloads() const;
  // That of the pod's topmost owner, if it has one.
  WorkloadLog::Status StatusOfWorkloadOf(cluster::PodId pod) const;
  std::vector<const controllers::WorkloadStatus*> WorkloadsAt(const Checkpoint& then) const {
    return workload_log_.At(then.workload_log_size);
  }
  // Nothing for a pod that the run has left alone.
  std::optional<PodOutcome> OutcomeOf(cluster::PodId pod) const;
  // Of a pod that exists and is not available, in a sentence that names it.
  std::string WhyNotReady(cluster::PodId pod) const;
  // These three are in hindrance.cc. A disk that another node has, a volume that is not made, or a cause that
  // the input reports.
  std::optional<Hindrance> HindranceOf(cluster::PodId pod) const;
  bool HasAwaitedVolumes(cluster::PodId pod) const;
  // The name of a claim of the pod that the input leaves out, or an empty string.
  std::string UnlistedClaimOf(cluster::PodId pod) const;

 private:
  friend class Replay;
  struct Start;

  Simulation(const Input& input, scheduler::Scheduler scheduler, size_t longest_journal);
  // From the start, with the same steps.
  Simulation RunAgain() const;
  void Begin();

  controllers::Context context();
  const controllers::WorkloadManager& workloads() const {
    return controllers_.Get<controllers::WorkloadManager>();
  }
  // Tells the stand-ins of the pools as they are now.
  void PublishPools();
  WorkloadLog::Status StatusOf(uint32_t workload) const;
  void StopAtTooMuchWork();
  // Ends the run at a limit.
  void Stop(std::string why, Position cause);
  // Which nodes a DaemonSet wants cannot be told before the steps have run. Returns whether the run has
  // ended.
  bool StopAtTooManyDaemons(Position cause);

  // See steps/run_steps.cc. They return false if there is nothing to do.
  bool FinishStep();
  bool StartStep();
  // Whether, in the step that starts, a Pending pod is tried again only once something could help it.
  bool MayPassOverPods() const;
  // See steps/expectation.cc. Each part of an `expect` step that does not hold, in a sentence. `workload` is
  // the one that it names, if any.
  std::vector<std::string> Unmet(const Step& step, const api::Workload* workload) const;

  const Input* input_;
  std::shared_ptr<Start> start_;
  scheduler::Scheduler scheduler_;  // It holds the cluster.
  apiserver::ApiServer server_;
  controllers::Manager controllers_;
  controllers::Timers timers_;
  controllers::History history_;
  std::vector<Tick> ticks_;
  size_t longest_journal_;

  autoscaler::Pools pools_;
  Steps steps_;
  size_t shrinking_steps_ = SIZE_MAX;  // In how many of the first steps pools may shrink,
  size_t growing_steps_ = SIZE_MAX;    // and grow.
  std::vector<Checkpoint> checkpoints_;
  std::optional<Checkpoint> unsettled_;  // The next one, while the cluster settles.
  WorkloadLog workload_log_;
  api::Time wait_ends_;
  bool stopped_ = false;
  std::optional<size_t> forgotten_;  // Up to this moment.
};

// A simulation as it was before anything happened, which its forks share.
struct Simulation::Start {
  Simulation simulation;
  std::vector<apiserver::ApiServer> reruns;  // For their documents.
};

}  // namespace schedlab::simulation
