// The search, as the pod p and its claim c meet it on the node a.

#include "plugins/dynamic_resources/testing.h"

namespace schedlab::test {
namespace {

using enum config::Behaviour;

// The devices of c, or else what the node said, or else the error.
std::string Found(const std::string& objects, const std::string& release = "1.34",
                  std::vector<config::Behaviour> switched = {}) {
  const Allocated run(Node("a") + AnyClass() + objects + PodWith("p", {"c"}), release, std::move(switched));
  const PodResult pod = PodOf(run.result, "p");
  if (pod.status == PodOutcome::kScheduled) return run.DevicesOf("c");
  if (pod.status == PodOutcome::kError) return pod.message.substr(pod.message.find("plugin: ") + 8);
  return NodeOf(pod, "a").reasons.at(0).message;
}

constexpr const char* kNoDevices = "cannot allocate all claims";

std::string OnBus(const std::string& name, int bus, const std::string& more = "") {
  return fmt::format("{{name: {}, attributes: {{bus: {{int: {}}}}}{}}}, ", name, bus, Member(more));
}

std::string Choice(const std::string& name, const std::string& more) {
  return "{name: " + name + ", deviceClassName: any, " + more + "}, ";
}

std::string FirstAvailable(const std::string& choices) {
  return "{name: r, firstAvailable: [" + choices + "]}, ";
}

TEST(DeviceSearch, GivesADeviceBackForALaterRequest) {
  EXPECT_EQ(Found(Slice("s", OnBus("x", 1) + OnBus("w", 2)) +
                  DeviceClaim(
                      "c", Exactly("any") + Exactly("one", Selecting("device.attributes['d.io'].bus == 1")))),
            "any=w one=x");
}

TEST(DeviceSearch, MatchesAnAttributeThatTheFirstDevicesDoNotShare) {
  const std::string claim =
      DeviceClaim("c", Exactly("r", "count: 2"), "constraints: [{matchAttribute: d.io/bus}]");
  EXPECT_EQ(Found(Slice("s", "{name: bare}, " + OnBus("x", 1) + OnBus("w", 2) + OnBus("z", 2)) + claim),
            "r=w r=z");
  EXPECT_EQ(Found(Slice("s", "{name: bare}, " + OnBus("x", 1) + OnBus("w", 2)) + claim), kNoDevices);
}

TEST(DeviceSearch, FailsOnlyOnADeviceThatItReaches) {
  const std::string claim = DeviceClaim("c", Exactly("r", Selecting("device.attributes['d.io'].bus == 1")));
  EXPECT_EQ(Found(Slice("s", OnBus("x", 1) + "{name: bare}") + claim), "r=x");
  EXPECT_EQ(Found(Slice("s", "{name: bare}, " + OnBus("x", 1)) + claim),
            "claim default/c: selector #0: CEL runtime error: no such key: bus");
}

TEST(DeviceSearch, TakesTheNextChoiceWhenALaterRequestFails) {
  EXPECT_EQ(Found(Devices("a", 3) +
                  DeviceClaim("c", FirstAvailable(Choice("three", "count: 3") + Choice("two", "count: 2")) +
                                       Exactly("last"))),
            "r/two=g0 r/two=g1 last=g2");
}

TEST(DeviceSearch, HoldsAClaimToThirtyTwoDevices) {
  EXPECT_EQ(Found(Devices("a", 40) + DeviceClaim("c", Exactly("r", "allocationMode: All"))),
            "claim default/c: number of requested devices 40 exceeds the claim limit of 32");
  EXPECT_THAT(Found(Devices("a", 40) +
                    DeviceClaim("c", FirstAvailable(Choice("many", "count: 32") + Choice("one", "count: 1")) +
                                         Exactly("last"))),
              "r/one=g0 last=g1");
}

TEST(DeviceSearch, TreatsAnIncompletePoolAsItsReleaseDoes) {
  const std::string slice =
      Slice("s", "{name: x}", {.pool = "name: p, generation: 1, resourceSliceCount: 2"});
  EXPECT_EQ(Found(slice + DeviceClaim("c", Exactly("r"))), "r=x");
  EXPECT_EQ(Found(slice + DeviceClaim("c", Exactly("r")), "1.35"), kNoDevices);
  EXPECT_EQ(Found(slice + DeviceClaim("c", Exactly("r", "allocationMode: All"))),
            "claim default/c, request r: asks for all devices, but resource pool d.io/p is currently being "
            "updated");
  const std::string rest =
      Slice("t", "{name: w}", {"nodeName: b", "name: p, generation: 1, resourceSliceCount: 2"});
  EXPECT_EQ(Found(slice + rest + DeviceClaim("c", Exactly("r", "allocationMode: All")), "1.35"), "r=x");
}

TEST(DeviceSearch, TreatsAnInvalidPoolAsItsReleaseDoes) {
  const SliceParts half{.pool = "name: p, generation: 1, resourceSliceCount: 2"};
  const std::string objects =
      Slice("s", "{name: x}", half) + Slice("t", "{name: x}", half) + DeviceClaim("c", Exactly("r"));
  EXPECT_EQ(Found(objects), "pool p is invalid: duplicate device name x");
  EXPECT_EQ(Found(objects, "1.35"), "invalid resource pools were encountered");
}

TEST(DeviceSearch, UsesTheNewestGenerationThatReachesTheNode) {
  const std::string old = Slice("s", "{name: old}") + DeviceClaim("c", Exactly("r"));
  const std::string newer = "name: p, generation: 2, resourceSliceCount: 1";
  EXPECT_EQ(Found(old + Slice("t", "{name: new}", {"allNodes: true", newer})), "r=new");
  EXPECT_EQ(Found(old + Slice("t", "{name: new}", {"nodeName: b", newer})), "r=old");
}

TEST(DeviceSearch, PrefersDevicesThatNeedNoBinding) {
  const std::string slow =
      Slice("s", "{name: slow, bindingConditions: [up], bindingFailureConditions: [down]}");
  EXPECT_EQ(
      Found(slow + Slice("t", "{name: ready}", {.pool = "name: q, generation: 1, resourceSliceCount: 1"}) +
                DeviceClaim("c", Exactly("r")),
            "1.36"),
      "r=ready");
}

TEST(DeviceSearch, HeedsTaintsOfSlicesAndOfRules) {
  const std::string slice =
      Slice("s", "{name: x, taints: [{key: hot, effect: NoSchedule}]}, {name: w}, {name: z}");
  const std::string rule = Doc("resource.k8s.io/v1beta2", "DeviceTaintRule",
                               "metadata: {name: t}, spec: {deviceSelector: {device: w}, taint: {key: "
                               "off-line, effect: NoSchedule}}");
  EXPECT_EQ(Found(slice + rule + DeviceClaim("c", Exactly("r")), "1.36", {kDeviceTaintRules}), "r=z");
  EXPECT_EQ(
      Found(slice + DeviceClaim("c", Exactly("r", "tolerations: [{key: hot, operator: Exists}]")), "1.36"),
      "r=x");
}

TEST(DeviceSearch, RoundsAShareUpByItsPolicy) {
  const std::string nic =
      Devices("a", 1,
              "allowMultipleAllocations: true, capacity: {rate: {value: '10', requestPolicy: "
              "{default: '2', validRange: {min: '2', step: '2'}}}}");
  const auto share = [](const std::string& name, int rate) {
    return Exactly(name, fmt::format("capacity: {{requests: {{rate: '{}'}}}}", rate));
  };
  EXPECT_EQ(Found(nic + DeviceClaim("c", share("one", 3) + share("two", 6)), "1.36"), "one=g0 two=g0");
  EXPECT_EQ(Found(nic + DeviceClaim("c", share("one", 3) + share("two", 7)), "1.36"), kNoDevices);
  const std::string twice = nic + DeviceClaim("c", Exactly("r", "count: 2"));
  EXPECT_EQ(Found(twice, "1.35", {kConsumableCapacity}), "r=g0 r=g0");
  EXPECT_EQ(Found(twice, "1.36"), kNoDevices);
}

TEST(DeviceFaults, AllAsALaterChoiceGoesOnAsTheFirst) {
  const std::string objects =
      Devices("a", 3) + DeviceClaim("c", FirstAvailable(Choice("none", Selecting("false")) +
                                                        Choice("all", "allocationMode: All")));
  EXPECT_EQ(Found(objects, "1.35"), "r/all=g0");
  EXPECT_EQ(Found(objects, "1.36"), "r/all=g0 r/all=g1 r/all=g2");
}

TEST(DeviceFaults, ADeviceThatIsTurnedDownKeepsItsCounters) {
  const std::string uses = "consumesCounters: [{counterSet: gpu, counters: {memory: {value: '1'}}}]";
  const std::string pool = "name: p, generation: 1, resourceSliceCount: 2";
  const std::string objects =
      Slice("counters", "",
            {.pool = pool, .spec = "sharedCounters: [{name: gpu, counters: {memory: {value: '1'}}}]"}) +
      Slice("s", "{name: bare, " + uses + "}, " + OnBus("x", 1, uses), {.pool = pool}) +
      DeviceClaim("c", Exactly("r"), "constraints: [{matchAttribute: d.io/bus}]");
  EXPECT_EQ(Found(objects, "1.35", {kPartitionableDevices}), kNoDevices);
  EXPECT_EQ(Found(objects, "1.36"), "r=x");
}

TEST(DeviceFaults, CapacityIsCheckedByPosition) {
  const std::string objects = Slice("s",
                                    "{name: small, capacity: {memory: {value: '1'}}}, {name: large, "
                                    "capacity: {memory: {value: '8'}}}") +
                              DeviceClaim("c", Exactly("r", "capacity: {requests: {memory: '4'}}"));
  EXPECT_EQ(Found(objects, "1.34", {kConsumableCapacity}), kNoDevices);
  EXPECT_EQ(Found(objects, "1.35", {kConsumableCapacity}), "r=large");
}

TEST(DeviceFaults, DistinctComparesNoValues) {
  const std::string objects =
      Slice("s", OnBus("x", 1) + OnBus("w", 1) + OnBus("z", 2)) +
      DeviceClaim("c", Exactly("one") + Exactly("two"), "constraints: [{distinctAttribute: d.io/bus}]");
  EXPECT_EQ(Found(objects, "1.34", {kConsumableCapacity}), "one=x two=w");
  EXPECT_EQ(Found(objects, "1.35", {kConsumableCapacity}), "one=x two=z");
}

TEST(DeviceSearchLimit, CountsTheOrdersThatTheReleaseWouldTry) {
  const auto one_too_many = [](int devices) {
    return Devices("a", devices) + DeviceClaim("c", Exactly("r", fmt::format("count: {}", devices + 1)));
  };
  EXPECT_EQ(Found(one_too_many(8)), kNoDevices);
  EXPECT_EQ(Found(one_too_many(12)), "timed out trying to allocate devices");
  EXPECT_EQ(Found(one_too_many(12), "1.36"), kNoDevices);
}

TEST(DeviceSearchLimit, FollowsFilterTimeoutAndIsReported) {
  const std::string objects = Node("a") + AnyClass() + Devices("a", 12) +
                              DeviceClaim("c", Exactly("r", "count: 13")) + PodWith("p", {"c"});
  const std::string brief = Args("DynamicResources", "filterTimeout: 1ms");
  EXPECT_THAT(DiagnosticsOf(Allocated(objects + brief).result), Contains(HasSubstr("device-search-limit")));
  EXPECT_THAT(Allocated(objects + brief, "1.36").MessageOf("p"),
              EndsWith("node a: timed out trying to allocate devices"));
  EXPECT_THAT(Allocated(objects + Args("DynamicResources", "filterTimeout: 0s")).MessageOf("p"),
              HasSubstr(kNoDevices));
}

TEST(DeviceSearchLimit, ALongSearchServesOnlyTheNodesThatAreAlike) {
  std::string objects = AnyClass() + DeviceClaim("c", Exactly("r", "count: 12")) + PodWith("p", {"c"});
  objects += Node("a") + Devices("a", 11) + Node("b") + Devices("b", 11) + Node("c") + Devices("c", 12);
  objects += Node("d") + Devices("d", 12, "taints: [{key: hot, effect: NoSchedule}]");
  EXPECT_THAT(Feasible(PodOf(Allocated(objects, "1.36").result, "p")), ElementsAre("c"));
}

}  // namespace
}  // namespace schedlab::test
