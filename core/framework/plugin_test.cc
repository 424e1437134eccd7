#include "framework/plugin.h"

#include <gtest/gtest.h>

#include <cstdint>
#include <vector>

namespace schedlab::framework {
namespace {

using Scores = std::vector<int64_t>;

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

}  // namespace
}  // namespace schedlab::framework
