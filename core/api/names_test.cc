#include "api/names.h"

#include <gmock/gmock.h>

#include "api/field_error.h"
#include "api/resources.h"

namespace schedlab::api {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;
using testing::StartsWith;

TEST(Names, QualifiedName) {
  for (const char* name : {"a", "My_Name.1", "example.com/gpu"})
    EXPECT_THAT(CheckQualifiedName(name), IsEmpty());
  EXPECT_THAT(CheckQualifiedName("/a"), ElementsAre("prefix part must be non-empty"));
  EXPECT_THAT(CheckQualifiedName("A.com/b"),
              ElementsAre(StartsWith("prefix part a lowercase RFC 1123 subdomain")));
  EXPECT_THAT(CheckQualifiedName("a/b/c"), ElementsAre(StartsWith("a qualified name must consist of")));
  EXPECT_THAT(CheckQualifiedName(""),
              ElementsAre("name part must be non-empty", StartsWith("name part must consist")));
  EXPECT_THAT(CheckQualifiedName(std::string(64, 'a')),
              ElementsAre("name part must be no more than 63 characters"));
  EXPECT_THAT(
      CheckQualifiedName("-x"),
      ElementsAre("name part must consist of alphanumeric characters, '-', '_' or '.', and must start and "
                  "end with an alphanumeric character (e.g. 'MyName',  or 'my.name',  or '123-abc', regex "
                  "used for validation is '([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]')"));
}

TEST(Names, LabelValue) {
  EXPECT_THAT(CheckLabelValue(""), IsEmpty());
  EXPECT_THAT(CheckLabelValue(std::string(63, 'A')), IsEmpty());
  for (const char* value : {"a b", "-1", "a/b", "é"}) EXPECT_THAT(CheckLabelValue(value), SizeIs(1)) << value;
}

TEST(Names, Dns) {
  EXPECT_THAT(CheckDnsLabel("1-a"), IsEmpty());
  EXPECT_THAT(CheckDnsLabel("a.b"), ElementsAre("must not contain dots"));
  EXPECT_THAT(CheckDnsSubdomain(std::string(250, 'a') + ".io"), IsEmpty());
  EXPECT_THAT(CheckDnsSubdomain(std::string(254, 'a')), ElementsAre("must be no more than 253 characters"));
  for (const char* name : {"", "a..b", "a.", "a-.b", "A", "a_b"})
    EXPECT_THAT(CheckDnsSubdomain(name), SizeIs(1)) << name;
}

TEST(Names, Resources) {
  EXPECT_TRUE(IsExtendedResource("nvidia.com/gpu"));
  for (const char* name : {"cpu", "gpu", "kubernetes.io/x", "requests.a.io/b"})
    EXPECT_FALSE(IsExtendedResource(name)) << name;
  for (const char* name : {"a.io/b", "hugepages-2Mi", "kubernetes.io/x"})
    EXPECT_TRUE(IsScalarResource(name)) << name;
  EXPECT_FALSE(IsScalarResource("ephemeral-storage"));
}

TEST(Names, SplitAndJoinKeepEmptyParts) {
  EXPECT_THAT(Split("__a__", "__"), ElementsAre("", "a", ""));
  EXPECT_EQ(Join({"", "a", ""}, ","), ",a,");
}

TEST(FieldErrors, ReadAsKubernetesWritesThem) {
  FieldErrors errors;
  const Path spec("spec");
  errors.Invalid(spec.Child("list").Index(2).Key("a.io/b"), std::string("x\"\n"), "bad");
  EXPECT_EQ(errors.ToString(), R"(spec.list[2][a.io/b]: Invalid value: "x\"\n": bad)");
  errors = {};
  errors.Required(spec);
  errors.Required(spec);
  errors.NotSupported(spec, 5, {"a", "b"});
  EXPECT_EQ(errors.ToString(),
            R"([spec: Required value, spec: Unsupported value: 5: supported values: "a", "b"])");
}

}  // namespace
}  // namespace schedlab::api
