#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

#include "cluster/ids.h"

// Loops over columns: one number for each node.
namespace schedlab::cluster {

using Column = std::span<const int64_t>;

// These take one word of a NodeSet, and give some of the nodes `among` it.

// Where `need` exceeds `have`.
uint64_t Short(Column have, int64_t need, size_t word, uint64_t among);
// The same, with `less` taken from `have` and `more` added. Either may be empty.
uint64_t Short(Column have, Column less, Column more, int64_t need, size_t word, uint64_t among);
uint64_t Unequal(std::span<const uint64_t> a, std::span<const uint64_t> b, size_t word, uint64_t among);
// Where the column has one of the `bits`.
uint64_t HavingAny(std::span<const uint64_t> column, uint64_t bits, size_t word, uint64_t among);

// Turns amounts into doubles in a loop that is to be vectorised. They must be small: not negative, and below
// 2^46. A hundred times a small number is exact as a double, and its quotient by another rounds down to the
// same whole number as in integers.
class SmallAmounts {
 public:
  // Only the newest processors convert several 64-bit integers at once, but one below 2^52 can be laid into
  // the fraction of 2^52.
  double operator()(int64_t amount) {
    constexpr double kBase = 0x1p52;
    const auto bits = static_cast<uint64_t>(amount);
    seen_ |= bits;
    return std::bit_cast<double>((bits & (kLimit - 1)) | std::bit_cast<uint64_t>(kBase)) - kBase;
  }
  // Otherwise the doubles were of no use.
  bool were_small() const { return seen_ < kLimit; }

 private:
  static constexpr uint64_t kLimit = uint64_t{1} << 46;
  uint64_t seen_ = 0;
};

}  // namespace schedlab::cluster
