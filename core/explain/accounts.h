#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explain/blockers.h"
#include "framework/diagnosis.h"

// What became of one attempt, in sentences.
namespace schedlab::explain {

struct PendingAccount {
  Cause cause = Cause::kRules;
  std::string because;  // Follows "it is Pending because".
  std::vector<Shortage> shortages;
};

// For an attempt in which every node was blocked.
PendingAccount AccountForPending(const framework::Cycle& cycle, const Blockers& blockers);

struct ChoiceAccount {
  std::string why;                   // Follows "it runs on NODE,".
  std::optional<NodeChoice> choice;  // Absent where nothing was scored.
};

// For an attempt that chose the node named `winner`. `nodes` is the Explainer's account of it.
ChoiceAccount AccountForChoice(const framework::Cycle& cycle, const std::vector<NodeExplanation>& nodes,
                               const std::string& winner);

// What the filters have to say of the node that was chosen, in sentences.
std::vector<std::string> RemarksOnChoice(const framework::Cycle& cycle, const std::string& winner);

// These two take a cycle that found no node, as the Explainer replays it, and that cycle's diagnosis.

// Why preemption did not help.
PreemptionAccount AccountForNoPreemption(framework::Cycle& cycle, const framework::Diagnosis& diagnosis);

// Why it took `victims` from the node `chosen`, and not others elsewhere.
PreemptionAccount AccountForPreemption(framework::Cycle& cycle, const framework::Diagnosis& diagnosis,
                                       cluster::NodeId chosen, const std::vector<cluster::PodId>& victims);

}  // namespace schedlab::explain
