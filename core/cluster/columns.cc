#include "cluster/columns.h"

#include <bit>

#include "cluster/vectorized.h"

namespace schedlab::cluster {
namespace {

// A table, as WebAssembly cannot shift each lane by its own amount.
constexpr auto kBits = [] {
  std::array<uint64_t, 64> bits{};
  for (size_t i = 0; i < bits.size(); ++i) bits[i] = uint64_t{1} << i;
  return bits;
}();

SCHEDLAB_VECTORIZED uint64_t MarkShort(const int64_t* have, int64_t need, size_t count) {
  uint64_t found = 0;
  for (size_t i = 0; i < count; ++i) found |= kBits[i] & -static_cast<uint64_t>(need > have[i]);
  return found;
}

// Returns the union of all bits. Only the newest processors turn several 64-bit integers into doubles at
// once, but one below 2^52 can be laid into the fraction of 2^52.
SCHEDLAB_VECTORIZED uint64_t Convert(const int64_t* __restrict column, int64_t offset,
                                     const NodeId* __restrict nodes, double* __restrict out, size_t count) {
  constexpr double kBase = 0x1p52;
  uint64_t all = 0;
  for (size_t i = 0; i < count; ++i) {
    const auto value = static_cast<uint64_t>(column[nodes[i]] + offset);
    all |= value;
    out[i] = std::bit_cast<double>(value | std::bit_cast<uint64_t>(kBase)) - kBase;
  }
  return all;
}

}  // namespace

uint64_t Short(Column have, int64_t need, size_t word, uint64_t among) {
  if (among == 0) return 0;
  const size_t skipped = std::countr_zero(among);
  const size_t first = (word * 64) + skipped;
  if (std::has_single_bit(among)) return need > have[first] ? among : 0;
  return among & (Vectorized<MarkShort>(&have[first], need, std::bit_width(among) - skipped) << skipped);
}

bool Gather(Column column, int64_t offset, std::span<const NodeId> nodes, std::span<double> out) {
  constexpr uint64_t kSmall = uint64_t{1} << 46;
  if (!column.empty())
    return Vectorized<Convert>(column.data(), offset, nodes.data(), out.data(), nodes.size()) < kSmall;
  std::ranges::fill(out, static_cast<double>(offset));
  return static_cast<uint64_t>(offset) < kSmall;
}

}  // namespace schedlab::cluster
