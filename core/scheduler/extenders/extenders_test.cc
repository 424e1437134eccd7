#include "plugins/stand_in/testing.h"
#include "scheduler/extenders/transport.h"

namespace schedlab::test {
namespace {

std::string Extender(const std::string& settings) {
  return Config(
      "extenders: [{urlPrefix: 'http://gpu.example/', filterVerb: f, prioritizeVerb: p, preemptVerb: v, "
      "bindVerb: b, weight: 2" +
      Member(settings) + "}]");
}

std::string StandIn(const std::string& rules, const std::string& settings = "nodeCacheCapable: true") {
  return Extender(settings) +
         Doc("schedlab/v1", "StandInExtender", "urlPrefix: 'http://gpu.example'" + Member(rules));
}

TEST(Extenders, FilterAndScore) {
  const PodResult pod = PodOf(
      Schedule(
          TwoNodes() + Node("c") + Pod("p") +
          StandIn(
              "filter: [{nodes: {disk: ssd}, reason: no card}], prioritize: [{nodeNames: [c], score: 4}]")),
      "p");
  EXPECT_EQ(pod.node, "c");
  const FilterReason reason = NodeOf(pod, "a").reasons.at(0);
  EXPECT_EQ(reason.plugin, "http://gpu.example/");
  EXPECT_EQ(reason.message, "no card");
  const PluginScore score = NodeOf(pod, "c").scores.back();
  EXPECT_EQ(std::tuple(score.raw, score.normalized, score.weighted), std::tuple(4, 40, 80));
}

TEST(Extenders, AreNamedWithoutTheirCredentials) {
  const std::string url = "urlPrefix: 'https://me:hunter2@gpu.example/a?key=hunter2'";
  const Result result =
      Schedule(TwoNodes() + Pod("p") + Config("extenders: [{filterVerb: f, " + url + "}]") +
               Doc("schedlab/v1", "StandInExtender", url + ", filter: [{status: Unschedulable}]"));
  EXPECT_EQ(NodeOf(PodOf(result, "p"), "a").reasons.at(0).plugin, "https://***@gpu.example/a?***");
  EXPECT_THAT(PodOf(result, "p").message, HasSubstr("rejected by https://***@gpu.example."));
}

TEST(Extenders, AFailureStopsThePodUnlessIgnorable) {
  const std::string rules = "filter: [{status: Error, reason: down}]";
  const PodResult stopped = PodOf(Schedule(TwoNodes() + Pod("p") + StandIn(rules)), "p");
  EXPECT_EQ(stopped.status, PodOutcome::kError);
  EXPECT_EQ(stopped.message, "down");
  const Result ignored = Schedule(TwoNodes() + Pod("p") + Pod("q") + StandIn(rules, "ignorable: true"));
  EXPECT_EQ(PodOf(ignored, "p").status, PodOutcome::kScheduled);
  EXPECT_THAT(DiagnosticsOf(ignored),
              ElementsAre(EndsWith("failed to filter, and the scheduler went on without it: down")));
}

TEST(Extenders, SeeOnlyPodsThatAskForAManagedResource) {
  const Result result =
      Schedule(TwoNodes() + Pod("plain") +
               Doc("v1", "Pod",
                   "metadata: {name: gpu}, spec: {containers: [{name: c, image: i, resources: {limits: "
                   "{example.com/gpu: 1}}}]}") +
               StandIn("filter: [{reason: no card}]",
                       "managedResources: [{name: example.com/gpu, ignoredByScheduler: true}]"));
  EXPECT_EQ(PodOf(result, "plain").status, PodOutcome::kScheduled);
  EXPECT_THAT(PodOf(result, "gpu").message, HasSubstr("available: 2 no card."));
}

TEST(Extenders, NodesThatComeBackWholeAreScoredAsEmpty) {
  const auto fit = [](const std::string& settings) {
    const std::string yaml = TwoNodes() + Pod("old", {.requests = "cpu: 2, memory: 4Gi", .on = "a"}) +
                             Pod("p", {.requests = "cpu: 1, memory: 2Gi"}) + StandIn("", settings);
    return ScoresOf(PodOf(Schedule(yaml), "p"), "NodeResourcesFit");
  };
  EXPECT_EQ(fit("nodeCacheCapable: true"), (Scores{{"a", 25}, {"b", 75}}));
  EXPECT_EQ(fit(""), (Scores{{"a", 75}, {"b", 75}}));
}

TEST(Extenders, ChangeVictimsAndDropCandidates) {
  const auto preempt = [](const std::string& rules) {
    return PodOf(Schedule(TwoNodes() + PriorityClass("high", 9) +
                          Pod("a1", {.labels = "id: a1", .requests = "cpu: 4", .on = "a"}) +
                          Pod("b1", {.requests = "cpu: 4", .on = "b"}) +
                          Pod("b2", {.labels = "holds: gpu", .on = "b"}) +
                          Pod("p", {.requests = "cpu: 1", .spec = "priorityClassName: high"}) +
                          StandIn("preempt: [" + rules + "]")),
                 "p");
  };
  EXPECT_THAT(preempt("{nodeNames: [a], status: Unschedulable}, {evict: {holds: gpu}}").victims,
              ElementsAre("default/b1", "default/b2"));
  EXPECT_THAT(preempt("{status: Unschedulable}").message,
              EndsWith("preemption: no candidate node for preemption"));
  EXPECT_THAT(preempt("{spare: {id: a1}}").message,
              EndsWith(R"(preemption: expected at least one victim pod on node "a")"));
}

TEST(Extenders, PreemptionDoesNotAskTheFilterAndMayEvictInVain) {
  const auto old = [](const std::string& node, const std::string& day) {
    return Pod("old-" + node,
               {.requests = "cpu: 4", .on = node, .status = "startTime: '2025-01-0" + day + "T00:00:00Z'"});
  };
  const PodResult pod = PodOf(Schedule(TwoNodes() + PriorityClass("high", 9) + old("a", "2") + old("b", "1") +
                                       Pod("p", {.requests = "cpu: 4", .spec = "priorityClassName: high"}) +
                                       StandIn("filter: [{nodeNames: [a], reason: no card}]")),
                              "p");
  EXPECT_EQ(pod.node, "b");
  EXPECT_THAT(pod.victims, ElementsAre("default/old-a", "default/old-b"));
}

TEST(Extenders, BindInPlaceOfThePlugins) {
  EXPECT_EQ(PodOf(Schedule(TwoNodes() + Pod("p") + StandIn("bind: [{reason: no device}]")), "p").message,
            "no device");
}

TEST(Extenders, AStandInThatIsNeverAskedIsReported) {
  const std::string stand_in =
      Doc("schedlab/v1", "StandInExtender", "urlPrefix: 'http://gpu.example', filter: [{reason: x}]");
  EXPECT_THAT(DiagnosticsOf(Schedule(stand_in)),
              ElementsAre(HasSubstr("has no extender with this stand-in's urlPrefix")));
  EXPECT_THAT(DiagnosticsOf(Schedule(stand_in + Config("extenders: [{urlPrefix: 'http://gpu.example'}]"))),
              ElementsAre(HasSubstr("the extender has no filterVerb")));
}

class RecordingTransport : public ExtenderTransport {
 public:
  Reply Post(const config::Extender&, const std::string& url, const std::string& json) override {
    verbs.push_back(url.substr(url.rfind('/') + 1));
    requests.push_back(json);
    return {200, verbs.back() == "f" ? R"({"nodenames": ["b"]})" : "{}"};
  }

