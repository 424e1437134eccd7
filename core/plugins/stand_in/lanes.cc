#include "plugins/stand_in/lanes.h"

#include <cmath>

#include "cluster/vectorized.h"

namespace schedlab::plugins {
namespace {

using Op = LaneOperation;

// NOLINTBEGIN(misc-redundant-expression): only NaN differs from itself, and this test vectorizes.
template <Op kOp>
[[gnu::always_inline]] inline double InOneLane(double a, double b, double c) {
  const auto if_known = [&](double result) { return a == a && b == b ? result : NAN; };
  if constexpr (kOp == Op::kAdd) return a + b;
  if constexpr (kOp == Op::kSubtract) return a - b;
  if constexpr (kOp == Op::kMultiply) return a * b;
  if constexpr (kOp == Op::kDivide) return a / b;
  if constexpr (kOp == Op::kModulo) return a - (std::trunc(a / b) * b);
  if constexpr (kOp == Op::kNegate) return -a;
  if constexpr (kOp == Op::kAbs) return std::abs(a);
  if constexpr (kOp == Op::kMin) return if_known(a < b ? a : b);
  if constexpr (kOp == Op::kMax) return if_known(a < b ? b : a);
  if constexpr (kOp == Op::kCopy) return a;
  if constexpr (kOp == Op::kLess) return if_known(a < b ? 1 : 0);
  if constexpr (kOp == Op::kAtMost) return if_known(a <= b ? 1 : 0);
  if constexpr (kOp == Op::kEqual) return if_known(a == b ? 1 : 0);
  if constexpr (kOp == Op::kUnequal) return if_known(a == b ? 0 : 1);
  if constexpr (kOp == Op::kNot) return 1 - a;
  if constexpr (kOp == Op::kAnd) return a == 0 || b == 0 ? 0 : a * b;
  if constexpr (kOp == Op::kOr) return a == 1 || b == 1 ? 1 : a * b;
  if constexpr (kOp == Op::kChoose) return a == a ? (a == 1 ? b : c) : NAN;
}
// NOLINTEND(misc-redundant-expression)

template <Op kOp, bool kToInt>
SCHEDLAB_VECTORIZED void InEachLane(const Lanes& a, const Lanes& b, const Lanes& c, size_t count,
                                    Lanes& __restrict out) {
  for (size_t i = 0; i < count; ++i) {
    const double result = InOneLane<kOp>(a[i], b[i], c[i]);
    if constexpr (kToInt) {
      const double whole = kOp == Op::kDivide || kOp == Op::kCopy ? std::trunc(result) : result;
      out[i] = std::abs(whole) < kLargestExact ? whole + 0.0 : NAN;  // An int has no -0.
    } else {
      out[i] = result;
    }
  }
}

// Inlined, so that the loops are compiled for the processor that Vectorized chooses.
template <int kFrom = 0>
[[gnu::always_inline]] inline void ChooseLoop(Op operation, bool to_int, const Lanes& a, const Lanes& b,
                                              const Lanes& c, size_t count, Lanes& out) {
  constexpr auto kOp = static_cast<Op>(kFrom);
  if constexpr (kOp != Op::kChoose) {
    if (operation != kOp) return ChooseLoop<kFrom + 1>(operation, to_int, a, b, c, count, out);
  }
  if constexpr (kOp <= Op::kNegate || kOp == Op::kCopy) {
    if (to_int) return InEachLane<kOp, true>(a, b, c, count, out);
  }
  InEachLane<kOp, false>(a, b, c, count, out);
}

}  // namespace

void ApplyToLanes(LaneOperation operation, bool to_int, const Lanes& a, const Lanes& b, const Lanes& c,
                  size_t count, Lanes& out) {
  // Whole vectors need no second loop for the rest.
  cluster::Vectorized<ChooseLoop<>>(operation, to_int, a, b, c, (count + 15) & ~size_t{15}, out);
}

}  // namespace schedlab::plugins
