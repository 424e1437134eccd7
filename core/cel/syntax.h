#pragma once

#include <algorithm>
#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cel/arena.h"
#include "cel/function.h"
#include "cel/regex.h"

namespace schedlab::cel {

enum class Form : uint8_t {
  kConstant,
  kName,
  kSelect,  // operands[0].name
  kHas,     // has(operands[0].name)
  kIndex,
  kCall,
  kAnd,  // Of two operands or more.
  kOr,
  kConditional,
  kList,
  kMap,      // Keys and values in turn.
  kMessage,  // Name{…}, which is always refused.
  kBind,     // The value of `name`, and the body.
  kLoop,     // See LoopPart.
  kNotFalse,
  // The planner makes these of calls.
  kFallback,  // or, orValue
  kInConstants,
};

// The operands of a loop. While the condition holds, the step gives the accumulator its next value.
enum LoopPart : uint8_t { kLoopRange, kLoopStart, kLoopCondition, kLoopStep, kLoopResult };

// No expression can spell it.
inline constexpr std::string_view kAccumulator = "@result";

inline constexpr size_t kMaxErrors = 20;

struct Node {
  Form form = Form::kConstant;
  bool is_method = false;      // Its first operand is the receiver.
  bool is_optional = false;    // .?name or [?index]
  bool may_be_absent = false;  // [?element] or {?key: value}, on the element or the value.
  Span span;
  uint32_t at = 0;               // As in Error.
  int height = 0;                // As cel-go counts it against its limit.
  std::string_view name;         // An operator has cel-go's: _+_, @in.
  std::string_view second_name;  // A loop may have two variables.
  Value constant;
  std::vector<Node*> operands;

  // From the type checker.
  const Type* type = nullptr;
  std::vector<const Overload*> overloads;  // All that the types allow.
  // Of a name, or of what a bind names. A loop's accumulator has it, and its variables the next two.
  // For a selection from an object, the field.
  uint32_t slot = 0;

  // From the planner.
  std::unique_ptr<const Regex> regex;
};

// One expression, on its way through the stages. Each runs only if there is no error so far.
struct Tree {
  std::string_view text;  // In the arena.
  Context constants;
  std::deque<Node> nodes;
  Node* root = nullptr;
  uint32_t slots = 0;
  std::vector<Error> errors;  // In the order of their places.

  Arena& arena() { return constants.arena(); }
  void Report(const Node& node, std::string message) {
    if (errors.size() == kMaxErrors) return;
    errors.insert(std::ranges::upper_bound(errors, node.at, {}, &Error::at),
                  {std::move(message), node.span, node.at});
  }
};

}  // namespace schedlab::cel
