// The operators, size, and what the macros call.
#include <fmt/format.h>

#include "cel/comparison.h"
#include "cel/library/library.h"
#include "cel/library/time.h"
#include "cel/sorted_map.h"
#include "cel/text.h"

namespace schedlab::cel {
namespace {

enum class Operation : uint8_t { kMultiply, kDivide, kModulo, kAdd, kSubtract };

// Nothing if it overflows.
template <typename Integer>
std::optional<Integer> Calculate(Operation operation, Integer a, Integer b) {
  Integer result = 0;
  bool overflows = false;
  if (operation == Operation::kAdd) {
    overflows = __builtin_add_overflow(a, b, &result);
  } else if (operation == Operation::kSubtract) {
    overflows = __builtin_sub_overflow(a, b, &result);
  } else if (operation == Operation::kMultiply) {
    overflows = __builtin_mul_overflow(a, b, &result);
  } else {
    if constexpr (std::is_signed_v<Integer>) overflows = a == INT64_MIN && b == -1;
    if (!overflows) result = operation == Operation::kDivide ? a / b : a % b;
  }
  return overflows ? std::nullopt : std::optional(result);
}

Value Arithmetic(Operation operation, const Call& call) {
  const Kind kind = call[0].kind();
  if (kind != call[1].kind()) return call.Mismatch();
  if (kind == Kind::kDouble && operation != Operation::kModulo) {
    const double a = call[0].real();
    const double b = call[1].real();
    if (operation >= Operation::kAdd) return Value::Double(operation == Operation::kAdd ? a + b : a - b);
    return Value::Double(operation == Operation::kMultiply ? a * b : a / b);
  }
  if (kind != Kind::kInt && kind != Kind::kUint && (kind != Kind::kDuration || operation < Operation::kAdd)) {
    return call.Mismatch();
  }
  if (call[1].integer() == 0 && operation == Operation::kDivide) return call.context.Fail("division by zero");
  if (call[1].integer() == 0 && operation == Operation::kModulo) return call.context.Fail("modulus by zero");
  if (kind == Kind::kUint) {
    const auto result = Calculate(operation, call[0].natural(), call[1].natural());
    return result ? Value::Uint(*result) : call.context.Fail("unsigned integer overflow");
  }
  const auto result = Calculate(operation, call[0].integer(), call[1].integer());
  if (!result) return call.context.Fail("integer overflow");
  return kind == Kind::kInt ? Value::Int(*result) : Value::Duration(*result);
}

bool AreOfKinds(const Call& call, Kind first, Kind second) {
  return call[0].kind() == first && call[1].kind() == second;
}

Value Subtract(const Call& call) {
  if (AreOfKinds(call, Kind::kTimestamp, Kind::kTimestamp)) {
    return TimeBetween(call[0].time(), call[1].time(), call.context);
  }
  if (!AreOfKinds(call, Kind::kTimestamp, Kind::kDuration)) return Arithmetic(Operation::kSubtract, call);
  if (call[1].integer() == INT64_MIN) return call.context.Fail("integer overflow");
  return TimeAfter(call[0].time(), -call[1].integer(), call.context);
}

Value Multiplicative(const Call& call) { return Arithmetic(static_cast<Operation>(call.variant), call); }

Value Negate(const Call& call) {
  if (call[0].kind() == Kind::kDouble) return Value::Double(-call[0].real());
  const bool is_int = call[0].kind() == Kind::kInt;
  if (!is_int && call[0].kind() != Kind::kDuration) return call.Mismatch();
  if (call[0].integer() == INT64_MIN) return call.context.Fail("integer overflow");
  return is_int ? Value::Int(-call[0].integer()) : Value::Duration(-call[0].integer());
}

// <, <=, > and >=.
Value Relate(const Call& call) {
  const auto order = Compare(call[0], call[1]);
  if (order)
    return Value::Bool(*order == (call.variant < 2 ? -1 : 1) || (*order == 0 && call.variant % 2 == 1));
  const auto is_nan = [](Value value) { return value.kind() == Kind::kDouble && !Compare(value, value); };
  return is_nan(call[0]) || is_nan(call[1]) ? call.context.Fail("NaN values cannot be ordered")
                                            : call.Mismatch();
}

Value Equals(const Call& call) {
  const auto equal = Equal(call[0], call[1], call.context);
  return equal ? Value::Bool(*equal) : call.Mismatch();
}

Value IsIn(const Call& call) {
  if (call[1].kind() == Kind::kMap) return Value::Bool(call[1].map().Contains(call[0], call.context));
  return call[1].kind() == Kind::kList ? Value::Bool(IsAmong(call[0], call[1].list(), call.context))
                                       : call.Mismatch();
}

Value Length(const Call& call) {
  if (call[0].kind() == Kind::kMap) return Value::Int(std::ssize(call[0].map().Keys(call.context)));
  if (call[0].kind() == Kind::kList) return Value::Int(std::ssize(call[0].list()));
  if (call[0].kind() == Kind::kBytes) return Value::Int(std::ssize(call.text(0)));
  return call[0].kind() == Kind::kString ? Value::Int(static_cast<int64_t>(CountCharacters(call.text(0))))
                                         : call.Mismatch();
}

// The map is a macro's accumulator: the empty constant, or one that was made here, which nothing else sees.
Value InsertIntoMap(const Call& call) {
  Context& context = call.context;
  auto* map = call[0].map().Keys(context).empty() ? context.arena().Make<SortedMap>()
                                                  : static_cast<SortedMap*>(const_cast<Map*>(&call[0].map()));
  const bool is_one = call.arguments.size() == 3;
  for (const Value key : is_one ? call.arguments.subspan(1, 1) : call[1].map().Keys(context)) {
    if (!context.Work(1)) break;
    if (map->Contains(key, context)) {
      return context.Fail(fmt::format("insert failed: key {} already exists", ShowBare(key, context)));
    }
    map->Set(key, is_one ? call[2] : call[1].map().Find(key, context).value_or(Value()), context);
  }
  return Value::Of(map);
}

constexpr Dispatch kAnyValues = Dispatch::kUnchecked;

// Where a type is not yet known, the first overload that fits decides it, so they are in cel-go's order.
constexpr auto kOperators = std::to_array<Function>({
    {"!_(bool) bool", [](const Call& call) { return Value::Bool(!call[0].boolean()); }},
    {"-_($) $", Negate, Cost::kUnit, kAnyValues, "double int"},
    {"_==_(A, A) bool", Equals, Cost::kEquals},
    {"_!=_(A, A) bool",
     [](const Call& call) { return Value::Bool(!IsEqual(call[0], call[1], call.context)); }, Cost::kCompare},
    {"_+_(bytes, bytes) bytes", Add, Cost::kConcatenate, kAnyValues},
    {"_+_($, $) $", Add, Cost::kUnit, kAnyValues, "double duration"},
    {"_+_(duration, timestamp) timestamp", Add, Cost::kUnit, kAnyValues},
    {"_+_(timestamp, duration) timestamp", Add, Cost::kUnit, kAnyValues},
    {"_+_(int, int) int", Add, Cost::kUnit, kAnyValues},
    {"_+_(list(A), list(A)) list(A)", Add, Cost::kAppend, kAnyValues},
    {"_+_(string, string) string", Add, Cost::kConcatenate, kAnyValues},
    {"_+_(uint, uint) uint", Add, Cost::kUnit, kAnyValues},
    {"_-_($, $) $", Subtract, Cost::kUnit, kAnyValues, "double duration int"},
    {"_-_(timestamp, duration) timestamp", Subtract, Cost::kUnit, kAnyValues},
    {"_-_(timestamp, timestamp) duration", Subtract, Cost::kUnit, kAnyValues},
    {"_-_(uint, uint) uint", Subtract, Cost::kUnit, kAnyValues},
    {"_*_ _/_(double, double) double", Multiplicative, Cost::kUnit, kAnyValues},
    {"_*_ _/_ _%_($, $) $", Multiplicative, Cost::kUnit, kAnyValues, "int uint"},
    {"_<_ _<=_ _>_ _>=_(bool, bool) bool", Relate, Cost::kUnit, kAnyValues},
    {"_<_ _<=_ _>_ _>=_(int, $) bool", Relate, Cost::kUnit, kAnyValues, "int double uint"},
    {"_<_ _<=_ _>_ _>=_(uint, $) bool", Relate, Cost::kUnit, kAnyValues, "uint double int"},
    {"_<_ _<=_ _>_ _>=_(double, $) bool", Relate, Cost::kUnit, kAnyValues, "double int uint"},
    {"_<_ _<=_ _>_ _>=_($, $) bool", Relate, Cost::kCompare, kAnyValues, "string bytes"},
    {"_<_ _<=_ _>_ _>=_($, $) bool", Relate, Cost::kUnit, kAnyValues, "timestamp duration"},
    {"@in(A, list(A)) bool", IsIn, Cost::kInList, kAnyValues},
    {"@in(A, map(A, B)) bool", IsIn, Cost::kUnit, kAnyValues},
    {"size(bytes) int", Length, Cost::kUnit, kAnyValues},
    {"size(list(A)) int", Length, Cost::kUnit, kAnyValues},
    {"size(map(A, B)) int", Length, Cost::kUnit, kAnyValues},
    {"size(string) int", Length, Cost::kUnit, kAnyValues},
    {".size(bytes) int", Length, Cost::kUnit, kAnyValues},
    {".size(list(A)) int", Length, Cost::kUnit, kAnyValues},
    {".size(map(A, B)) int", Length, Cost::kUnit, kAnyValues},
    {".size(string) int", Length, Cost::kUnit, kAnyValues},
    {"cel.@mapInsert(map(A, B), A, B) map(A, B)", InsertIntoMap},
    {"cel.@mapInsert(map(A, B), map(A, B)) map(A, B)", InsertIntoMap},
    // The evaluator does these itself.
    {"_?_:_(bool, A, A) A"},
    {"_[_](list(A), int) A", nullptr, Cost::kElement},
    {"_[_](map(A, B), A) B", nullptr, Cost::kElement},
    {"_[?_](list(A), int) optional(A)"},
    {"_[_] _[?_](optional(list(A)), int) optional(A)"},
    {"_[?_](map(A, B), A) optional(B)"},
    {"_[_] _[?_](optional(map(A, B)), A) optional(B)"},
});

}  // namespace

Value Add(const Call& call) {
  if (AreOfKinds(call, Kind::kList, Kind::kList)) return call.context.Concatenate(call[0], call[1]);
  if (AreOfKinds(call, Kind::kTimestamp, Kind::kDuration)) {
    return TimeAfter(call[0].time(), call[1].integer(), call.context);
  }
  if (AreOfKinds(call, Kind::kDuration, Kind::kTimestamp)) {
    return TimeAfter(call[1].time(), call[0].integer(), call.context);
  }
  const bool are_bytes = AreOfKinds(call, Kind::kBytes, Kind::kBytes);
  if (!are_bytes && !AreOfKinds(call, Kind::kString, Kind::kString)) return Arithmetic(Operation::kAdd, call);
  const size_t size = call.text(0).size() + call.text(1).size();
  if (!call.context.HasRoomFor(size)) return call.context.cancellation();
  char* joined = call.context.arena().Room<char>(size);
  std::ranges::copy(call.text(1), std::ranges::copy(call.text(0), joined).out);
  return are_bytes ? Value::Bytes({joined, size}) : Value::String({joined, size});
}

Library OperatorLibrary() { return kOperators; }

}  // namespace schedlab::cel
