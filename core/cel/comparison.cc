#include "cel/comparison.h"

#include <algorithm>
#include <cmath>

namespace schedlab::cel {
namespace {

template <typename T>
int Order(T a, T b) {
  return a < b ? -1 : b < a ? 1 : 0;
}

bool IsNumber(Value value) { return value.kind() >= Kind::kInt && value.kind() <= Kind::kDouble; }

double AsDouble(Value number) {
  if (number.kind() == Kind::kDouble) return number.real();
  return number.kind() == Kind::kInt ? static_cast<double>(number.integer())
                                     : static_cast<double>(number.natural());
}

std::optional<int> CompareNumbers(Value a, Value b) {
  if (a.kind() == Kind::kDouble || b.kind() == Kind::kDouble) {
    if (std::isunordered(AsDouble(a), AsDouble(b))) return std::nullopt;
    return Order(AsDouble(a), AsDouble(b));
  }
  const auto is_negative = [](Value number) { return number.kind() == Kind::kInt && number.integer() < 0; };
  if (is_negative(a) != is_negative(b)) return is_negative(a) ? -1 : 1;
  return Order(a.natural(), b.natural());
}

// Inside a list or a map, an error does not count as a difference.
bool MayBeEqual(Value a, Value b, Context& context) { return Equal(a, b, context).value_or(true); }

bool AreEqualMaps(const Map& a, const Map& b, Context& context) {
  const auto keys = a.Keys(context);
  return keys.size() == b.Keys(context).size() && std::ranges::all_of(keys, [&](Value key) {
           const auto left = a.Find(key, context);
           const auto right = b.Find(key, context);
           return left && right && MayBeEqual(*left, *right, context);
         });
}

}  // namespace

std::optional<bool> Equal(Value a, Value b, Context& context) {
  if (!context.Work(1)) return false;
  if (IsNumber(a) && IsNumber(b)) return CompareNumbers(a, b) == 0;
  if (a.kind() == Kind::kOpaque && b.kind() != Kind::kNull) {
    return a.type_name() == b.type_name() ? a.opaque().Equals(b.opaque()) : std::nullopt;
  }
  if (a.kind() != b.kind()) return false;
  switch (a.kind()) {
    case Kind::kNull:
      return true;
    case Kind::kString:
    case Kind::kBytes:
    case Kind::kType:
      return context.Work(std::min(a.text().size(), b.text().size()) / 64) && a.text() == b.text();
    case Kind::kList:
      return std::ranges::equal(a.list(), b.list(),
                                [&](Value x, Value y) { return MayBeEqual(x, y, context); });
    case Kind::kMap:
      return AreEqualMaps(a.map(), b.map(), context);
    case Kind::kOptional:
      if (a.optional() == nullptr || b.optional() == nullptr) return a.optional() == b.optional();
      return Equal(*a.optional(), *b.optional(), context);
    default:
      return Compare(a, b) == 0;
  }
}

bool IsAmong(Value value, std::span<const Value> list, Context& context) {
  return !context.is_cancelled() &&
         std::ranges::any_of(list, [&](Value element) { return IsEqual(value, element, context); });
}

bool IsOrdered(Kind kind) { return kind >= Kind::kBool && kind <= Kind::kTimestamp; }

std::optional<int> Compare(Value a, Value b) {
  if (IsNumber(a) && IsNumber(b)) return CompareNumbers(a, b);
  if (a.kind() != b.kind() || !IsOrdered(a.kind())) return std::nullopt;
  if (a.kind() == Kind::kString || a.kind() == Kind::kBytes) return Order(a.text().compare(b.text()), 0);
  if (a.kind() == Kind::kTimestamp && a.time().seconds == b.time().seconds) {
    return Order(a.time().nanoseconds, b.time().nanoseconds);
  }
  return Order(a.integer(), b.integer());
}

}  // namespace schedlab::cel
