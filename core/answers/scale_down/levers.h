#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "answers/scale_down/plan.h"
#include "answers/scale_down/recipe.h"

namespace schedlab::scale_down {

// One change that lifts one hold.
struct Lever {
  std::string family;  // Levers of one family differ only in how far they go.
  int step = 0;        // How far.
  std::function<void(World&)> pull;
  // Given the plan that it has led to.
  std::function<void(const Plan&, Recipe&)> write;
};

// Nothing where no edit is known to help. What it returns points into `world`.
std::optional<Lever> LeverFor(const World& world, const autoscaler::Census& census, NodeId node,
                              const autoscaler::Hold& hold);

}  // namespace schedlab::scale_down
