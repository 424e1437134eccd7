// The quick ways of reading, against the plain ones.

#include "document/test_support.h"

namespace schedlab::document {
namespace {

void ListPlaces(Value value, std::vector<std::string>& out) {
  for (const Value child : value) {
    out.push_back(Place(child.position()));
    ListPlaces(child, out);
  }
}

// The errors, the values, and the place of each.
std::vector<std::string> Documents(const std::string& text, const ForEach& for_each = OneByOne) {
  const Parsed parsed(text, for_each);
  std::vector<std::string> all = parsed.errors;
  all.push_back(parsed.dump());
  ListPlaces(parsed.tree->documents(), all);
  return all;
}

void Backwards(size_t count, const std::function<void(size_t)>& work) {
  while (count > 0) work(--count);
}

TEST(JsonScanner, AgreesWithYamlWhereverAStringOrAnIndentEnds) {
  for (size_t size = 0; size < 20; ++size) {
    const std::string json =
        fmt::format(R"({{"k{0}":{1}["{0}\"é\\", "{0}", -1.5e+3, true, null, {{}}],{1}"\n{0}": "{0}"}})",
                    std::string(size, 'x'), "\n " + std::string(size, ' '));
    EXPECT_EQ(Documents(json), Documents(json + " # which makes it YAML"));
  }
}

TEST(JsonScanner, SaysOfEveryCutThatItIsOne) {
  const std::string json = R"({"a": [1.5e3, "b\u00e9", true], "managedFields": [{"c": null}]})";
  for (size_t size = 1; size < json.size(); ++size)
    EXPECT_THAT(Documents(json.substr(0, size))[0], HasSubstr("cut off")) << json.substr(0, size);
}

TEST(JsonScanner, BuildsNothingThatSchedulingNeverReads) {
  EXPECT_EQ(
      Documents(R"({"kind": "CustomResourceDefinition", "metadata": {"managedFields": [1]}, "spec": {"a": 1}}
                    {"kind": "Pod", "spec": {"a": 1}})")[0],
      R"([{kind: "CustomResourceDefinition", metadata: {}}, {kind: "Pod", spec: {a: 1}}])");
}

TEST(YamlBatches, KeepTheirOrderPlacesAndErrorsInWhateverOrderTheyAreRead) {
  const std::string padding = "# " + std::string(40'000, '.') + "\n";
  const auto stream = [](const std::string& comment) {
    std::string text;
    for (int i = 0; i < 7; ++i)
      text += fmt::format("---\n{}a: [{}, {}]\n", comment, i, i % 3 == 1 ? "*gone" : "{b: c}");
    return text;
  };
  EXPECT_EQ(Documents(stream(padding), Backwards), Documents(stream("#\n")));
}

TEST(YamlBatches, TheLaterDocumentsAreThoseThatPassTheLimitOnAliases) {
  std::string text;
  for (int i = 0; i < 3; ++i) {
    text += "---\na: &a " + std::string(1 << 17, 'x') + "\nb: [";
    for (int copy = 0; copy < 200; ++copy) text += "*a,";
    text += "]\n";
  }
  const Parsed parsed(text, Backwards);
  EXPECT_EQ(parsed.tree->documents().size(), 2);
  EXPECT_THAT(parsed.errors, ElementsAre("9:1 error input-limit: aliases expand to more than 64 MiB"));
}

TEST(Encoding, ACharacterMayLieAcrossAnyOffset) {
  for (size_t size = 500; size < 520; ++size) {
    const std::string start = "a: " + std::string(size, 'x');
    EXPECT_THAT(Documents(start + "€")[0], testing::EndsWith("x€\"}]"));
    EXPECT_THAT(Documents(start + "€\x80")[0], StartsWith(fmt::format("1:{} error", size + 5)));
  }
}

}  // namespace
}  // namespace schedlab::document
