#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <vector>

#include "framework/random.h"
#include "testing/scenario.h"

// Seeded clusters for properties_test.cc, with each amount as a plain number beside its YAML. Each draw is a
// statement of its own or an element of a braced list, since compilers order a call's arguments as they like.
namespace schedlab::conformance {

inline constexpr const char* kGpu = "example.com/gpu";

struct Room {
  int64_t milli_cpu = 0;
  int64_t mebibytes = 0;
  int64_t gpus = 0;
  int64_t pods = 0;
  int64_t ports = 0;  // All pods that want a host port want the same one.

  Room& operator+=(const Room& other) {
    return *this = {milli_cpu + other.milli_cpu, mebibytes + other.mebibytes, gpus + other.gpus,
                    pods + other.pods, ports + other.ports};
  }
  bool FitsIn(const Room& other) const {
    return milli_cpu <= other.milli_cpu && mebibytes <= other.mebibytes && gpus <= other.gpus &&
           pods <= other.pods && ports <= other.ports;
  }
  std::string Yaml() const {
    return fmt::format("cpu: {}m, memory: {}Mi, {}: {}", milli_cpu, mebibytes, kGpu, gpus);
  }
};

struct RandomNode {
  std::string name;
  Room room;
  std::string yaml;
};

struct RandomPod {
  std::string name;
  std::string node;  // Where it runs at the start.
  std::string app;
  Room needs;
  std::string spec;

  std::string Yaml(const std::string& on = "") const {
    return test::Doc(
        "v1", "Pod",
        fmt::format(
            "metadata: {{name: {0}, labels: {{app: {1}}}}}, spec: {{containers: [{{name: c, image: app, "
            "resources: {{requests: {{{2}}}, limits: {{{2}}}}}, ports: [{3}]}}]{4}{5}}}{6}",
            name, app, needs.Yaml(), needs.ports > 0 ? "{containerPort: 80, hostPort: 80}" : "", spec,
            on.empty() ? "" : ", nodeName: " + on, on.empty() ? "" : ", status: {phase: Running}"));
  }
};

class RandomCluster {
 public:
  struct Size {
    size_t nodes = 0;
    size_t running = 0;  // At most: one that does not fit its node is dropped.
    size_t pods = 0;
    bool priorities = false;  // Whether some waiting pods outrank the rest.
  };

  RandomCluster(uint32_t seed, const Size& size) : random_(seed) {
    for (size_t i = 0; i < size.nodes; ++i) AddNode();
    std::vector<RandomPod> templates;
    templates.reserve(kTemplates);
    for (size_t i = 0; i < kTemplates; ++i) templates.push_back(MakeTemplate(i));
    std::vector<Room> used(size.nodes);
    for (size_t i = 0; i < size.running + size.pods; ++i) {
      RandomPod pod = templates[random_.Below(kTemplates)];
      pod.name = fmt::format("p{}", i);
      if (i < size.running) {
        const size_t node = random_.Below(size.nodes);
        Room with_pod = used[node];
        with_pod += pod.needs;
        if (!with_pod.FitsIn(nodes[node].room)) continue;
        used[node] = with_pod;
        pod.node = nodes[node].name;
      } else if (size.priorities && OneIn(2)) {
        pod.spec += ", priorityClassName: high";
      }
      pods.push_back(pod);
    }
  }

  std::string NodesYaml() const {
    std::string yaml = test::PriorityClass("high", 10);
    for (const RandomNode& node : nodes) yaml += node.yaml;
    return yaml;
  }
  std::string Yaml() const {
    std::string yaml = NodesYaml();
    for (const RandomPod& pod : pods) yaml += pod.Yaml(pod.node);
    return yaml;
  }

  std::vector<RandomNode> nodes;
  std::vector<RandomPod> pods;

 private:
  static constexpr size_t kTemplates = 9;

  int64_t From(int64_t least, int64_t most) {
    return least + static_cast<int64_t>(random_.Below(most - least + 1));
  }
  bool OneIn(size_t count) { return random_.Below(count) == 0; }

  void AddNode() {
    const std::string name = fmt::format("n{}", nodes.size());
    const Room room{From(2, 4) * 1000, From(2, 4) * 1024, From(0, 2), From(3, 8), 1};
    const std::string labels = OneIn(8) ? "" : fmt::format("topology.kubernetes.io/zone: z{}", From(0, 2));
    const std::string taints =
        OneIn(5) ? fmt::format("taints: [{{key: t, effect: {}NoSchedule}}]", OneIn(2) ? "Prefer" : "") : "";
    nodes.push_back(
        {name, room, test::Node(name, labels, fmt::format("{}, pods: {}", room.Yaml(), room.pods), taints)});
  }

  // The members that a term and a spread constraint have in common.
  std::string Peers() {
    const int64_t app = From(0, 3);
    return fmt::format("labelSelector: {{matchLabels: {{app: a{}}}}}, topologyKey: {}", app,
                       OneIn(2) ? "topology.kubernetes.io/zone" : "kubernetes.io/hostname");
  }

  RandomPod MakeTemplate(size_t index) {
    RandomPod pod{
        .app = fmt::format("a{}", From(0, 3)),
        .needs = {From(1, 12) * 100, From(1, 12) * 100, index % 4 == 0 ? 1 : 0, 1, OneIn(6) ? 1 : 0}};
    if (OneIn(3)) pod.spec += ", tolerations: [{key: t, operator: Exists}]";
    if (OneIn(6)) pod.spec += fmt::format(", nodeSelector: {{topology.kubernetes.io/zone: z{}}}", From(0, 2));
    if (OneIn(3)) {
      const char* action = OneIn(2) ? "DoNotSchedule" : "ScheduleAnyway";
      pod.spec += fmt::format(", topologySpreadConstraints: [{{maxSkew: 1, whenUnsatisfiable: {}, {}}}]",
                              action, Peers());
    }
    if (OneIn(2)) {
      const char* kind = OneIn(2) ? "podAffinity" : "podAntiAffinity";
      const std::string term =
          OneIn(2) ? "requiredDuringSchedulingIgnoredDuringExecution: [{" + Peers() + "}]"
                   : "preferredDuringSchedulingIgnoredDuringExecution: [{weight: 7, podAffinityTerm: {" +
                         Peers() + "}}]";
      pod.spec += fmt::format(", affinity: {{{}: {{{}}}}}", kind, term);
    }
    return pod;
  }

  framework::Random random_;
};

}  // namespace schedlab::conformance
