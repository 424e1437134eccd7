#include "api/time.h"

#include <gtest/gtest.h>

namespace schedlab::api {
namespace {

std::string Rewritten(std::string_view text) {
  const auto duration = Duration::Parse(text);
  return duration ? duration->ToString() : "refused";
}

TEST(Duration, ReadsAndWritesAsGoDoes) {
  EXPECT_EQ(Duration::Parse("1m0.5s"), Duration{60'500'000'000});
  EXPECT_EQ(Rewritten("0"), "0s");
  EXPECT_EQ(Rewritten("90s"), "1m30s");
  EXPECT_EQ(Rewritten("1.5h"), "1h30m0s");
  EXPECT_EQ(Rewritten("-.5s"), "-500ms");
  EXPECT_EQ(Rewritten("+1500us"), "1.5ms");
  EXPECT_EQ(Rewritten("1\u00B5s1\u03BCs"), "2\u00B5s");
  EXPECT_EQ(Rewritten("999ns"), "999ns");
  EXPECT_EQ(Rewritten("9223372036854775807ns"), "2562047h47m16.854775807s");
}

TEST(Duration, Refuses) {
  for (const char* text :
       {"", "-", "5", "s", ".s", "1d", "1 s", "1h-5m", "2562048h", "9223372036854775808ns"}) {
    EXPECT_EQ(Rewritten(text), "refused") << text;
  }
}

TEST(Time, ReadsRfc3339) {
  const Time noon{1'738'324'800'000'000'000};
  EXPECT_EQ(Time::Parse("2025-01-31T12:00:00Z"), noon);
  EXPECT_EQ(Time::Parse("2025-01-31T17:30:00+05:30"), noon);
  EXPECT_EQ(Time::Parse("2025-01-31T04:00:00.25-08:00"), noon + Duration{250'000'000});
  EXPECT_LT(Time::Parse("0001-01-01T00:00:00Z").value(), Time{});
  EXPECT_TRUE(Time::Parse("2024-02-29T00:00:00Z"));
}

TEST(Time, Refuses) {
  for (const char* text :
       {"", "2025-01-31", "2025-01-31T12:00:00", "2025-01-31 12:00:00Z", "2025-02-29T00:00:00Z",
        "2025-13-01T00:00:00Z", "2025-01-31T24:00:00Z", "2025-01-31T12:00:00.Z"}) {
    EXPECT_FALSE(Time::Parse(text)) << text;
  }
}

TEST(Time, ArithmeticStaysInRange) {
  const Time last = Time::Parse("9999-12-31T23:59:59Z").value();
  EXPECT_GT(last + Duration::Seconds(INT64_MAX), last);
  EXPECT_GT(last - Time::Parse("0001-01-01T00:00:00Z").value(), Duration{});
}

}  // namespace
}  // namespace schedlab::api
