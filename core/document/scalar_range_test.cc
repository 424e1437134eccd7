#include "document/scalar_range.h"

#include "document/test_support.h"

namespace schedlab::document {
namespace {

// Of `part` in the member `e`.
std::string RangeOf(std::string_view part, const std::string& text) {
  const Parsed parsed(text);
  EXPECT_THAT(parsed.errors, IsEmpty());
  const Value member = parsed.first()["e"];
  const size_t begin = part.empty() ? member.text().size() : member.text().find(part);
  const auto [start, end] = RangeInScalar(member, begin, begin + part.size());
  return Place(start) + "-" + Place(end);
}

TEST(RangeInScalar, FollowsEachStyle) {
  EXPECT_EQ(RangeOf("bad", "e: a && bad"), "1:9-1:12");
  EXPECT_EQ(RangeOf("bad", "e:\n  a &&\n\n    bad || c"), "4:5-4:8");
  EXPECT_EQ(RangeOf("bad", "e: 'a == ''é'' && bad'"), "1:19-1:22");
  EXPECT_EQ(RangeOf("bad", R"(e: "a[\"\x41\"]\n&& bad")"), "1:21-1:24");
  EXPECT_EQ(RangeOf("bad", "e: \"a &\\\n  & bad\""), "2:5-2:8");
  EXPECT_EQ(RangeOf("bad", "e: |- # why\n  a &&\n    bad\n"), "3:5-3:8");
  EXPECT_EQ(RangeOf("bad", "e: >\r\n  a &&\r\n  bad\r\n"), "3:3-3:6");
  EXPECT_EQ(RangeOf("bad", "'e' : &anchor !!str # why\n  a && bad"), "2:8-2:11");
  EXPECT_EQ(RangeOf("bad", R"({"e":"\ud83d\ude00\u0020\u0026 bad"})"), "1:32-1:35");
}

TEST(RangeInScalar, MaySpanLines) { EXPECT_EQ(RangeOf("b +\nc", "e: |\n  a(b +\n  c)\n"), "2:5-3:4"); }

TEST(RangeInScalar, GivesTheLastCharacterForTheEnd) { EXPECT_EQ(RangeOf("", "e: |\n  a ==\n"), "2:6-2:7"); }

TEST(RangeInScalar, GivesTheKeyWhereNothingIsSpelt) {
  EXPECT_EQ(RangeOf("bad", "a: &x bad\ne: *x"), "2:1-2:1");
  EXPECT_EQ(RangeOf("", "e: ''"), "1:1-1:1");
}

}  // namespace
}  // namespace schedlab::document
