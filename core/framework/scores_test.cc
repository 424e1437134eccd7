// The loops that take several nodes at once, against the formulas that they stand for.
#include "framework/scores.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <random>
#include <vector>

namespace schedlab::framework {
namespace {

using Scores = std::vector<int64_t>;

// Of every length around a vector's, and on both sides of what counts as small.
std::vector<Scores> Samples() {
  std::mt19937_64 random(1);  // NOLINT(bugprone-random-generator-seed): a test must repeat.
  std::vector<Scores> samples;
  for (const int bits : {1, 7, 21, 22, 23, 50}) {
    for (size_t size = 1; size < 40; ++size) {
      for (int64_t& score : samples.emplace_back(size)) score = static_cast<int64_t>(random() >> (64 - bits));
    }
  }
  return samples;
}

template <typename Normalize, typename Formula>
void ExpectAgreement(Normalize normalize, Formula formula) {
  for (Scores scores : Samples()) {
    const auto [lowest, highest] = std::ranges::minmax(scores);
    Scores expected = scores;
    for (int64_t& score : expected) score = formula(score, lowest, highest);
    normalize(scores);
    ASSERT_EQ(scores, expected);
  }
}

Scores Normalized(Scores scores, bool reverse = false) {
  DefaultNormalizeScore(scores, reverse);
  return scores;
}

TEST(DefaultNormalizeScore, ScalesToTheHighest) {
  EXPECT_EQ(Normalized({1, 2, 3, 4}), (Scores{25, 50, 75, 100}));
  EXPECT_EQ(Normalized({1000, 10, 20, 30}), (Scores{100, 1, 2, 3}));
  EXPECT_EQ(Normalized({1, 1, 1, 1}), (Scores{100, 100, 100, 100}));
  EXPECT_EQ(Normalized({1000, 1, 1, 1}), (Scores{100, 0, 0, 0}));
  EXPECT_EQ(Normalized({0, 0, 0, 0}), (Scores{0, 0, 0, 0}));

  EXPECT_EQ(Normalized({1, 2, 3, 4}, /*reverse=*/true), (Scores{75, 50, 25, 0}));
  EXPECT_EQ(Normalized({1000, 10, 20, 30}, /*reverse=*/true), (Scores{0, 99, 98, 97}));
  EXPECT_EQ(Normalized({0, 1, 1, 1}, /*reverse=*/true), (Scores{100, 0, 0, 0}));
  EXPECT_EQ(Normalized({0, 0, 0, 0}, /*reverse=*/true), (Scores{100, 100, 100, 100}));
}

TEST(Scores, AreScaledToTheHighest) {
  const auto scaled = [](int64_t score, int64_t, int64_t highest) {
    return highest == 0 ? 0 : 100 * score / highest;
  };
  ExpectAgreement([](Scores& scores) { DefaultNormalizeScore(scores, false); }, scaled);
  ExpectAgreement(
      [](Scores& scores) { DefaultNormalizeScore(scores, true); },
      [&](int64_t score, int64_t lowest, int64_t highest) { return 100 - scaled(score, lowest, highest); });
}

TEST(Scores, AreMirrored) {
  ExpectAgreement(NormalizeMirrored, [](int64_t score, int64_t lowest, int64_t highest) {
    return highest == 0 ? 100 : 100 * (highest + lowest - score) / highest;
  });
}

TEST(Scores, AreStretchedInFloatingPoint) {
  ExpectAgreement(NormalizeToRange, [](int64_t score, int64_t lowest, int64_t highest) {
    const auto range = static_cast<double>(highest - lowest);
    return range > 0 ? static_cast<int64_t>(100 * (static_cast<double>(score - lowest) / range)) : 0;
  });
}

TEST(Scores, HalvesRoundAwayFromZero) {
  Scores scores(5);
  Round(std::vector{0.49999999999999994, 0.5, 1.5, 2.5, 2.4}, scores);
  EXPECT_THAT(scores, testing::ElementsAre(0, 1, 2, 3, 2));
  Round(std::vector{-0.5, -2.5, 1e15 + 0.5, 0.0, 3e9}, scores);
  EXPECT_THAT(scores, testing::ElementsAre(-1, -3, 1'000'000'000'000'001, 0, 3'000'000'000));
}

TEST(Scores, OneOutOfRangeIsNoticedWhereverItStands) {
  for (const int64_t wrong : {int64_t{-1}, int64_t{101}, int64_t{1} << 32}) {
    for (size_t at = 0; at < 19; ++at) {
      Scores scores(19, 100);
      Scores totals(19, 1);
      ASSERT_TRUE(AddWeighted(scores, 3, totals));
      ASSERT_EQ(totals, Scores(19, 301));
      scores[at] = wrong;
      ASSERT_FALSE(AddWeighted(scores, 3, totals));
    }
  }
}

}  // namespace
}  // namespace schedlab::framework
