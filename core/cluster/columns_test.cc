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

TEST(Columns, GatherTakesOnlyWhatADoubleHoldsExactly) {
  constexpr int64_t kLimit = int64_t{1} << 46;
  const std::vector<int64_t> column = {3, kLimit - 2, -5};
  std::vector<double> out(2);
  EXPECT_TRUE(Gather(column, 1, std::vector<NodeId>{1, 0}, out));
  EXPECT_THAT(out, testing::ElementsAre(kLimit - 1, 4));
  EXPECT_FALSE(Gather(column, 2, std::vector<NodeId>{1, 0}, out));
  EXPECT_FALSE(Gather(column, 1, std::vector<NodeId>{0, 2}, out));
}

}  // namespace
}  // namespace schedlab::cluster
