#include "testing/workloads.h"

namespace schedlab::test {
namespace {

// Each node is full. Without a budget, preemption takes the `web` pods, which are of lower priority than
// `db`.
std::vector<std::string> Victims(const std::string& budget, int preemptors,
                                 const std::string& web_status = "") {
  std::string yaml =
      PriorityClass("mid", 5) + PriorityClass("high", 9) + Node("d") +
      Pod("db", {.requests = "cpu: 4", .spec = "priorityClassName: mid", .on = "d"}) +
      Doc("apps/v1", "ReplicaSet",
          "metadata: {name: web, uid: u1}, spec: {replicas: 3, selector: {matchLabels: {app: web}}}") +
      Doc("policy/v1", "PodDisruptionBudget",
          "metadata: {name: b}, spec: {selector: {matchLabels: {app: web}}, " + budget + "}");
  for (const std::string n : {"1", "2", "3"}) {
    yaml += Node("w" + n) + Pod("web" + n, {.labels = "app: web",
                                            .requests = "cpu: 4",
                                            .on = "w" + n,
                                            .metadata = OwnedBy("ReplicaSet", "web", "u1"),
                                            .status = n == "1" ? web_status : ""});
  }
  for (int i = 0; i < preemptors; ++i)
    yaml += Pod("p" + std::to_string(i), {.requests = "cpu: 4", .spec = "priorityClassName: high"});
  std::vector<std::string> kinds;
  for (const PodResult& pod : Schedule(yaml).pods) {
    for (const std::string& victim : pod.victims) kinds.emplace_back(victim == "default/db" ? "db" : "web");
  }
  return kinds;
}

TEST(Disruption, ABudgetWithoutAStatusIsComputedAndSpent) {
  EXPECT_THAT(Victims("minAvailable: 3", 1), ElementsAre("db"));
  EXPECT_THAT(Victims("minAvailable: 2", 2), ElementsAre("web", "db"));
  EXPECT_THAT(Victims("maxUnavailable: 2", 3), ElementsAre("web", "web", "db"));
}

TEST(Disruption, PercentagesRoundUp) {
  EXPECT_THAT(Victims("minAvailable: 67%", 1), ElementsAre("db"));
  EXPECT_THAT(Victims("maxUnavailable: 1%", 2), ElementsAre("web", "db"));
}

TEST(Disruption, APodThatIsNotReadyIsNotHealthy) {
  EXPECT_THAT(Victims("minAvailable: 2", 1, "conditions: [{type: Ready, status: 'False'}]"),
              ElementsAre("db"));
}

TEST(Disruption, AGivenStatusStandsUntilOneOfItsPodsChanges) {
  EXPECT_THAT(Victims("minAvailable: 3}, status: {disruptionsAllowed: 5", 2), ElementsAre("web", "db"));
  EXPECT_THAT(Victims("minAvailable: 0}, status: {disruptionsAllowed: 0", 1), ElementsAre("db"));
}

}  // namespace
}  // namespace schedlab::test
