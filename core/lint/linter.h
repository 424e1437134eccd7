#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "lint/subjects.h"

namespace schedlab::lint {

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
