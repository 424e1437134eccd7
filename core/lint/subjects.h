#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "simulation/simulation.h"

namespace schedlab::lint {

using framework::Ground;

// Pods that the lints look at once: those of a workload, or equal pods that have none.
struct Subject {
  // One of the newest revision, and if possible one that waits. Of a workload without pods, its template.
  const api::Pod* pod;
  std::string_view namespace_name;
  const api::Workload* workload = nullptr;  // The topmost.
  std::optional<cluster::PodId> id;         // Absent for a template.
  size_t count = 0;
  const scheduler::Decision* failure = nullptr;  // If the scheduler found no node for `pod`.
  bool rolled = false;  // Whether the run has replaced pods of one revision by those of another.

  const api::PodSpec& spec() const { return *pod->spec; }
  bool FailedOn(Ground ground) const {
    return failure != nullptr && (failure->grounds.Has(ground) || failure->preemption_grounds.Has(ground));
  }
};

// The workloads, Services and budgets as they are now.
api::Objects FindSelectingObjects(const simulation::Simulation& simulation);

// What the user wrote, and what waits for a node. The running pods of a dump are left out.
std::vector<Subject> FindSubjects(const simulation::Simulation& simulation, const api::Objects& objects);

// Whether an object was written or changed by the user, and is not just part of a dump.
bool IsWritten(const api::ObjectMeta& metadata);

}  // namespace schedlab::lint
