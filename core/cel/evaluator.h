#pragma once

#include <span>

#include "cel/syntax.h"

namespace schedlab::cel {

// What a node can see.
struct Scope {
  std::span<const Value> variables;
  uint32_t slots = 0;
};

// `binds` are those that the node lies in.
Value Evaluate(const Node& node, std::span<const Node* const> binds, Scope scope, Context& context);

// Whether such a value may stand in square brackets.
inline bool IsIndexKind(Kind kind) { return kind >= Kind::kBool && kind <= Kind::kString; }

}  // namespace schedlab::cel
