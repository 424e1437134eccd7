#pragma once

#include <fmt/format.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "api/forms.h"
#include "api/well_known.h"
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

struct Finding {
  Severity severity;
  std::string_view code;
  std::string field;  // In the pod.
  std::string problem;
  std::string remedy;
};

// What the lints look at, and where they report.
class Linter {
 public:
  explicit Linter(const simulation::Simulation& simulation);

  const simulation::Simulation& simulation() const { return simulation_; }
  const cluster::Cluster& cluster() const { return simulation_.cluster(); }
  const cluster::NodeTable& nodes() const { return cluster().nodes(); }
  const api::Objects& objects() const { return objects_; }
  const std::vector<Subject>& subjects() const { return subjects_; }

  // Equal findings about pods without a workload become one.
  void Report(const Subject& subject, const Finding& finding);
  void Report(const api::ObjectMeta& object, const Finding& finding);
  // In the order of their places.
  Diagnostics Finish();

 private:
  struct Merged {
    size_t index;  // Into diagnostics_.
    size_t name_size;
    size_t pods = 0;
  };

  const simulation::Simulation& simulation_;
  api::Objects objects_;
  std::vector<Subject> subjects_;
  Diagnostics diagnostics_;
  std::map<std::tuple<std::string, std::string, std::string>, Merged> merged_;
};

// Each has a file of its own.
void LintSpreading(Linter& linter);
void LintPodSelectors(Linter& linter);
void LintNodeSelectors(Linter& linter);
void LintResources(Linter& linter);
void LintPreemption(Linter& linter);
void LintVolumes(Linter& linter);
void LintBudgets(Linter& linter);

// A term of pod affinity or anti-affinity, and where it stands.
struct PodTerm {
  const api::PodAffinityTerm* term;
  bool anti;
  bool required;
  size_t index;

  std::string Field() const;
};

std::vector<PodTerm> PodTermsOf(const api::PodSpec& spec);

// The path of a spread constraint.
std::string ConstraintField(size_t index);

}  // namespace schedlab::lint
