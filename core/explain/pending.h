#pragma once

#include <string>
#include <vector>

#include "explain/blockers.h"
#include "explain/findings.h"

namespace schedlab::explain {

struct PendingAccount {
  Cause cause = Cause::kRules;
  std::string because;  // Follows "it is Pending because".
  std::vector<Shortage> shortages;
};

// For an attempt in which every node was blocked.
PendingAccount AccountForPending(const framework::Cycle& cycle, const Blockers& blockers);

}  // namespace schedlab::explain
