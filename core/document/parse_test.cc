#include "document/parse.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "document/input_limits.h"
#include "document/test_support.h"

namespace schedlab::document {
namespace {

// The documents, or else the first error.
std::string Read(std::string text) {
  const Parsed parsed(std::move(text));
  return parsed.errors.empty() ? parsed.dump() : parsed.errors[0];
}

std::string Utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    const auto low = static_cast<char>(unit & 0xFF);
    const auto high = static_cast<char>(unit >> 8);
    bytes.append({big_endian ? high : low, big_endian ? low : high});
  }
  return bytes;
}

TEST(Parse, TellsHowFarItHasComeInOneLongList) {
  std::string text = "a: 1\n---\nitems:\n";
  while (text.size() < 300'000) text += "- name: " + std::string(90, 'x') + "\n";
  std::vector<size_t> reports;
  Diagnostics diagnostics;
  Parse("in.yaml", text, diagnostics, OneByOne, [&](size_t bytes) { reports.push_back(bytes); });
  EXPECT_TRUE(diagnostics.empty());
  EXPECT_LT(std::ranges::max(reports), 70'000);
  EXPECT_EQ(std::reduce(reports.begin(), reports.end()), text.size());
}

TEST(Position, OfAMemberIsItsKey) {
  const Parsed parsed("# note\na:\n  b:\n  list:\n  - x\n  - {k: v}\n---\nc: 1\n");
  EXPECT_EQ(parsed.PlaceOf("[0].a"), "2:1");
  EXPECT_EQ(parsed.PlaceOf("[0].a.b"), "3:3");
  EXPECT_EQ(parsed.PlaceOf("[0].a.list[0]"), "5:5");
  EXPECT_EQ(parsed.PlaceOf("[0].a.list[1].k"), "6:6");
  EXPECT_EQ(parsed.PlaceOf("[1].c"), "8:1");
  EXPECT_EQ(parsed.tree->documents().position().file, "in.yaml");
}

TEST(Position, OfAnEmptyElementIsItsDash) {
  EXPECT_EQ(Parsed("a:\n  - x\n  -\n\n  # note - here\n  - y\n").PlaceOf("[0].a[1]"), "3:3");
}

TEST(Position, CountsCharactersNotBytes) {
  EXPECT_EQ(Parsed("{é: 日本😀, b: 1}").PlaceOf("[0].b"), "1:10");
  EXPECT_EQ(Parsed(R"({"é": "日本😀", "b": 1})").PlaceOf("[0].b"), "1:14");
}

TEST(Position, WithCarriageReturns) {
  const Parsed parsed("a: 1\r\nb:\r\n  c: x\r\n---\r\nd: |\r\n  y\r\ne: 2\r\n");
  EXPECT_EQ(parsed.dump(), "[{a: 1, b: {c: \"x\"}}, {d: \"y\n\", e: 2}]");
  EXPECT_EQ(parsed.PlaceOf("[0].b.c"), "3:3");
  EXPECT_EQ(parsed.PlaceOf("[1].e"), "7:1");
}

TEST(Position, OfEveryKindOfJsonValue) {
  const Parsed parsed(R"({"a": [12, "x", true, null, {}, [], "q\"\u00e9\\", -1.5], "k\n\"": 1, "z": {}})");
  std::vector<int> columns;
  for (const Value value : Nearest(parsed.tree->documents(), "[0].a"))
    columns.push_back(value.position().column);
  EXPECT_THAT(columns, ElementsAre(8, 12, 17, 23, 29, 33, 37, 52));
  EXPECT_EQ(parsed.PlaceOf("[0]"), "1:1");
  EXPECT_EQ(parsed.PlaceOf("[0].a"), "1:2");
  EXPECT_EQ(parsed.PlaceOf("[0].k\n\""), "1:59");
  EXPECT_EQ(parsed.PlaceOf("[0].z"), "1:71");
}

TEST(Position, FarAlongOneLine) {
  std::string text = R"({"a":")";
  for (int i = 0; i < 10'000; ++i) text += "日";
  const Parsed parsed(text + "\",\"b\":1,\n\"c\":2}");
  EXPECT_EQ(parsed.PlaceOf("[0].b"), "1:10009");
  EXPECT_EQ(parsed.PlaceOf("[0].c"), "2:1");
}

