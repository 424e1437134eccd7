#include "cel/context.h"

#include <algorithm>

namespace schedlab::cel {
namespace {

constexpr uint64_t kStepsForEachCost = 32;
constexpr uint64_t kBytesForEachCost = 128;

// The limits on steps and bytes stay as they are beyond this range of the limit on cost.
uint64_t ScaleOf(uint64_t cost_limit) { return std::clamp<uint64_t>(cost_limit, 10'000, 10'000'000); }

// It stands before the elements of a list that may grow.
struct alignas(Value) Growth {
  uint64_t size;
  uint64_t capacity;
};
static_assert(sizeof(Growth) == sizeof(Value));

}  // namespace

Context::Context(uint64_t cost_limit)
    : cost_limit_(cost_limit), steps_left_(ScaleOf(cost_limit) * kStepsForEachCost) {}

Value Context::List(std::span<const Value> elements) {
  auto* copy = arena_.Room<Value>(elements.size());
  std::ranges::copy(elements, copy);
  return Value::List({copy, elements.size()});
}

Value Context::Fail(std::string_view message) {
  return Value::Of(arena_.Make<Failure>(Failure{arena_.Copy(message)}));
}

Value Context::Concatenate(Value first, Value second) {
  const size_t size = first.list().size() + second.list().size();
  auto* elements = const_cast<Value*>(first.list().data());
  auto* growth = first.may_grow_ ? reinterpret_cast<Growth*>(elements) - 1 : nullptr;
  if (growth == nullptr || growth->size != first.list().size() || growth->capacity < size) {
    const size_t capacity = first.may_grow_ ? 2 * size : size;
    if (!HasRoomFor(capacity + 1, sizeof(Value))) return cancellation_;
    growth = new (arena_.Room<Growth>(capacity + 1)) Growth{0, capacity};
    elements = reinterpret_cast<Value*>(growth + 1);
    std::ranges::copy(first.list(), elements);
  }
  std::ranges::copy(second.list(), elements + first.list().size());
  growth->size = size;
  Value whole = Value::List({elements, size});
  whole.may_grow_ = true;
  return whole;
}

Value Context::Cancel(std::string_view message) {
  if (!is_cancelled()) cancellation_ = Fail(message);
  return cancellation_;
}

bool Context::Charge(uint64_t cost) {
  if (__builtin_add_overflow(cost_, cost, &cost_)) cost_ = UINT64_MAX;
  if (cost_ > cost_limit_) Cancel("operation cancelled: actual cost limit exceeded");
  return !is_cancelled();
}

bool Context::HasRoomFor(uint64_t count, size_t bytes_each) {
  const uint64_t limit = ScaleOf(cost_limit_) * kBytesForEachCost;
  if (count > limit || arena_.used() + (count * bytes_each) > limit) {
    Cancel("operation cancelled: the expression takes more memory than schedlab allows");
  }
  return !is_cancelled();
}

}  // namespace schedlab::cel
