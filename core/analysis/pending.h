#pragma once

#include <string>
#include <vector>

#include "analysis/blockers.h"
#include "analysis/findings.h"

namespace schedlab::analysis {

struct PendingAccount {
  Cause cause = Cause::kRules;
  std::string because;  // Follows "it is Pending because".
  std::vector<Shortage> shortages;
};

// For an attempt in which every node was blocked.
PendingAccount AccountForPending(const framework::Cycle& cycle, const Blockers& blockers);

}  // namespace schedlab::analysis
