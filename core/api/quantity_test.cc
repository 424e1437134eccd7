#include "api/quantity.h"

#include <gmock/gmock.h>

namespace schedlab::api {
namespace {

Quantity Q(std::string_view text) { return Quantity::Parse(text).value(); }

// The right-hand sides are what Kubernetes 1.34.3 writes back.
TEST(Quantity, CanonicalForm) {
  const std::vector<std::pair<std::string_view, std::string_view>> cases = {
      {"0.000Mi", "0"},       {"1000m", "1"},       {"0.5", "500m"},      {".25", "250m"},
      {"1000", "1k"},         {"1024", "1024"},     {"1.5Gi", "1536Mi"},  {"1024Mi", "1Gi"},
      {"0.5Ki", "512"},       {"0.001Ki", "1024m"}, {"1000Ki", "1000Ki"}, {"1.5G", "1500M"},
      {"-1.5", "-1500m"},     {"1e3", "1e3"},       {"1E2", "100"},       {"1e-12", "1e-9"},
      {"0.0000000001", "1n"}, {"1E", "1E"},         {"7Ei", "7Ei"},       {"8Ei", "9223372036854775807"},
  };
  for (const auto& [text, canonical] : cases) EXPECT_EQ(Q(text).ToString(), canonical) << text;
}

TEST(Quantity, RefusesInKubernetesWords) {
  const auto error_of = [](std::string_view text) {
    std::string_view error;
    return std::string(Quantity::Parse(text, &error) ? "accepted" : error);
  };
  for (const char* text : {"", "abc", "1GB", "1 Gi", "1.1.1", "0x10", "1e1.5", "1,5"}) {
    EXPECT_THAT(error_of(text), testing::StartsWith("quantities must match the regular expression")) << text;
  }
  for (const char* text : {"1K", "1ki", "1mi", "1i", "1e", "1e+", "1+1", "--1", "1Mi3"}) {
    EXPECT_EQ(error_of(text), "unable to parse quantity's suffix") << text;
  }
}

TEST(Quantity, RoundsAwayFromZero) {
  EXPECT_EQ(Q("1001m").Value(), 2);
  EXPECT_EQ(Q("-1001m").Value(), -2);
  EXPECT_EQ(Q("1n").MilliValue(), 1);
  EXPECT_EQ(Q("1.1Gi").Value(), 1'181'116'007);
  Quantity tiny = Q("1500u");
  tiny.RoundUpToMilli();
  EXPECT_EQ(tiny.ToString(), "2m");
}

TEST(Quantity, IsExactAndSaturates) {
  EXPECT_EQ(Q("9007199254740993").Value(), 9'007'199'254'740'993);
  EXPECT_EQ(Q("1e2000000000").Value(), INT64_MAX);
  EXPECT_EQ(Q("1e-2000000000"), Q("1n"));
  EXPECT_EQ(Q("1Ei").MilliValue(), INT64_MAX);
  EXPECT_EQ((Q("7Ei") += Q("7Ei")).Value(), INT64_MAX);
}

TEST(Quantity, Arithmetic) {
  EXPECT_EQ(Q("0.1") += Q("0.2"), Quantity::Milli(300));
  EXPECT_EQ((Quantity() += Q("1Gi")).ToString(), "1Gi");
  EXPECT_EQ((Q("1Gi") -= Q("512Mi")).ToString(), "512Mi");
  EXPECT_EQ(Q("1Ki"), Quantity::Units(1024));
  EXPECT_LT(Q("1G"), Q("1Gi"));
}

TEST(Quantity, IsDecodedAsItIsParsed) {
  for (const std::string_view number : {"0", "007", "1536", "999999999", "9999999999"}) {
    for (const std::string_view suffix : {"", "m", "k", "Ki", "Mi", "Gi", "Ti"}) {
      const std::string text = std::string(number).append(suffix);
      document::Tree tree;
      const document::Value value = tree.Add({}, document::Type::kString, text);
      Diagnostics diagnostics;
      document::Decoding decoding{.root = value, .diagnostics = diagnostics};
      Quantity decoded;
      Decode({value, decoding}, decoded);
      EXPECT_EQ(decoded.ToString(), Quantity::Parse(text).value().ToString());
    }
  }
}

}  // namespace
}  // namespace schedlab::api
