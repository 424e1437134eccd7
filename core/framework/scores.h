#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "cluster/node_set.h"

// Arithmetic on the scores of many nodes at once.
namespace schedlab::framework {

inline constexpr int64_t kMaxNodeScore = 100;

struct Extremes {
  int64_t lowest;
  int64_t highest;
};

Extremes ExtremesOf(std::span<const int64_t> scores);

// A bit for each score, set where it is the highest.
void MarkHighest(std::span<const int64_t> scores, std::vector<uint64_t>& marks);

// Adds `points` to the score of each of the nodes that is in `set`.
void AddWhere(const cluster::NodeSet& set, int64_t points, std::span<const cluster::NodeId> nodes,
              std::span<int64_t> scores);

// Adds `weight` times each score to its total. Returns false, and spoils the totals, unless all scores are
// between 0 and kMaxNodeScore.
bool AddWeighted(std::span<const int64_t> scores, int32_t weight, std::span<int64_t> totals);

// Rounds to the nearest whole number, and halves away from zero.
void Round(std::span<const double> values, std::span<int64_t> scores);

// Scales scores so that the highest becomes kMaxNodeScore or, reversed, 0.
void DefaultNormalizeScore(std::span<int64_t> scores, bool reverse);

// Mirrors scores, so that the lowest and the highest change places, and then scales them as above. If the
// highest is 0, all become kMaxNodeScore.
void NormalizeMirrored(std::span<int64_t> scores);

// Stretches scores to run from 0 to kMaxNodeScore, in floating point. Equal scores become 0.
void NormalizeToRange(std::span<int64_t> scores);

}  // namespace schedlab::framework
