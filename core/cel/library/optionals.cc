// Values that may be absent.
#include <fmt/format.h>

#include "cel/library/library.h"

namespace schedlab::cel {
namespace {

bool IsZero(Value value, Context& context) {
  switch (value.kind()) {
    case Kind::kNull:
      return true;
    case Kind::kDouble:
      return value.real() == 0;
    case Kind::kString:
    case Kind::kBytes:
      return value.text().empty();
    case Kind::kTimestamp:
      return value.time().seconds == -62'135'596'800 && value.time().nanoseconds == 0;  // The year 1.
    case Kind::kList:
      return value.list().empty();
    case Kind::kMap:
      return value.map().Keys(context).empty();
    default:
      return value.kind() <= Kind::kDuration && value.integer() == 0;
  }
}

Value OfNonZero(const Call& call) {
  return IsZero(call[0], call.context) ? Value::Optional(nullptr) : call.context.Some(call[0]);
}

Value Dereference(const Call& call) {
  return call[0].optional() != nullptr ? *call[0].optional()
                                       : call.context.Fail("optional.none() dereference");
}

Value FirstOrLast(const Call& call) {
  const auto list = call[0].list();
  return Value::Optional(list.empty() ? nullptr : call.variant == 0 ? &list.front() : &list.back());
}

Value Unwrap(const Call& call) {
  std::vector<Value> present;
  call.context.Work(call[0].list().size());
  for (const Value element : call[0].list()) {
    if (element.kind() != Kind::kOptional) {
      return call.context.Fail(fmt::format("value {} is not optional", ShowBare(element, call.context)));
    }
    if (element.optional() != nullptr) present.push_back(*element.optional());
  }
  return call.context.List(present);
}

constexpr auto kOptionalFunctions = std::to_array<Function>({
    {"optional.of(A) optional(A)", [](const Call& call) { return call.context.Some(call[0]); }},
    {"optional.ofNonZeroValue(A) optional(A)", OfNonZero},
    {"optional.none() optional(A)", [](const Call&) { return Value::Optional(nullptr); }},
    {"optional.unwrap(list(optional(A))) list(A)", Unwrap},
    {".unwrapOpt(list(optional(A))) list(A)", Unwrap},
    {".value(optional(A)) A", Dereference},
    {".hasValue(optional(A)) bool",
     [](const Call& call) { return Value::Bool(call[0].optional() != nullptr); }},
    {".first last(list(A)) optional(A)", FirstOrLast},
    // The evaluator does these itself.
    {".or(optional(A), optional(A)) optional(A)"},
    {".orValue(optional(A), A) A"},
});

}  // namespace

Library OptionalLibrary() { return kOptionalFunctions; }

}  // namespace schedlab::cel
