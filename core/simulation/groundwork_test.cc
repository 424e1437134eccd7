// What a run takes over from the one before it must never show.
#include "simulation/input.h"
#include "testing/crowds.h"

namespace schedlab::test {
namespace {

std::string Stored(const std::string& document, const std::string& uid) {
  const std::string key = "metadata: {";
  return std::string(document).insert(document.find(key) + key.size(), "uid: " + uid + ", ");
}

// Of the app a0, a1 and so on. Those of the first have a sidecar that their template lacks.
std::string DumpedApp(size_t app, size_t nodes, CrowdMaker& maker) {
  const std::string name = "a" + std::to_string(app);
  const std::string set = name + "-h";
  const std::string rules = maker.Rules(name, "a" + maker.Number(0, 4));
  std::string yaml = Stored(Workload("Deployment", name, {.spec = "replicas: 3", .pod = rules}), name);
  if (app != 3) {
    std::string made =
        Workload("ReplicaSet", name,
                 {.spec = "replicas: 3", .pod = rules, .metadata = OwnedBy("Deployment", name, name)});
    yaml += Stored(made.replace(made.find("name: " + name), 8, "name: " + set), set);
  }
  for (int i = 0; i < 3; ++i) {
    const std::string pod_name = set + "-" + std::to_string(i);
    // The last of the nodes is not in the dump.
    std::string pod = Pod(pod_name, {"app: " + name + ", pod-template-hash: h", "cpu: 1", rules,
                                     "n" + maker.Number(0, nodes + 1), OwnedBy("ReplicaSet", set, set)});
    if (app == 0)
      pod.insert(pod.find("}}}]") + 3, ", {name: proxy, image: p, resources: {requests: {cpu: 300m}}}");
    yaml += Stored(pod, pod_name);
  }
  return yaml;
}

constexpr size_t kDumpedNodes = 9;

std::string Dump(CrowdMaker& maker) {
  std::string yaml;
  for (size_t i = 0; i < kDumpedNodes; ++i) {
    const std::string name = "n" + std::to_string(i);
    yaml += Stored(Node(name, "rack: r" + std::to_string(i / 2) + ", topology.kubernetes.io/zone: z" +
                                  maker.Number(0, 3)),
                   name);
  }
  for (size_t app = 0; app < 5; ++app) yaml += DumpedApp(app, kDumpedNodes, maker);
  return yaml + Stored(Pod("lone", {.labels = "app: a1", .on = "n1"}), "lone") +
         Stored(Pod("waits", {.requests = "cpu: 3"}), "waits") +
         Stored(Pod("done", {.spec = "nodeName: n2", .status = "phase: Succeeded"}), "done");
}

std::string AnyChange(CrowdMaker& maker) {
  const std::string app = "a" + maker.Number(0, 7);
  const std::string picky =
      "affinity: {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: rack, "
      "labelSelector: {}, namespaceSelector: {matchLabels: {team: t0}}}]}}";
  switch (maker.Below(9)) {
    case 0:
      return Node("n" + maker.Number(kDumpedNodes - 1, 3), "rack: r9");
    case 1:
      return Doc("v1", "Namespace",
                 "metadata: {name: default, labels: {team: t" + maker.Number(0, 2) + "}}") +
             Pod("picky", {.spec = picky});
    case 2:
      return Pod("lone", {.labels = "app: " + app, .spec = "nodeName: n1"});
    case 3:
      return Doc("v1", "ResourceQuota",
                 "metadata: {name: q}, spec: {hard: {pods: " + maker.Number(15, 8) + "}}");
    case 4:
      return Steps({"drain: {node: n" + maker.Number(0, 4) + "}"});
    case 5:
      return Doc("schedlab/v1", "Scenario", maker.Below(2) == 0 ? "provider: gke" : "kubernetes: '1.32'");
    default:
      return DiskClass() + maker.App(app, 1 + maker.Below(6), "cpu: " + maker.Number(1, 2),
                                     maker.Rules(app, "a" + maker.Number(0, 7)));
  }
}

std::string AllOfRun(Run& run) {
  run.Finish();
  return ToJson(run.GetResult(/*explain=*/true)) + ToJson(run.Events()) + ToJson(run.StateAfter(0).value());
}

TEST(Groundwork, AnEditBesideADumpGivesWhatAFreshRunDoes) {
  size_t taken_over = 0;
  for (uint32_t seed = 1; seed <= 8; ++seed) {
    CrowdMaker maker(seed);
    Workspace workspace;
    workspace.SetFiles({{"change.yaml", ""}, {"dump.yaml", Dump(maker)}});
    std::shared_ptr<simulation::Groundwork> last;
    for (int edit = 0; edit < 25; ++edit) {
      std::string change = AnyChange(maker);
      change += AnyChange(maker);
      workspace.Put({"change.yaml", change});
      schedlab::Run quick = workspace.Start({});
      schedlab::Run fresh(workspace, {});
      ASSERT_EQ(AllOfRun(quick), AllOfRun(fresh)) << "seed " << seed << "\n" << change;
      taken_over += std::exchange(last, quick.input().groundwork) == quick.input().groundwork ? 1 : 0;
    }
  }
  EXPECT_GT(taken_over, 120);
}

TEST(Groundwork, AnotherDumpHasItsOwn) {
  Workspace workspace;
  for (const std::string cpu : {"1", "4", "1"}) {
    workspace.SetFiles({{"dump.yaml", Stored(Node("a"), "a") +
                                          Stored(Pod("old", {.requests = "cpu: " + cpu, .on = "a"}), "old")},
                        {"new.yaml", Pod("new", {.requests = "cpu: 1"})}});
    schedlab::Run run = workspace.Start({});
    run.Finish();
    EXPECT_EQ(PodOf(run.GetResult(), "new").node, cpu == "1" ? "a" : "");
  }
}

}  // namespace
}  // namespace schedlab::test
