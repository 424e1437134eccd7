#include "answers/testing.h"
#include "api/field_error.h"
#include "share/share.h"

namespace schedlab::test {
namespace {

constexpr std::string_view kDevicesVersion = "resource.k8s.io/v1";

std::string GpuNode(const std::string& name, const std::string& model) {
  return Node(name) + Doc(kDevicesVersion, "ResourceSlice",
                          "metadata: {name: " + name + "}, spec: {driver: gpu.acme.com, nodeName: " + name +
                              ", pool: {name: racks/" + name +
                              "/left, resourceSliceCount: 1}, devices: [{name: card-0, capacity: {vram: "
                              "{value: 40Gi}}, attributes: {" +
                              "productName: {string: " + model +
                              "}, firmware: {version: 1.2.3}, login: {string: 'root:hunter2'}, " +
                              "resource.kubernetes.io/pcieRoot: {string: pci0}}}]}");
}

// The pod fits only on the second node, for as long as the expression keeps its meaning.
std::string AskingFor(const std::string& expression) {
  return GpuNode("tower-1", "Falcon T4") + GpuNode("tower-2", "Falcon A100-PCIE") +
         Doc(kDevicesVersion, "DeviceClass",
             "metadata: {name: acme}, spec: {config: [{opaque: {driver: gpu.acme.com, parameters: {name: "
             "hunter2}}}]}") +
         Doc("v1", "ResourceQuota",
             "metadata: {name: q}, spec: {hard: {acme.deviceclass.resource.k8s.io/devices: 1}}") +
         Doc(kDevicesVersion, "ResourceClaim",
             "metadata: {name: wish}, spec: {devices: {requests: [{name: card, exactly: {deviceClassName: "
             "acme, selectors: "
             "[{cel: {expression: " +
                 api::Quote(expression) +
                 "}}]}}], constraints: [{matchAttribute: gpu.acme.com/productName}]}}") +
         Pod("p", {.spec = "resourceClaims: [{name: card, resourceClaimName: wish}]"});
}

// The text of a link that has been seen to give the same answer, and to hold no secret.
std::string LinkFor(const std::string& yaml, Hide hide) {
  const Share share = MakeShare(Start(yaml), {hide}).value();
  const std::string& text = share.scenario.files.at(0).text;
  EXPECT_THAT(share.differences, IsEmpty()) << text;
  EXPECT_THAT(share.result.pods.at(0).node, EndsWith("-2")) << text;
  EXPECT_THAT(text, Not(HasSubstr("hunter2")));
  if (hide != Hide::kSecretsAndNames) return text;
  for (const char* name :
       {"acme", "alcon", "100", "product", "vram", "firmware", "tower", "racks", "card", "mine"})
    EXPECT_THAT(text, Not(HasSubstr(name)));
  return text;
}

constexpr std::string_view kModel = "device.attributes['gpu.acme.com'].productName";

TEST(SharedDevices, ASelectorStaysButForItsComments) {
  const std::string expression = std::string(kModel) + ".lowerAscii().matches('^.*a100.*$')";
  const std::string text = LinkFor(AskingFor(expression + " // hunter2"), Hide::kSecrets);
  EXPECT_THAT(text, AllOf(HasSubstr(expression), HasSubstr("Falcon A100-PCIE")));
}

TEST(SharedDevices, NamesAreHiddenAlikeInSelectorsAndDevices) {
  const std::string text = LinkFor(
      AskingFor(
          "cel.bind(mine, device.attributes['gpu.acme.com'], mine.productName.startsWith('Falcon A100') && "
          "mine.firmware.isGreaterThan(semver('1.2.0')) && "
          "has(device.attributes['resource.kubernetes.io'].pcieRoot) && "
          "device.capacity[device.driver].vram.isGreaterThan(quantity('16Gi')))"),
      Hide::kSecretsAndNames);
  EXPECT_THAT(text, AllOf(HasSubstr("quantity('16Gi')"), Not(HasSubstr("schedlab"))));
}

TEST(SharedDevices, AClauseThatHidingWouldChangeGivesWayToItsAnswers) {
  for (const char* test : {".lowerAscii().matches('^.*a100.*$')", ".contains('A1')", ".size() == 16"}) {
    const std::string yaml = AskingFor("device.driver == 'gpu.acme.com' && " + std::string(kModel) + test);
    const std::string text = LinkFor(yaml, Hide::kSecretsAndNames);
    EXPECT_THAT(text, AllOf(HasSubstr("device.driver == "), HasSubstr("schedlab/clause1")));
    LinkFor(text, Hide::kSecretsAndNames);
  }
}

TEST(SharedDevices, SoDoesAllOfASelectorThatWouldNoLongerCompile) {
  const std::string yaml = AskingFor(std::string(kModel) + R"(.matches('\\bA\\d+'))");
  EXPECT_THAT(LinkFor(yaml, Hide::kSecretsAndNames), HasSubstr("schedlab/clause1"));
}

TEST(SharedDevices, APasswordInASelectorIsHiddenToo) {
  std::string yaml = AskingFor(std::string(kModel) + " == 'https://me:hunter2@host'");
  yaml.replace(yaml.find("Falcon A100-PCIE"), 16, "'https://me:hunter2@host'");
  LinkFor(yaml, Hide::kSecrets);
}

TEST(SharedDevices, TheFirstBetaIsHiddenInItsOwnShape) {
  std::string yaml = AskingFor(std::string(kModel) + ".contains('A1')");
  for (const auto& [from, to] : {std::pair{"k8s.io/v1,", "k8s.io/v1beta1,"},
                                 {"card-0, ", "card-0, basic: {"},
                                 {"pci0}}", "pci0}}}"},
                                 {"exactly: {", ""},
                                 {"]}}], constraints", "]}], constraints"}})
    yaml = api::Join(api::Split(yaml, from), to);
  for (const Hide hide : {Hide::kSecrets, Hide::kSecretsAndNames})
    EXPECT_THAT(LinkFor(yaml, hide), HasSubstr("basic"));
}

TEST(SharedDevices, ASlipInASelectorStaysUnlessNamesAreHidden) {
  for (const Hide hide : {Hide::kSecrets, Hide::kSecretsAndNames}) {
    const Share share = MakeShare(Start(AskingFor("device.drivr == 'acme'")), {hide}).value();
    EXPECT_THAT(share.differences, IsEmpty());
    EXPECT_TRUE(HasErrors(share.result.diagnostics));
    EXPECT_EQ(share.scenario.files.at(0).text.find("drivr") != std::string::npos, hide == Hide::kSecrets);
  }
}

}  // namespace
}  // namespace schedlab::test
