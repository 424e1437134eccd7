#include "share/link.h"

#include <gmock/gmock.h>

namespace schedlab {
namespace {

std::string Unpacked(const std::string& link) {
  Diagnostics diagnostics;
  const auto bytes = UnpackLink(link, diagnostics);
  return bytes ? *bytes : diagnostics.at(0).code;
}

std::string ProblemOf(const std::string& members) {
  Diagnostics diagnostics;
  if (ReadSharedFile(R"({"kind": "SharedScenario", )" + members, diagnostics)) return "none";
  return diagnostics.at(0).code + ": " + diagnostics.at(0).message;
}

TEST(Link, HoldsAnyBytes) {
  EXPECT_EQ(ToFragment("\xFB\xFF\xBF!"), "v1.-_-_IQ.end");
  std::string bytes;
  for (int i = 255; i >= 0; --i) {
    EXPECT_EQ(Unpacked("https://a/#" + ToFragment(bytes)), bytes);
    bytes += static_cast<char>(i);
  }
}

TEST(Link, SurvivesWrappingAndPunctuation) {
  EXPECT_EQ(Unpacked("https://a/?b#v1.YW\r\n Jj%0AZA.e%20nd)."), "abcd");
}

TEST(Link, EveryCutIsCalledOne) {
  const std::string link = "https://a/#" + ToFragment("some bytes");
  for (size_t size = link.find('#') + 2; size < link.size(); ++size)
    EXPECT_EQ(Unpacked(link.substr(0, size)), "link-cut") << size;
}

TEST(Link, OtherFaultsHaveTheirOwnCodes) {
  EXPECT_EQ(Unpacked("https://a/pods.yaml"), "not-a-link");
  EXPECT_EQ(Unpacked("https://a/#values"), "not-a-link");
  EXPECT_EQ(Unpacked("https://a/#v12.YWJj"), "link-version");
  EXPECT_EQ(Unpacked("https://a/#v1.YW…Jj.end"), "link-corrupt");
}

TEST(Link, IsNotTakenForAManifest) {
  EXPECT_TRUE(IsLink("\nhttps://a/#v1.eJ"));
  EXPECT_TRUE(IsLink("#v1.eJ"));
  EXPECT_FALSE(IsLink("#v1.2 of our chart\nkind: Pod"));
  EXPECT_FALSE(IsLink("https.yaml"));
  EXPECT_FALSE(IsSharedFile(R"({"apiVersion": "schedlab/v1", "kind": "Scenario"})"));
}

TEST(SharedFile, HoldsEveryOption) {
  const SharedScenario given{
      {{"a \"b\"", "é\n"}, {"c", ""}}, "1.32", UINT32_MAX, "shop", true, "x/y", "shop/p"};
  Diagnostics diagnostics;
  const SharedScenario read = ReadSharedFile(ToJson(given), diagnostics).value();
  EXPECT_EQ(ToJson(read),
            R"({"apiVersion":"schedlab/v1","kind":"SharedScenario","kubernetes":"1.32","seed":4294967295,)"
            R"("namespace":"shop","legacy":true,"configMap":"x/y","selection":{"pod":"shop/p"},)"
            R"("files":[{"name":"a \"b\"","text":"é\n"},{"name":"c","text":""}]})");
  const RunOptions options = read.Complete({.seed = 3});
  EXPECT_EQ(options.seed, 3);
  EXPECT_EQ(options.kubernetes, "1.32");
}

TEST(SharedFile, HoldsTheViewButOpensWithoutIt) {
  const auto again = [](const std::string& view) {
    Diagnostics diagnostics;
    const std::string start = R"({"apiVersion":"schedlab/v1","kind":"SharedScenario","kubernetes":"1.34",)";
    const std::string json =
        ToJson(ReadSharedFile(start + R"("seed":1,"files":[],"view":)" + view + "}", diagnostics).value());
    return json.substr(start.size());
  };
  EXPECT_EQ(again(R"({"name":"Cluster","step":0,"node":3,"workload":2})"),
            R"("seed":1,"view":{"name":"Cluster","step":0,"node":3,"workload":2},"files":[]})");
  EXPECT_EQ(again(R"({"name":"Cluster","step":-1,"node":"3"})"),
            R"("seed":1,"view":{"name":"Cluster"},"files":[]})");
  EXPECT_EQ(again("7"), R"("seed":1,"files":[]})");
}

TEST(SharedFile, NamesWhatIsWrong) {
  using testing::HasSubstr;
  const std::string start = R"("apiVersion": "schedlab/v1", "kubernetes": "1.34", )";
  EXPECT_EQ(ProblemOf(start + R"("seed": 1, "files": [], "later": {}})"), "none");
  EXPECT_THAT(ProblemOf(start + R"("seed": -1, "files": []})"), HasSubstr("`seed`"));
  EXPECT_THAT(ProblemOf(start + R"("files": []})"), HasSubstr("`seed`"));
  EXPECT_THAT(ProblemOf(start + R"("seed": 1, "files": [{"name": "a"}]})"), HasSubstr("`text`"));
  EXPECT_THAT(ProblemOf(start + R"("seed": 1, "fil)"), HasSubstr("cut off"));
  EXPECT_THAT(ProblemOf(R"("apiVersion": "schedlab/v2"})"), HasSubstr("link-version"));
}

}  // namespace
}  // namespace schedlab
