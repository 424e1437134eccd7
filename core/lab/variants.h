#pragma once

#include <string>
#include <vector>

#include "lab/lab.h"

namespace schedlab::lab {

struct Variant {
  LabVariant shown;  // Without what is measured.
  Workspace workspace;
  RunOptions options;

  Run Start(uint32_t seed) const;
};

// All that is to be played.
struct Plan {
  std::string kubernetes;
  std::vector<uint32_t> seeds;
  std::vector<Variant> variants;  // Empty if any is refused.
  std::string sweep;
  std::string group_by;
  int64_t length = 0;  // In seconds, of the longest.
  Diagnostics diagnostics;
};

Plan MakePlan(const Workspace& workspace, const RunOptions& given, const LabQuestion& question);

// Of lists by variant: each diagnostic once, and with the names of the variants unless all have it.
Diagnostics Merge(const std::vector<Variant>& variants, const std::vector<Diagnostics>& lists);

}  // namespace schedlab::lab
