#pragma once

#include "cel/context.h"

namespace schedlab::cel {

// A map that an expression makes. It lives in an arena.
class SortedMap final : public Map {
 public:
  // A number also finds an equal integer of the other type.
  std::optional<Value> Find(Value key, Context& context) const override;
  std::span<const Value> Keys(Context& /*context*/) const override { return {keys_, size_}; }

  void Set(Value key, Value value, Context& context);
  void Erase(Value key, Context& context);

 private:
  // Where the key is, or would be; and whether it is there.
  std::pair<size_t, bool> Locate(Value key, Context& context) const;

  Value* keys_ = nullptr;
  Value* values_ = nullptr;
  size_t size_ = 0;
  size_t capacity_ = 0;
};

// Go stops at a key that it cannot hash, so this cancels the evaluation for one.
bool RequireHashable(Value key, Context& context);

// The int or uint that a number is equal to.
std::optional<Value> ExactlyAs(Kind kind, Value number);

}  // namespace schedlab::cel
