#include "answers/capacity.h"
#include "answers/check.h"
#include "answers/diff.h"
#include "answers/resilience.h"
#include "answers/testing.h"
#include "plugins/dynamic_resources/testing.h"

namespace schedlab::test {
namespace {

std::string GpuTemplate(const std::string& more = "") {
  return AnyClass() + Resource("ResourceClaimTemplate", "gpu",
                               "spec: {spec: {devices: {requests: [" + Exactly("r", more) + "]}}}");
}
std::string Trainers(int replicas) {
  return Web(replicas, "", "resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]");
}

TEST(DeviceAnswers, CapacitySaysWhatRunsOut) {
  const Room room =
      Accepted(MeasureCapacity(Start(NamedPool("w", 3) + Devices("w-0", 4) + GpuTemplate() + Trainers(1)),
                               {{"web"}}))
          .workloads.at(0)
          .room;
  EXPECT_EQ(room.more, 3U);
  EXPECT_THAT(
      Told(room.next->obstacles,
           [](const Obstacle& one) { return fmt::format("{} {} {}", one.nodes, one.lack, one.bars); }),
      ElementsAre("1 no free device for request r false", "2 no device of class any true"));
}

TEST(DeviceAnswers, NewNodesBringTheirModelsDevices) {
  const auto run = Start(NamedPool("w", 1) + Devices("w-0", 2) + GpuTemplate() + Trainers(7));
  for (const CapacityQuestion& question : {CapacityQuestion{.pool = "w"}, CapacityQuestion{.like = "w-0"}}) {
    const NodesNeeded need = Accepted(MeasureCapacity(run, question)).nodes_needed.value();
    EXPECT_EQ(need.nodes, 3U);
    EXPECT_THAT(need.unhelped, IsEmpty());
  }
}

TEST(DeviceAnswers, NewNodesShareTheDevicesOfTheNetwork) {
  const auto run =
      Start(Node("a") + Slice("s", "{name: g0}", {.reach = "allNodes: true"}) + GpuTemplate() + Trainers(2));
  const NodesNeeded need = Accepted(MeasureCapacity(run, {.like = "a"})).nodes_needed.value();
  EXPECT_EQ(std::pair(need.nodes, need.unhelped.size()), std::pair(0UL, 1UL));
}

TEST(DeviceAnswers, ALostNodesDevicesGoWithIt) {
  const Resilience resilience = Accepted(TestResilience(
      Start(Node("a") + Node("b") + Devices("a", 1) + Devices("b", 1) + GpuTemplate() + Trainers(2)), {}));
  const Casualty casualty = Named(resilience.losses, "a").casualties.at(0);
  EXPECT_EQ(casualty.fate, Fate::kUnschedulable);
  EXPECT_THAT(casualty.because, StartsWith("b has no free device for request r"));
}

TEST(DeviceAnswers, ADeadNodeKeepsASharedClaimOrADeviceOfTheNetwork) {
  const std::string shared = Devices("a", 1) + Devices("b", 1) + AnyClass() + DeviceClaim("c", Exactly("r")) +
                             Web(1, "", "resourceClaims: [{name: c, resourceClaimName: c}]");
  const std::string remote =
      Slice("s", "{name: g0}", {.reach = "allNodes: true"}) + GpuTemplate() + Trainers(1);
  for (const std::string& yaml : {shared, remote}) {
    std::vector<Fate> fates;
    for (const Loss& loss : Accepted(TestResilience(Start(Node("a") + Node("b") + yaml), {})).losses) {
      for (const Casualty& one : loss.casualties) fates.push_back(one.fate);
    }
    EXPECT_THAT(fates, ElementsAre(Fate::kWaitsForDevices));
  }
}

TEST(DeviceAnswers, DiffShowsOtherDevicesOrNone) {
  const std::string cluster =
      Node("a") +
      Slice("s", "{name: g0, attributes: {rank: {int: 0}}}, {name: g1, attributes: {rank: {int: 1}}}") +
      Trainers(1);
  const auto changes = [&](int wanted) {
    const std::string selector = Selecting(fmt::format("device.attributes['d.io'].rank == {}", wanted));
    return Accepted(Compare(Files(cluster + GpuTemplate()), {}, Files(cluster + GpuTemplate(selector)), {}))
        .changes;
  };
  EXPECT_THAT(changes(0), IsEmpty());
  const PodChange other = changes(1).at(0);
  EXPECT_EQ(other.kind, PodChangeKind::kOtherDevices);
  EXPECT_THAT(other.after->devices, ElementsAre("gpu/r: d.io/p/g1"));
  const PodChange none = changes(2).at(0);
  EXPECT_EQ(none.kind, PodChangeKind::kNoLongerFits);
  EXPECT_THAT(none.reason, HasSubstr("no device with the rank that request r asks for"));
}

TEST(DeviceAnswers, DiffCountsTheDevicesInUse) {
  const std::string cluster =
      Node("a") + Node("b") +
      Slice("s", "{name: g0}, {name: g1}, {name: g2}, {name: g3}", {.reach = "allNodes: true"}) +
      GpuTemplate();
  const ResourceUse use =
      Accepted(Compare(Files(cluster), {}, Files(cluster + Trainers(3)), {})).after->cluster.resources.back();
  EXPECT_EQ(std::tuple(use.resource, use.requested, use.allocatable, use.busiest_percent),
            std::tuple("devices/d.io", 3, 4, 75));
}

TEST(DeviceAnswers, CheckGivesTheCause) {
  const CheckCase one =
      Check(Files(Node("a") + Devices("a", 1) + GpuTemplate() + Trainers(2)), {}, {})->cases.at(0);
  EXPECT_EQ(one.status, CheckCase::Status::kFailed);
  EXPECT_THAT(one.message, EndsWith("That is because the only node, a, has no free device for request r."));
}

TEST(DeviceAnswers, CheckDoubtsADumpThatLeavesDevicesOut) {
  const std::string node = Doc(
      "v1", "Node", "metadata: {name: a, uid: u1}, status: {allocatable: {cpu: 4, memory: 8Gi, pods: 9}}");
  const std::string user = PodWith("q", {"theirs"}, {.on = "a", .metadata = "uid: q, namespace: default"});
  const auto verdict = [](const std::string& dump) {
    Workspace workspace;
    workspace.SetFiles({{"dump.yaml", dump}});
    const CheckOptions options{.baseline = workspace};
    workspace.Put({"change.yaml", GpuTemplate() + Trainers(1)});
    return Named(Check(workspace, {}, options)->cases, "deployment/web in default").status;
  };
  EXPECT_EQ(verdict(node), CheckCase::Status::kUnknown);
  EXPECT_EQ(verdict(node + Devices("a", 1) + user), CheckCase::Status::kUnknown);
  EXPECT_EQ(verdict(node + Devices("a", 1)), CheckCase::Status::kPassed);
}

}  // namespace
}  // namespace schedlab::test
