#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "answers/fixes.h"
#include "answers/fixes/propose.h"

namespace schedlab::fixes {

struct SizedRemedy {
  const Remedy* remedy;
  size_t size = 0;
};

using Plan = std::vector<SizedRemedy>;

// Who lacks a node at the end of a run. Replicas stand for one another, as their names may change.
struct Tally {
  struct Owner {
    std::vector<const PodResult*> waiting;
    std::vector<const PodResult*> placed;
    std::vector<const PodResult*> preempted;
    size_t replaced = 0;
    size_t lacking = 0;  // At least `waiting`: a StatefulSet makes no pod behind one that waits.
    const WorkloadResult* workload = nullptr;
  };

  // `result` must outlive it.
  explicit Tally(const Result& result);
  // Its workload, or the pod itself.
  static std::string OwnerOf(const PodResult& pod);
  const Owner& Of(const std::string& owner) const;

  std::map<std::string, Owner> owners;
  size_t errors = 0;
};

// What came of one plan.
struct Trial {
  enum class Outcome : uint8_t { kUseless, kPartial, kComplete };

  Outcome outcome = Outcome::kUseless;
  Fix fix;                   // Unless it was useless.
  std::optional<Run> run;    // Only while a pod of the workload still waits,
  std::string next_waiting;  // and this is its name.
  size_t waiting = 0;

  bool harmless() const { return fix.newly_waiting.empty() && fix.newly_preempted.empty(); }
};

// Edits the files as a plan says, runs them from the start, and compares the result with the user's.
class Prover {
 public:
  // All three must outlive it. `pod` is one of `result`'s.
  Prover(const Run& run, const Documents& documents, const Result& result, const PodResult& pod);

  Trial Try(const Plan& plan) const;
  size_t lacking() const { return before_.Of(owner_).lacking; }

 private:
  std::optional<Workspace> Edit(const Plan& plan, Fix& fix) const;
  void Judge(const Result& result, Trial& trial) const;
  void NoteOthers(const Tally& after, Fix& fix) const;

  const Run& run_;
  const Documents& documents_;
  const PodResult& pod_;
  std::string owner_;
  Tally before_;
};

}  // namespace schedlab::fixes
