#include "api/taint.h"

#include <gtest/gtest.h>

namespace schedlab::api {
namespace {

TEST(Toleration, MatchesKeyValueAndEffect) {
  const auto tolerates = [](const Toleration& one) {
    return Tolerates({one}, {"gpu", "a100", "NoSchedule"});
  };
  EXPECT_TRUE(tolerates({"gpu", "", "a100", "NoSchedule"}));
  EXPECT_TRUE(tolerates({"gpu", "Equal", "a100"}));
  EXPECT_TRUE(tolerates({"gpu", "Exists"}));
  EXPECT_TRUE(tolerates({"", "Exists"}));
  EXPECT_FALSE(tolerates({"gpu"}));
  EXPECT_FALSE(tolerates({"tpu", "Exists"}));
  EXPECT_FALSE(tolerates({"", "Exists", "", "NoExecute"}));
  EXPECT_FALSE(tolerates({"gpu", "In", "a100"}));
}

TEST(Taint, EffectAndNotation) {
  EXPECT_TRUE((Taint{"a", "", "NoExecute"}.ForbidsScheduling()));
  EXPECT_FALSE((Taint{"a", "", "PreferNoSchedule"}.ForbidsScheduling()));
  EXPECT_EQ((Taint{"a", "b", "NoSchedule"}.ToString()), "a=b:NoSchedule");
  EXPECT_EQ((Taint{"a", "", "NoSchedule"}.ToString()), "a:NoSchedule");
}

}  // namespace
}  // namespace schedlab::api