TEST(Encoding, ByteOrderMarks) {
  const std::string mark = "\xEF\xBB\xBF";
  EXPECT_EQ(Parsed(mark + "a: 1").PlaceOf("[0].a"), "1:1");
  EXPECT_EQ(Read(mark + R"({"a": 1})"), "[{a: 1}]");
  const Parsed joined("a: 1\n---\n" + mark + "b: 2\nc: 3\n");
  EXPECT_EQ(joined.dump(), "[{a: 1}, {b: 2, c: 3}]");
  EXPECT_EQ(joined.PlaceOf("[1].b"), "3:1");
  EXPECT_EQ(joined.PlaceOf("[1].c"), "4:1");
  EXPECT_EQ(Read("a: 1\n" + mark + "---\nb: 2\n"), "[{a: 1}, {b: 2}]");
  EXPECT_EQ(Read(mark + R"({"a": 1})" + "\n" + mark + R"({"b": 2})"), "[{a: 1}, {b: 2}]");
}

TEST(Encoding, Utf16) {
  for (const bool big_endian : {false, true}) {
    EXPECT_EQ(Read(Utf16(u"\uFEFFa: é😀\r\nb: 2", big_endian)), R"([{a: "é😀", b: 2}])");
    EXPECT_EQ(Read(Utf16(u"\uFEFF", big_endian)), "[]");
    EXPECT_THAT(Read(Utf16(u"\uFEFFa: \xD800x", big_endian)), StartsWith("1:4 error syntax"));
    EXPECT_THAT(Read(Utf16(u"\uFEFFa: b", big_endian) + "c"), HasSubstr("not valid UTF-16"));
  }
}

TEST(Encoding, RefusesWhatIsNotText) {
  EXPECT_EQ(Read("a: 1\nb: caf\xE9\n"),
            "2:7 error syntax: this byte is not UTF-8 text; save the file as UTF-8");
  EXPECT_THAT(Read("a: \xE6\x97"), StartsWith("1:4 error syntax"));
  EXPECT_THAT(Read(Utf16(u"a: 1", false)), StartsWith("1:2 error syntax"));
  EXPECT_THAT(Read("\x1F\x8B\x08"), HasSubstr("gunzip"));
}

TEST(Yaml, LeavesOutEmptyDocuments) {
  EXPECT_EQ(Read(""), "[]");
  EXPECT_EQ(Read("# only\n---\n---\n# this\n--- # too\na: 1\n...\n---\n"), "[{a: 1}]");
  EXPECT_EQ(Read("%YAML 1.1\n---\na: 1\n"), "[{a: 1}]");
}

TEST(Yaml, DashesInsideAScalarStartNoDocument) {
  EXPECT_EQ(Read("a: |\n  ---\n  b\n---x: 1\n"), "[{a: \"---\nb\n\", ---x: 1}]");
}

TEST(Yaml, ASeparatorNeedsNoSpaceBeforeItsComment) {
  EXPECT_EQ(Read("---# one\na: 1\n---# Source: x\nb: 2\n---#"), Read("a: 1\n---\nb: 2\n"));
}

TEST(Yaml, QuotesAndTagsDecideTheType) {
  EXPECT_EQ(Read("[yes, 'yes', \"1\", 1, ~, 'null', !!str 5, !!int '5', !!str null, !!null '']"),
            R"([[yes, "yes", "1", 1, null, "null", "5", 5, "null", null]])");
  EXPECT_EQ(Read("[!!binary d2Vi, !!binary /w==, !Ref 5]"), R"([["web", "/w==", "5"]])");
  EXPECT_EQ(Read("a: |-\n  1\n"), R"([{a: "1"}])");
}

TEST(Yaml, KeysBecomeWhatTheyMean) {
  EXPECT_EQ(Read("{on: 1, 'on': 2, 0x10: 3, n: 4, 1.10: 5}"), "[{true: 1, on: 2, 16: 3, false: 4, 1.1: 5}]");
  EXPECT_EQ(Read("? [a]\n: 1\n"), "1:3 error syntax: a key must be a string, not a list or a map");
}

TEST(Yaml, StrayCommaEnds) {
  EXPECT_THAT(Read(","), StartsWith("1:1 error syntax"));
  EXPECT_THAT(Read("{a: 1},"), StartsWith("1:7 error syntax"));
  EXPECT_THAT(Read(R"({"a":1},)"), StartsWith("1:8 error syntax"));
}

