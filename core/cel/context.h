#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "cel/arena.h"
#include "cel/value.h"

namespace schedlab::cel {

inline constexpr uint64_t kDefaultCostLimit = 1'000'000;

// The memory and the budget of one evaluation. Its values last as long as it does.
//
// Cost is Kubernetes' measure. Some calls cost little and take much, so steps and bytes are counted too,
// against limits that are in proportion to that on cost.
class Context {
 public:
  explicit Context(uint64_t cost_limit = kDefaultCostLimit);

  Arena& arena() { return arena_; }

  // These copy what they are given.
  Value String(std::string_view text) { return Value::String(arena_.Copy(text)); }
  Value List(std::span<const Value> elements);
  Value Some(Value value) { return Value::Optional(arena_.Make<Value>(value)); }
  Value Fail(std::string_view message);
  // Of two lists. Appending to the latest result takes no copy of it.
  Value Concatenate(Value first, Value second);

  // An error that no && or || can pass over.
  Value Cancel(std::string_view message);
  bool is_cancelled() const { return cancellation_.is_error(); }
  Value cancellation() const { return cancellation_; }

  // Each of these cancels the evaluation if it passes its limit, and says whether it may go on.
  bool Charge(uint64_t cost);
  bool Work(uint64_t steps) {
    if (steps <= steps_left_) {
      steps_left_ -= steps;
    } else {
      Cancel("operation cancelled: the expression takes more steps than schedlab allows");
    }
    return !is_cancelled();
  }
  bool HasRoomFor(uint64_t count, size_t bytes_each = 1);

  uint64_t cost() const { return cost_; }

 private:
  Arena arena_;
  uint64_t cost_limit_;
  uint64_t cost_ = 0;
  uint64_t steps_left_;
  Value cancellation_;
};

}  // namespace schedlab::cel
