// cel-go's functions that make one list of another.
#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "cel/comparison.h"
#include "cel/library/library.h"

namespace schedlab::cel {
namespace {

Value Slice(const Call& call) {
  const int64_t start = call[1].integer();
  const int64_t end = call[2].integer();
  const auto fail = [&](std::string_view why) {
    return call.context.Fail(fmt::format("cannot slice({}, {}), {}", start, end, why));
  };
  if (start < 0 || end < 0) return fail("negative indexes not supported");
  if (start > end) return fail("start index must be less than or equal to end index");
  if (end > std::ssize(call[0].list())) return fail(fmt::format("list is length {}", call[0].list().size()));
  return Value::List(call[0].list().subspan(start, end - start));
}

void FlattenInto(std::vector<Value>& flat, Value list, int64_t depth, Context& context) {
  for (const Value element : list.list()) {
    if (!context.Work(1) || !context.HasRoomFor(flat.size(), sizeof(Value))) return;
    if (depth > 0 && element.kind() == Kind::kList) {
      FlattenInto(flat, element, depth - 1, context);
    } else {
      flat.push_back(element);
    }
  }
}

Value Flatten(const Call& call) {
  if (call[0].kind() != Kind::kList) return call.Mismatch();
  if (call.IntegerOr(1, 1) < 0) return call.context.Fail("level must be non-negative");
  std::vector<Value> flat;
  FlattenInto(flat, call[0], call.IntegerOr(1, 1), call.context);
  return call.context.List(flat);
}

// By the last argument. Of equal keys the earlier stays first, as Go has it for up to twelve.
Value SortByKeys(const Call& call) {
  if (call[0].kind() != Kind::kList) return call.Mismatch();
  const auto keys = call.arguments.back().list();
  for (const Value key : keys) {
    if (!IsOrdered(keys[0].kind())) return call.context.Fail("list elements must be comparable");
    if (key.kind() != keys[0].kind()) return call.context.Fail("list elements must have the same type");
  }
  // Insertion is safe with NaN, and Kubernetes charges for the square of the size anyway.
  std::vector<size_t> order(keys.size());
  std::iota(order.begin(), order.end(), 0);
  for (size_t i = 1; i < order.size(); ++i) {
    const uint64_t steps =
        1 +
        (keys[i].kind() == Kind::kString || keys[i].kind() == Kind::kBytes ? keys[i].text().size() / 64 : 0);
    for (size_t at = i; at > 0 && call.context.Work(steps) && Compare(keys[i], keys[order[at - 1]]) == -1;
         --at) {
      std::swap(order[at], order[at - 1]);
    }
  }
  auto* sorted = call.context.arena().Room<Value>(order.size());
  std::ranges::transform(order, sorted, [&](size_t from) { return call[0].list()[from]; });
  return Value::List({sorted, order.size()});
}

Value Range(const Call& call) {
  const int64_t size = std::max<int64_t>(call[0].integer(), 0);
  if (!call.context.HasRoomFor(size, sizeof(Value))) return call.context.cancellation();
  auto* numbers = call.context.arena().Room<Value>(size);
  for (int64_t i = 0; i < size; ++i) numbers[i] = Value::Int(i);
  return Value::List({numbers, static_cast<size_t>(size)});
}

Value Reverse(const Call& call) {
  const auto list = call[0].list();
  auto* reversed = call.context.arena().Room<Value>(list.size());
  std::ranges::reverse_copy(list, reversed);
  return Value::List({reversed, list.size()});
}

Value Distinct(const Call& call) {
  std::vector<Value> distinct;
  for (const Value element : call[0].list()) {
    if (!IsAmong(element, distinct, call.context)) distinct.push_back(element);
  }
  return call.context.List(distinct);
}

constexpr std::string_view kOrderedScalars = "int uint double bool duration timestamp";

constexpr auto kListRearrangingFunctions = std::to_array<Function>({
    {".slice(list(A), int, int) list(A)", Slice, Cost::kSlice},
    {".flatten(list(list(A))) list(A)", Flatten, Cost::kFlatten, Dispatch::kUnchecked},
    {".flatten(list(dyn), int) list(dyn)", Flatten, Cost::kFlatten},
    {".sort(list($)) list($)", SortByKeys, Cost::kSort, Dispatch::kUnchecked, kOrderedScalars},
    {".sort(list($)) list($)", SortByKeys, Cost::kSortText, Dispatch::kUnchecked, "string bytes"},
    {".@sortByAssociatedKeys(list(A), list($)) list(A)", SortByKeys, Cost::kSort, Dispatch::kUnchecked,
     kOrderedScalars},
    {".@sortByAssociatedKeys(list(A), list($)) list(A)", SortByKeys, Cost::kSortText, Dispatch::kUnchecked,
     "string bytes"},
    {"lists.range(int) list(int)", Range, Cost::kRange},
    {".reverse(list(A)) list(A)", Reverse, Cost::kReverse},
    {".distinct(list(A)) list(A)", Distinct, Cost::kDistinct},
});

}  // namespace

Library ListRearrangingLibrary() { return kListRearrangingFunctions; }

}  // namespace schedlab::cel