TEST(Yaml, UnclosedQuote) {
  EXPECT_EQ(Read("a: 1\nb: \"x\nc: 2\n"), "2:4 error syntax: this quote is never closed");
  EXPECT_EQ(Read("a: 'it''s\n"), "1:4 error syntax: this quote is never closed");
  EXPECT_EQ(Read("a: \"x\\\"\n"), "1:4 error syntax: this quote is never closed");
  EXPECT_EQ(Read("a: &name !!str \"x\nb: 2\n"), "1:16 error syntax: this quote is never closed");
  EXPECT_EQ(Read("a: 'it''s'\nb: ''\nc: it's\nd: \"\\\\\""), R"([{a: "it's", b: "", c: "it's", d: "\"}])");
  EXPECT_EQ(Read("a: !!str\n'b': 1\n"), R"([{a: "", b: 1}])");
}

TEST(Yaml, AnErrorCostsOnlyItsDocument) {
  const Parsed parsed("a: 1\n---\nb: [1,\n---\nc: 'x\n---\nd:\n  e: *none\n---\nf: 2\n");
  EXPECT_EQ(parsed.dump(), "[{a: 1}, {f: 2}]");
  EXPECT_THAT(parsed.errors, ElementsAre(StartsWith("3:"), StartsWith("5:4 "), StartsWith("8:6 ")));
}

TEST(Yaml, TextAfterADocumentIsAnError) {
  const Parsed parsed("  a: 1\nb: 2\n---\nc: 3\n");
  EXPECT_EQ(parsed.dump(), "[{c: 3}]");
  EXPECT_THAT(parsed.errors, ElementsAre(StartsWith("2:1 error syntax")));
  EXPECT_EQ(Read("a: 1\n...\nb: 2\n"), "[{a: 1}, {b: 2}]");
}

TEST(Yaml, LinesMayEndInACarriageReturnAlone) {
  for (const char* text : {"a: 1\rb: 2\r", "a: 1\rb: 2\n", "a: 1\r\r\nb: 2\r\r\n"})
    EXPECT_EQ(Read(text), "[{a: 1, b: 2}]");
}

TEST(Yaml, EscapesGiveUtf8) { EXPECT_EQ(Read(R"(a: "\N\_é\xA0")"), "[{a: \"\u0085\u00A0é\u00A0\"}]"); }

TEST(Yaml, KeepsRepeatedKeysAndFindsTheLast) {
  const Parsed parsed("a: 1\na: 2\n");
  EXPECT_EQ(parsed.dump(), "[{a: 1, a: 2}]");
  EXPECT_EQ(parsed.PlaceOf("[0].a"), "2:1");
}

TEST(Anchors, Expand) {
  EXPECT_EQ(Read("a: &x {b: &s '1', c: [2]}\nd: *x\ne: [*s]\n*s : 3\n"),
            R"([{a: {b: "1", c: [2]}, d: {b: "1", c: [2]}, e: ["1"], 1: 3}])");
  EXPECT_EQ(Read("[&x 1, *x, &x 2, *x]"), "[[1, 1, 2, 2]]");
}

TEST(Anchors, AnAliasStandsAtItsKeyAndItsPartsAtTheAnchor) {
  const Parsed parsed("a: &x\n  b: 1\nc: *x\n");
  EXPECT_EQ(parsed.PlaceOf("[0].c"), "3:1");
  EXPECT_EQ(parsed.PlaceOf("[0].c.b"), "2:3");
}

TEST(Anchors, CycleIsRefused) {
  EXPECT_EQ(Read("a: &x [*x]"), "1:8 error syntax: this alias is inside the value that it refers to");
}

// As in kubectl: `<<` overrides the keys above it, and an earlier map of a list overrides a later one.
TEST(Anchors, Merge) {
  const auto merged = [](const std::string& map) {
    const Parsed parsed("[&p {a: 1, b: 1}, &q {b: 2, c: 2}, " + map + "]");
    const Value value = Nearest(parsed.tree->documents(), "[0][2]");
    return fmt::format("{} {} {} of {}", Dump(value["a"]), Dump(value["b"]), Dump(value["c"]), value.size());
  };
  EXPECT_EQ(merged("{<<: *p, b: 3}"), "1 3 null of 2");
  EXPECT_EQ(merged("{b: 3, <<: *p}"), "1 1 null of 2");
  EXPECT_EQ(merged("{<<: [*p, *q]}"), "1 1 2 of 3");
  EXPECT_EQ(merged("{<<: *p, <<: *q}"), "1 2 2 of 3");
  EXPECT_EQ(merged("{<<: {<<: *q, a: 4}}"), "4 2 2 of 3");
  EXPECT_EQ(Read("{'<<': 1}"), "[{<<: 1}]");
  EXPECT_THAT(Read("a: {<<: 1}\n"), HasSubstr("`<<` must be given a map"));
}

