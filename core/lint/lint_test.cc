#include "plugins/volumes/testing.h"
#include "testing/workloads.h"

namespace schedlab::test {
namespace {

std::string ByHost() { return "topologyKey: kubernetes.io/hostname"; }
std::string OfWeb() { return "labelSelector: {matchLabels: {app: web}}"; }
std::string TwoNodes() { return Node("a", "zone: east") + Node("b", "zone: west"); }
std::string TaintedNode() {
  return Node("c", "zone: west", "cpu: 4, memory: 8Gi, pods: 110",
              "taints: [{key: dedicated, value: db, effect: NoSchedule}]");
}

std::vector<std::string> Lints(const std::string& yaml) { return DiagnosticsOf(Schedule(yaml)); }

auto Says(const std::string& code, const std::string& text) {
  return ElementsAre(AllOf(HasSubstr(" " + code + ": "), HasSubstr(text)));
}

std::string Web(int replicas, const std::string& spec, const std::string& container = "") {
  return Workload("Deployment", "web",
                  {fmt::format("replicas: {}", replicas), spec, "image: web" + Member(container)});
}

std::string HardSpread(const std::string& members) {
  return "topologySpreadConstraints: [{maxSkew: 1, whenUnsatisfiable: DoNotSchedule, " + members + "}]";
}

std::string Required(const std::string& rules, const std::string& term) {
  return "affinity: {" + rules + ": {requiredDuringSchedulingIgnoredDuringExecution: [{" + term + "}]}}";
}

TEST(Lints, SpeakOnceForAWorkloadAtItsTemplate) {
  const Result result = Schedule(TwoNodes() + Web(5, "", "resources: {limits: {memory: 400m}}"));
  EXPECT_THAT(DiagnosticsOf(result),
              ElementsAre("6:177 warning unlikely-quantity: Deployment default/web: memory: 400m means less "
                          "than one byte; did you mean 400Mi?"));
  EXPECT_EQ(result.diagnostics.at(0).field, "spec.template.spec.containers[0].resources.limits[memory]");
}

TEST(Lints, SpeakOnceForLonePodsWithOneFault) {
  EXPECT_THAT(
      Lints(TwoNodes() + Pod("p", {.requests = "memory: 512"}) + Pod("q", {.requests = "memory: 512"}) +
            Pod("r", {.labels = "app: r", .requests = "memory: 512"}) + Pod("sound")),
      Says("unlikely-quantity", "Pod default/p and 2 more: memory: 512 means 512 bytes"));
}

TEST(Lints, ReadTheTemplateOfAWorkloadWithoutPods) {
  EXPECT_THAT(Lints(TwoNodes() + Web(0, "", "resources: {requests: {cpu: 250M}}")),
              Says("unlikely-quantity", "did you mean 250m?"));
}

TEST(Lints, PassOverADumpsRunningPodsButNotItsPendingOnes) {
  EXPECT_THAT(Lints(TwoNodes() + Pod("p", {.requests = "memory: 1m", .on = "a", .metadata = "uid: u"})),
              IsEmpty());
  EXPECT_THAT(Lints(TwoNodes() + Pod("p", {.spec = "nodeSelector: {zone: eats}", .metadata = "uid: u"})),
              Says("selector-matches-nothing", "did you mean zone=east?"));
}

TEST(Lints, JudgeWhatStepsApply) {
  const std::string tiny = Web(1, "", "resources: {requests: {memory: 1m}}");
  EXPECT_THAT(Lints(TwoNodes() + Steps({Applying(tiny)})),
              Says("unlikely-quantity", "Deployment default/web"));
  EXPECT_THAT(Lints(TwoNodes() + tiny + Steps({Applying(Web(1, ""))})), IsEmpty());
  EXPECT_THAT(Lints(TwoNodes() + tiny + Steps({"delete: {workload: deployment/web}"})), IsEmpty());
}

TEST(Lints, ReadACronJob) {
  const Result result =
      Schedule(TwoNodes() + Doc("batch/v1", "CronJob",
                                "metadata: {name: night}, spec: {schedule: '@daily', jobTemplate: {spec: "
                                "{template: {spec: {restartPolicy: Never, "
                                "nodeSelector: {zone: eats}, containers: [{name: c, image: i}]}}}}}"));
  EXPECT_EQ(result.diagnostics.back().field, "spec.jobTemplate.spec.template.spec.nodeSelector");
  EXPECT_THAT(result.diagnostics.back().message, EndsWith("did you mean zone=east?"));
}

TEST(SpreadLints, OldPodsCountOnlyInARollout) {
  const std::string restart = Steps({"restart: {workload: deployment/web}"});
  const std::string rule = ByHost() + ", " + OfWeb();
  EXPECT_THAT(Lints(TwoNodes() + Web(4, HardSpread(rule)) + restart),
              Says("spread-counts-old-pods", "matchLabelKeys"));
  EXPECT_THAT(Lints(TwoNodes() + Web(4, HardSpread(rule))), IsEmpty());
  EXPECT_THAT(
      Lints(TwoNodes() + Web(4, HardSpread(rule + ", matchLabelKeys: [pod-template-hash]")) + restart),
      IsEmpty());
}

TEST(SpreadLints, AClosedNodeHoldsPodsBack) {
  const std::string rule = ByHost() + ", " + OfWeb();
  EXPECT_THAT(Lints(TwoNodes() + TaintedNode() + Web(3, HardSpread(rule))),
              Says("spread-counts-tainted-nodes", "node c, which is tainted"));
  EXPECT_THAT(Lints(TwoNodes() + Web(4, HardSpread(rule)) + Steps({"drain: {node: b}"})),
              Says("spread-counts-tainted-nodes", "node b, which is cordoned"));
  EXPECT_THAT(Lints(TwoNodes() + TaintedNode() + Web(2, HardSpread(rule))), IsEmpty());
  EXPECT_THAT(Lints(TwoNodes() + TaintedNode() + Web(3, HardSpread(rule + ", nodeTaintsPolicy: Honor"))),
              IsEmpty());
  // Here it is a full node that holds them back.
  EXPECT_THAT(Lints(TwoNodes() + TaintedNode() + Pod("big", {.requests = "cpu: 4", .on = "b"}) +
                    Web(3, HardSpread("topologyKey: zone, " + OfWeb()), "resources: {requests: {cpu: 1}}")),
              IsEmpty());
}

// The scheduler goes round the zones, so it comes to c before b.
TEST(SpreadLints, NameTheFirstClosedNodeInTheSchedulersOrder) {
  const auto closed = [](const std::string& name, const std::string& zone) {
    return Node(name, fmt::format("{}: {}", kZone, zone), "pods: 9",
                "taints: [{key: k, effect: NoSchedule}]");
  };
  EXPECT_THAT(Lints(InZone("a", "east") + closed("b", "east") +
                    Web(3, HardSpread(ByHost() + ", " + OfWeb())) + Steps({Applying(closed("c", "west"))})),
              Says("spread-counts-tainted-nodes", "node c, which is tainted"));
}

TEST(SpreadLints, NeedASelector) {
  EXPECT_THAT(Lints(TwoNodes() + Web(2, HardSpread(ByHost()))),
              Says("spread-without-selector", "has no labelSelector"));
  EXPECT_THAT(Lints(TwoNodes() + Web(2, HardSpread(ByHost() + ", labelSelector: {}"))),
              Says("spread-without-selector", "an empty"));
}

TEST(SpreadLints, DomainsWithoutNodesDoNotCount) {
  const std::string rule = "topologyKey: zone, " + OfWeb();
  const std::string zones =
      "affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: "
      "[{matchExpressions: [{key: zone, operator: In, values: [east, west, north]}]}]}}}, ";
  EXPECT_THAT(Lints(Node("a", "zone: east") + Web(2, HardSpread(rule))),
              Says("spread-lacks-domains", "minDomains"));
  EXPECT_THAT(Lints(TwoNodes() + Web(3, zones + HardSpread(rule))),
              Says("spread-lacks-domains", "no node has zone=north"));
  EXPECT_THAT(Lints(TwoNodes() + Web(3, zones + HardSpread(rule + ", minDomains: 3"))), IsEmpty());
}

TEST(RolloutLint, NeedsRoomForANewPod) {
  const std::string apart = Required("podAntiAffinity", ByHost() + ", " + OfWeb());
  EXPECT_THAT(Lints(TwoNodes() + TaintedNode() + Web(2, apart)),
              Says("rollout-has-no-room", "anti-affinity leaves room for 2"));
  EXPECT_THAT(Lints(TwoNodes() + Web(2, "", "ports: [{containerPort: 80, hostPort: 80}]")),
              Says("rollout-has-no-room", "host port"));
  EXPECT_THAT(Lints(TwoNodes() + Web(2,
                                     "initContainers: [{name: s, image: i, restartPolicy: Always, ports: "
                                     "[{containerPort: 80, hostPort: 80}]}]")),
              Says("rollout-has-no-room", "host port"));
  EXPECT_THAT(Lints(TwoNodes() + Web(1, apart)), IsEmpty());
  EXPECT_THAT(
      Lints(TwoNodes() + Web(2, Required("podAntiAffinity", ByHost() + ", " + OfWeb() +
                                                                ", matchLabelKeys: [pod-template-hash]"))),
      IsEmpty());
  for (const std::string strategy :
       {"type: Recreate", "rollingUpdate: {maxUnavailable: 50%}", "rollingUpdate: {maxSurge: 0}"}) {
    EXPECT_THAT(Lints(TwoNodes() +
                      Workload("Deployment", "web", {"replicas: 2, strategy: {" + strategy + "}", apart})),
                IsEmpty())
        << strategy;
  }
}

TEST(SelectorLints, SuggestTheLabelsThatWereMeant) {
  const auto spread = [](const std::string& labels) {
    return Lints(TwoNodes() +
                 Web(2, HardSpread(ByHost() + ", labelSelector: {matchLabels: {" + labels + "}}")));
  };
  EXPECT_THAT(spread("app: wbe"), Says("warning selector-matches-nothing", "did you mean app=web?"));
  EXPECT_THAT(spread("ap: web"), Says("warning selector-matches-nothing", "did you mean app=web?"));
  EXPECT_THAT(spread("app: other"), Says("warning selector-matches-nothing", "check its labels"));
}

TEST(SelectorLints, AntiAffinityMayNamePodsThatAreAbsent) {
  const std::string web =
      TwoNodes() +
      Web(1, Required("podAntiAffinity", ByHost() + ", labelSelector: {matchLabels: {app: db}}"));
  const std::string db = Pod("db", {.labels = "app: db"});
  EXPECT_THAT(Lints(web), Says("note selector-matches-nothing", "has no effect"));
  EXPECT_THAT(Lints(web + Pod("db", {.labels = "app: db", .metadata = "namespace: data"})),
              Says("warning selector-matches-nothing", "such pods are in namespace data"));
  EXPECT_THAT(Lints(web + db), IsEmpty());
  EXPECT_THAT(Lints(web + db + Steps({"delete: {pod: db}"})), IsEmpty());
  EXPECT_THAT(Lints(TwoNodes() + Web(1, Required("podAntiAffinity", ByHost()))),
              Says("warning selector-matches-nothing", "left out"));
}

TEST(SelectorLints, BudgetsAndServices) {
  const auto budget = [](const std::string& app) {
    return Doc("policy/v1", "PodDisruptionBudget",
               "metadata: {name: b}, spec: {minAvailable: 1, selector: {matchLabels: {app: " + app + "}}}");
  };
  const auto service = [](const std::string& app) {
    return Doc("v1", "Service", "metadata: {name: s}, spec: {selector: {app: " + app + "}}");
  };
  const std::string web = TwoNodes() + Web(0, "");
  EXPECT_THAT(Lints(web + budget("web") + service("web") + service("other")), IsEmpty());
  EXPECT_THAT(Lints(web + budget("other")), Says("note selector-matches-nothing", "protects nothing"));
  EXPECT_THAT(Lints(web + service("webs")), Says("warning selector-matches-nothing", "Service default/s"));
}

TEST(SelectorLints, NodeLabels) {
  const auto select = [](const std::string& labels) {
    return Lints(TwoNodes() + Web(2, "nodeSelector: {" + labels + "}"));
  };
  EXPECT_THAT(select("zone: east"), IsEmpty());
  EXPECT_THAT(select("zones: east"), Says("selector-matches-nothing", "did you mean zone?"));
  EXPECT_THAT(select("zone: north"), Says("selector-matches-nothing", "values of zone: east, west"));
  EXPECT_THAT(select("zone: east, kubernetes.io/hostname: b"),
              Says("selector-matches-nothing", "meets all of it"));
  EXPECT_THAT(Lints(TwoNodes() + Workload("DaemonSet", "web", {.pod = "nodeSelector: {gpu: big}"})),
              Says("note selector-matches-nothing", "DaemonSet"));
  EXPECT_THAT(
      Lints(TwoNodes() +
            Web(1,
                "affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, "
                "preference: {matchExpressions: [{key: zone, operator: In, values: [West]}]}}]}}")),
      Says("warning selector-matches-nothing", "did you mean zone=west?"));
  EXPECT_THAT(Lints(Web(2, "nodeSelector: {zone: east}")), IsEmpty());
}

TEST(SelectorLints, TopologyKeys) {
  EXPECT_THAT(Lints(TwoNodes() +
                    Web(2, Required("podAntiAffinity", "topologyKey: kubernetes.io/host-name, " + OfWeb()))),
              Says("unknown-topology-key", "has no effect; did you mean kubernetes.io/hostname?"));
  EXPECT_THAT(Lints(TwoNodes() + Web(2, HardSpread("topologyKey: rack, " + OfWeb()))),
              Says("unknown-topology-key", "none meets the rule"));
}

TEST(SelectorLints, Tolerations) {
  const auto tolerate = [](const std::string& members) {
    return Lints(TaintedNode() + Web(1, "tolerations: [{" + members + "}]"));
  };
  EXPECT_THAT(tolerate("key: dedicated"),
              Says("toleration-misses-taint", "did you mean dedicated=db:NoSchedule?"));
  EXPECT_THAT(tolerate("key: dedictaed, operator: Exists"), Says("toleration-misses-taint", "dedictaed"));
  EXPECT_THAT(tolerate("key: dedicated, operator: Exists"), IsEmpty());
  EXPECT_THAT(tolerate("key: spot, operator: Exists"), IsEmpty());
}

TEST(ResourceLints, SidecarsBeforeALargeInitContainer) {
  const auto init = [](const std::string& cpu) {
    return Lints(
        TwoNodes() +
        Web(1,
            "initContainers: [{name: proxy, image: p, restartPolicy: Always, resources: {requests: {cpu: "
            "100m}}}, {name: init, image: i, resources: {requests: {cpu: " +
                cpu + "}}}]",
            "resources: {requests: {cpu: 100m}}"));
  };
  EXPECT_THAT(init("200m"),
              ElementsAre(AllOf(HasSubstr("counts as 300m of cpu"), EndsWith("would count as 200m"))));
  EXPECT_THAT(init("100m"), IsEmpty());
}

TEST(ResourceLints, FractionsOfLargeUnitsAreSound) {
  EXPECT_THAT(Lints(TwoNodes() + Pod("p", {.requests = "memory: 0.1Gi, cpu: 0.1, ephemeral-storage: 0"})),
              IsEmpty());
}

TEST(PreemptionLints, ARuleThatTheMessageHides) {
  const std::string full = Node("a") + PriorityClass("high", 9) +
                           Pod("db", {.labels = "app: db", .requests = "cpu: 4", .on = "a"});
  const std::string near = Required("podAffinity", ByHost() + ", labelSelector: {matchLabels: {app: db}}");
  EXPECT_THAT(Lints(full + Pod("p", {.requests = "cpu: 1", .spec = "priorityClassName: high, " + near})),
              Says("rule-blocks-preemption", "its pod affinity"));
  EXPECT_THAT(Lints(full + Pod("p", {.requests = "cpu: 1", .spec = near})), IsEmpty());
}

TEST(PreemptionLints, ADaemonOnAFullNode) {
  const std::string full = TwoNodes() + Pod("batch", {.requests = "cpu: 4", .on = "a"});
  EXPECT_THAT(Lints(full + Workload("DaemonSet", "web")), Says("daemon-cannot-preempt", "priority of 0"));
  EXPECT_THAT(Lints(full + Workload("DaemonSet", "web", {.pod = "priorityClassName: system-node-critical"})),
              IsEmpty());
}

TEST(PreemptionLints, TheKubeletSparesAPodOfLowerPriority) {
  const auto beside = [](const std::string& dns) {
    return Lints(
        Node("a") + Pod("dns", {.requests = "cpu: 1", .spec = dns, .on = "a"}) +
        Pod("batch", {.requests = "cpu: 3", .on = "a"}) +
        Pod("agent", {.requests = "cpu: 1", .spec = "nodeName: a, priorityClassName: system-node-critical"}));
  };
  EXPECT_THAT(beside("priorityClassName: system-cluster-critical"),
              Says("kubelet-ignores-priority", "evicted default/dns and spared default/batch"));
  EXPECT_THAT(beside(""), IsEmpty());
}

TEST(PreemptionLints, AResourceThatOnlyAnExtenderCounts) {
  const auto gpu_pod = [](const std::string& name, const std::string& spec) {
    return Doc("v1", "Pod",
               "metadata: {name: " + name +
                   "}, spec: {containers: [{name: c, image: i, resources: {limits: {a.io/gpu: 1}}}]" +
                   Member(spec) + "}");
  };
  const std::string held =
      Node("a") + PriorityClass("high", 9) + gpu_pod("holder", "nodeName: a") +
      Config(
          "extenders: [{urlPrefix: 'http://gpu.example', filterVerb: filter, managedResources: [{name: "
          "a.io/gpu, "
          "ignoredByScheduler: true}]}]") +
      Doc("schedlab/v1", "StandInExtender", "urlPrefix: 'http://gpu.example', filter: [{reason: taken}]");
  EXPECT_THAT(Lints(held + gpu_pod("p", "priorityClassName: high")),
              Says("preemption-ignores-extender", "a.io/gpu"));
  EXPECT_THAT(Lints(held + gpu_pod("p", "")), IsEmpty());
}

std::string ClaimIn(const std::string& name, const std::string& zone) {
  return Claim(name, {.more = "volumeName: " + name}) + Volume(name, {.more = OnlyOn(zone, "zone")});
}

std::string TwoVolumes() { return Mounting({"data", "logs"}); }

TEST(VolumeLints, ClaimsInDifferentZones) {
  const std::string data = TwoNodes() + ClaimIn("data", "east") + Pod("p", {.spec = TwoVolumes()});
  EXPECT_THAT(Lints(data + ClaimIn("logs", "west")), Says("volumes-share-no-node", "data and logs"));
  EXPECT_THAT(Lints(data + ClaimIn("logs", "east")), IsEmpty());
}

TEST(VolumeLints, APinnedPodWithADelayedClaim) {
  const std::string claims = TwoNodes() + ClaimIn("data", "east") + Claim("logs", {.storage_class = "late"}) +
                             StorageClass("late", "d");
  EXPECT_THAT(Lints(claims + Pod("p", {.spec = "nodeName: a, " + TwoVolumes()})),
              Says("claim-never-binds", "its claim logs"));
  EXPECT_THAT(Lints(claims + Pod("p", {.spec = TwoVolumes()})), IsEmpty());
}

TEST(VolumeLints, TheAttachLimit) {
  const auto limit = [](const std::string& count) {
    return Lints(TwoNodes() + ClaimIn("data", "east") + ClaimIn("logs", "east") +
                 Pod("p", {.spec = TwoVolumes()}) +
                 CsiNode("a", "disk.example.com", "allocatable: {count: " + count + "}"));
  };
  EXPECT_THAT(limit("1"), Says("attach-limit-reached", "add nodes"));
  EXPECT_THAT(limit("2"), IsEmpty());
}

TEST(FieldLints, AdviseOnMisplacedAndShortenedKeys) {
  const auto advice = [](const std::string& workload, const std::string& text) {
    EXPECT_THAT(Lints(TwoNodes() + workload), Says("warning unknown-field", text));
  };
  advice(Workload("Deployment", "web", {.spec = "nodeSelector: {zone: east}"}),
         "it belongs under spec.template.spec");
  advice(Web(1, "", "tolerations: []"), "it belongs under spec.template.spec");
  advice(Web(1, "", "livenessProbe: {exec: {command: [ok]}, resources: {}}"),
         "it belongs under spec.template.spec.containers[0]");
  advice(Web(1, "", "env: [{name: A, resources: {}}]"), "env[0].resources: unknown field");
  advice(Web(1, "securityContext: {nodeSelector: {}}"), "it belongs under spec.template.spec");
  advice(Web(1, "priorityClass: high"), R"(did you mean "priorityClassName"?)");
  advice(Web(1, Required("podAffinity", ByHost() + ", labelSelector: {app: web}")),
         "a label belongs under matchLabels");
}

}  // namespace
}  // namespace schedlab::test
