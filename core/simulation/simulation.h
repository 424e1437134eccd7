#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "controllers/disruption.h"
#include "controllers/terminations.h"
#include "scheduler/scheduler.h"
#include "simulation/input.h"
#include "simulation/kubelets.h"

namespace schedlab::simulation {

// The scheduler and the controllers over one cluster, on a virtual clock. A copy is a fork.
class Simulation {
 public:
  // Nothing if the configuration is refused. `input` must outlive the simulation and its forks.
  static std::optional<Simulation> Create(const Input& input, const RunOptions& options,
                                          const framework::Registry& registry,
                                          std::vector<framework::Extender> extenders,
                                          Diagnostics& diagnostics);

  // Runs one cycle of the scheduler, first moving the clock if all that is left lies ahead.
  // Returns false once the cluster has settled.
  bool Step();

  // For a fork: no real extender is asked to bind from here on.
  void ForbidRealBinds() { scheduler_.handle().real_binds_allowed = false; }

  const scheduler::Scheduler& scheduler() const { return scheduler_; }
  const Kubelets& kubelets() const { return kubelets_; }
  const cluster::Cluster& cluster() const { return scheduler_.handle().cluster; }
  // The cluster before the first cycle. Its journal is the start of cluster()'s.
  const cluster::Cluster& initial_cluster() const { return *initial_; }

 private:
  // `pinned` are the pods that name their node and have yet to meet its kubelet.
  Simulation(scheduler::Scheduler scheduler, const std::vector<cluster::Place>& pinned);

  void SyncControllers();

  scheduler::Scheduler scheduler_;
  controllers::Disruption disruption_;
  controllers::Terminations terminations_;
  Kubelets kubelets_;
  std::shared_ptr<const cluster::Cluster> initial_;
};

}  // namespace schedlab::simulation
