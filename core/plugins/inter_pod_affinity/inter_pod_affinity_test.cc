#include "plugins/testing.h"

namespace schedlab::test {
namespace {

constexpr const char* kPlugin = "InterPodAffinity";

std::string Nodes() { return InZone("a", "east") + InZone("b", "west") + Node("c") + InZone("d", "east"); }

std::string Term(const std::string& label, const std::string& more = "", const std::string& key = kZone) {
  return "{topologyKey: " + key + ", labelSelector: {matchLabels: {" + label + "}}" + Member(more) + "},";
}

std::string Required(const std::string& kind, const std::string& terms) {
  return "affinity: {" + kind + ": {requiredDuringSchedulingIgnoredDuringExecution: [" + terms + "]}}";
}
std::string Near(const std::string& terms) { return Required("podAffinity", terms); }
std::string AwayFrom(const std::string& terms) { return Required("podAntiAffinity", terms); }

std::string Preferred(const std::string& kind, const std::string& weight, const std::string& term) {
  return kind + ": {preferredDuringSchedulingIgnoredDuringExecution: [{podAffinityTerm: " + term +
         " weight: " + weight + "}]},";
}

std::string Db(const std::string& node, const std::string& metadata = "") {
  return Pod("db-" + node, {.labels = "app: db", .on = node, .metadata = metadata});
}

TEST(InterPodAffinity, RequiresAMatchingPodInTheDomain) {
  const PodResult pod = Probe(Nodes() + Db("a") + Pod("p", {.spec = Near(Term("app: db"))}));
  EXPECT_THAT(Feasible(pod), ElementsAre("a", "d"));
  EXPECT_EQ(Why(pod, "b"),
            "node(s) didn't match pod affinity rules | topology.kubernetes.io/zone=west holds no pod that "
            "matches app=db");
  EXPECT_THAT(Why(pod, "c"), EndsWith("| the node lacks the label topology.kubernetes.io/zone"));
}

TEST(InterPodAffinity, OnePodMustMatchAllAffinityTerms) {
  const std::string rest = Nodes() + Db("a") + Pod("fast", {.labels = "tier: fast", .on = "a"}) +
                           Pod("both", {.labels = "app: db, tier: fast", .on = "b"});
  EXPECT_THAT(Feasible(Probe(rest + Pod("p", {.spec = Near(Term("app: db") + Term("tier: fast"))}))),
              ElementsAre("b"));
}

TEST(InterPodAffinity, TheFirstPodThatMatchesItselfGoesToAnyLabelledNode) {
  const std::string wants = Near(Term("app: db"));
  EXPECT_THAT(Feasible(Probe(Nodes() + Db("c") + Pod("p", {.labels = "app: db", .spec = wants}))),
              ElementsAre("a", "b", "d"));
  EXPECT_THAT(Feasible(Probe(Nodes() + Pod("p", {.spec = wants}))), IsEmpty());
}

TEST(InterPodAffinity, AntiAffinityHoldsInBothDirectionsAndCountsTerminatingPods) {
  const PodResult pod =
      Probe(Nodes() + Db("a", kTerminating) + Pod("shy", {.spec = AwayFrom(Term("app: web")), .on = "b"}) +
            Pod("p", {.labels = "app: web", .spec = AwayFrom(Term("app: db"))}));
  EXPECT_THAT(Feasible(pod), ElementsAre("c"));
  EXPECT_EQ(
      Why(pod, "d"),
      "node(s) didn't match pod anti-affinity rules | topology.kubernetes.io/zone=east holds default/db-a, "
      "which this pod must keep away from");
  EXPECT_EQ(
      Why(pod, "b"),
      "node(s) didn't satisfy existing pods anti-affinity rules | topology.kubernetes.io/zone=west holds "
      "default/shy, whose anti-affinity keeps this pod away");
}

TEST(InterPodAffinity, AnEmptySelectorMatchesAllAndAnAbsentOneNone) {
  const std::string rest = Nodes() + Db("a");
  EXPECT_THAT(Feasible(Probe(rest + Pod("p", {.spec = AwayFrom(Term(""))}))), ElementsAre("b", "c"));
  EXPECT_THAT(Feasible(Probe(rest + Pod("p", {.spec = AwayFrom("{topologyKey: kubernetes.io/hostname}")}))),
              ElementsAre("a", "b", "c", "d"));
}

TEST(InterPodAffinity, AnEmptyLabelValueIsADomainAndAMissingLabelIsNot) {
  EXPECT_THAT(Feasible(Probe(InZone("a", "") + InZone("b", "") + Node("c") + Db("a") +
                             Pod("p", {.spec = AwayFrom(Term("app: db"))}))),
              ElementsAre("c"));
}

std::string Shop() { return Doc("v1", "Namespace", "metadata: {name: shop, labels: {team: sales}}"); }
constexpr const char* kNotSales =
    "namespaceSelector: {matchExpressions: [{key: team, operator: NotIn, values: [sales]}]}";

TEST(InterPodAffinity, LooksInItsOwnNamespaceUnlessTold) {
  const auto chosen = [](const std::string& namespaces) {
    return Feasible(Probe(Shop() + Nodes() + Db("a") + Db("b", "namespace: shop") +
                          Pod("p", {.spec = Near(Term("app: db", namespaces, kHost))})));
  };
  EXPECT_THAT(chosen(""), ElementsAre("a"));
  EXPECT_THAT(chosen("namespaces: [shop]"), ElementsAre("b"));
  EXPECT_THAT(chosen("namespaceSelector: {matchLabels: {team: sales}}"), ElementsAre("b"));
  EXPECT_THAT(chosen("namespaceSelector: {}"), ElementsAre("a", "b"));
}

TEST(InterPodAffinity, ANegativeNamespaceSelectorExcludesNothingOnTheIncomingPodOnly) {
  const std::string shy = AwayFrom(Term("app: db", kNotSales));
  EXPECT_THAT(Feasible(Probe(Shop() + Nodes() + Db("a", "namespace: shop") + Pod("p", {.spec = shy}))),
              ElementsAre("b", "c"));
  EXPECT_THAT(Feasible(Probe(Shop() + Nodes() + Pod("shy", {.spec = shy, .on = "a"}) +
                             Pod("p", {.labels = "app: db", .metadata = "namespace: shop"}))),
              ElementsAre("a", "b", "c", "d"));
}

TEST(InterPodAffinity, ScoresByWeightForEachMatchingPod) {
  const std::string likes = Preferred("podAffinity", "10", Term("app: db")) +
                            Preferred("podAntiAffinity", "7", Term("app: db", "", kHost));
  const PodResult pod =
      Probe(Nodes() + Db("a") + Db("b") + Db("d") + Pod("p", {.spec = "affinity: {" + likes + "}"}));
  EXPECT_EQ(ScoresOf(pod, kPlugin), (Scores{{"a", 100}, {"b", 23}, {"c", 0}, {"d", 100}}));
  EXPECT_THAT(ScoresOf(Probe(Nodes() + Pod("p", {.spec = "affinity: {" + likes + "}"})), kPlugin), IsEmpty());
}

TEST(InterPodAffinity, ScoresByTheTermsOfPlacedPods) {
  const std::string rest =
      Nodes() + Pod("needs", {.spec = Near(Term("app: db")), .on = "b"}) +
      Pod("likes",
          {.spec = "affinity: {" + Preferred("podAffinity", "4", Term("app: db")) + "}", .on = "a"}) +
      Pod("p", {.labels = "app: db"});
  EXPECT_EQ(ScoresOf(Probe(rest), kPlugin), (Scores{{"a", 100}, {"b", 25}, {"c", 0}, {"d", 100}}));
  EXPECT_EQ(ScoresOf(Probe(Args(kPlugin, "hardPodAffinityWeight: 8") + rest), kPlugin),
            (Scores{{"a", 50}, {"b", 100}, {"c", 0}, {"d", 50}}));
  EXPECT_THAT(ScoresOf(Probe(Args(kPlugin, "ignorePreferredTermsOfExistingPods: true") + rest), kPlugin),
              IsEmpty());
}

TEST(InterPodAffinity, PreemptionCuresAntiAffinityOnlyOnTheVictimsOwnNode) {
  const std::string urgent =
      PriorityClass("high", 1) + Pod("p", {.spec = "priorityClassName: high, " + AwayFrom(Term("app: db"))});
  const std::string zone = InZone("a", "east") + InZone("b", "east");
  EXPECT_THAT(Probe(zone + Db("b") + urgent).victims, ElementsAre("default/db-b"));
  EXPECT_EQ(Probe(zone + Db("a") + Db("b") + urgent).status, PodOutcome::kUnschedulable);
}

}  // namespace
}  // namespace schedlab::test
