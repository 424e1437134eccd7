#pragma once

#include <optional>

#include "answers/capacity.h"
#include "answers/nodes.h"
#include "answers/resilience.h"
#include "answers/savings.h"
#include "answers/scale_down.h"

namespace schedlab {

// The Question has a ParametersOf, and the Answer an Encode.
template <typename Question, typename Answer>
using Ask = std::optional<Answer> (*)(const Run&, const Question&, const OnProgress&);

// The table of the questions about one run. Each becomes a method of the package's Run, with its types, and
// the page can ask it by that name.
void ForEachQuestion(const auto& visit) {
  visit("capacity", MeasureCapacity, "As `schedlab capacity`, of the cluster once this run has finished.");
  visit("resilience", TestResilience, "As `schedlab resilience`, of the cluster once this run has finished.");
  visit("scaleDown", PlanScaleDown, "As `schedlab scale-down`, of the cluster once this run has finished.");
  visit("nodes", MeasureNodes, "As `schedlab nodes`, of the cluster once this run has finished.");
  visit("savings", MeasureSavings, "As `schedlab savings`, of this run's input.");
}

}  // namespace schedlab
