#pragma once

#include <optional>
#include <span>

#include "cel/context.h"

namespace schedlab::cel {

// Numbers are equal across their types, and other values of different types are not. Nothing is an error,
// which a library's value on the left gives against another type.
std::optional<bool> Equal(Value a, Value b, Context& context);
inline bool IsEqual(Value a, Value b, Context& context) { return Equal(a, b, context).value_or(false); }
bool IsAmong(Value value, std::span<const Value> list, Context& context);

bool IsOrdered(Kind kind);
// -1, 0 or 1. Nothing for NaN, and for types without an order between them.
std::optional<int> Compare(Value a, Value b);

}  // namespace schedlab::cel
