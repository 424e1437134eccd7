#include "document/yaml_writer.h"

#include <gtest/gtest.h>

#include "document/parse.h"

namespace schedlab::document {
namespace {

using Plain = YamlStyle::Plain;

TEST(YamlStyle, EachWritesWhatReadsTheSame) {
  const std::string long_key(2000, 'k');
  for (const std::string scalar :
       {R"("a: b")", R"("a\n---\n  b\n")", R"(" a\n")", R"("a\n\n")", R"("\t\"\\\u0001\ufeff é")", R"("~")",
        R"("0x10")", R"("a:")", R"("- a")", R"("<<")", R"("{{a}}")", R"("2025-01-01")", R"("")", R"("a #b")",
        R"("a\u0085\u2028\uffff\n")"}) {
    const std::string json = "{\"m\": {\n\"name\": " + scalar + ",\n\"labels\": {" + scalar + ": " + scalar +
                             "},\n\"" + long_key + "\": [\n[\n1, null], {}]}}";
    for (const YamlStyle style : {YamlStyle(), YamlStyle{.json = true}, YamlStyle{.plain = Plain::kProse},
                                  YamlStyle{.plain = Plain::kNames, .keeps_lines = true}}) {
      Diagnostics problems;
      const auto before = Parse("", json, problems);
      const std::string written = style.Documents(before->documents());
      EXPECT_TRUE(Parse("", written, problems)->documents().IsWrittenLike(before->documents())) << written;
      EXPECT_TRUE(problems.empty()) << written;
    }
  }
}

}  // namespace
}  // namespace schedlab::document
