#include "answers/check.h"
#include "apiserver/testing.h"
#include "config/behaviours.h"
#include "document/test_support.h"

namespace schedlab::apiserver {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;

const config::Release& Of(std::string_view version) { return *config::FindRelease(version); }

std::string Requests(const std::string& requests, const std::string& more = "",
                     const std::string& metadata = "name: x") {
  return Doc("ResourceClaim", "spec: {devices: {requests: [" + requests + "]}}, " + more, metadata);
}

std::string Exactly(const std::string& fields, const std::string& metadata = "name: x") {
  return Requests("{name: a, exactly: {deviceClassName: gpu, " + fields + "}}", "", metadata);
}

std::string OneDevice(const std::string& device, const std::string& spec = "nodeName: a") {
  return Doc("ResourceSlice",
             "spec: {driver: d, pool: {name: p, resourceSliceCount: 1}, devices: [{name: g, " + device +
                 "}], " + spec + "}");
}

std::string Constraint(const std::string& constraint) {
  return Doc("ResourceClaim", "spec: {devices: {constraints: [" + constraint + "]}}");
}

std::string Policy(const std::string& policy) {
  return OneDevice("allowMultipleAllocations: true, capacity: {m: {value: 10, requestPolicy: {" + policy +
                   "}}}");
}

std::string InVersion(std::string doc, const std::string& version) {
  return doc.replace(doc.find("/v1,"), 4, "/" + version + ",");
}

std::string Quota(const std::string& hard) {
  return Doc("ResourceQuota", "spec: {hard: {" + hard + "}}", "name: q");
}

TEST(Devices, AreRefusedInTheServersWords) {
  config::Release gated = Of("1.34");
  for (const auto gate :
       {config::Behaviour::kPartitionableDevices, config::Behaviour::kConsumableCapacity,
        config::Behaviour::kDeviceTaints, config::Behaviour::kDeviceTaintRules,
        config::Behaviour::kDeviceBindingConditions, config::Behaviour::kExtendedResourcesByDevices})
    gated = config::Switched(gated, gate);
  const std::vector<std::pair<std::string, std::string>> cases = {
      {Requests("{name: a}"),
       "spec.devices.requests[0]: Required value: exactly one of `exactly` or `firstAvailable` is required"},
      {Requests("{name: a, firstAvailable: [{name: b, deviceClassName: c}, {name: b, deviceClassName: c}]}"),
       R"(spec.devices.requests[0].firstAvailable[1].name: Duplicate value: "b")"},
      {Exactly("allocationMode: All, count: 1"),
       "exactly.count: Invalid value: 1: must not be specified when allocationMode is 'All'"},
      {Exactly("selectors: [{}]"), "exactly.selectors[0].cel: Required value"},
      {Exactly("selectors: [{cel: {expression: 'type(1) == int'}}]"),
       "cel.expression: Forbidden: too complex, exceeds cost limit"},
      {Exactly("tolerations: [{operator: Exists, value: v}]"),
       R"(tolerations[0].value: Invalid value: "v": must be empty for operator `Exists`)"},
      {Constraint("{matchAttribute: a}"),
       R"(constraints[0].matchAttribute: Invalid value: "a": must include a domain)"},
      {Constraint("{matchAttribute: a/b, requests: [b]}"),
       "must be the name of a request in the claim or the name of a request and a subrequest separated by "
       "'/'"},
      {Requests("", "status: {reservedFor: [{resource: pods, name: p}]}"),
       "status.reservedFor: Forbidden: may not be specified when `allocated` is not set"},
      {Doc("ResourceClaimTemplate", "spec: {metadata: {name: a}, spec: {}}"),
       "spec.metadata.name: Forbidden: cannot be set"},
      {Doc("DeviceClass", "spec: {extendedResourceName: gpu}"),
       R"(spec.extendedResourceName: Invalid value: "gpu": must be a valid extended resource name)"},
      {Doc("DeviceClass", "spec: {config: [{opaque: {driver: d, parameters: [1]}}]}"),
       R"(opaque.parameters: Invalid value: "<value omitted>": must be a valid JSON object)"},
      {Doc("DeviceTaintRule", "spec: {taint: {key: k, effect: None}}"),
       R"(spec.taint.effect: Unsupported value: "None": supported values: "NoExecute", "NoSchedule")"},
      {OneDevice("", "nodeName: a, allNodes: false"),
       "spec.allNodes: Invalid value: false: must be either unset or set to true"},
      {OneDevice("nodeName: a, allNodes: true", "perDeviceNodeSelection: true"),
       "is required when `perDeviceNodeSelection` is set to true in the ResourceSlice spec"},
      {OneDevice("attributes: {a: {}}"),
       "spec.devices[0].attributes[a]: Required value: exactly one value must be specified"},
      {OneDevice("attributes: {a: {version: 1.0.0-01}}"),
       R"(version: Invalid value: "1.0.0-01": must be a string compatible with semver.org spec 2.0.0)"},
      {OneDevice("consumesCounters: [{counterSet: s, counters: {m: {value: 1}}}]"),
       "must reference a counterSet defined in the ResourceSlice sharedCounters"},
      {OneDevice("bindingConditions: [a]"),
       "bindingFailureConditions: Invalid value: null: bindingFailureConditions are required to use "
       "bindingConditions"},
      {Policy("default: 3, validValues: [1, 2]"),
       R"(validValues: Invalid value: "3": default value is not valid according to the requestPolicy)"},
      {Policy("default: 4, validRange: {min: 1, step: 2}"),
       R"(step: Invalid value: "4": value is not a multiple of a given step (2) from (1))"},
      {PodDoc("resourceClaims: [{name: a}]"),
       "must specify one of: `resourceClaimName`, `resourceClaimTemplateName`"},
      {PodDoc("resourceClaims: [{name: b, resourceClaimName: b}]", "resources: {claims: [{name: a}]}"),
       R"(resources.claims[0]: Not found: "a": must be one of the names in pod.spec.resourceClaims: b)"},
      {Doc("Job",
           "spec: {template: {spec: {restartPolicy: Never, containers: [{name: c, image: i, resources: "
           "{claims: [{name: a}]}}]}}}"),
       R"(spec.template.spec.containers[0].resources.claims[0]: Not found: "a": must be one of the names in pod.spec.resourceClaims which is empty)"},
  };
  for (const auto& [yaml, fault] : cases) {
    const Applied applied(yaml, gated);
    EXPECT_THAT(applied.diagnostics, SizeIs(1)) << yaml;
    EXPECT_THAT(applied.Messages(), EndsWith(fault));
  }
}

TEST(Devices, AFaultInAnExpressionIsMarkedInItsFile) {
  const Applied applied(R"(apiVersion: resource.k8s.io/v1
kind: DeviceClass
metadata: {name: gpu}
spec:
  selectors:
    - cel:
        expression: |
          device.driver == "d" &&
            devise
)");
  ASSERT_THAT(applied.diagnostics, SizeIs(1));
  const Diagnostic& fault = applied.diagnostics[0];
  EXPECT_THAT(
      fault.message,
      EndsWith("compilation failed: ERROR: <input>:2:3: undeclared reference to 'devise' (in container '')"));
  EXPECT_EQ(fault.field, "spec.selectors[0].cel.expression");
  EXPECT_EQ(document::Place(fault.position), "9:13");
  EXPECT_EQ(document::Place({"", fault.end_line, fault.end_column}), "9:19");
}

TEST(Devices, AdminAccessNeedsTheLabelOfItsNamespace) {
  const std::string claim = Exactly("adminAccess: true");
  EXPECT_THAT(
      Applied(claim).Messages(),
      EndsWith("spec.devices.requests[0].adminAccess: Forbidden: admin access to devices requires the "
               "`resource.kubernetes.io/admin-access: true` label on the containing namespace"));
  const std::string home =
      Doc("Namespace", "", "name: default, labels: {resource.kubernetes.io/admin-access: 'true'}");
  EXPECT_TRUE(Applied(home + claim).First<api::ResourceClaim>().spec->requests[0].exactly->admin_access);
}

TEST(Devices, LoseTheFieldsOfGatesThatAreOff) {
  const std::string slice =
      OneDevice("taints: [{key: k, effect: NoSchedule}], allowMultipleAllocations: true");
  std::string stored = slice;
  stored.insert(stored.find("name: x"), "uid: u, ");
  for (const std::string& yaml : {slice, stored}) {
    const Applied off(yaml);
    EXPECT_THAT(off.First<api::ResourceSlice>().devices[0].taints, IsEmpty());
    EXPECT_FALSE(off.First<api::ResourceSlice>().devices[0].allow_multiple_allocations);
    EXPECT_THAT(document::Lines(off.diagnostics),
                ElementsAre(AllOf(HasSubstr("warning disabled-field: spec.devices[0].taints"),
                                  HasSubstr("DRADeviceTaints")),
                            HasSubstr("DRAConsumableCapacity")));
    const Applied on(yaml, Of("1.36"));
    EXPECT_THAT(on.First<api::ResourceSlice>().devices[0].taints, SizeIs(1));
    EXPECT_EQ(on.Messages(), "");
  }
}

TEST(Devices, AreLeftOutWhereTheyAreNotServed) {
  const Applied old(
      Exactly("") + OneDevice("") +
          PodDoc("resourceClaims: [{name: a, resourceClaimName: x}]", "resources: {claims: [{name: a}]}"),
      Of("1.33"));
  EXPECT_THAT(old.All<api::ResourceClaim>(), IsEmpty());
  EXPECT_THAT(old.Spec().containers[0].claims, IsEmpty());
  EXPECT_THAT(
      document::Lines(old.diagnostics),
      ElementsAre(AllOf(HasSubstr("warning api-version"), HasSubstr("DynamicResourceAllocation is off"))));
  const std::string rule = Doc("DeviceTaintRule", "spec: {taint: {key: k, effect: NoSchedule}}");
  const Applied on_cluster(Doc("Node", "", "name: a, uid: u") + rule);
  EXPECT_THAT(on_cluster.All<api::DeviceTaintRule>(), IsEmpty());
  EXPECT_THAT(document::Lines(on_cluster.diagnostics), ElementsAre(HasSubstr("error api-version")));
}

TEST(Devices, ACheckRefusesWhatIsNotServed) {
  Workspace workspace;
  workspace.Put({"in.yaml", Exactly("")});
  EXPECT_THAT(
      document::Lines(Check(workspace, {.kubernetes = "1.33"}).value().diagnostics),
      testing::Contains(AllOf(HasSubstr("error api-version"), EndsWith("DynamicResourceAllocation is off"))));
}

TEST(Devices, BetaVersionsAreReadAsV1) {
  const Applied today(Exactly("count: 2") + OneDevice("capacity: {m: {value: 1}}"));
  for (const std::string& yaml :
       {InVersion(Exactly("count: 2"), "v1beta2") +
            InVersion(OneDevice("capacity: {m: {value: 1}}"), "v1beta2"),
        InVersion(Requests("{name: a, deviceClassName: gpu, count: 2}"), "v1beta1") +
            InVersion(OneDevice("basic: {capacity: {m: {value: 1}}}"), "v1beta1")}) {
    const Applied beta(yaml);
    EXPECT_EQ(*beta.First<api::ResourceClaim>().spec, *today.First<api::ResourceClaim>().spec);
    EXPECT_EQ(beta.First<api::ResourceSlice>().devices, today.First<api::ResourceSlice>().devices);
    EXPECT_THAT(document::Lines(beta.diagnostics),
                ElementsAre(HasSubstr("only where --runtime-config turns it on")));
  }
  const Applied mixed(InVersion(Exactly(""), "v1beta1"));
  EXPECT_THAT(mixed.All<api::ResourceClaim>(), IsEmpty());
  EXPECT_THAT(mixed.Messages(), HasSubstr("`exactly` does not stand here in resource.k8s.io/v1beta1"));
}

TEST(Devices, AnUpdateKeepsAClaimsSpecAndStatus) {
  const std::string held =
      Requests("{name: a, exactly: {deviceClassName: gpu}}",
               "status: {allocation: {devices: {results: [{request: a, driver: d, pool: p, device: g}]}}}");
  const Applied again(held + Exactly("count: 1", "name: x, labels: {a: b}"));
  EXPECT_EQ(again.Messages(), "");
  EXPECT_TRUE(again.First<api::ResourceClaim>().metadata.labels.Has("a"));
  EXPECT_THAT(again.First<api::ResourceClaim>().status.allocation.value().results, SizeIs(1));
  EXPECT_THAT(Applied(held + Exactly("count: 2")).Messages(),
              EndsWith("spec: Invalid value: field is immutable"));

  const auto with = [](const std::string& parameters) {
    return Doc(
        "ResourceClaimTemplate",
        "spec: {spec: {devices: {config: [{opaque: {driver: d, parameters: {" + parameters + "}}}]}}}");
  };
  EXPECT_EQ(Applied(with("a: 1, b: 2") + with("b: 2, a: 1")).Messages(), "");
  EXPECT_THAT(Applied(with("a: 1") + with("a: 2")).Messages(), EndsWith("field is immutable"));
  EXPECT_THAT(Applied(OneDevice("") + OneDevice("", "nodeName: b")).Messages(),
              EndsWith(R"(spec.nodeName: Invalid value: "b": field is immutable)"));
}

TEST(Devices, AQuotaChargesTheMostThatAClaimCouldTake) {
  const std::string quota =
      Quota("gpu.deviceclass.resource.k8s.io/devices: 4, count/resourceclaims.resource.k8s.io: 2");
  const std::string either = Requests(
      "{name: a, firstAvailable: [{name: b, deviceClassName: gpu, count: 3}, {name: c, deviceClassName: gpu, "
      "count: 2}]}");
  EXPECT_EQ(Applied(quota + either + Exactly("", "name: two")).Messages(), "");
  EXPECT_EQ(
      Applied(quota + either + Exactly("allocationMode: All", "name: two")).Messages(),
      R"(resourceclaims.resource.k8s.io "two" is forbidden: exceeded quota: q, requested: )"
      "gpu.deviceclass.resource.k8s.io/devices=32, used: gpu.deviceclass.resource.k8s.io/devices=3, limited: "
      "gpu.deviceclass.resource.k8s.io/devices=4");
  EXPECT_THAT(
      Applied(quota + either + Requests("", "", "name: two") + Requests("", "", "name: three")).Messages(),
      HasSubstr("limited: count/resourceclaims.resource.k8s.io=2"));
}

TEST(Devices, AQuotaOnAnExtendedResourceChargesClaimsAndPodsAlike) {
  const std::string supplier =
      Doc("DeviceClass", "spec: {extendedResourceName: example.com/gpu}", "name: gpu");
  for (const std::string resource : {"example.com/gpu", "deviceclass.resource.kubernetes.io/gpu"}) {
    const std::string yaml = supplier + Quota("requests." + resource + ": 2") + Exactly("count: 2") +
                             PodDoc("", "resources: {limits: {" + resource + ": 1}}");
    EXPECT_THAT(Applied(yaml, Of("1.36")).Messages(), HasSubstr("used: requests." + resource + "=2"));
    EXPECT_THAT(Applied(yaml).All<api::Pod>(), SizeIs(1));
  }
}

}  // namespace
}  // namespace schedlab::apiserver
