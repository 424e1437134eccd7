// What is kept from one replica to the next, or found by sums, must never show in a result.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>

#include "testing/crowds.h"

namespace schedlab::test {
namespace {

// A crowded cluster, with runs of pods that preempt, are nominated and break budgets. If
// `unlike`, each pod asks for another few bytes of a disk that no score reads, so none is a replica.
std::string Crowd(uint32_t seed, bool unlike) {
  std::minstd_rand random(seed);
  const auto below = [&](size_t end) { return random() % end; };
  const auto number = [&](size_t least, size_t choices) { return std::to_string(least + below(choices)); };
  const size_t nodes = seed % 3 == 0 ? 130 : 9;
  size_t count = 0;
  std::string yaml = PriorityClass("p0", 0) + PriorityClass("p1", 10) + PriorityClass("p2", 20);
  const auto add = [&](PodParts parts) {
    ++count;
    parts.requests += ", ephemeral-storage: " + std::to_string(unlike ? count : 1);
    yaml += Pod("pod-" + std::to_string(count), parts);
  };
  for (size_t i = 0; i < nodes; ++i) {
    const std::string name = "n" + std::to_string(i);
    yaml += Node(name, "", "cpu: " + number(3, 3) + ", memory: 8Gi, ephemeral-storage: 1Ti, pods: 5",
                 i % 7 == 1 ? "taints: [{key: k, effect: NoSchedule}]" : "");
    add({"app: a" + number(0, 2), "cpu: 2", "priorityClassName: p" + number(0, 2), name});
  }
  yaml += Doc("policy/v1", "PodDisruptionBudget",
              "metadata: {name: b}, spec: {minAvailable: 3, selector: {matchLabels: {app: a0}}}");
  for (int run = 0; run < 6; ++run) {
    PodParts parts{"app: a" + number(0, 2)};
    parts.requests = "cpu: " + number(1, 3);
    parts.requests += ", memory: " + number(1, 3) + "Gi";
    parts.spec = "priorityClassName: p" + number(0, 3);
    if (below(3) == 0) parts.spec += ", tolerations: [{operator: Exists}]";
    for (size_t left = 2 + below(nodes / 2); left > 0; --left) add(parts);
  }
  return yaml + Steps({"cordon: {node: n0}", "delete: {node: n2}", "uncordon: {node: n0}"});
}

std::vector<std::string> Story(const std::string& yaml, const RunOptions& options = {}) {
  Run run = Start(yaml, options);
  run.Finish();
  EXPECT_FALSE(HasErrors(run.GetResult().diagnostics));
  std::vector<std::string> lines;
  for (const Event& event : run.Events())
    lines.push_back(event.reason + " " + event.object + " " + event.message);
  for (const PodResult& pod : run.GetResult().pods) lines.push_back(ToJson(pod));
  return lines;
}

size_t VictimsIn(const std::vector<std::string>& story) {
  return std::ranges::count_if(story, [](const std::string& line) { return line.starts_with("Preempted"); });
}

// Workloads with rules, budgets and volumes, each of which comes to a cluster that is full.
std::string Newcomers(uint32_t seed) {
  CrowdMaker maker(seed);
  const size_t nodes = seed % 5 == 0 ? 130 : 12;
  std::string yaml = maker.Cluster(nodes, 2);
  std::vector<std::string> steps;
  for (size_t i = 0; i < 8; ++i) {
    const std::string name = "a" + std::to_string(i);
    std::string pod = "priorityClassName: p" + maker.Number(i / 3, 2);
    pod += ", " + maker.Rules(name, "a" + maker.Number(0, 8));
    const std::string requests = "memory: 1Gi, cpu: " + maker.Number(5, 15) + "00m";
    const std::string app = maker.App(name, 2 + maker.Below(nodes), requests, pod);
    const size_t budget = std::min(app.find("---", 1), app.size());
    steps.push_back(Applying(app.substr(0, budget)));
    yaml += app.substr(budget);
  }
  return yaml + Steps(steps);
}

// With metrics, every trial is made as kube-scheduler makes it.
TEST(Reuse, SumsChooseTheVictimsThatTrialsDo) {
  size_t victims = 0;
  for (uint32_t seed = 1; seed <= 15; ++seed) {
    const std::vector<std::string> story = Story(Newcomers(seed));
    EXPECT_EQ(story, Story(Newcomers(seed), {.metrics_clock = [] { return int64_t{0}; }})) << "seed " << seed;
    victims += VictimsIn(story);
  }
  EXPECT_GT(victims, 100);
}

// Jobs and lone pods, which nothing spreads, until the nodes are full. The last preempt.
std::string PlainReplicas(uint32_t seed) {
  CrowdMaker maker(seed);
  std::string yaml = maker.Cluster(100 + maker.Below(200), 2);
  for (int run = 0; run < 3; ++run) {
    const std::string requests = "memory: " + maker.Number(1, 2) + "Gi, cpu: " + maker.Number(4, 12) + "00m";
    std::string spec = "priorityClassName: p" + std::to_string(run);
    if (maker.Below(2) == 0) spec += ", tolerations: [{operator: Exists}]";
    if (maker.Below(4) == 0) spec += ", nodeSelector: {topology.kubernetes.io/zone: z1}";
    const std::string name = "r" + std::to_string(run);
    yaml += Workload("Job", name,
                     {.spec = "parallelism: " + maker.Number(100, 200),
                      .pod = spec,
                      .container = "image: a, resources: {requests: {" + requests + "}}"});
    for (int i = 0; i < 20; ++i)
      yaml += Pod(name + "-" + std::to_string(i), {i < 12 ? "app: a" : "app: shy", requests, spec});
  }
  const std::string shun =
      "affinity: {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 90, "
      "podAffinityTerm: {topologyKey: topology.kubernetes.io/zone, labelSelector: {matchLabels: {app: "
      "shy}}}}]}}";
  return yaml + Pod("shuns", {.spec = shun + ", priorityClassName: p3", .on = "n0"});
}

TEST(Reuse, CyclesThatRepeatChooseAsWholeOnesDo) {
  size_t victims = 0;
  for (uint32_t seed = 1; seed <= 8; ++seed) {
    std::string yaml = PlainReplicas(seed);
    const std::string late = Workload("Job", "late",
                                      {.spec = "parallelism: 40",
                                       .pod = "priorityClassName: p3",
                                       .container = "image: a, resources: {requests: {cpu: 4}}"});
    yaml += Steps({Applying(late)});
    const std::vector<std::string> story = Story(yaml);
    EXPECT_EQ(story, Story(yaml, {.metrics_clock = [] { return int64_t{0}; }})) << "seed " << seed;
    victims += VictimsIn(story);
  }
  EXPECT_GT(victims, 20);
}

TEST(Reuse, ReplicasFareAsPodsThatShareNothing) {
  size_t victims = 0;
  for (uint32_t seed = 1; seed <= 12; ++seed) {
    const std::vector<std::string> story = Story(Crowd(seed, /*unlike=*/false));
    EXPECT_EQ(story, Story(Crowd(seed, /*unlike=*/true))) << "seed " << seed;
    victims += VictimsIn(story);
  }
  EXPECT_GT(victims, 50);
}

// Full nodes whose pods have tight budgets, so that each eviction changes what others would cost. `unlike` is
// as for a Crowd.
std::string TightBudgets(uint32_t seed, bool unlike) {
  constexpr size_t kApps = 8;
  CrowdMaker maker(seed);
  const size_t nodes = seed % 3 == 0 ? 130 : 20;
  std::string yaml = PriorityClass("high", 10);
  std::array<size_t, kApps> sizes{};
  for (size_t i = 0; i < nodes; ++i) {
    const std::string node = "n" + std::to_string(i);
    yaml += Node(node, "", "cpu: 2, memory: 8Gi, ephemeral-storage: 1Ti, pods: 9");
    for (const char* suffix : {"-a", "-b"}) {
      const size_t app = maker.Below(kApps);
      ++sizes.at(app);
      yaml +=
          Pod(node + suffix, {.labels = "app: a" + std::to_string(app), .requests = "cpu: 1", .on = node});
    }
  }
  for (size_t app = 0; app < kApps; ++app) {
    const std::string name = "a" + std::to_string(app);
    const std::string least = std::to_string(sizes.at(app) - std::min(sizes.at(app), 1 + maker.Below(2)));
    yaml += Doc("policy/v1", "PodDisruptionBudget",
                fmt::format("metadata: {{name: {0}}}, spec: {{minAvailable: {1}, selector: {{matchLabels: "
                            "{{app: {0}}}}}}}",
                            name, least));
  }
  for (size_t i = 1; i <= 16; ++i) {
    yaml += Pod("new-" + std::to_string(i),
                {.requests = "cpu: 1, ephemeral-storage: " + std::to_string(unlike ? i : 1),
                 .spec = "priorityClassName: high"});
  }
  return yaml;
}

TEST(Reuse, ReplicasSeeWhatTheirSiblingsHaveTakenOfBudgets) {
  for (uint32_t seed = 1; seed <= 6; ++seed) {
    const std::vector<std::string> story = Story(TightBudgets(seed, /*unlike=*/false));
    EXPECT_EQ(story, Story(TightBudgets(seed, /*unlike=*/true))) << "seed " << seed;
    EXPECT_GE(VictimsIn(story), 16) << "seed " << seed;
  }
}

}  // namespace
}  // namespace schedlab::test
