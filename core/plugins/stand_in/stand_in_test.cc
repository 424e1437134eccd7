#include "plugins/stand_in/testing.h"
#include "plugins/testing.h"

namespace schedlab::test {
namespace {

TEST(StandInPlugin, TheFirstMatchingRuleAnswers) {
  const Result result = Schedule(TwoNodes() + Pod("db", {.labels = "app: db"}) +
                                 Pod("web", {.labels = "app: web"}) + Pod("other") +
                                 Fake("filter: [{pods: {app: db}, nodes: {disk: ssd}}, {pods: "
                                      "{matchExpressions: [{key: app, operator: Exists}]}, "
                                      "nodeNames: [a, b], reason: slow}]"));
  EXPECT_THAT(Feasible(PodOf(result, "db")), ElementsAre("a"));
  EXPECT_THAT(Feasible(PodOf(result, "web")), IsEmpty());
  EXPECT_THAT(Feasible(PodOf(result, "other")), ElementsAre("a", "b"));
  EXPECT_EQ(NodeOf(PodOf(result, "db"), "b").reasons.at(0).detail, "by the stand-in's rule at test.yaml:12");
}

TEST(StandInPlugin, ScoresAndNormalizes) {
  const auto scores = [](const std::string& normalize) {
    const std::string rules =
        "score: [{nodes: {disk: ssd}, score: 40}, {score: 10}], normalizeScore: [" + normalize + "]";
    return ScoresOf(Probe(TwoNodes() + Pod("p") + Fake(rules)), "Fake");
  };
  EXPECT_EQ(scores(""), (Scores{{"a", 40}, {"b", 10}}));
  EXPECT_EQ(scores("{scale: Proportional}"), (Scores{{"a", 100}, {"b", 25}}));
  EXPECT_EQ(scores("{scale: Reverse}"), (Scores{{"a", 0}, {"b", 75}}));
  EXPECT_EQ(scores("{nodeNames: [b], score: 99}"), (Scores{{"a", 40}, {"b", 99}}));
}

TEST(StandInPlugin, OrdersTheQueue) {
  const Result result =
      Schedule(Node("a") + Pod("first", {.requests = "cpu: 4"}) + Pod("vip", {.requests = "cpu: 4"}) +
               Fake("queueSort: [{podNames: [vip]}]", "queueSort: {disabled: [{name: PrioritySort}]}"));
  EXPECT_EQ(PodOf(result, "vip").node, "a");
  EXPECT_EQ(PodOf(result, "first").status, PodOutcome::kUnschedulable);
}

TEST(StandInPlugin, MakesRoomAtPostFilter) {
  const Result result =
      Schedule(Node("a") + Pod("old", {.labels = "spot: 'yes'", .requests = "cpu: 4", .on = "a"}) +
               Pod("p", {.requests = "cpu: 1"}) + Fake("postFilter: [{evict: {spot: 'yes'}}]"));
  EXPECT_EQ(PodOf(result, "p").node, "a");
  EXPECT_THAT(PodOf(result, "p").victims, ElementsAre("default/old"));
}

std::string Gang(int size) {
  std::string yaml = Node("a") + Fake("permit: [{pods: {gang: g}, quorum: 3, timeout: 10s}]");
  for (int i = 0; i < size; ++i)
    yaml += Pod("g" + std::to_string(i), {.labels = "gang: g", .requests = "cpu: 1"});
  return yaml;
}

TEST(StandInPlugin, ReleasesAGangOnlyWhole) {
  for (const PodResult& pod : Schedule(Gang(3)).pods) EXPECT_EQ(pod.node, "a");
  const Result short_of_one = Schedule(Gang(2) + Pod("big", {.requests = "cpu: 4"}));
  EXPECT_EQ(PodOf(short_of_one, "big").node, "a") << "it gets the room that the gang gives back";
  EXPECT_EQ(PodOf(short_of_one, "g0").status, PodOutcome::kUnschedulable);
  EXPECT_EQ(PodOf(short_of_one, "g1").status, PodOutcome::kUnschedulable);
}

TEST(StandInPlugin, OnePodAllowsOrRejectsThoseThatWait) {
  const Result result = Schedule(
      Node("a") + Pod("friend", {.labels = "side: us"}) + Pod("foe", {.labels = "side: them"}) +
      Pod("leader") +
      Fake("permit: [{podNames: [leader], allow: {side: us}, reject: {side: them}}, {status: Wait}]"));
  EXPECT_EQ(PodOf(result, "friend").node, "a");
  EXPECT_EQ(PodOf(result, "leader").node, "a");
  EXPECT_EQ(PodOf(result, "foe").status, PodOutcome::kUnschedulable);
}

TEST(StandInPlugin, RefusesRulesThatCannotMeanAnything) {
  const auto first_error = [](const std::string& name, const std::string& sections) {
    return DiagnosticsOf(Attempt(StandInPlugin(name, sections))).at(0);
  };
  EXPECT_THAT(first_error("X", "filter: [{score: 1}]"),
              HasSubstr(R"(error unknown-field: StandInPlugin "X": filter[0].score)"));
  EXPECT_THAT(first_error("X", "filter: [{status: Nope}]"),
              HasSubstr(R"(filter[0].status: must be one of Success, Error)"));
  EXPECT_THAT(first_error("X", "score: [], filtr: []"), HasSubstr(R"(did you mean "filter"?)"));
  EXPECT_THAT(first_error("X", "filter: [{pods: {matchExpressions: [{key: a, operator: in}]}}]"),
              HasSubstr("Unsupported value"));
  EXPECT_THAT(first_error("X", "permit: [{timeout: soon}]"), HasSubstr("expected a duration"));
  EXPECT_THAT(first_error("NodePorts", "filter: []"), HasSubstr("a built-in plugin has this name"));
  EXPECT_THAT(first_error("X", "filter: []"),
              HasSubstr("warning unused-stand-in: no profile enables the stand-in X"));
}

}  // namespace
}  // namespace schedlab::test
