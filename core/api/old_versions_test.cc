

#include "api/manifest.h"
#include "document/test_support.h"

namespace schedlab::api {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Manifest ReadOld(const std::string& version, const std::string& kind, const std::string& spec) {
  return ReadManifest("in.yaml", "kind: " + kind + "\napiVersion: " + version + "\nspec: {" + spec + "}");
}

// The members of the converted spec, but for its template.
std::string Converted(const std::string& version, const std::string& kind, const std::string& more = "") {
  const Manifest manifest = ReadOld(version, kind, "template: {metadata: {labels: {a: b}}}, " + more);
  EXPECT_THAT(document::Lines(manifest.diagnostics), ElementsAre(HasSubstr("2:1 warning api-version")));
  std::string text;
  for (const document::Value member : MetadataOf(manifest.objects.at(0).object).origin["spec"]) {
    if (member.key() != "template") text += fmt::format("{}: {}; ", member.key(), Dump(member));
  }
  return text;
}

// The defaults are those that kubectl-convert 1.34.3 writes out, where apps/v1 has others.
TEST(OldVersions, KeepTheirDefaults) {
  const std::string selector = R"(selector: {matchLabels: {a: "b"}}; )";
  const std::string on_delete = R"(updateStrategy: {type: "OnDelete"}; )";
  EXPECT_EQ(Converted("extensions/v1beta1", "Deployment"),
            selector + "strategy: {rollingUpdate: {maxSurge: 1, maxUnavailable: 1}}; ");
  EXPECT_EQ(Converted("extensions/v1beta1", "DaemonSet", "templateGeneration: 3"), selector + on_delete);
  EXPECT_EQ(Converted("extensions/v1beta1", "ReplicaSet"), selector);
  EXPECT_EQ(Converted("apps/v1beta1", "Deployment"), selector);
  EXPECT_EQ(Converted("apps/v1beta1", "StatefulSet"), selector + on_delete);
  EXPECT_EQ(Converted("apps/v1beta2", "StatefulSet"), "");
}

TEST(OldVersions, WhatIsWrittenStands) {
  EXPECT_EQ(
      Converted("extensions/v1beta1", "Deployment", "selector: {}, strategy: {rollingUpdate: {maxSurge: 0}}"),
      "selector: {}; strategy: {rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}; ");
  EXPECT_EQ(Converted("extensions/v1beta1", "Deployment", "selector: {}, strategy: {type: Recreate}"),
            R"(selector: {}; strategy: {type: "Recreate"}; )");
}

TEST(OldVersions, AnEmptySelectorOfABudgetMatchesNothing) {
  const auto selector = [](const std::string& version) {
    const Manifest manifest = ReadOld(version, "PodDisruptionBudget", "minAvailable: 1, selector: {}");
    return std::get<Ref<PodDisruptionBudget>>(manifest.objects.at(0).object)->selector.has_value();
  };
  EXPECT_FALSE(selector("policy/v1beta1"));
  EXPECT_TRUE(selector("policy/v1"));
}

TEST(OldVersions, TheWarningNamesTheRelease) {
  EXPECT_THAT(
      document::Lines(ReadOld("batch/v1beta1", "CronJob", "").diagnostics),
      ElementsAre("2:1 warning api-version: Kubernetes 1.25 and later refuse a CronJob of batch/v1beta1; it "
                  "is read as if converted to batch/v1"));
}

}  // namespace
}  // namespace schedlab::api
