#include "answers/testing.h"
#include "wasm/overview/overview.h"

namespace schedlab::overview {
namespace {

using testing::Optional;
using namespace test;

std::string OfDevices(const std::string& kind, const std::string& name, const std::string& spec) {
  return Doc("resource.k8s.io/v1", kind, "metadata: {name: " + name + "}, spec: {" + spec + "}");
}

std::string SliceOf(const std::string& name, const std::string& more, int slices = 1) {
  return OfDevices("ResourceSlice", name,
                   "driver: gpu.io, pool: {name: p, generation: 1, resourceSliceCount: " +
                       std::to_string(slices) + "}, " + more);
}

std::string Partition(const std::string& name, const std::string& memory, const std::string& more = "") {
  return "{name: " + name + ", consumesCounters: [{counterSet: card, counters: {memory: {value: " + memory +
         "}}}]" + Member(more) + "}";
}

constexpr const char* kCard = "sharedCounters: [{name: card, counters: {memory: {value: 8Gi}}}]";

// The pod `user` takes the first device that it can.
schedlab::Run WithUser(const std::string& slices, const std::string& scenario) {
  return Finished(
      Node("a") + Node("b") + slices + OfDevices("DeviceClass", "any", "") +
      OfDevices("ResourceClaim", "one", "devices: {requests: [{name: r, exactly: {deviceClassName: any}}]}") +
      Pod("user", {.spec = "resourceClaims: [{name: c, resourceClaimName: one}]"}) +
      Doc("schedlab/v1", "Scenario", scenario));
}

TEST(DeviceOverview, CountsAPartitionThatIsCrowdedOutUntilItsRivalIsFreed) {
  const schedlab::Run run =
      WithUser(SliceOf("s", std::string("nodeName: a, ") + kCard + ", devices: [" + Partition("half", "4Gi") +
                                ", " + Partition("other", "4Gi") + ", " + Partition("whole", "8Gi") + "]"),
               "featureGates: {DRAPartitionableDevices: true}, steps: [{delete: {pod: user}}]");
  EXPECT_THAT(ClusterAt(run, {0}), Optional(AllOf(HasSubstr(R"("pods","gpu.io devices"])"),
                                                  HasSubstr(R"(110,3],"requested":[0,0,0,1,2])"),
                                                  HasSubstr(R"(110,0],"requested":[0,0,0,0,0])"))));
  EXPECT_THAT(DevicesAt(run, {0}, "a"),
              Optional(AllOf(HasSubstr(R"({"name":"memory","used":"4Gi","total":"8Gi"})"),
                             HasSubstr(R"("holders":[{"claim":"default/one","pods":["default/user"])"),
                             testing::EndsWith(R"("crowdedOut":true}]}]})"))));
  EXPECT_THAT(DevicesAt(run, {1}, "a"), Optional(AllOf(HasSubstr(R"("used":"0")"), Not(HasSubstr("claim")),
                                                       Not(HasSubstr("crowdedOut")))));
  EXPECT_THAT(DevicesAt(run, {0}, "b"), Optional(std::string(R"({"pools":[]})")));
  EXPECT_THAT(DevicesAt(run, {0}, "absent"), Optional(std::string(R"({"pools":[]})")));
  EXPECT_FALSE(DevicesAt(run, {2}, "a"));
}

TEST(DeviceOverview, GivesEachNodeItsOwnDevicesOfAPoolWhoseCountersTheyShare) {
  const schedlab::Run run = WithUser(
      SliceOf("counters", std::string("allNodes: true, ") + kCard, 2) +
          SliceOf("devices",
                  "perDeviceNodeSelection: true, devices: [" + Partition("left", "8Gi", "nodeName: a") +
                      ", " + Partition("right", "9Gi", "nodeName: b") + ", {name: far, nodeName: b, " +
                      "taints: [{key: k, effect: NoSchedule}]}]",
                  2),
      R"(kubernetes: "1.36")");
  EXPECT_THAT(ClusterAt(run, {0}), Optional(AllOf(HasSubstr(R"(110,1],"requested":[0,0,0,1,1])"),
                                                  HasSubstr(R"(110,2],"requested":[0,0,0,0,1])"))));
  EXPECT_THAT(DevicesAt(run, {0}, "b"),
              Optional(AllOf(HasSubstr(R"("used":"8Gi")"), HasSubstr(R"("taints":["k:NoSchedule"])"),
                             Not(HasSubstr("left")))));
}

TEST(DeviceOverview, ListsThePodsClaimsAndTheWordsOfTheSlices) {
  const schedlab::Run run = WithUser(
      SliceOf("s", R"(allNodes: true, devices: [{name: d, capacity: {memory: {value: 1Gi}}, attributes: )"
                   R"({model: {string: 'a"b'}, bus.io/root: {int: 3}, driver: {version: 1.2.3}}}])"),
      "seed: 1");
  EXPECT_THAT(
      AccountOfPod(run, "default", "user"),
      Optional(HasSubstr(
          R"("claims":[{"name":"c","resourceClaim":"one","requests":[{"name":"r","wants":"1 of class any"}])")));
  EXPECT_THAT(DevicesAt(run, {0}, "b"), Optional(HasSubstr(R"("name":"d","networkAttached":true)")));
  EXPECT_THAT(Vocabulary(run), AllOf(HasSubstr(R"({"key":"bus.io/root","values":["3"]})"),
                                     HasSubstr(R"x({"key":"gpu.io/driver","values":["semver(\"1.2.3\")"]})x"),
                                     HasSubstr(R"({"key":"gpu.io/model","values":["\"a\\\"b\""]})"),
                                     HasSubstr(R"({"key":"gpu.io/memory","values":["1Gi"]})")));
}

}  // namespace
}  // namespace schedlab::overview