TEST(Limits, AliasBomb) {
  std::string text = "k0: &k0 [" + std::string(1000, 'x') + "]\n";
  for (int i = 1; i < 40; ++i) text += fmt::format("k{0}: &k{0} [*k{1}, *k{1}, *k{1}]\n", i, i - 1);
  const Parsed parsed("a: 1\n---\n" + text + "---\nb: 2\n");
  EXPECT_EQ(parsed.dump(), "[{a: 1}, {b: 2}]");
  EXPECT_THAT(parsed.errors, ElementsAre(HasSubstr("input-limit: aliases expand to more than 64 MiB")));
}

TEST(Limits, Depth) {
  for (const std::string inner : {"x", "\"x\""}) {  // YAML, then JSON.
    const auto nested = [&](size_t depth) {
      return std::string(depth, '[') + inner + std::string(depth, ']');
    };
    EXPECT_THAT(Parsed(nested(kMaxDepth)).errors, IsEmpty());
    for (const size_t depth : {kMaxDepth + 1, size_t{100'000}}) {
      EXPECT_EQ(Read(nested(depth)), "1:201 error input-limit: values are nested more than 200 deep");
    }
  }
}

TEST(Limits, BracketsInScalarsAreNoNesting) {
  std::string text;
  for (int i = 0; i < 100; ++i) text += "- '" + std::string(1000, '[') + "'\n";
  EXPECT_THAT(Parsed(text).errors, IsEmpty());
}

TEST(Limits, DepthThroughAliases) {
  std::string text = "k0: &k0 []\n";
  for (size_t i = 1; i <= kMaxDepth; ++i) text += fmt::format("k{0}: &k{0} [*k{1}]\n", i, i - 1);
  EXPECT_THAT(Read(text), HasSubstr("nested more than 200 deep"));
}

TEST(Json, ValuesInSequence) {
  EXPECT_EQ(Read("{\"a\": \"yes\"}{\"b\": [1.5, null]}\n{}\n"), R"([{a: "yes"}, {b: [1.5, null]}, {}])");
}

TEST(Json, CutOffAnywhere) {
  const std::string second = R"({"b": [true, "x\n\u00e9", null, -1.5e3], "c": {"d": false}})";
  for (size_t size = 1; size < second.size(); ++size) {
    const Parsed parsed("{\"a\": 1}\n" + second.substr(0, size));
    EXPECT_EQ(parsed.dump(), "[{a: 1}]");
    EXPECT_THAT(parsed.errors, ElementsAre(HasSubstr("is the file cut off?"))) << second.substr(0, size);
  }
}

TEST(Json, ErrorHasItsPlace) {
  EXPECT_THAT(Read("{\"a\": 1,\n \"b\": [2}\n"), StartsWith("2:9 error syntax: invalid JSON"));
}

TEST(Json, FallsBackToYaml) { EXPECT_EQ(Read("{\"a\": 1} # note\n---\n{\"b\": 2,}\n"), "[{a: 1}, {b: 2}]"); }

TEST(Json, AnErrorBetweenSeparatorsCostsOnlyItsDocument) {
  const Parsed parsed("{\"a\": 1}\n---\n{\"b\": [}\n---\n{\"c\": 3}\n");
  EXPECT_EQ(parsed.dump(), "[{a: 1}, {c: 3}]");
  EXPECT_THAT(parsed.errors, ElementsAre(StartsWith("3:")));
}

TEST(Json, SkipsManagedFields) {
  const Parsed parsed(R"({"managedFields": [{"f": [1]}], "a": 1})");
  EXPECT_EQ(parsed.dump(), "[{a: 1}]");
  EXPECT_EQ(parsed.PlaceOf("[0].a"), "1:33");
}

}  // namespace
}  // namespace schedlab::document
