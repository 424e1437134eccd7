#include "cluster/columns.h"

#include <algorithm>
#include <array>

#include "cluster/vectorized.h"

namespace schedlab::cluster {
namespace {

SCHEDLAB_VECTORIZED uint64_t MarkShort(const int64_t* have, int64_t need, size_t count) {
  uint64_t found = 0;
  for (size_t i = 0; i < count; ++i) found |= BitIf(i, need > have[i]);
  return found;
}

SCHEDLAB_VECTORIZED uint64_t MarkShortAfter(const int64_t* have, const int64_t* less, const int64_t* more,
                                            int64_t need, size_t count) {
  uint64_t found = 0;
  for (size_t i = 0; i < count; ++i) found |= BitIf(i, need > have[i] - less[i] + more[i]);
  return found;
}

SCHEDLAB_VECTORIZED uint64_t MarkUnequal(const uint64_t* a, const uint64_t* b, size_t count) {
  uint64_t found = 0;
  for (size_t i = 0; i < count; ++i) found |= BitIf(i, a[i] != b[i]);
  return found;
}

SCHEDLAB_VECTORIZED uint64_t MarkHaving(const uint64_t* column, uint64_t bits, size_t count) {
  uint64_t found = 0;
  for (size_t i = 0; i < count; ++i) found |= BitIf(i, (column[i] & bits) != 0);
  return found;
}

// `mark` takes the first of a stretch of nodes, and their number. Whole vectors are quicker than their parts.
template <typename Mark>
uint64_t Among(size_t size, size_t word, uint64_t among, Mark mark) {
  if (among == 0) return 0;
  const size_t first = word * 64;
  if (std::has_single_bit(among)) return mark(first + std::countr_zero(among), size_t{1}) != 0 ? among : 0;
  return among & mark(first, std::min<size_t>(size - first, 64));
}

}  // namespace

uint64_t Short(Column have, int64_t need, size_t word, uint64_t among) {
  return Among(have.size(), word, among,
               [&](size_t first, size_t count) { return Vectorized<MarkShort>(&have[first], need, count); });
}

uint64_t Short(Column have, Column less, Column more, int64_t need, size_t word, uint64_t among) {
  static constexpr std::array<int64_t, 64> kZeros{};
  return Among(have.size(), word, among, [&](size_t first, size_t count) {
    const auto from = [&](Column column) { return column.empty() ? kZeros.data() : &column[first]; };
    return Vectorized<MarkShortAfter>(&have[first], from(less), from(more), need, count);
  });
}

uint64_t Unequal(std::span<const uint64_t> a, std::span<const uint64_t> b, size_t word, uint64_t among) {
  return Among(a.size(), word, among, [&](size_t first, size_t count) {
    return Vectorized<MarkUnequal>(&a[first], &b[first], count);
  });
}

uint64_t HavingAny(std::span<const uint64_t> column, uint64_t bits, size_t word, uint64_t among) {
  return Among(column.size(), word, among, [&](size_t first, size_t count) {
    return Vectorized<MarkHaving>(&column[first], bits, count);
  });
}

}  // namespace schedlab::cluster
