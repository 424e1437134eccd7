#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "lab/report.h"

namespace schedlab::lab {

// In the order of the table.
enum class Measure : uint8_t {
  kPods,
  kWaitMean,
  kWaitMedian,
  kWaitP95,
  kWaitP99,
  kWaitMax,
  kNeverPlaced,
  kPreemptions,
  kWorkLostToPreemption,
  kEvictions,
  kWorkLostToEviction,
  kUtilization,
  kStranded,
  kNodes,
  kNodesInUse,
  kNodeHours,
  kCost,
  kCostInUse,
  kFullestZone,
};

struct Subject {
  Measure measure;
  std::string of;  // A resource, or a group of pods.

  // The groups come after all else.
  bool operator<(const Subject& other) const;
};

// Of one run.
using Figures = std::map<Subject, double>;

// Without its figures.
LabOutcome Describe(const Subject& subject);

// Fills in the report's outcomes, and its variants' summaries. `runs` are by variant and then by seed, and
// null where a run has not finished or has failed.
void Compare(const std::vector<std::vector<const Figures*>>& runs, LabReport& report);

}  // namespace schedlab::lab
