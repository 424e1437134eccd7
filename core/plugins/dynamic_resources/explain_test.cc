#include "answers/explain.h"

#include "answers/testing.h"
#include "plugins/dynamic_resources/testing.h"

namespace schedlab::test {
namespace {

PodExplanation Explained(const std::string& yaml, const std::string& release = "1.34") {
  const PodExplanation explanation = ExplainPod(Finished(yaml, {.kubernetes = release}), "p");
  for (const Diagnostic& one : explanation.diagnostics)
    EXPECT_NE(one.severity, Severity::kError) << one.message;
  return explanation;
}

// What is said of the closest nodes: the detail, and then its points.
std::vector<std::string> Story(const std::string& yaml, const std::string& release = "1.34") {
  const Blocker blocker = Explained(yaml, release).groups.at(0).blockers.at(0);
  std::vector<std::string> lines = Told(blocker.points, [](const BlockerPoint& one) { return one.text; });
  lines.insert(lines.begin(), blocker.detail);
  return lines;
}

std::vector<std::string> Mendings(const std::string& yaml) {
  return Told(FindFixes(Finished(yaml), "p")->fixes,
              [](const Fix& fix) { return api::Join(fix.changes, " + "); });
}

std::string Gate(const std::string& name) {
  return Doc("schedlab/v1", "Scenario", "featureGates: {" + name + ": true}");
}
std::string OneNode() { return Node("a") + AnyClass(); }
std::string Asking(const std::string& requests, const std::string& more = "") {
  return DeviceClaim("c", requests, more) + PodWith("p", {"c"});
}
std::string Rival(const std::string& more = "") {
  return DeviceClaim("theirs", Exactly("r", more)) + PodWith("q", {"theirs"});
}
std::string Gpu(const std::string& name, const std::string& model, const std::string& memory = "24Gi") {
  return fmt::format(
      "{{name: {}, attributes: {{model: {{string: {}}}}}, capacity: {{memory: {{value: {}}}}}}}, ", name,
      model, memory);
}
std::string OnBus(const std::string& name, const std::string& kind, int bus) {
  return fmt::format("{{name: {}, attributes: {{kind: {{string: {}}}, bus: {{int: {}}}}}}}, ", name, kind,
                     bus);
}
std::string OfKind(const std::string& kind) {
  return Exactly(kind, Selecting("device.attributes['d.io'].kind == '" + kind + "'"));
}

constexpr const char* kIsA100 = "device.attributes['d.io'].model == 'A100'";
constexpr const char* kHas40 = "device.capacity['d.io'].memory.compareTo(quantity('40Gi')) >= 0";
constexpr const char* kOneBus = "constraints: [{matchAttribute: d.io/bus}]";

TEST(ExplainDevices, NamesEachClauseWithItsValuesAndItsPlace) {
  const std::string yaml =
      OneNode() + Slice("s", Gpu("g0", "L4") + Gpu("g1", "L4") + Gpu("g2", "T4") + Gpu("g3", "A100")) +
      Asking(Exactly("gpu", Selecting(fmt::format("{} && {}", kIsA100, kHas40))));
  EXPECT_THAT(
      Story(yaml),
      ElementsAre(
          "request gpu of claim c needs 1 device of class any, and can have none of the 4 on the node",
          fmt::format(R"(3 fail the request's `{}`: model is "L4" (2) or "T4" (1))", kIsA100),
          fmt::format("1 fails the request's `{}`: memory is 24Gi", kHas40)));
  const Position place = Explained(yaml).groups.at(0).blockers.at(0).points.at(1).position;
  EXPECT_THAT(api::Split(yaml, "\n").at(place.line - 1).substr(place.column - 1), StartsWith(kHas40));
}

TEST(ExplainDevices, TellsTheClassFromTheRequest) {
  const std::string yaml =
      Node("a") + AnyClass(Selecting(kIsA100)) + Slice("s", Gpu("g0", "L4")) + Asking(Exactly("gpu"));
  EXPECT_THAT(Story(yaml), Contains(fmt::format(R"(1 fails the class's `{}`: model is "L4")", kIsA100)));
  EXPECT_THAT(Explained(yaml).summary, EndsWith("has no device of class any."));
}

TEST(ExplainDevices, LeavesOutTheDevicesOfOtherDrivers) {
  EXPECT_THAT(Story(Node("a") + AnyClass(Selecting("device.driver == 'x.io'")) + Devices("a", 2) +
                    Asking(Exactly("gpu"))),
              ElementsAre(EndsWith("and the node has only devices of d.io")));
}

TEST(ExplainDevices, NamesTheHoldersOfThoseThatWouldDoAndNoOthers) {
  const std::string yaml = OneNode() + Slice("s", Gpu("g0", "L4") + Gpu("g1", "A100")) + Rival("count: 2") +
                           Asking(Exactly("gpu", Selecting(kIsA100)));
  EXPECT_THAT(Story(yaml), ElementsAre(testing::_, "1 is held: g1 by pod default/q", StartsWith("1 fails")));
  EXPECT_EQ(Explained(yaml).summary,
            "p is Pending because the only node, a, has no free device for request gpu.");
  EXPECT_THAT(Explained(yaml).preemption->summary, HasSubstr("evicts no pod for the sake of devices"));
}

TEST(ExplainDevices, BlamesTheRequestThatFailsAndNotTheFirst) {
  EXPECT_THAT(
      Story(OneNode() + Devices("a", 3) +
            Asking(Exactly("first", "count: 2") + Exactly("second", "count: 2"))),
      ElementsAre(
          "request second of claim c needs 2 devices of class any, and can have only 1 of the 3 on the node",
          "2 go to request first"));
}

TEST(ExplainDevices, AlsoTellsOfALaterRequestThatTheSearchNeverReached) {
  const PodExplanation explanation = Explained(OneNode() + Slice("s", OnBus("g0", "gpu", 0)) + Rival() +
                                               Asking(OfKind("gpu") + OfKind("nic")));
  EXPECT_THAT(Told(explanation.rules, [](const BlockingRule& one) { return one.title; }),
              ElementsAre("Devices in use", "Device selector"));
  EXPECT_THAT(explanation.summary, EndsWith("has no device with the kind that request nic asks for."));
}

TEST(ExplainDevices, NamesAnExtendedResourceAndNotItsHiddenClaim) {
  EXPECT_THAT(Story(Node("a") + AnyClass("extendedResourceName: d.io/gpu") + Devices("a", 1) +
                        Doc("v1", "Pod",
                            "metadata: {name: p}, spec: {containers: [{name: c, image: i, resources: "
                            "{limits: {d.io/gpu: 2}}}]}"),
                    "1.36"),
              ElementsAre("the request for d.io/gpu needs 2 devices of class any, and the node has only 1"));
}

TEST(ExplainDevices, GivesTheValuesThatAConstraintCompares) {
  const std::string yaml = OneNode() + Slice("s", OnBus("g0", "gpu", 0) + OnBus("n0", "nic", 1)) +
                           Asking(OfKind("gpu") + OfKind("nic"), kOneBus);
  EXPECT_THAT(Story(yaml),
              Contains("1 breaks a constraint: bus is 1, and must be 0 as for g0 (request gpu)"));
  EXPECT_THAT(Mendings(yaml), Contains("Remove the constraint on d.io/bus from resourceclaim/c"));
}

TEST(ExplainDevices, AccountsForADeviceThatTheSearchTriedOnlyFirst) {
  EXPECT_THAT(
      Story(OneNode() + Slice("s", OnBus("g0", "gpu", 0) + OnBus("g1", "gpu", 1) + OnBus("g2", "gpu", 1)) +
            Asking(Exactly("gpu", "count: 3"), kOneBus)),
      ElementsAre(EndsWith("only 2 of the 3 on the node"),
                  "1 breaks a constraint: bus is 0, and must be 1 as for g1"));
}

TEST(ExplainDevices, NamesATaintAndToleratesIt) {
  const std::string yaml = Gate("DRADeviceTaints") + OneNode() +
                           Devices("a", 1, "taints: [{key: hot, effect: NoSchedule}]") +
                           Asking(Exactly("gpu"));
  EXPECT_THAT(Story(yaml),
              Contains("1 has the taint hot:NoSchedule, which the request does not tolerate: g0"));
  EXPECT_THAT(Mendings(yaml), ElementsAre("Tolerate hot:NoSchedule in request gpu of resourceclaim/c"));
}

TEST(ExplainDevices, SaysWhoDrawsOnACounter) {
  const std::string draws = "consumesCounters: [{counterSet: card, counters: {memory: {value: 30Gi}}}]";
  const std::string slice =
      Slice("s", "{name: g0, " + draws + "}, {name: g1, " + draws + "}",
            {.spec = "sharedCounters: [{name: card, counters: {memory: {value: 40Gi}}}]"});
  EXPECT_THAT(Story(Gate("DRAPartitionableDevices") + OneNode() + slice + Rival() + Asking(Exactly("gpu"))),
              Contains("1 needs more of the shared counter memory than is left: g1 takes 30Gi, and card has "
                       "10Gi left beside g0 (pod default/q)"));
}

TEST(ExplainDevices, SaysWhatIsLeftOfASharedDevice) {
  const std::string share = "capacity: {requests: {speed: 6G}}";
  const std::string yaml =
      Gate("DRAConsumableCapacity") + OneNode() +
      Devices("a", 1, "allowMultipleAllocations: true, capacity: {speed: {value: 10G}}") + Rival(share) +
      Asking(Exactly("nic", share));
  EXPECT_THAT(
      Story(yaml),
      Contains(
          "1 has too little speed left: a share takes 6G, and g0 has 4G beside what goes to pod default/q"));
  EXPECT_EQ(Mendings(yaml).at(1), "Ask for 4G of speed in request nic of resourceclaim/c");
}

TEST(ExplainDevices, TellsOfAPoolThatIsIncomplete) {
  const std::string yaml =
      OneNode() + Slice("s", "{name: g0}", {.pool = "name: p, generation: 1, resourceSliceCount: 2"});
  const auto incomplete =
      HasSubstr("the pool p of d.io is incomplete: it should have 2 slices, and the node sees 1");
  EXPECT_THAT(Story(yaml + Asking(Exactly("gpu", "count: 2"))), Contains(incomplete));
  EXPECT_THAT(Story(yaml + Asking(Exactly("gpu")), "1.35"),
              AllOf(Contains(incomplete), Contains(HasSubstr("passes over"))));
  EXPECT_THAT(Explained(yaml + Asking(Exactly("gpu", "allocationMode: All"))).summary, incomplete);
}

TEST(ExplainDevices, AnAllFailsOnOneThatIsHeld) {
  const std::string yaml =
      OneNode() + Devices("a", 3) + Rival() + Asking(Exactly("gpu", "allocationMode: All"));
  EXPECT_THAT(Story(yaml), ElementsAre(HasSubstr("every matching device"), "1 is held: g0 by pod default/q"));
  EXPECT_THAT(Mendings(yaml),
              Contains("Ask for 2 devices in place of all in request gpu of resourceclaim/c"));
}

TEST(ExplainDevices, GoesThroughEachChoice) {
  const auto choices = [](int count) {
    return Asking(
        fmt::format("{{name: gpu, firstAvailable: [{{name: best, deviceClassName: any, {}}}, {{name: many, "
                    "deviceClassName: any, count: {}}}]}}",
                    Selecting(kIsA100), count));
  };
  const std::string cluster = OneNode() + Slice("s", Gpu("g0", "L4"));
  EXPECT_THAT(Story(cluster + choices(2)),
              ElementsAre("request gpu of claim c can have none of its 2 choices",
                          AllOf(StartsWith("best needs"), EndsWith(R"(model is "L4")")),
                          "many needs 2 devices of class any, and the node has only 1"));
  const PodExplanation placed = Explained(cluster + choices(1));
  EXPECT_EQ(placed.pod->claims.at(0).devices.at(0).request, "gpu/many");
  EXPECT_THAT(placed.notes,
              ElementsAre(AllOf(StartsWith("The choice gpu/best"), HasSubstr(R"(model is "L4")"))));
}

TEST(ExplainDevices, SaysWhereAClaimIsAllocated) {
  const PodExplanation explanation =
      Explained(OneNode() + Node("b") + Devices("a", 1) + Devices("b", 1) + DeviceClaim("c", Exactly("gpu")) +
                PodWith("q", {"c"}, {.spec = "nodeSelector: {kubernetes.io/hostname: a}"}) +
                PodWith("p", {"c"}, {.spec = "nodeSelector: {kubernetes.io/hostname: b}"}));
  EXPECT_EQ(explanation.groups.at(0).blockers.at(0).detail,
            "claim c already has g0 on a, in use by pod default/q");
}

TEST(ExplainDevices, GuessesWhatAMissingNameWasMeantToBe) {
  const std::string cluster = OneNode() + Devices("a", 1);
  const std::string no_class = cluster + Asking("{name: gpu, exactly: {deviceClassName: anny}}");
  EXPECT_THAT(Explained(no_class).summary,
              EndsWith("names the DeviceClass anny, which does not exist (did you mean any?)."));
  EXPECT_EQ(Mendings(no_class).at(0), "Change the class of request gpu of resourceclaim/c from anny to any");

  const std::string no_claim = cluster + DeviceClaim("gpus", Exactly("gpu")) + PodWith("p", {"gpu"});
  EXPECT_THAT(Explained(no_claim).summary,
              EndsWith("its ResourceClaim gpu does not exist (did you mean gpus?)."));
  EXPECT_THAT(Mendings(no_claim), ElementsAre("Let pod/p use the ResourceClaim gpus"));

  const std::string model =
      cluster + Resource("ResourceClaimTemplate", "gpus",
                         "spec: {spec: {devices: {requests: [" + Exactly("gpu") + "]}}}");
  const std::string no_template =
      model + Pod("p", {.spec = "resourceClaims: [{name: c, resourceClaimTemplateName: gpu}]"});
  EXPECT_THAT(Explained(no_template).summary,
              EndsWith("ResourceClaimTemplate gpu does not exist (did you mean gpus?)."));
  EXPECT_THAT(Explained(model + PodWith("p", {"gpus"})).summary,
              HasSubstr("the name of a ResourceClaimTemplate"));
  for (const std::string& yaml : {no_template, model + PodWith("p", {"gpus"})})
    EXPECT_THAT(Mendings(yaml), ElementsAre("Let pod/p use the ResourceClaimTemplate gpus"));
}

TEST(ExplainDevices, AddsAClassForADriverOfThatName) {
  EXPECT_THAT(Mendings(Node("a") + Devices("a", 1) + Asking("{name: gpu, exactly: {deviceClassName: d.io}}")),
              ElementsAre("Add the DeviceClass d.io, for the devices of the driver d.io"));
}

TEST(ExplainDevices, NamesTheDeviceOfAnErrorAndItsGuard) {
  const std::string yaml = OneNode() + Node("b") + Devices("a", 1) +
                           Devices("b", 1, "attributes: {model: {string: A100}}") +
                           Asking(Exactly("gpu", Selecting(kIsA100)));
  const PodExplanation explanation = Explained(yaml);
  EXPECT_EQ(explanation.summary,
            "p is Pending because of an error on a: a selector of request gpu of claim c fails on the device "
            "g0 of d.io, which has no model.");
  EXPECT_THAT(explanation.notes, ElementsAre(EndsWith("would fit on 1 other node.")));
  EXPECT_THAT(Mendings(yaml).at(0),
              AllOf(StartsWith("Add the guard `has(device.attributes["), HasSubstr("].model)`")));
}

TEST(ExplainDevices, CorrectsTheNameOfAnAttribute) {
  const std::string cluster = OneNode() + Slice("s", Gpu("g0", "A100", "80Gi"));
  EXPECT_THAT(
      Mendings(cluster + Asking(Exactly("gpu", Selecting("device.attributes['d.io'].modle == 'A100'"))))
          .at(0),
      StartsWith("Change modle to model"));
  EXPECT_THAT(
      Mendings(cluster + Asking(Exactly("gpu", Selecting("device.attributes['dd.io'].model == 'A100'"))))
          .at(0),
      StartsWith("Change dd.io to d.io"));
}

TEST(ExplainDevices, RelaxesAClauseNoFurtherThanItMust) {
  EXPECT_THAT(Mendings(OneNode() + Slice("s", Gpu("g0", "A100", "16Gi") + Gpu("g1", "A100", "24Gi")) +
                       Asking(Exactly("gpu", Selecting(fmt::format("{} && {}", kIsA100, kHas40))))),
              ElementsAre("Change 40Gi to 24Gi in request gpu of resourceclaim/c",
                          fmt::format("Remove `{}` from request gpu of resourceclaim/c", kHas40)));
}

TEST(ExplainDevices, LowersACountOrAddsANodeWithItsDevices) {
  const std::string cluster = OneNode() + Devices("a", 4) + Rival("count: 2");
  EXPECT_THAT(Mendings(cluster + Asking(Exactly("gpu", "count: 4"))),
              ElementsAre("Add 1 node like a, with the same devices",
                          "Ask for 2 devices in place of 4 in request gpu of resourceclaim/c"));
  EXPECT_THAT(
      Mendings(cluster + DeviceClaim("c", Exactly("gpu")) + PodWith("p", {"c"}, {.requests = "cpu: 50"})),
      Contains("Add 1 node like a, but with 64 cpu"));
}

TEST(ExplainDevices, EditsARequestInTheVersionThatItIsWrittenIn) {
  const std::string cluster = OneNode() + Devices("a", 1) + PodWith("p", {"c"});
  const auto lowered = ElementsAre("Ask for 1 device in place of 2 in request gpu of resourceclaim/c");
  EXPECT_THAT(Mendings(cluster + Doc("resource.k8s.io/v1beta1", "ResourceClaim",
                                     "metadata: {name: c}, spec: {devices: {requests: [{name: gpu, "
                                     "deviceClassName: any, count: 2}]}}")),
              lowered);
  EXPECT_THAT(
      Mendings(cluster + DeviceClaim("c", R"({"exactly": {deviceClassName: any, count: 2}, name: gpu})")),
      lowered);
}

TEST(ExplainDevices, APodThatNamesItsNodeHearsNothingOfDisks) {
  const PodExplanation explanation =
      Explained(OneNode() + Devices("a", 1) + DeviceClaim("c", Exactly("gpu")) +
                PodWith("p", {"c"}, {.spec = "nodeName: a"}));
  EXPECT_THAT(explanation.summary, HasSubstr("cannot start"));
  EXPECT_THAT(explanation.notes, IsEmpty());
}

TEST(ExplainDevices, CopiesSlicesInAChangeThatFollowsAnother) {
  EXPECT_THAT(Mendings(OneNode() + Devices("a", 1) + DeviceClaim("c", Exactly("gpu")) +
                       PodWith("p", {"c"}, {.requests = "cpu: 50", .spec = "schedulingGates: [{name: g}]"})),
              Contains(EndsWith("+ Add 1 node like a, but with 64 cpu")));
}

TEST(ExplainDevices, LowersTheCountsOfSeveralRequests) {
  EXPECT_THAT(
      Mendings(
          OneNode() + Slice("s", OnBus("g0", "gpu", 0) + OnBus("n0", "nic", 0)) +
          Asking(Exactly("gpu", "count: 4, " + Selecting("device.attributes['d.io'].kind.startsWith('g')")) +
                 Exactly("nic", "count: 4"))),
      Contains(AllOf(HasSubstr("1 device in place of 4 in request gpu"),
                     HasSubstr("1 device in place of 4 in request nic"))));
}

TEST(ExplainDevices, AFixThatEditsOneSelectorTwiceTellsOfBoth) {
  const std::string yaml = OneNode() + Slice("s", Gpu("g0", "L4")) +
                           Asking(Exactly("gpu", Selecting(fmt::format("{} && {}", kIsA100, kHas40))));
  EXPECT_THAT(Mendings(yaml).at(0), AllOf(HasSubstr("L4"), HasSubstr("24Gi")));
}

TEST(ExplainDevices, TellsOfTheLimitAndOfWhatHeldTheSearchUp) {
  const std::string yaml =
      Config("profiles: [{pluginConfig: [{name: DynamicResources, args: {filterTimeout: 1ms}}]}]") +
      OneNode() + Devices("a", 20) + Asking(Exactly("gpu", "count: 21"));
  EXPECT_THAT(Story(yaml), ElementsAre(HasSubstr("stopped at its limit"),
                                       EndsWith("needs 21 devices of class any, and the node has only 20")));
}

TEST(ExplainDevices, NodesWithOneStoryAreOneGroup) {
  std::string yaml = NamedPool("w", 60) + AnyClass();
  for (int i = 0; i < 40; ++i)
    yaml += Devices(fmt::format("w-{}", i), 1, fmt::format("attributes: {{model: {{string: m{}}}}}", i));
  const PodExplanation explanation = Explained(yaml + Asking(Exactly("gpu", Selecting(kIsA100))));
  EXPECT_EQ(explanation.groups.size(), 2U);
  EXPECT_EQ(explanation.summary,
            "p is Pending because 40 of the 60 nodes have no device with the model that request gpu asks "
            "for, and the other 20 have no device of class any.");
}

}  // namespace
}  // namespace schedlab::test
