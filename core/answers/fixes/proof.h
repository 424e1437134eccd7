#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "answers/fixes/edit.h"
#include "answers/fixes/goal.h"

namespace schedlab::fixes {

// Who lacks a node at the end of a run. Replicas stand for one another, as their names may change.
struct Tally {
  struct Owner {
    std::vector<const PodResult*> waiting;
    std::vector<const PodResult*> placed;
    std::vector<const PodResult*> preempted;
    size_t replaced = 0;
    size_t lacking = 0;  // At least `waiting`: a StatefulSet makes no pod behind one that waits.
    size_t kept = 0;     // By a drain.
    const WorkloadResult* workload = nullptr;
  };

  // `result` is the run's, and must outlive it.
  Tally(const Run& run, const Result& result);
  const Owner& Of(const std::string& owner) const;

  std::map<std::string, Owner> owners;
  size_t errors = 0;
  std::optional<double> cost;  // Of the pools, for an hour.
};

// What came of one plan.
struct Trial {
  enum class Outcome : uint8_t { kUseless, kPartial, kComplete };

  Outcome outcome = Outcome::kUseless;
  Fix fix;                 // Unless it was useless.
  std::optional<Run> run;  // Only if the goal is not reached.
  size_t waiting = 0;      // How many pods stand between it and that.
  bool harmless = true;
};

// Edits the files as a plan says, runs them from the start, and compares the result with the user's.
class Prover {
 public:
  // All four must outlive it.
  Prover(const Run& run, const Documents& documents, const Result& result, const Goal& goal);

  // The plans are run side by side.
  std::vector<Trial> Try(std::span<const Plan> plans) const;
  size_t lacking() const { return Shortfall(before_.Of(goal_.owner)); }

 private:
  size_t Shortfall(const Tally::Owner& owner) const { return goal_.of_drain ? owner.kept : owner.lacking; }
  // Returns whether another change might get further.
  bool Judge(const Run& run, Trial& trial) const;
  void TellPlaces(const Tally::Owner& now, Fix& fix) const;
  void NoteOthers(const Tally& after, Trial& trial) const;

  const Run& run_;
  const Documents& documents_;
  const Goal& goal_;
  Tally before_;
  std::set<std::string> placeholders_;  // By owner.
};

}  // namespace schedlab::fixes
