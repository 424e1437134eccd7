#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "simulation/simulation.h"

namespace schedlab::lint {

// Pods that the lints look at once: those of a workload, or equal pods that have none.
struct Subject {
  // One of the newest revision, and if possible one that waits. Of a workload without pods, its template.
  const api::Pod* pod;
  std::string_view namespace_name;
  const api::Workload* workload = nullptr;  // The topmost.
  std::optional<cluster::PodId> id;         // Absent for a template.
  size_t count = 0;
  std::string_view failure;  // The scheduler's message, if it found no node for `pod`.
  bool rolled = false;       // Whether the run has replaced pods of one revision by those of another.

  const api::PodSpec& spec() const { return *pod->spec; }
  bool FailedWith(std::string_view text) const { return failure.find(text) != std::string_view::npos; }
};

// The workloads, Services and budgets as they are now.
api::Objects FindSelectingObjects(const simulation::Simulation& simulation);

// What the user wrote, and what waits for a node. The running pods of a dump are left out.
std::vector<Subject> FindSubjects(const simulation::Simulation& simulation, const api::Objects& objects);

// Whether an object was written or changed by the user, and is not just part of a dump.
bool IsWritten(const api::ObjectMeta& metadata);

}  // namespace schedlab::lint
