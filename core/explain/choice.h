#pragma once

#include <optional>
#include <string>
#include <vector>

#include "explain/explanation.h"
#include "explain/findings.h"
#include "framework/cycle.h"

namespace schedlab::explain {

struct ChoiceAccount {
  std::string why;                   // Follows "it runs on NODE,".
  std::optional<NodeChoice> choice;  // Absent where nothing was scored.
};

// For an attempt that chose the node named `winner`. `nodes` is the Explainer's account of it.
ChoiceAccount AccountForChoice(const framework::Cycle& cycle, const std::vector<NodeExplanation>& nodes,
                               const std::string& winner);

}  // namespace schedlab::explain
