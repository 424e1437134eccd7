// The small plugins that judge a node: cordons, taints, node affinity, host ports and images.

#include "plugins/testing.h"

namespace schedlab::test {
namespace {

std::string NodeWith(const std::string& name, const std::string& spec) {
  return Node(name, "", "cpu: 4, memory: 8Gi, pods: 110", spec);
}

TEST(NodeUnschedulable, RejectsACordonedNodeUnlessTolerated) {
  const std::string nodes = NodeWith("a", "unschedulable: true") + Node("b");
  EXPECT_EQ(Why(Probe(nodes + Pod("p")), "a"), "node(s) were unschedulable | the node is cordoned");
  const std::string tolerant = "tolerations: [{key: node.kubernetes.io/unschedulable, operator: Exists}]";
  EXPECT_THAT(Feasible(Probe(nodes + Pod("p", {.spec = tolerant}))), ElementsAre("a", "b"));
}

TEST(NodeName, PassesEveryNodeForAPodThatNamesNone) {
  const std::string only =
      Profile("plugins: {filter: {disabled: [{name: '*'}], enabled: [{name: NodeName}]}}");
  EXPECT_THAT(Feasible(Probe(only + Node("a") + Node("b") + Pod("p"))), ElementsAre("a", "b"));
}

TEST(TaintToleration, RejectsByKeyValueAndEffect) {
  const PodResult pod = Probe(NodeWith("a", "taints: [{key: k, value: v, effect: NoSchedule}]") +
                              NodeWith("b", "taints: [{key: k, value: w, effect: NoSchedule}]") +
                              NodeWith("c", "taints: [{key: k, value: v, effect: NoExecute}]") +
                              NodeWith("d", "taints: [{key: other, effect: PreferNoSchedule}]") +
                              Pod("p", {.spec = "tolerations: [{key: k, value: v, effect: NoSchedule}]"}));
  EXPECT_THAT(Feasible(pod), ElementsAre("a", "d"));
  EXPECT_EQ(Why(pod, "b"), "node(s) had untolerated taint(s) | the pod does not tolerate k=w:NoSchedule");
}

TEST(TaintToleration, ScoresByUntoleratedSoftTaints) {
  const auto soft = [](const std::string& key) { return "{key: " + key + ", effect: PreferNoSchedule},"; };
  const PodResult pod =
      Probe(NodeWith("a", "taints: [" + soft("ok") + "]") + NodeWith("b", "taints: [" + soft("k1") + "]") +
            NodeWith("c", "taints: [" + soft("k1") + soft("k2") + soft("k3") + "]") +
            Pod("p", {.spec = "tolerations: [{key: ok, operator: Exists}]"}));
  EXPECT_EQ(ScoresOf(pod, "TaintToleration"), (Scores{{"a", 100}, {"b", 67}, {"c", 0}}));
}

std::string Generations() { return Node("a", "gen: '3'") + Node("b", "gen: '07'") + Node("c", "gen: new"); }

std::string Gen(const std::string& op, const std::string& value) {
  return "{matchExpressions: [{key: gen, operator: " + op + ", values: ['" + value + "']}]}";
}

std::string Required(const std::string& terms) {
  return "requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [" + terms + "]}";
}

std::string Preferred(const std::string& terms) {
  return "preferredDuringSchedulingIgnoredDuringExecution: [" + terms + "]";
}

PodResult WithAffinity(const std::string& members) {
  return Probe(Generations() + Pod("p", {.spec = "affinity: {nodeAffinity: {" + members + "}}"}));
}

TEST(NodeAffinity, NeedsTheSelectorAndOneTerm) {
  EXPECT_THAT(Feasible(WithAffinity(Required(Gen("Gt", "4")))), ElementsAre("b"));
  EXPECT_THAT(Feasible(WithAffinity(Required(Gen("Lt", "4") + ", " + Gen("In", "new")))),
              ElementsAre("a", "c"));
  EXPECT_EQ(
      Why(Probe(Generations() + Pod("p", {.spec = "nodeSelector: {gen: new}"})), "a"),
      "node(s) didn't match Pod's node affinity/selector | nodeSelector needs gen=new, but the node has "
      "gen=3");
}

TEST(NodeAffinity, ARequiredTermThatIsEmptyOrDoesNotParseMatchesNothing) {
  EXPECT_THAT(Feasible(WithAffinity(Required("{}, " + Gen("Gt", "1.5") + ", " + Gen("In", "3")))),
              ElementsAre("a"));
}

TEST(NodeAffinity, APreferredTermThatDoesNotParseIsAnError) {
  const PodResult pod = WithAffinity(Preferred("{weight: 1, preference: " + Gen("Gt", "1.5") + "}"));
  EXPECT_EQ(pod.status, PodOutcome::kError);
  EXPECT_THAT(pod.message, EndsWith("for 'Gt', 'Lt' operators, the value must be an integer"));
}

TEST(NodeAffinity, MatchFieldsNarrowTheNodes) {
  const auto named = [](const std::string& name) {
    return "{key: metadata.name, operator: In, values: [" + name + "]},";
  };
  EXPECT_THAT(Feasible(WithAffinity(Required("{matchFields: [" + named("b") + "]}"))), ElementsAre("b"));
  EXPECT_THAT(WithAffinity(Required("{matchFields: [" + named("gone") + "]}")).message,
              StartsWith("0/3 nodes are available: 3 node(s) didn't satisfy plugin(s) [NodeAffinity]."));
  EXPECT_THAT(WithAffinity(Required("{matchFields: [" + named("a") + named("b") + "]}")).message,
              StartsWith("0/3 nodes are available: pod affinity terms conflict."));
}

TEST(NodeAffinity, ScoresBySumOfWeights) {
  const PodResult pod = WithAffinity(Preferred("{weight: 10, preference: " + Gen("Gt", "1") +
                                               "}, {weight: 20, preference: " + Gen("Gt", "4") + "}"));
  EXPECT_EQ(ScoresOf(pod, "NodeAffinity"), (Scores{{"a", 33}, {"b", 100}, {"c", 0}}));
  EXPECT_THAT(ScoresOf(Probe(Generations() + Pod("p")), "NodeAffinity"), IsEmpty());
}

TEST(NodeAffinity, AProfileAddsTermsToEveryPod) {
  const std::string added =
      Required(Gen("Gt", "1")) + ", " + Preferred("{weight: 1, preference: " + Gen("In", "3") + "}");
  const PodResult pod =
      Probe(Args("NodeAffinity", "addedAffinity: {" + added + "}") + Generations() + Pod("p"));
  EXPECT_EQ(ScoresOf(pod, "NodeAffinity"), (Scores{{"a", 100}, {"b", 0}}));
  EXPECT_THAT(Why(pod, "c"),
              StartsWith("node(s) didn't match scheduler-enforced node affinity | the profile's"));
}

TEST(NodePorts, ClashByPortProtocolAndAddress) {
  const auto holding = [](const std::string& port, const std::string& policy = "restartPolicy: Always, ") {
    return "initContainers: [{name: i, image: app, " + policy + "ports: [{containerPort: 1, hostPort: 80" +
           Member(port) + "}]}]";
  };
  const PodResult pod = Probe(Node("a") + Pod("any", {.spec = holding(""), .on = "a"}) +  //
                              Node("b") + Pod("udp", {.spec = holding("protocol: UDP"), .on = "b"}) +
                              Node("c") + Pod("other", {.spec = holding("hostIP: 127.0.0.2"), .on = "c"}) +
                              Node("d") + Pod("done", {.spec = holding("", ""), .on = "d"}) +
                              Pod("p", {.spec = holding("hostIP: 127.0.0.1")}));
  EXPECT_THAT(Feasible(pod), ElementsAre("b", "c", "d"));
  EXPECT_EQ(
      Why(pod, "a"),
      "node(s) didn't have free ports for the requested pod ports | 0.0.0.0:80/TCP is held by default/any");
}

TEST(ImageLocality, WeighsAnImageByTheFirstSizeReportedAndByItsSpread) {
  const auto holding = [](const std::string& name, const std::string& image, int megabytes) {
    return Doc("v1", "Node",
               fmt::format("metadata: {{name: {}}}, status: {{allocatable: {{pods: 9}}, images: [{{names: "
                           "['{}'], sizeBytes: {}}}]}}",
                           name, image, megabytes << 20));
  };
  const PodResult pod = Probe(holding("a", "app:latest", 900) + holding("b", "app:latest", 300) +
                              holding("c", "app:v2", 900) + Pod("p"));
  EXPECT_EQ(ScoresOf(pod, "ImageLocality"), (Scores{{"a", 59}, {"b", 59}, {"c", 0}}));
}

}  // namespace
}  // namespace schedlab::test
