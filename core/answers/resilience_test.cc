#include "answers/resilience.h"

#include "answers/testing.h"

namespace schedlab::test {
namespace {

Resilience Lose(const std::string& yaml, const ResilienceQuestion& question = {}) {
  return Accepted(TestResilience(Start(yaml), question));
}

std::vector<std::string> Fates(const Loss& loss) {
  return Told(loss.casualties, [](const Casualty& one) {
    return (one.workload.empty() ? one.name : one.workload) + " " + std::string(ToString(one.fate));
  });
}

constexpr const char* kPrefersA =
    "affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 100, preference: "
    "{matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [a]}]}}]}}";

TEST(Resilience, SpareRoomSurvivesANodeButNotAZone) {
  const std::string yaml =
      NamedPool("w", 4, "zones: [a, b]") + Apps("DaemonSet", "agent", 0, "100m") + Web(8, "1");
  const Resilience by_node = Lose(yaml);
  ASSERT_EQ(by_node.losses.size(), 4U);
  for (const Loss& loss : by_node.losses) EXPECT_EQ(std::tuple(loss.pods, loss.lost), std::tuple(2U, 0U));

  const Loss zone = Named(Lose(yaml, {"zone"}).losses, "b");
  EXPECT_EQ(std::tuple(zone.nodes, zone.pods, zone.lost), std::tuple(2U, 4U, 2U));
  EXPECT_THAT(Fates(zone), ElementsAre("deployment/web Unschedulable", "deployment/web Unschedulable"));
  EXPECT_THAT(zone.casualties[0].message, HasSubstr("2 Insufficient cpu"));
}

TEST(Resilience, WhatWasPendingBeforeIsNotTheLossesFault) {
  const Resilience resilience =
      Lose(NamedPool("w", 2) + Web(5, "1", Avoids("web")) + Pod("huge", {.requests = "cpu: 9"}));
  EXPECT_EQ(resilience.already_unplaced, 4U);
  EXPECT_THAT(Fates(resilience.losses[0]), ElementsAre("deployment/web Unschedulable"));
}

TEST(Resilience, NothingReplacesAPodWithoutAController) {
  const Resilience resilience = Lose(Node("a") + Node("b") + Pod("solo", {.on = "a"}));
  EXPECT_THAT(Fates(resilience.losses[0]), ElementsAre("solo NoController"));
  EXPECT_THAT(Fates(resilience.losses[1]), IsEmpty());
}

TEST(Resilience, APodIsReplacedThoughItsControllerIsNotInTheInput) {
  const std::string owned =
      "ownerReferences: [{apiVersion: apps/v1, kind: ReplicaSet, name: rs, uid: u, controller: true}]";
  const Loss loss = Lose(Node("a") + Node("b") + Pod("one", {.on = "a", .metadata = owned})).losses[0];
  EXPECT_EQ(std::tuple(loss.pods, loss.lost), std::tuple(1U, 0U));
}

TEST(Resilience, AStatefulSetWaitsUntilTheNodeIsDeleted) {
  const Loss free = Lose(Node("a") + Node("b") + Apps("StatefulSet", "db", 1, "1", kPrefersA)).losses[0];
  ASSERT_THAT(Fates(free), ElementsAre("statefulset/db WaitsForNode"));
  EXPECT_EQ(free.casualties[0].recovers, true);

  const Loss tied = Lose(Node("a", "disk: ssd") + Node("b") +
                         Apps("StatefulSet", "db", 1, "1", "nodeSelector: {disk: ssd}"))
                        .losses[0];
  EXPECT_EQ(tied.casualties.at(0).recovers, false);
  EXPECT_THAT(tied.casualties[0].message, HasSubstr("0/1 nodes are available: 1 node(s) didn't match"));
}

TEST(Resilience, ALongTolerationKeepsAPodOnTheDeadNode) {
  const std::string yaml = Node("a") + Node("b") +
                           Web(1, "1",
                               std::string(kPrefersA) +
                                   ", tolerations: [{key: node.kubernetes.io/unreachable, operator: Exists, "
                                   "effect: NoExecute, tolerationSeconds: 3000}]");
  EXPECT_THAT(Fates(Lose(yaml).losses[0]), ElementsAre("deployment/web NotEvicted"));
  EXPECT_THAT(Fates(Lose(yaml, {.wait = "1h"}).losses[0]), IsEmpty());
}

TEST(Resilience, ListsWhoIsPreemptedInTurn) {
  const Loss loss = Lose(Node("a") + Node("b") + PriorityClass("high", 10) +
                         Web(1, "3", std::string(kPrefersA) + ", priorityClassName: high") +
                         Apps("Deployment", "batch", 1, "3"))
                        .losses[0];
  EXPECT_EQ(std::tuple(loss.pods, loss.preempted, loss.lost), std::tuple(1U, 1U, 1U));
  ASSERT_THAT(Fates(loss), ElementsAre("deployment/batch Unschedulable"));
  EXPECT_EQ(loss.casualties[0].node, "b");
  EXPECT_THAT(loss.casualties[0].preempted_by, StartsWith("default/web-"));
}

TEST(Resilience, NotesAWorkloadWithAllItsReplicasInOnePlace) {
  const Loss loss = Lose(Node("a") + Node("b") + Web(2, "100m", kPrefersA)).losses[0];
  EXPECT_EQ(loss.lost, 0U);
  EXPECT_THAT(loss.outages, ElementsAre("default/deployment/web"));
}

TEST(Resilience, GroupsNodesByAnyLabel) {
  const Resilience resilience = Lose(
      Node("a", "rack: \"1\"") + Node("b", "rack: \"1\"") + Node("c") + Pod("solo", {.on = "b"}), {"rack"});
  ASSERT_EQ(resilience.losses.size(), 1U);
  EXPECT_EQ(std::tuple(resilience.losses[0].nodes, resilience.losses[0].lost), std::tuple(2U, 1U));
  EXPECT_EQ(resilience.diagnostics.back().code, "unlabelled-nodes");
}

TEST(Resilience, RefusesAQuestionThatItCannotAnswer) {
  const auto run = Start(Node("a"));
  EXPECT_THAT(TestResilience(run, {"zone"})->diagnostics.at(0).message, HasSubstr("no node has the label"));
  EXPECT_THAT(TestResilience(run, {.wait = "soon"})->diagnostics.at(0).message, HasSubstr("not a duration"));
}

TEST(Resilience, ReportsProgressAndCanBeCancelled) {
  EXPECT_FALSE(TestResilience(Start(NamedPool("w", 3) + Web(3, "1")), {},
                              [](size_t done, size_t total) { return done != 2 || total != 3; }));
}

}  // namespace
}  // namespace schedlab::test
