#pragma once

#include <cstddef>
#include <memory>
#include <optional>

#include "simulation/simulation.h"

namespace schedlab::simulation {

// A run's past. It comes from the journal or, where that has been cut, from running again. Moments are
// cheapest in their order.
class Replay {
 public:
  // `simulation` must outlive it.
  explicit Replay(const Simulation& simulation) : simulation_(simulation) {}
  Replay(const Replay&) = delete;
  Replay& operator=(const Replay&) = delete;
  ~Replay();

  // The change that came after so many others. Valid until the next call.
  const store::Change& ChangeAt(size_t moment);
  // Brings a copy of the initial cluster forward.
  void Advance(cluster::Cluster& cluster, size_t moment);
  // Valid until the next call, which must not be for an earlier moment.
  const cluster::Cluster& ClusterAt(size_t moment);

 private:
  void EndRerun();

  const Simulation& simulation_;
  std::unique_ptr<Simulation> rerun_;
  std::optional<cluster::Cluster> cluster_;
};

}  // namespace schedlab::simulation
