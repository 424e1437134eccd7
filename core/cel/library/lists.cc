// What Kubernetes asks of a list, and cel-go's sets.
#include <fmt/format.h>

#include <algorithm>

#include "cel/comparison.h"
#include "cel/library/library.h"

namespace schedlab::cel {
namespace {

bool AreAllOrdered(const Call& call) { return std::ranges::all_of(call[0].list(), IsOrdered, &Value::kind); }

Value IsSorted(const Call& call) {
  const auto list = call[0].list();
  for (size_t i = 0; i < list.size(); ++i) {
    if (!IsOrdered(list[i].kind())) return call.Mismatch();
    if (i > 0 && Compare(list[i - 1], list[i]) == 1) return Value::Bool(false);
  }
  return Value::Bool(true);
}

Value Extreme(const Call& call) {
  if (call[0].list().empty()) return call.context.Fail(fmt::format("{} called on empty list", call.name));
  if (!AreAllOrdered(call)) return call.Mismatch();
  Value best = call[0].list().front();
  for (const Value element : call[0].list()) {
    if (Compare(best, element) == (call.variant == 0 ? 1 : -1)) best = element;
  }
  return best;
}

Value SumFrom(Value sum, const Call& call) {
  for (const Value element : call[0].list()) {
    sum = Add({call.context, std::array{sum, element}, call.name});
    if (sum.is_error()) break;
  }
  return sum;
}

Value IndexInList(const Call& call) {
  const auto list = call[0].list();
  for (size_t i = 0; i < list.size(); ++i) {
    const size_t at = call.variant == 0 ? i : list.size() - 1 - i;
    if (IsEqual(list[at], call[1], call.context)) return Value::Int(static_cast<int64_t>(at));
  }
  return Value::Int(-1);
}

bool ContainsAll(Value all, Value some, Context& context) {
  return std::ranges::all_of(some.list(), [&](Value one) { return IsAmong(one, all.list(), context); });
}

Value AreEquivalent(const Call& call) {
  return Value::Bool(ContainsAll(call[0], call[1], call.context) &&
                     ContainsAll(call[1], call[0], call.context));
}

Value Intersect(const Call& call) {
  return Value::Bool(!call[1].list().empty() && std::ranges::any_of(call[0].list(), [&](Value one) {
    return IsAmong(one, call[1].list(), call.context);
  }));
}

constexpr std::string_view kOrderedTypes = "int uint double bool duration timestamp string bytes";

constexpr auto kListFunctions = std::to_array<Function>({
    {".isSorted(list($)) bool", IsSorted, Cost::kScan, Dispatch::kByTypes, kOrderedTypes},
    {".min max(list($)) $", Extreme, Cost::kScan, Dispatch::kByTypes, kOrderedTypes},
    {".sum(list(int)) int", [](const Call& call) { return SumFrom(Value::Int(0), call); }, Cost::kScan},
    {".sum(list(uint)) uint", [](const Call& call) { return SumFrom(Value::Uint(0), call); }, Cost::kScan},
    {".sum(list(double)) double", [](const Call& call) { return SumFrom(Value::Double(0), call); },
     Cost::kScan},
    {".sum(list(duration)) duration", [](const Call& call) { return SumFrom(Value::Duration(0), call); },
     Cost::kScan},
    {".indexOf lastIndexOf(list(A), A) int", IndexInList, Cost::kScan},
    {"sets.contains(list(A), list(A)) bool",
     [](const Call& call) { return Value::Bool(ContainsAll(call[0], call[1], call.context)); }, Cost::kSets},
    {"sets.equivalent(list(A), list(A)) bool", AreEquivalent, Cost::kSetsTwice},
    {"sets.intersects(list(A), list(A)) bool", Intersect, Cost::kSets},
});

}  // namespace

Library ListLibrary() { return kListFunctions; }

}  // namespace schedlab::cel
