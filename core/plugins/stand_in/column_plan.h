#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "plugins/stand_in/expression.h"
#include "plugins/stand_in/lanes.h"

namespace schedlab::plugins {

// One step of an expression that is evaluated for many nodes at once. All but an operation and a column are a
// part that CEL's own evaluator works out, each as seldom as it can be.
struct ColumnStep {
  enum class Source : uint8_t {
    kOperation,
    kColumn,  // An amount that the cluster keeps by node.
    kOfPod,   // The same for all nodes.
    kOfNode,  // The same for all pods, until the Node changes.
    kOfBoth,
  };

  Source source;
  Part part;
  LaneOperation operation = LaneOperation::kCopy;
  std::array<size_t, 3> operands{};  // Earlier steps.
  NodeField column = NodeField::kAllocatable;
  std::string resource;
};

// The last step gives the result.
std::vector<ColumnStep> PlanColumns(const Expression& expression);

}  // namespace schedlab::plugins
