#include "document/field.h"

#include <utility>

#include "document/test_support.h"

namespace schedlab::document {
namespace {

struct Decoded {
  explicit Decoded(std::string text, bool strict = false) {
    Diagnostics diagnostics;
    const auto tree = Parse("in.yaml", std::move(text), diagnostics);
    Decoding decoding{*tree->documents().begin(), "Thing", diagnostics, strict};
    Field(decoding.root, decoding)
        .Read({{"name", name}, {"ready", ready}, {"sizes", sizes}, {"limit", limit}, "other"});
    failed = decoding.failed;
    lines = Lines(diagnostics);
  }

  std::string name = "unset";
  bool ready = false;
  std::vector<int32_t> sizes;
  std::optional<int64_t> limit;
  bool failed;
  std::vector<std::string> lines;
};

TEST(Field, DecodesMembers) {
  const Decoded thing("{name: a, ready: yes, sizes: [1, 0x10], limit: 5000000000, other: [x]}");
  EXPECT_THAT(thing.lines, IsEmpty());
  EXPECT_EQ(thing.name, "a");
  EXPECT_TRUE(thing.ready);
  EXPECT_THAT(thing.sizes, ElementsAre(1, 16));
  EXPECT_EQ(thing.limit, 5'000'000'000);
}

TEST(Field, NullLeavesTheDefault) {
  const Decoded thing("name:\nlimit: ~\n");
  EXPECT_EQ(thing.name, "unset");
  EXPECT_EQ(thing.limit, std::nullopt);
}

TEST(Field, ReportsEveryWrongType) {
  const Decoded thing("name: no\nready: 'true'\nsizes: [1.5, 2147483648]\n");
  EXPECT_TRUE(thing.failed);
  EXPECT_THAT(
      thing.lines,
      ElementsAre(
          "1:1 error wrong-type: Thing: name: expected a string, but no is a boolean; put it in quotes: "
          "\"no\" (Kubernetes: cannot unmarshal bool into Go struct field of type string)",
          "2:1 error wrong-type: Thing: ready: expected a boolean, but found a string; remove the quotes",
          "3:9 error wrong-type: Thing: sizes[0]: this is not a whole number of at most 32 bits",
          "3:14 error wrong-type: Thing: sizes[1]: this is not a whole number of at most 32 bits"));
}

TEST(Field, UnknownAndRepeatedKeysWarn) {
  const Decoded thing("size: []\nname: a\nname: b\n");
  EXPECT_FALSE(thing.failed);
  EXPECT_EQ(thing.name, "b");
  EXPECT_THAT(
      thing.lines,
      ElementsAre(
          "1:1 warning unknown-field: Thing: size: unknown field, which is ignored; did you mean \"sizes\"?",
          "3:1 warning duplicate-key: Thing: name: duplicate field; the earlier value is ignored"));
}

TEST(Field, NoticesALevelTooMany) {
  EXPECT_THAT(Decoded("spec: {name: a, ready: true}").lines,
              ElementsAre(testing::EndsWith("; what it holds belongs one level up")));
  EXPECT_THAT(Decoded("spec: {name: a, colour: red}").lines,
              ElementsAre(testing::EndsWith("which is ignored")));
}

TEST(Field, NamesAKeyOnlyIfItIsLikeAFieldAndQuotesNoNumber) {
  EXPECT_THAT(
      Decoded("replicaCount: 1\nhunter2: 1\nname: 4711\n").lines,
      ElementsAre(HasSubstr("Thing: replicaCount: unknown field"), HasSubstr("Thing: <key>: unknown field"),
                  HasSubstr("Thing: name: expected a string, but this is a number; put it in quotes (")));
}

TEST(Field, StrictDecodingRefusesThem) {
  EXPECT_TRUE(Decoded("colour: red", true).failed);
  EXPECT_TRUE(Decoded("name: a\nname: a", true).failed);
}

TEST(Closest, FindsSlipsOnly) {
  const std::vector<std::string_view> keys = {"name", "nodeName", "nodeSelector", "tolerations"};
  EXPECT_EQ(Closest("NODENAME", keys), "nodeName");
  EXPECT_EQ(Closest("tolerantions", keys), "tolerations");
  EXPECT_EQ(Closest("nmae", keys), "name");
  EXPECT_EQ(Closest("volumes", keys), "");
}

TEST(Path, NearestAndPathToAgree) {
  const Parsed parsed("a: [{b: 1}, {limits: {example.com/gpu: 2, cpu: 3}}]");
  const Value root = parsed.first();
  for (const char* path : {"", "a[0].b", "a[1].limits[example.com/gpu]"}) {
    EXPECT_EQ(PathTo(root, Nearest(root, path)), path);
  }
  EXPECT_EQ(Nearest(root, "a[1].limits[cpu]").text(), "3");
  EXPECT_EQ(PathTo(root, Nearest(root, "a[2].b")), "a");
  EXPECT_FALSE(Nearest({}, "a").exists());
}

}  // namespace
}  // namespace schedlab::document
