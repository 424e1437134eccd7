#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// CEL's arithmetic on many nodes at once. An int, a bool and the number of a string are held as doubles. NaN
// stands for an error, and for an int that is too large to be exact.
namespace schedlab::plugins {

inline constexpr size_t kLanes = 128;
inline constexpr double kLargestExact = 0x1p52;

using Lanes = std::array<double, kLanes>;

enum class LaneOperation : uint8_t {
  kAdd,
  kSubtract,
  kMultiply,
  kDivide,
  kModulo,
  kNegate,
  kAbs,
  kMin,
  kMax,
  kCopy,
  kLess,
  kAtMost,
  kEqual,
  kUnequal,
  kNot,
  kAnd,
  kOr,
  kChoose,  // a ? b : c
};

// With `to_int`, the result loses its fraction.
void ApplyToLanes(LaneOperation operation, bool to_int, const Lanes& a, const Lanes& b, const Lanes& c,
                  size_t count, Lanes& out);

}  // namespace schedlab::plugins
