#include "document/scalar.h"

#include <gtest/gtest.h>

namespace schedlab::document {
namespace {

TEST(Scalar, TypeIsThatOfYaml11) {
  for (const char* text : {"", "~", "null", "Null", "NULL"})
    EXPECT_EQ(TypeOfPlainScalar(text), Type::kNull) << text;
  for (const char* text : {"y", "Yes", "ON", "true", "n", "NO", "off", "False"}) {
    EXPECT_EQ(TypeOfPlainScalar(text), Type::kBool) << text;
  }
  for (const char* text : {"0", "-1", "+1", "010", "08", "0x1F", "0b11", "0o17", "1_000", "1.", ".5", "1e3",
                           "1.34", "99999999999999999999"}) {
    EXPECT_EQ(TypeOfPlainScalar(text), Type::kNumber) << text;
  }
  for (const char* text :
       {"yES", "nULL", "1.2.3", "100m", "1e", "0x", "-", ".", "_1", "1:30", "2025-01-31", "12e4567", "--1"}) {
    EXPECT_EQ(TypeOfPlainScalar(text), Type::kString) << text;
  }
}

TEST(Scalar, IsTrue) {
  EXPECT_TRUE(IsTrue("on"));
  EXPECT_FALSE(IsTrue("No"));
}

TEST(Scalar, ToInteger) {
  EXPECT_EQ(ToInteger("010"), 8);
  EXPECT_EQ(ToInteger("08"), 8);
  EXPECT_EQ(ToInteger("-0x1F"), -31);
  EXPECT_EQ(ToInteger("1_000"), 1000);
  EXPECT_EQ(ToInteger("1e3"), 1000);
  EXPECT_EQ(ToInteger("2.0"), 2);
  EXPECT_EQ(ToInteger("9223372036854775807"), INT64_MAX);
  EXPECT_EQ(ToInteger("-9223372036854775808"), INT64_MIN);
  EXPECT_EQ(ToInteger("9223372036854775808"), std::nullopt);
  EXPECT_EQ(ToInteger("1.5"), std::nullopt);
}

TEST(Scalar, ToDecimal) {
  EXPECT_EQ(ToDecimal("0x10"), "16");
  EXPECT_EQ(ToDecimal("1e3"), "1000");
  EXPECT_EQ(ToDecimal("1_0.5"), "10.5");
}

}  // namespace
}  // namespace schedlab::document
