#include "answers/explain.h"
#include "plugins/stand_in/testing.h"
#include "plugins/testing.h"

namespace schedlab::test {
namespace {

std::string Scene() {
  return Doc("schedlab/v1", "NodePool",
             "metadata: {name: spot}, price: 0.25, labels: {disk: ssd}, allocatable: {cpu: 4, memory: 8Gi, "
             "example.com/fpga: 2}") +
         Node("b") +
         Pod("old", {.labels = "app: db",
                     .requests = "cpu: 1500m",
                     .spec = "priorityClassName: high",
                     .on = "spot-0"}) +
         PriorityClass("high", 7) +
         Pod("p", {.labels = "app: web",
                   .requests = "cpu: 250m",
                   .spec = "priorityClassName: high, restartPolicy: Never",
                   .metadata = "annotations: {schedlab/duration: 90s}"});
}

// On the pool's node, as it is shown.
std::string ValueOf(const std::string& expression) {
  return NodeOf(Probe(Scene() + Fake("filter: \"string(" + expression + ") != '?'\"")), "spot-0")
      .expressions.at(0)
      .inputs.at(0)
      .value;
}

std::string FirstFault(const std::string& sections) { return DiagnosticsOf(Attempt(Fake(sections))).at(0); }

TEST(RuleExpression, SeesThePodAndTheNode) {
  for (const auto& [expression, value] :
       std::map<std::string, std::string>{{"pod.name", R"("p")"},
                                          {"pod.namespace", R"("default")"},
                                          {"pod.labels.app", R"("web")"},
                                          {"pod.labels['tier']", R"("")"},
                                          {"pod.priority", "7"},
                                          {"pod.priorityClassName", R"("high")"},
                                          {"pod.requests.cpu", "250"},
                                          {"pod.requests.memory", "0"},
                                          {"pod.nonZeroRequests.memory", "209715200"},
                                          {"node.pool", R"("spot")"},
                                          {"node.price", "0.25"},
                                          {"node.labels.disk", R"("ssd")"},
                                          {"node.allocatable['example.com/fpga']", "2"},
                                          {"node.free['example.com/fpga']", "2"},
                                          {"node.free['example.com/gpu']", "0"},
                                          {"node.requested.cpu", "1500"},
                                          {"node.requested.pods", "1"},
                                          {"node.nonZeroRequested.memory", "209715200"},
                                          {"node.free.cpu", "2500"},
                                          {"node.pods[0].labels.app", R"("db")"}})
    EXPECT_EQ(ValueOf(expression), value) << expression;
}

TEST(RuleExpression, CanTellAMissingKeyFromAnEmptyValue) {
  const auto passes = [](const std::string& expression) {
    return Feasible(Probe(Scene() + Fake("filter: \"" + expression + "\"")));
  };
  EXPECT_THAT(passes("has(node.labels.disk)"), ElementsAre("spot-0"));
  EXPECT_THAT(passes("!('example.com/fpga' in node.free)"), ElementsAre("b"));
  EXPECT_THAT(passes("node.labels.?disk.orValue('none') == 'none'"), ElementsAre("b"));
  EXPECT_THAT(passes("pod.duration == duration('90s') && node.pods.exists(p, p.labels.app == 'db')"),
              ElementsAre("spot-0"));
}

TEST(RuleExpression, EachRequirementIsAskedInTurn) {
  const PodResult pod =
      Probe(Scene() + Fake("filter: [{when: pod.priority < 5, require: 'false'}, {require: node.free.cpu > "
                           "3000, reason: too full}, {require: node.price > 0.0}]"));
  EXPECT_EQ(Why(pod, "spot-0"), "too full | `node.free.cpu > 3000` is false, with node.free.cpu = 2500");
  EXPECT_THAT(Why(pod, "b"), StartsWith("rejected by Fake | `node.price > 0.0` is false"));
}

TEST(RuleExpression, AnExplanationHasItsValueAndInputsForEachNode) {
  const PodResult pod =
      Probe(Scene() + Fake("score: [{when: size(node.pods) == 0, score: 7}, {score: 'cel.bind(left, "
                           "node.free.cpu - pod.requests.cpu, double(left) / 100.0)'}]"));
  EXPECT_EQ(ScoresOf(pod, "Fake"), (Scores{{"b", 7}, {"spot-0", 22}}));
  const auto shown = [&](const std::string& node) {
    std::vector<std::string> lines;
    for (const ExpressionValue& one : NodeOf(pod, node).expressions)
      lines.push_back(
          fmt::format("{} {} {}: {}; {}", one.plugin, one.section, one.key, one.value, InputsToText(one)));
    return lines;
  };
  EXPECT_THAT(shown("b"), ElementsAre("Fake score when: true; node.pods = 0 pods"));
  EXPECT_THAT(
      shown("spot-0"),
      ElementsAre("Fake score when: false; node.pods = 1 pod",
                  "Fake score score: 22.5; node.free.cpu = 2500, pod.requests.cpu = 250, left = 2250"));
}

TEST(RuleExpression, IsCheckedWhereItStands) {
  const Result result = Attempt(
      "apiVersion: schedlab/v1\nkind: StandInPlugin\nmetadata: {name: X}\nscore: |\n  100 *\n    "
      "node.fre.cpu\n");
  const Diagnostic& fault = result.diagnostics.at(0);
  EXPECT_THAT(fault.message, HasSubstr("undefined field 'fre'"));
  EXPECT_EQ(std::tuple(fault.code, fault.position.line, fault.end_line),
            std::tuple("invalid-expression", 6, 6));
  EXPECT_THAT(FirstFault("filter: node.free.cpu"), HasSubstr("must give true or false, but gives int"));
  EXPECT_THAT(FirstFault("score: node.name"), HasSubstr("must give an int or a double"));
  EXPECT_THAT(FirstFault("queueSort: node.free.cpu"), HasSubstr("undeclared reference to 'node'"));
  EXPECT_THAT(FirstFault("permit: [{gang: pod.labels.job}]"), HasSubstr("needs `quorum`"));
  EXPECT_THAT(FirstFault("filter: hunter2"), Not(HasSubstr("hunter2")));
}

TEST(RuleExpression, AFailureIsThePluginsError) {
  for (const char* section :
       {"score: 1 / size(node.pods)", "filter: 1 / size(node.pods) > 0", "permit: 1 / 0 > 0"}) {
    const PodResult pod = Probe(Scene() + Fake(section));
    EXPECT_EQ(pod.status, PodOutcome::kError);
    EXPECT_THAT(pod.message,
                AllOf(HasSubstr("the expression at test.yaml:12:"), HasSubstr("division by zero")));
  }
}

TEST(RuleExpression, OrdersTheQueueAndKeepsPodsOutOfIt) {
  const auto job = [](const std::string& name, const std::string& size) {
    return Pod(name, {.labels = "size: '" + size + "'", .requests = "cpu: 4"});
  };
  const std::string yaml = Node("a") + job("broken", "x") + job("big", "30") + job("small", "4") +
                           job("held", "1") +
                           Fake("queueSort: int(pod.labels.size), preEnqueue: pod.name != 'held'",
                                "queueSort: {disabled: [{name: PrioritySort}]}");
  schedlab::Run run = Start(yaml);
  run.Finish();
  const Result result = run.GetResult();
  EXPECT_EQ(PodOf(result, "small").node, "a");
  EXPECT_EQ(PodOf(result, "held").status, PodOutcome::kGated);
  EXPECT_THAT(DiagnosticsOf(result), Contains(HasSubstr("warning failed-expression: some pods go last")));
  const std::vector<ExpressionValue> shown = ExplainPod(run, "held").expressions;
  ASSERT_THAT(shown, SizeIs(2));
  EXPECT_EQ(std::tuple(shown[0].section, shown[0].value, shown[1].key, shown[1].value),
            std::tuple("preEnqueue", "false", "order", "1"));
}

TEST(RuleExpression, OneRuleServesEveryGang) {
  const auto member = [](const std::string& name, const std::string& labels,
                         const std::string& home = "default") {
    return Pod(name, {.labels = labels, .metadata = "namespace: " + home});
  };
  const Result result =
      Schedule(Node("a") + member("a1", "job: a, of: '2'") + member("b1", "job: b, of: '3'") +
               member("b2", "job: b, of: '3'") + member("b3", "job: b, of: '3'", "other") +
               member("a2", "job: a, of: '2'") + member("alone", "") +
               Fake("permit: [{gang: pod.labels.job, quorum: int(pod.labels.of)}]"));
  for (const PodResult& pod : result.pods) EXPECT_EQ(pod.node.empty(), pod.name[0] == 'b') << pod.name;
}

TEST(RuleExpression, PermitSeesTheNodeWithoutThePod) {
  EXPECT_EQ(Probe(Node("a") + Pod("p", {.requests = "cpu: 1"}) +
                  Fake("permit: node.free.cpu == 4000 && node.requested.pods == 0 && size(node.pods) == 0"))
                .node,
            "a");
}

TEST(RuleExpression, FollowsThePodsThatPreemptionTakesAway) {
  const PodResult pod =
      Probe(Node("a") + PriorityClass("high", 7) + Pod("db", {.labels = "app: db", .on = "a"}) +
            Pod("other", {.on = "a"}) + Pod("p", {.spec = "priorityClassName: high"}) +
            Fake("filter: \"node.pods.all(p, p.labels.app != 'db')\""));
  EXPECT_THAT(pod.victims, ElementsAre("default/db"));
}

TEST(RuleExpression, ServesAnExtender) {
  const PodResult pod =
      Probe(Scene() + Node("c", "", "cpu: 1, pods: 9") +
            Config("extenders: [{urlPrefix: 'http://e', filterVerb: f, prioritizeVerb: p, weight: 9, "
                   "nodeCacheCapable: true}]") +
            Doc("schedlab/v1", "StandInExtender",
                "urlPrefix: 'http://e', filter: node.free.cpu > 1000, prioritize: 10 * size(node.pods)"));
  EXPECT_THAT(Feasible(pod), ElementsAre("spot-0", "b"));
  EXPECT_EQ(pod.node, "spot-0");
  EXPECT_EQ(NodeOf(pod, "spot-0").expressions.at(1).value, "10");
}

}  // namespace
}  // namespace schedlab::test
