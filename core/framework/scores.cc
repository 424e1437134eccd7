// Processors do not divide several integers at once, nor convert several 64-bit ones to doubles. So scores
// that are small enough for it to be exact go through 32 bits and doubles, and others take the plain way.
#include "framework/scores.h"

#include <algorithm>
#include <cmath>

#include "cluster/vectorized.h"

namespace schedlab::framework {
namespace {

constexpr int64_t kSmall = 1 << 22;

bool AreSmall(Extremes extremes) { return extremes.lowest > -kSmall && extremes.highest < kSmall; }

SCHEDLAB_VECTORIZED Extremes FindExtremes(std::span<const int64_t> scores) {
  int64_t lowest = INT64_MAX;
  int64_t highest = INT64_MIN;
  for (const int64_t score : scores) {
    lowest = score < lowest ? score : lowest;
    highest = score > highest ? score : highest;
  }
  return {lowest, highest};
}

SCHEDLAB_VECTORIZED int64_t FindHighest(std::span<const int64_t> scores) {
  int64_t highest = INT64_MIN;
  for (const int64_t score : scores) highest = score > highest ? score : highest;
  return highest;
}

SCHEDLAB_VECTORIZED uint64_t MarkEqual(std::span<const int64_t> scores, int64_t wanted) {
  uint64_t found = 0;
  for (size_t i = 0; i < scores.size(); ++i) found |= cluster::BitIf(i, scores[i] == wanted);
  return found;
}

SCHEDLAB_VECTORIZED int64_t UnionOfBits(std::span<const int64_t> scores) {
  int64_t bits = 0;
  for (const int64_t score : scores) bits |= score;
  return bits;
}

// Returns a negative number if a score is out of range.
template <bool kWeighted>
SCHEDLAB_VECTORIZED int64_t Accumulate(const int64_t* __restrict scores, int32_t weight,
                                       int64_t* __restrict totals, size_t count) {
  int64_t signs = 0;
  for (size_t i = 0; i < count; ++i) {
    signs |= scores[i] | (kMaxNodeScore - scores[i]);
    totals[i] += kWeighted ? int64_t{static_cast<int32_t>(scores[i])} * weight : scores[i];
  }
  return signs;
}

// Returns whether all were small.
SCHEDLAB_VECTORIZED bool RoundSmall(const double* __restrict values, int64_t* __restrict scores,
                                    size_t count) {
  int64_t outside = 0;
  for (size_t i = 0; i < count; ++i) {
    const bool small = std::abs(values[i] - kSmall) <= kSmall;
    const double value = small ? values[i] : 0;
    outside |= small ? 0 : 1;
    scores[i] = static_cast<int32_t>(value + value) - static_cast<int32_t>(value);
  }
  return outside == 0;
}

// Each becomes kMaxNodeScore * (origin + direction * score) / divisor.
SCHEDLAB_VECTORIZED void ScaleSmall(std::span<int64_t> scores, double origin, double direction,
                                    double divisor) {
  for (int64_t& score : scores) {
    score =
        static_cast<int32_t>(kMaxNodeScore * (origin + (direction * static_cast<int32_t>(score))) / divisor);
  }
}

void Scale(std::span<int64_t> scores, Extremes extremes, int64_t origin, int64_t direction) {
  if (AreSmall(extremes)) {
    cluster::Vectorized<ScaleSmall>(scores, static_cast<double>(origin), static_cast<double>(direction),
                                    static_cast<double>(extremes.highest));
  } else {
    for (int64_t& score : scores) score = kMaxNodeScore * (origin + (direction * score)) / extremes.highest;
  }
}

SCHEDLAB_VECTORIZED void StretchSmall(std::span<int64_t> scores, int64_t lowest, double range) {
  for (int64_t& score : scores)
    score = static_cast<int32_t>(kMaxNodeScore * (static_cast<int32_t>(score - lowest) / range));
}

}  // namespace

Extremes ExtremesOf(std::span<const int64_t> scores) { return cluster::Vectorized<FindExtremes>(scores); }

void MarkHighest(std::span<const int64_t> scores, std::vector<uint64_t>& marks) {
  const int64_t highest = cluster::Vectorized<FindHighest>(scores);
  marks.clear();
  for (size_t first = 0; first < scores.size(); first += 64)
    marks.push_back(cluster::Vectorized<MarkEqual>(
        scores.subspan(first, std::min<size_t>(scores.size() - first, 64)), highest));
}

void AddWhere(const cluster::NodeSet& set, int64_t points, std::span<const cluster::NodeId> nodes,
              std::span<int64_t> scores) {
  for (size_t i = 0; i < nodes.size(); ++i) scores[i] += set.Has(nodes[i]) ? points : 0;
}

bool AddWeighted(std::span<const int64_t> scores, int32_t weight, std::span<int64_t> totals) {
  if (weight == 1)
    return cluster::Vectorized<Accumulate<false>>(scores.data(), 1, totals.data(), scores.size()) >= 0;
  return cluster::Vectorized<Accumulate<true>>(scores.data(), weight, totals.data(), scores.size()) >= 0;
}

void Round(std::span<const double> values, std::span<int64_t> scores) {
  if (cluster::Vectorized<RoundSmall>(values.data(), scores.data(), values.size())) return;
  for (size_t i = 0; i < values.size(); ++i) scores[i] = std::llround(values[i]);
}

void DefaultNormalizeScore(std::span<int64_t> scores, bool reverse) {
  const Extremes extremes = cluster::Vectorized<UnionOfBits>(scores) != 0 ? ExtremesOf(scores) : Extremes{};
  if (extremes.highest <= 0) {
    if (reverse) std::ranges::fill(scores, kMaxNodeScore);
    return;
  }
  Scale(scores, extremes, 0, 1);
  if (!reverse) return;
  for (int64_t& score : scores) score = kMaxNodeScore - score;
}

void NormalizeMirrored(std::span<int64_t> scores) {
  const Extremes extremes = ExtremesOf(scores);
  if (extremes.highest <= 0) {
    std::ranges::fill(scores, kMaxNodeScore);
  } else {
    Scale(scores, extremes, extremes.highest + extremes.lowest, -1);
  }
}

void NormalizeToRange(std::span<int64_t> scores) {
  const Extremes extremes = ExtremesOf(scores);
  const auto range = static_cast<double>(extremes.highest - extremes.lowest);
  if (range <= 0) {
    std::ranges::fill(scores, 0);
  } else if (AreSmall(extremes)) {
    cluster::Vectorized<StretchSmall>(scores, extremes.lowest, range);
  } else {
    for (int64_t& score : scores)
      score = static_cast<int64_t>(kMaxNodeScore * (static_cast<double>(score - extremes.lowest) / range));
  }
}

}  // namespace schedlab::framework
