#include "framework/framework.h"

#include "plugins/in_tree.h"
#include "plugins/stand_in/testing.h"
#include "plugins/testing.h"

namespace schedlab::framework {
namespace {

using namespace test;  // NOLINT(google-build-using-namespace)

struct Answer {
  std::string sections;
  PodOutcome outcome;
  std::string message;
};

TEST(Framework, TreatsEachStatusAsKubeSchedulerDoes) {
  const auto error = [](const std::string& point) { return point + ": [{status: Error, reason: boom}]"; };
  const std::string none_help = " no new claims to deallocate, preemption: 0/2 nodes are available: 2 ";
  const std::vector<Answer> answers = {
      {"preEnqueue: [{reason: later}]", PodOutcome::kGated, "later"},
      {error("preFilter"), PodOutcome::kError, R"(running PreFilter plugin "Fake": boom)"},
      {"preFilter: [{reason: nope}]", PodOutcome::kUnschedulable,
       "0/2 nodes are available: nope." + none_help + "No preemption victims found for incoming pod."},
      {"preFilter: [{status: UnschedulableAndUnresolvable, reason: nope}]", PodOutcome::kUnschedulable,
       "0/2 nodes are available: nope." + none_help + "Preemption is not helpful for scheduling."},
      {"preFilter: [{nodeNames: []}]", PodOutcome::kUnschedulable,
       "0/2 nodes are available: node(s) didn't satisfy plugin Fake." + none_help +
           "Preemption is not helpful for scheduling."},
      {"preFilter: [{nodeNames: [gone]}]", PodOutcome::kUnschedulable,
       "0/2 nodes are available: 2 node(s) didn't satisfy plugin(s) [Fake]." + none_help +
           "Preemption is not helpful for scheduling."},
      {"preFilter: [{status: Skip}], " + error("filter"), PodOutcome::kScheduled, ""},
      {error("filter"), PodOutcome::kError, R"(running "Fake" filter plugin: boom)"},
      {"filter: [{status: Pending, reason: soon}]", PodOutcome::kUnschedulable,
       "0/2 nodes are available: 2 soon." + none_help + "Preemption is not helpful for scheduling."},
      {"filter: [{reason: full}], " + error("postFilter"), PodOutcome::kUnschedulable,
       "0/2 nodes are available: 2 full. boom"},
      {error("preScore"), PodOutcome::kError, R"(running PreScore plugin "Fake": boom)"},
      {"preScore: [{status: Skip}], " + error("score"), PodOutcome::kScheduled, ""},
      {error("score"), PodOutcome::kError, R"(running Score plugins: plugin "Fake" failed with: boom)"},
      {error("normalizeScore"), PodOutcome::kError,
       R"(running Normalize on Score plugins: plugin "Fake" failed with: boom)"},
      {"score: [{score: 101}]", PodOutcome::kError,
       R"(applying score defaultWeights on Score plugins: plugin "Fake" returns an invalid score 101, it should in the range of [0, 100] after normalizing)"},
      {"normalizeScore: [{score: -1}]", PodOutcome::kError,
       R"(applying score defaultWeights on Score plugins: plugin "Fake" returns an invalid score -1, it should in the range of [0, 100] after normalizing)"},
      {error("reserve"), PodOutcome::kError, R"(running Reserve plugin "Fake": boom)"},
      {"reserve: [{reason: taken}]", PodOutcome::kUnschedulable, "0/1 nodes are available: 1 taken."},
      {error("permit"), PodOutcome::kError, R"(running Permit plugin "Fake": boom)"},
      {"permit: [{reason: denied}]", PodOutcome::kUnschedulable, "0/1 nodes are available: 1 denied."},
      {"permit: [{status: Wait, timeout: 90s}]", PodOutcome::kUnschedulable,
       "0/1 nodes are available: 1 rejected due to timeout after waiting 1m30s at plugin Fake."},
      {"permit: [{status: Wait, timeout: 1h}]", PodOutcome::kUnschedulable,
       "0/1 nodes are available: 1 rejected due to timeout after waiting 15m0s at plugin Fake."},
      {error("preBind"), PodOutcome::kError, R"(running PreBind plugin "Fake": boom)"},
      {"preBind: [{reason: late}]", PodOutcome::kUnschedulable, "late"},
  };
  for (const auto& [sections, outcome, message] : answers) {
    SCOPED_TRACE(sections);
    const PodResult pod = Probe(TwoNodes() + Pod("p") + Fake(sections));
    EXPECT_EQ(ToString(pod.status), ToString(outcome));
    EXPECT_EQ(pod.message, message);
  }
}

TEST(Framework, TheFirstBinderThatDoesNotSkipDecides) {
  const std::string first = "bind: {enabled: [{name: Fake}]}";
  const Result result = Schedule(TwoNodes() + Pod("p") + Pod("q") +
                                 Fake("bind: [{podNames: [p], status: Error, reason: boom}]", first));
  EXPECT_EQ(PodOf(result, "p").message, R"(running Bind plugin "Fake": boom)");
  EXPECT_EQ(PodOf(result, "q").status, PodOutcome::kScheduled);
  const std::string only = "bind: {disabled: [{name: DefaultBinder}]}";
  EXPECT_EQ(Probe(TwoNodes() + Pod("p") + Fake("bind: []", only)).status, PodOutcome::kError);
}

TEST(Framework, NarrowingsIntersect) {
  const std::string yaml =
      TwoNodes() + Pod("p") + StandInPlugin("One", "preFilter: [{nodes: {disk: ssd}}]") +
      Config("profiles: [{plugins: {multiPoint: {enabled: [{name: Two}, {name: One}]}}}]");
  const PodResult narrowed = Probe(yaml + StandInPlugin("Two", "preFilter: [{nodeNames: [a, b]}]"));
  EXPECT_THAT(Feasible(narrowed), ElementsAre("a"));
  EXPECT_EQ(NodeOf(narrowed, "b").verdict, Verdict::kFiltered);
  EXPECT_EQ(NodeOf(narrowed, "b").reasons.at(0).message, "node(s) didn't satisfy plugin(s) [One Two]");
  EXPECT_THAT(
      Probe(yaml + StandInPlugin("Two", "preFilter: [{nodeNames: [b]}]")).message,
      StartsWith("0/2 nodes are available: node(s) didn't satisfy plugin(s) [One Two] simultaneously."));
}

TEST(Framework, AnExplanationRunsAllFiltersAndTheMessageOnlyTheFirst) {
  const PodResult pod =
      Probe(Node("a", "", "cpu: 1, pods: 9", "taints: [{key: k, effect: NoSchedule}]") +
            Pod("p", {.requests = "cpu: 2, memory: 1Gi", .spec = "nodeSelector: {disk: ssd}"}));
  EXPECT_THAT(pod.message, StartsWith("0/1 nodes are available: 1 node(s) had untolerated taint(s). no new"));
  std::vector<std::string> plugins;
  for (const FilterReason& reason : NodeOf(pod, "a").reasons) plugins.push_back(reason.plugin);
  EXPECT_THAT(plugins,
              ElementsAre("TaintToleration", "NodeAffinity", "NodeResourcesFit", "NodeResourcesFit"));
}

TEST(Framework, AnErrorOfRemovePodEndsPreemption) {
  const Result result =
      Schedule(Node("a") + PriorityClass("high", 9) + Pod("old", {.requests = "cpu: 4", .on = "a"}) +
               Pod("p", {.requests = "cpu: 1", .spec = "priorityClassName: high"}) +
               Fake("removePod: [{status: Error, reason: boom}]"));
  EXPECT_EQ(
      PodOf(result, "p").message,
      R"(0/1 nodes are available: 1 Insufficient cpu. preemption: running RemovePod on PreFilter plugin "Fake": boom)");
}

using Log = std::vector<std::string>;

// A plugin as a program that links the library would write it.
class Recorder : public Plugin,
                 public PerNodeFilterPlugin,
                 public PerNodeScorePlugin,
                 public ReservePlugin,
                 public PostBindPlugin {
 public:
  Recorder(const PluginContext& context, std::string name, Log& log) : name_(std::move(name)), log_(&log) {
    document::Decoding decoding{context.written_args, name_, context.diagnostics, true};
    document::Field(context.written_args, decoding).Read({{"avoid", avoid_}});
  }

  Status FilterNode(const Cycle& cycle, NodeId node) override {
    return cycle.nodes().NameOf(node) == avoid_ ? Status::Unschedulable("avoided") : Status();
  }
  int64_t ScoreNode(const Cycle&, NodeId node) override { return int64_t{node} * 10; }
  Status Reserve(Cycle&, NodeId) override {
    log_->push_back("reserve " + name_);
    return {};
  }
  void Unreserve(Cycle&, NodeId) override { log_->push_back("unreserve " + name_); }
  void PostBind(Cycle& cycle, NodeId node) override {
    log_->push_back(name_ + " saw " + cycle.nodes().NameOf(node));
  }

 private:
  std::string name_;
  std::string avoid_;
  Log* log_;
};

Result RunWithRecorders(const std::string& args, const std::string& permit, Log& log) {
  Registry registry = plugins::InTreeRegistry();
  for (const std::string name : {"A", "B"}) {
    registry.Add<Recorder>(
        name, [name, &log](const PluginContext& context) { return Recorder(context, name, log); });
  }
  return Attempt(
      TwoNodes() + Node("c") + Pod("p") + StandInPlugin("Fake", "permit: [" + permit + "]") +
          Config(
              "profiles: [{plugins: {multiPoint: {enabled: [{name: A, weight: 3}, {name: B}, {name: Fake}]}},"
              "pluginConfig: [{name: A, args: {" +
              args + "}}]}]"),
      {.registry = &registry});
}

TEST(Registry, TakesAProgramsOwnPluginWithItsArguments) {
  Log log;
  const PodResult pod = PodOf(RunWithRecorders("avoid: c", "", log), "p");
  EXPECT_EQ(pod.node, "b");
  EXPECT_EQ(NodeOf(pod, "c").reasons.at(0).message, "avoided");
  EXPECT_EQ(*NodeOf(pod, "b").total - *NodeOf(pod, "a").total, (3 * 10) + 10);
  EXPECT_THAT(log, ElementsAre("reserve A", "reserve B", "A saw b", "B saw b"));
}

TEST(Registry, APluginCanRefuseItsArguments) {
  Log log;
  const Result result = RunWithRecorders("avoyd: c", "", log);
  EXPECT_THAT(DiagnosticsOf(result),
              Contains(HasSubstr(R"(error unknown-field: A: avoyd: unknown field; did you mean "avoid"?)")));
  EXPECT_TRUE(result.pods.empty());
}

TEST(Framework, UnreservesInReverse) {
  Log log;
  RunWithRecorders("", "{reason: denied}", log);
  EXPECT_THAT(log, ElementsAre("reserve A", "reserve B", "unreserve B", "unreserve A"));
}

TEST(Metrics, HaveKubeSchedulersNamesAndStayOutOfTheResult) {
  const std::string yaml = Node("a") + PriorityClass("high", 9) +
                           Pod("old", {.requests = "cpu: 4", .on = "a"}) +
                           Pod("p", {.requests = "cpu: 1", .spec = "priorityClassName: high"}) + Pod("slow") +
                           Fake("permit: [{podNames: [slow], status: Wait, timeout: 40s}]");
  int64_t now = 0;
  schedlab::Run run = test::Start(yaml, {.metrics_clock = [&] { return now += 150'000; }});
  run.Finish();
  const std::string text = run.Metrics();
  for (
      const std::string line : {
          "# TYPE scheduler_schedule_attempts_total counter",
          R"(scheduler_schedule_attempts_total{profile="default-scheduler",result="scheduled"} 1)",
          R"(scheduler_pod_scheduling_attempts_bucket{le="1"} 0)",
          R"(scheduler_pod_scheduling_attempts_bucket{le="2"} 1)",
          "scheduler_preemption_attempts_total 1",
          "scheduler_preemption_victims_sum 1",
          R"(scheduler_permit_wait_duration_seconds_sum{result="Unschedulable"} 40)",
          R"(scheduler_framework_extension_point_duration_seconds_count{extension_point="Permit",profile="default-scheduler",status="Wait"} 1)",
          R"(scheduler_framework_extension_point_duration_seconds_bucket{extension_point="Bind",profile="default-scheduler",status="Success",le="0.0008"} 1)",
          R"(scheduler_plugin_execution_duration_seconds_sum{extension_point="Bind",plugin="DefaultBinder",status="Success"} 0.00015)",
      }) {
    EXPECT_THAT(text, HasSubstr(line + "\n"));
  }
  EXPECT_EQ(ToJson(run.GetResult(true)), ToJson(Schedule(yaml)));
  EXPECT_EQ(run.Metrics(), text);
  EXPECT_EQ(test::Start(yaml).Metrics(), "");
}

}  // namespace
}  // namespace schedlab::framework
