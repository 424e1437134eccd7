#include "api/hash_index.h"

#include <gtest/gtest.h>

namespace schedlab::api {
namespace {

TEST(HashIndex, FindsEachOfManyWhoseHashesCollide) {
  HashIndex index;
  const auto find = [&](uint32_t wanted) {
    return index.Find(SIZE_MAX - (wanted % 3), [&](uint32_t id) { return id == wanted; });
  };
  for (uint32_t id = 0; id < 70; ++id) {
    EXPECT_EQ(find(id), std::nullopt);
    index.Add(SIZE_MAX - (id % 3), id);
  }
  for (uint32_t id = 0; id < 70; ++id) EXPECT_EQ(find(id), id);
}

}  // namespace
}  // namespace schedlab::api
