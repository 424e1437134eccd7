#include "plugins/testing.h"

namespace schedlab::test {
namespace {

constexpr const char* kSpread = "PodTopologySpread";
constexpr const char* kWeb = "labelSelector: {matchLabels: {app: web}}";

std::string Web(const std::string& name, const std::string& node, const std::string& metadata = "") {
  return Pod(name, {.labels = "app: web", .on = node, .metadata = metadata});
}

// Two matching pods in the east, one in the west, and a node in no zone.
std::string Uneven() {
  return InZone("a", "east") + InZone("b", "west") + Node("c") + Web("w1", "a") + Web("w2", "a") +
         Web("w3", "b");
}

std::string Spreading(const std::string& members, const std::string& spec = "",
                      const std::string& when = "DoNotSchedule") {
  return Pod("p", {.labels = "app: web, rev: new",
                   .spec = fmt::format("topologySpreadConstraints: [{{maxSkew: 1, topologyKey: {}, "
                                       "whenUnsatisfiable: {}{}}}]{}",
                                       kZone, when, Member(members), Member(spec))});
}

std::string WebAnd(const std::string& more) { return kWeb + Member(more); }

TEST(PodTopologySpread, RejectsSkewAndMissingLabels) {
  const PodResult pod = Probe(Uneven() + Spreading(kWeb));
  EXPECT_THAT(Feasible(pod), ElementsAre("b"));
  EXPECT_EQ(
      Why(pod, "a"),
      "node(s) didn't match pod topology spread constraints | topology.kubernetes.io/zone=east would hold 3 "
      "matching pods against 1 in the emptiest domain; maxSkew is 1");
  EXPECT_EQ(
      Why(pod, "c"),
      "node(s) didn't match pod topology spread constraints (missing required label) | the node lacks the "
      "label topology.kubernetes.io/zone");
}

TEST(PodTopologySpread, TooFewDomainsMakeTheMinimumZero) {
  EXPECT_THAT(Why(Probe(Uneven() + Spreading(WebAnd("minDomains: 3"))), "b"),
              EndsWith("against 0, since there are 2 domains and minDomains is 3; maxSkew is 1"));
}

TEST(PodTopologySpread, CountsNeitherTerminatingPodsNorOtherNamespaces) {
  const std::string uncounted = Doc("v1", "Namespace", "metadata: {name: shop}") +
                                Web("leaving", "b", kTerminating) + Web("foreign", "b", "namespace: shop");
  EXPECT_THAT(Feasible(Probe(Uneven() + uncounted + Spreading(kWeb))), ElementsAre("b"));
}

TEST(PodTopologySpread, AnEmptyOrAbsentSelectorCountsNothing) {
  EXPECT_THAT(Feasible(Probe(Uneven() + Spreading("labelSelector: {}"))), ElementsAre("a", "b"));
  EXPECT_THAT(Feasible(Probe(Uneven() + Spreading(""))), ElementsAre("a", "b"));
}

TEST(PodTopologySpread, MatchLabelKeysLeaveOutOtherRevisions) {
  EXPECT_THAT(Feasible(Probe(Uneven() + Spreading(WebAnd("matchLabelKeys: [rev]")))), ElementsAre("a", "b"));
}

TEST(PodTopologySpread, AnEmptyLabelValueIsADomain) {
  EXPECT_THAT(Feasible(Probe(Uneven() + InZone("d", "") + Spreading(kWeb))), ElementsAre("d"));
}

TEST(PodTopologySpread, ByDefaultCountsTaintedNodesButNotUnselectedOnes) {
  const std::string tainted =
      Node("d", "topology.kubernetes.io/zone: north", "pods: 9", "taints: [{key: k, effect: NoSchedule}]");
  EXPECT_THAT(Feasible(Probe(Uneven() + tainted + Spreading(kWeb))), IsEmpty());
  EXPECT_THAT(Feasible(Probe(Uneven() + tainted + Spreading(WebAnd("nodeTaintsPolicy: Honor")))),
              ElementsAre("b"));
  const std::string east = "nodeSelector: {topology.kubernetes.io/zone: east}";
  EXPECT_THAT(Feasible(Probe(Uneven() + Spreading(kWeb, east))), ElementsAre("a"));
  EXPECT_THAT(Feasible(Probe(Uneven() + Spreading(WebAnd("nodeAffinityPolicy: Ignore"), east))), IsEmpty());
}

TEST(PodTopologySpread, ScoresEmptierDomainsHigherAndUnlabelledNodesZero) {
  EXPECT_EQ(ScoresOf(Probe(Uneven() + Spreading(kWeb, "", "ScheduleAnyway")), kSpread),
            (Scores{{"a", 33}, {"b", 100}, {"c", 0}}));
}

std::string Service(const std::string& name, const std::string& selector) {
  return Doc("v1", "Service",
             "metadata: {name: " + name + "}, spec: {clusterIP: None, selector: {" + selector + "}}");
}

TEST(PodTopologySpread, SpreadsByDefaultOverThePodsOfAllItsServices) {
  const std::string rest = Uneven() + Pod("p", {.labels = "app: web, rev: new"});
  EXPECT_THAT(ScoresOf(Probe(rest), kSpread), IsEmpty());
  EXPECT_EQ(ScoresOf(Probe(rest + Service("web", "app: web")), kSpread),
            (Scores{{"a", 16}, {"b", 41}, {"c", 100}}));
  EXPECT_EQ(ScoresOf(Probe(rest + Service("web", "app: web") + Service("canary", "rev: new")), kSpread),
            (Scores{{"a", 33}, {"b", 33}, {"c", 100}}));
}

// The scheduler finds the controller by name. With another uid, that leaves the pod alone.
TEST(PodTopologySpread, SpreadsByDefaultOverThePodsOfItsController) {
  const auto owned_by = [](const std::string& version, const std::string& kind, const std::string& selector) {
    const std::string owner =
        Doc(version, kind,
            "metadata: {name: web, uid: other}, spec: {replicas: 0, selector: " + selector +
                ", template: {metadata: {labels: {app: web}}, spec: {containers: [{name: c, "
                "image: app}]}}}");
    const std::string reference = "ownerReferences: [{apiVersion: " + version + ", kind: " + kind +
                                  ", name: web, uid: u, controller: true}]";
    return ScoresOf(Probe(Uneven() + owner + Pod("p", {.labels = "app: web", .metadata = reference})),
                    kSpread);
  };
  const Scores spread{{"a", 16}, {"b", 41}, {"c", 100}};
  EXPECT_EQ(owned_by("v1", "ReplicationController", "{app: web}"), spread);
  EXPECT_EQ(owned_by("apps/v1", "ReplicaSet", "{matchLabels: {app: web}}"), spread);
  EXPECT_EQ(owned_by("apps/v1", "StatefulSet", "{matchExpressions: [{key: app, operator: Exists}]}"), spread);
}

TEST(PodTopologySpread, AProfileMayListItsOwnDefaults) {
  const std::string defaults = Args(kSpread,
                                    "defaultingType: List, defaultConstraints: [{maxSkew: 1, topologyKey: "
                                    "topology.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule}]");
  EXPECT_THAT(
      Feasible(Probe(defaults + Uneven() + Service("web", "app: web") + Pod("p", {.labels = "app: web"}))),
      ElementsAre("b"));
}

TEST(PodTopologySpread, PreemptionEvictsEnoughToRestoreTheSkew) {
  const std::string full = Node("b", "topology.kubernetes.io/zone: west", "pods: 0");
  const PodResult pod =
      Probe(PriorityClass("high", 1) + InZone("a", "east") + full + Web("w1", "a") + Web("w2", "a") +
            Pod("other", {.on = "a"}) + Spreading(kWeb, "priorityClassName: high"));
  EXPECT_THAT(pod.victims, ::testing::UnorderedElementsAre("default/w1", "default/w2"));
}

TEST(PodTopologySpread, PreemptionSubtractsATerminatingPodThatWasNeverCounted) {
  const std::string full = Node("b", "topology.kubernetes.io/zone: west", "pods: 0");
  const std::string stays = Pod("w1", {.labels = "app: web", .spec = "priorityClassName: high", .on = "a"});
  const std::string rest = PriorityClass("high", 1) + InZone("a", "east") + full + stays +
                           Spreading(kWeb, "priorityClassName: high");
  EXPECT_THAT(Probe(rest).victims, IsEmpty());
  EXPECT_THAT(Probe(rest + Web("leaving", "a", kTerminating)).victims, ElementsAre("default/leaving"));
}

}  // namespace
}  // namespace schedlab::test
