#include "cluster/columns.h"

#include <gmock/gmock.h>

#include <vector>

#include "cluster/node_set.h"

namespace schedlab::cluster {
namespace {

TEST(Columns, ShortFindsTheNodesThatLackSomething) {
  std::vector<int64_t> have(100);
  for (int64_t i = 0; i < 100; ++i) have[i] = ((i * 7) % 11) - (i % 3);
  // The second word ends with the column, which must not be read beyond.
  for (const uint64_t among : {0xFFFFFFFFFULL, 0x800000000ULL, 0x5A5A5A5A0ULL, 0ULL}) {
    for (const size_t word : {0, 1}) {
      EXPECT_EQ(Short(have, 5, word, among),
                SelectInWord(word, among, [&](NodeId node) { return have[node] < 5; }));
    }
  }
}

TEST(Columns, ShortCountsWhatComesAndGoes) {
  const std::vector<int64_t> have = {5, 5, 4, 4};
  const std::vector<int64_t> change = {1, 0, 1, 0};
  EXPECT_EQ(Short(have, change, {}, 5, 0, 0b1111), 0b1101);
  EXPECT_EQ(Short(have, {}, change, 5, 0, 0b1111), 0b1000);
  EXPECT_EQ(Short(have, change, change, 5, 0, 0b0111), 0b0100);
}

TEST(Columns, SmallAmountsAreOnlyThoseThatADoubleHoldsExactly) {
  constexpr int64_t kLimit = int64_t{1} << 46;
  SmallAmounts small;
  EXPECT_EQ(small(kLimit - 1), kLimit - 1);
  EXPECT_EQ(small(4), 4);
  EXPECT_TRUE(small.were_small());
  for (const int64_t amount : {kLimit, int64_t{-4}}) {
    SmallAmounts other = small;
    other(amount);
    EXPECT_FALSE(other.were_small());
  }
}

}  // namespace
}  // namespace schedlab::cluster