  std::vector<std::string> verbs;
  std::vector<std::string> requests;
};

TEST(Extenders, AForkNeverBindsAndAStandInIsNeverCalled) {
  const auto transport = std::make_shared<RecordingTransport>();
  const RunOptions options{.extender_transport = transport, .extender_binds = true};
  Schedule(TwoNodes() + Pod("p") + StandIn(""), options);
  EXPECT_THAT(transport->verbs, IsEmpty());

  schedlab::Run run = Start(TwoNodes() + Pod("p") + Extender("nodeCacheCapable: true"), options);
  schedlab::Run fork = run;
  fork.Finish();
  EXPECT_EQ(PodOf(fork.GetResult(/*explain=*/true), "p").node, "b");
  EXPECT_THAT(transport->verbs, ElementsAre("f"));
  run.Finish();
  EXPECT_THAT(transport->verbs, ElementsAre("f", "f", "b"));
}

TEST(Extenders, GetThePodAsAdmitted) {
  const auto transport = std::make_shared<RecordingTransport>();
  Schedule(TwoNodes() + Extender("nodeCacheCapable: true") +
               Pod("p", {.labels = "rev: r1",
                         .requests = "cpu: 0.5",
                         .spec = "hostPID: yes, activeDeadlineSeconds: 0x10, affinity: {podAntiAffinity: "
                                 "{requiredDuringSchedulingIgnoredDuringExecution: "
                                 "[{topologyKey: k, labelSelector: {}, matchLabelKeys: [rev]}]}}"}),
           {.extender_transport = transport});
  for (const std::string part :
       {R"("requests":{"cpu":"500m"})", R"("hostPID":true,"activeDeadlineSeconds":16)",
        R"("labelSelector":{"matchExpressions":[{"key":"rev","operator":"In","values":["r1"]}]})"}) {
    EXPECT_THAT(transport->requests.at(0), HasSubstr(part));
  }
}

}  // namespace
}  // namespace schedlab::test
