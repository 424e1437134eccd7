// The plugin's points. See search_test.cc for which devices a claim gets.

#include "plugins/dynamic_resources/testing.h"
#include "plugins/stand_in/testing.h"

namespace schedlab::test {
namespace {

using enum config::Behaviour;

std::string OneDeviceEach() { return Node("a") + Node("b") + AnyClass() + Devices("a", 1) + Devices("b", 1); }

std::string AllocatedOn(const std::string& node) {
  return fmt::format(
      "allocation: {{devices: {{results: [{{request: r, driver: d.io, pool: {0}, device: g0}}]}}, "
      "nodeSelector: {{nodeSelectorTerms: [{{matchFields: [{{key: metadata.name, operator: In, values: "
      "[{0}]}}]}}]}}}}",
      node);
}

std::string Wanting(const std::string& name, int gpus, const std::string& spec = "") {
  return Doc(
      "v1", "Pod",
      fmt::format("metadata: {{name: {}}}, spec: {{containers: [{{name: c, image: app, resources: {{limits: "
                  "{{d.io/gpu: {}}}}}}}]{}}}",
                  name, gpus, Member(spec)));
}

TEST(DeviceClaims, CompeteForDevices) {
  std::string objects = OneDeviceEach();
  for (const std::string name : {"x", "y", "z"})
    objects += DeviceClaim("c" + name, Exactly("r")) + PodWith("p" + name, {"c" + name});
  const Allocated run(objects);
  EXPECT_NE(PodOf(run.result, "px").node, PodOf(run.result, "py").node);
  EXPECT_EQ(run.MessageOf("pz"),
            "0/2 nodes are available: 2 cannot allocate all claims. still not schedulable, preemption: 0/2 "
            "nodes are available: 2 Preemption is not helpful for scheduling.");
}

TEST(DeviceClaims, TellApartNodesThatSeeOneSliceButOtherDevices) {
  const Allocated run(
      Node("a") + Node("b") + AnyClass() +
          Slice("s", "{name: g0, nodeName: a}, {name: g1, nodeName: b}, {name: g2, nodeName: b}",
                {"perDeviceNodeSelection: true"}) +
          DeviceClaim("c", Exactly("r", "count: 2")) + PodWith("p", {"c"}),
      "1.36");
  EXPECT_THAT(Feasible(PodOf(run.result, "p")), ElementsAre("b"));
}

TEST(DeviceClaims, DrawAllTheirPodsToOneNode) {
  const Allocated run(OneDeviceEach() + DeviceClaim("c", Exactly("r")) + PodWith("p", {"c"}) +
                      PodWith("q", {"c"}));
  EXPECT_EQ(PodOf(run.result, "p").node, PodOf(run.result, "q").node);
  EXPECT_THAT(run.StatusOf("c").reserved_for, SizeIs(2));
}

TEST(DeviceClaims, ServeAtMost256Pods) {
  std::string objects =
      Node("a", "", "pods: 300") + AnyClass() + Devices("a", 1) + DeviceClaim("c", Exactly("r"));
  for (int i = 1; i <= 257; ++i) objects += PodWith(fmt::format("p{}", i), {"c"});
  const Allocated run(objects);
  EXPECT_EQ(PodOf(run.result, "p256").node, "a");
  EXPECT_THAT(run.MessageOf("p257"),
              EndsWith("status.reservedFor: Too many: 257: must have at most 256 items"));
}

TEST(DeviceClaims, KeepAPodOutUntilTheyAndTheirClassExist) {
  const Allocated missing(OneDeviceEach() + PodWith("p", {"c"}));
  EXPECT_EQ(PodOf(missing.result, "p").status, PodOutcome::kGated);
  EXPECT_EQ(missing.MessageOf("p"), "could not find ResourceClaim \"default/c\"");
  EXPECT_THAT(Allocated(Node("a") + DeviceClaim("c", Exactly("r")) + PodWith("p", {"c"})).MessageOf("p"),
              StartsWith("0/1 nodes are available: request r: device class any does not exist. no new claims "
                         "to deallocate"));
}

TEST(DeviceClaims, AreDeallocatedForAPodThatCannotReachThem) {
  const std::string objects =
      OneDeviceEach() + PodWith("p", {"c"}, {.spec = "nodeSelector: {kubernetes.io/hostname: b}"});
  const Allocated idle(objects + DeviceClaim("c", Exactly("r"), "", AllocatedOn("a")));
  EXPECT_EQ(PodOf(idle.result, "p").node, "b");
  EXPECT_EQ(idle.StatusOf("c").allocation->results.at(0).pool, "b");
  const Allocated used(
      objects + PodWith("user", {"c"}, {.on = "a"}) +
      DeviceClaim("c", Exactly("r"), "",
                  AllocatedOn("a") + ", reservedFor: [{resource: pods, name: user, uid: u}]"));
  EXPECT_THAT(used.MessageOf("p"),
              HasSubstr("1 resourceclaim not available on the node. still not schedulable"));
}

TEST(DeviceClaims, GiveTheirDevicesBackWhenThePodIsRefused) {
  const Allocated run(Node("a") + AnyClass() + Devices("a", 1) +
                      Fake("permit: [{podNames: [p], status: Unschedulable}]") +
                      DeviceClaim("c", Exactly("r")) + PodWith("p", {"c"}) + DeviceClaim("d", Exactly("r")) +
                      PodWith("q", {"d"}));
  EXPECT_EQ(run.DevicesOf("c"), "");
  EXPECT_EQ(run.DevicesOf("d"), "r=g0");
}

TEST(DeviceClaims, AreNotSharedWhileTheirFirstPodWaits) {
  const Allocated run(OneDeviceEach() + Fake("permit: [{podNames: [p], status: Wait, timeout: 10s}]") +
                      DeviceClaim("c", Exactly("r")) + PodWith("p", {"c"}) + PodWith("q", {"c"}));
  EXPECT_THAT(run.run().simulation()->scheduler().attempts()[1].failure,
              HasSubstr("resource claim default/c is in the process of being allocated"));
  EXPECT_EQ(PodOf(run.result, "q").status, PodOutcome::kScheduled);
}

TEST(DeviceClaims, GetTheConfigurationAndTheNodesOfTheirDevices) {
  const std::string opaque = "opaque: {driver: d.io, parameters: {}}";
  const Allocated run(
      Node("a", "rack: r1") + AnyClass("config: [{" + opaque + "}]") +
      Slice("s", "{name: x}, {name: z}",
            {"nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: In, values: "
             "[r1]}]}]}"}) +
      DeviceClaim("c", Exactly("one") + Exactly("two"), "config: [{requests: [two], " + opaque + "}]") +
      PodWith("p", {"c"}));
  const api::AllocationResult& allocation = run.StatusOf("c").allocation.value();
  ASSERT_THAT(allocation.config, SizeIs(2));
  EXPECT_EQ(allocation.config[0].source, "FromClass");
  EXPECT_THAT(allocation.config[0].requests, ElementsAre("one", "two"));
  EXPECT_THAT(allocation.config[1].requests, ElementsAre("two"));
  EXPECT_THAT(allocation.node_selector.value().terms.at(0).match_expressions,
              ElementsAre(api::Requirement{"rack", "In", {"r1"}}));
}

TEST(DeviceClaims, AreTriedForACronJobAsIfOtherPodsHadEnded) {
  const auto notes_for = [](int count) {
    const std::string job = Doc("batch/v1", "CronJob",
                                "metadata: {name: j}, spec: {schedule: '0 0 * * *', jobTemplate: {spec: "
                                "{template: {spec: {restartPolicy: Never, "
                                "containers: [{name: c, image: app}], resourceClaims: [{name: c, "
                                "resourceClaimTemplateName: t}]}}}}}");
    const std::string model = Resource(
        "ResourceClaimTemplate", "t",
        "spec: {spec: {devices: {requests: [" + Exactly("r", fmt::format("count: {}", count)) + "]}}}");
    const Allocated run(Node("a") + AnyClass() + Devices("a", 2) + DeviceClaim("c", Exactly("r")) +
                        PodWith("p", {"c"}) + model + job);
    std::string notes = run.result.pods.size() > 1 ? "stuck" : "";
    for (const Diagnostic& one : run.result.diagnostics) {
      if (one.severity == Severity::kNote) notes += one.code;
    }
    return notes;
  };
  EXPECT_EQ(notes_for(1), "");
  EXPECT_EQ(notes_for(2), "no-room-yet");
  EXPECT_EQ(notes_for(3), "stuck");
}

TEST(DeviceScore, PrefersTheEarlierChoice) {
  const std::string objects = Node("a") + Node("b") + AnyClass() + Devices("a", 1) + Devices("b", 2) +
                              PodWith("p", {"c"}) +
                              DeviceClaim("c",
                                          "{name: r, firstAvailable: [{name: two, deviceClassName: any, "
                                          "count: 2}, {name: one, deviceClassName: any}]}");
  EXPECT_EQ(ScoresOf(PodOf(Allocated(objects, "1.35").result, "p"), "DynamicResources"),
            (Scores{{"a", 87}, {"b", 100}}));
}

TEST(ExtendedResources, ComeFromDevicesWhereTheNodeHasNone) {
  const std::string cluster = AnyClass("extendedResourceName: d.io/gpu") + Node("a") + Devices("a", 2) +
                              Node("b", "", "pods: 9, d.io/gpu: 0") + Devices("b", 2) +
                              Node("c", "", "pods: 9, d.io/gpu: 2") + Node("d");
  EXPECT_THAT(Feasible(PodOf(
                  Allocated(cluster + Wanting("p", 2), "1.34", {kExtendedResourcesByDevices}).result, "p")),
              ElementsAre("a", "c"));
  EXPECT_THAT(Feasible(PodOf(Allocated(cluster + Wanting("p", 2), "1.36").result, "p")),
              ElementsAre("a", "b", "c"));
}

TEST(ExtendedResources, ComeFromTheNewestClassThatNamesThem) {
  const std::string old = Doc("resource.k8s.io/v1", "DeviceClass",
                              "metadata: {name: aged, creationTimestamp: '2024-01-01T00:00:00Z'}, spec: "
                              "{extendedResourceName: d.io/gpu, " +
                                  Selecting("false") + "}");
  const Allocated run(
      old + AnyClass("extendedResourceName: d.io/gpu") + Node("a") + Devices("a", 1) + Wanting("p", 1),
      "1.36");
  EXPECT_EQ(PodOf(run.result, "p").node, "a");
}

TEST(ExtendedResources, HoldTheirDevices) {
  const Allocated run(
      AnyClass("extendedResourceName: d.io/gpu") + Node("a") + Devices("a", 3) +
          Wanting("p", 2, "initContainers: [{name: i, image: app, resources: {limits: {d.io/gpu: 3}}}]") +
          Wanting("q", 1),
      "1.36");
  const api::PodExtendedResourceClaimStatus* status = run.cluster().pods()[0].pod->ExtendedResourceClaim();
  ASSERT_NE(status, nullptr);
  EXPECT_EQ(run.DevicesOf(status->resource_claim_name),
            "container-0-request-0=g0 container-1-request-0=g1 container-1-request-0=g2");
  EXPECT_THAT(run.MessageOf("q"), HasSubstr("1 cannot allocate all claims"));
}

TEST(ExtendedResources, FromTheNodeDoNotGoWithAClaim) {
  const std::string objects =
      AnyClass("extendedResourceName: d.io/gpu") + Node("a", "", "pods: 9, d.io/gpu: 1") + Devices("a", 1) +
      DeviceClaim("c", Exactly("r")) + Wanting("p", 1, "resourceClaims: [{name: c, resourceClaimName: c}]");
  EXPECT_EQ(Allocated(objects, "1.34", {kExtendedResourcesByDevices}).DevicesOf("c"), "");
  const Allocated later(objects, "1.35", {kExtendedResourcesByDevices});
  EXPECT_EQ(later.DevicesOf("c"), "r=g0");
  EXPECT_THAT(later.MessageOf("p"), HasSubstr("nil or empty request mappings"));
}

TEST(ExtendedResources, CountInTheScoreByTheirDevices) {
  const std::string objects =
      AnyClass("extendedResourceName: d.io/gpu") + Node("a") + Devices("a", 4) + Node("b") + Devices("b", 4) +
      DeviceClaim("c", Exactly("r"), "", AllocatedOn("b")) + Wanting("p", 1) +
      Args("NodeResourcesFit",
           "scoringStrategy: {type: MostAllocated, resources: [{name: d.io/gpu, weight: 1}]}");
  EXPECT_EQ(ScoresOf(PodOf(Allocated(objects, "1.36").result, "p"), "NodeResourcesFit"),
            (Scores{{"a", 25}, {"b", 50}}));
}

}  // namespace
}  // namespace schedlab::test
