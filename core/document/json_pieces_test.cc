// A long list that is read in pieces must give what reading it straight through does.
#include <random>

#include "document/test_support.h"

namespace schedlab::document {
namespace {

// What each piece takes for the start of an element is also found inside elements: in a list, in a string,
// and in what is left unread.
std::string ListItem(std::minstd_rand& random, size_t number) {
  std::string more;
  const size_t count = random() % 50 == 0 ? random() % 4000 : random() % 8;
  for (size_t i = 0; i < count; ++i) more += R"({"kind": "Inner"}, )";
  const std::array<std::string, 5> members = {
      R"("list": [)" + more + "{}]",
      R"("managedFields": [)" + more + "{}]",
      R"("text": "a\u00e9\n}, {\"kind\": \"Quoted\"}", "k\tey": -1.5e3)",
      R"("cut": "}, {", "kind": null)",
      R"("empty": {}, "none": [], "yes": true)",
  };
  return fmt::format(R"({{"kind": "Item", "number": {}, {}}})", number,
                     members.at(random() % members.size()));
}

std::string LongList(uint32_t seed, size_t bytes) {
  std::minstd_rand random(seed);
  std::string text = R"({"items": [)";
  for (size_t i = 0; text.size() < bytes; ++i) text += ListItem(random, i) + ", ";
  return text + R"(7], "after": 1})";
}

// Returns how often work was shared out.
int ExpectSameInPieces(const std::string& text) {
  int shared = 0;
  const Parsed pieces(text, [&](size_t count, const std::function<void(size_t)>& work) {
    ++shared;
    while (count-- > 0) work(count);
  });
  const Parsed plain(text);
  EXPECT_EQ(pieces.errors, plain.errors);
  EXPECT_TRUE(pieces.dump() == plain.dump());
  for (const std::string path : {"[0].items[300].number", "[0].after"})
    EXPECT_EQ(pieces.PlaceOf(path), plain.PlaceOf(path));
  return shared;
}

TEST(JsonPieces, GiveTheSameTree) {
  EXPECT_GE(ExpectSameInPieces(LongList(1, 3'000'000)), 4);
  for (uint32_t seed = 2; seed <= 4; ++seed) EXPECT_GE(ExpectSameInPieces(LongList(seed, 700'000)), 2);
  EXPECT_GE(ExpectSameInPieces(LongList(5, 600'000) + LongList(6, 600'000)), 2);
}

TEST(JsonPieces, GiveTheSameError) {
  const std::string text = LongList(7, 700'000);
  const size_t middle = text.find(R"({"kind": "Item")", 400'000);
  for (const std::string& broken :
       {text.substr(0, 650'000), std::string(text).insert(middle, "}"),
        std::string(text).insert(middle, "\""), std::string(text).insert(middle, std::string(5000, '['))}) {
    EXPECT_EQ(Parsed(broken).errors.size(), 1) << broken.substr(middle, 20);
    EXPECT_GE(ExpectSameInPieces(broken), 2);
  }
}

}  // namespace
}  // namespace schedlab::document
