#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "framework/random.h"
#include "random_devices.h"

namespace schedlab::conformance {

// Seeded pools, workloads and steps of every kind. Each draw is a statement of its own, since compilers order
// a call's arguments as they like.
class RandomScenario {
 public:
  RandomScenario(uint32_t seed, size_t nodes, bool with_devices = false) : random_(seed), nodes_(nodes) {
    if (with_devices) devices_.emplace(seed, nodes);
    yaml =
        "--- {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: high}, value: 10}\n"
        "--- {apiVersion: storage.k8s.io/v1, kind: StorageClass, metadata: {name: disk}, provisioner: "
        "disk.example.com, "
        "volumeBindingMode: WaitForFirstConsumer}\n";
    yaml += fmt::format(
        "--- {{apiVersion: schedlab/v1, kind: NodePool, metadata: {{name: w}}, count: {}, zones: [a, b, c], "
        "allocatable: {{cpu: 4, memory: 8Gi, pods: 9}}}}\n--- {}\n--- {}\n",
        nodes, OwnNode(0), OwnNode(1));
    if (devices_) yaml += devices_->Objects();
    for (size_t i = 0; i < kApps; ++i) {
      yaml += "--- " + Workload(i) + "\n";
      if (OneIn(3)) yaml += "--- " + Budget(i) + "\n";
    }
  }

  // Lets the pool grow and shrink, beside another and one of Karpenter's, and adds the steps that go with
  // that.
  void AddAutoscalers() {
    autoscales_ = true;
    yaml +=
        "--- {apiVersion: schedlab/v1, kind: NodePool, metadata: {name: w}, autoscaling: {min: 1, max: 12}}\n"
        "--- {apiVersion: schedlab/v1, kind: NodePool, metadata: {name: big}, count: 0, zones: [a, d], "
        "allocatable: {cpu: 8, memory: 16Gi}, autoscaling: {max: 3}}\n"
        "--- {apiVersion: karpenter.sh/v1, kind: NodePool, metadata: {name: k}, spec: {limits: {cpu: 16}, "
        "template: {spec: {nodeClassRef: {group: g.example.com, kind: C, name: c}, requirements: []}}}}\n";
  }

  // As a YAML map.
  std::string Step() {
    if (autoscales_ && OneIn(3))
      return Any({"{wait: 25m}", "{wait: 25m}", "{upgrade: {pool: w}}", "{restart: {namespace: default}}",
                  "{upgrade: {pool: w, maxSurge: 1, maxUnavailable: 50%}}"});
    if (devices_ && OneIn(3)) return devices_->Step();
    const size_t app = random_.Below(kApps);
    const size_t number = random_.Below(3);
    const std::string node =
        OneIn(4) ? fmt::format("own-{}", number) : fmt::format("w-{}", random_.Below(nodes_));
    const std::string zone = Any({"a", "b", "c", "d"});
    const std::string effect = Any({"NoSchedule", "NoExecute", "PreferNoSchedule"});
    const std::string workload = fmt::format("workload: {}/app{}", KindOf(app), app);
    switch (random_.Below(relabels_pods ? 22 : 19)) {
      case 0:
        return fmt::format("{{cordon: {{node: {}}}}}", node);
      case 1:
        return "{uncordon: {nodes: {kubernetes.io/os: linux}}}";
      case 2:
        return fmt::format("{{drain: {{node: {}}}}}", node);
      case 3:
        return fmt::format("{{fail: {{node: {}}}}}", node);
      case 4:
        return fmt::format("{{delete: {{node: {}}}}}", node);
      case 5:
        return fmt::format("{{addNodes: {{pool: w, count: {}, zone: {}}}}}", 1 + (number * nodes_ / 4), zone);
      case 6:
        return fmt::format("{{addNodes: {{like: {}}}}}", node);
      case 7:
        return fmt::format("{{taint: {{node: {}, add: 'k=v:{}'}}}}", node, effect);
      case 8:
        return "{taint: {nodes: {kubernetes.io/os: linux}, remove: k}}";
      case 9:
        return fmt::format("{{label: {{node: {}, set: {{{}: {}}}}}}}", node, kZone, zone);
      case 10:
        return fmt::format("{{label: {{nodes: {{{}: {}}}, set: {{disk: d{}}}}}}}", kZone, zone, number);
      case 11:
        return fmt::format("{{wait: {}m}}", 1 + (number * 3));
      case 12:
        return fmt::format("{{scale: {{{}, replicas: {}}}}}", workload, random_.Below(nodes_ + 4));
      case 13:
        return fmt::format("{{restart: {{{}}}}}", workload);
      case 14:
        return fmt::format("{{apply: {}}}", Workload(app));
      case 15:
        return fmt::format("{{apply: {}}}", OwnNode(number));
      case 16:
        return fmt::format("{{apply: {}}}", Budget(app));
      case 17:
        return fmt::format("{{delete: {{pods: {{app: app{}}}}}}}", app);
      case 18:
        return fmt::format("{{delete: {{{}}}}}", workload);
      case 19:
        return fmt::format(
            "{{apply: {{apiVersion: v1, kind: Namespace, metadata: {{name: default, labels: {{team: "
            "t{}}}}}}}}}",
            number);
      default:
        return fmt::format(
            "{{apply: {{apiVersion: v1, kind: Pod, metadata: {{name: lone{}, labels: {{app: app{}}}}}, "
            "spec: {{containers: [{{name: c, image: i}}]}}}}}}",
            number, app);
    }
  }

  std::string yaml;
  bool relabels_pods = true;

 private:
  static constexpr size_t kApps = 7;
  static constexpr const char* kZone = "topology.kubernetes.io/zone";

  bool OneIn(size_t count) { return random_.Below(count) == 0; }
  std::string Any(const std::vector<std::string>& choices) { return choices[random_.Below(choices.size())]; }
  static const char* KindOf(size_t app) {
    return app == 0 ? "DaemonSet" : app < 3 ? "StatefulSet" : "Deployment";
  }

  std::string OwnNode(size_t number) {
    const std::string zone = Any({"a", "d"});
    const size_t size = 2 + random_.Below(7);
    return fmt::format(
        "{{apiVersion: v1, kind: Node, metadata: {{name: own-{0}, labels: {{kubernetes.io/hostname: own-{0}, "
        "{1}: {2}}}}}, "
        "status: {{allocatable: {{cpu: {3}, memory: 8Gi, pods: 9}}, images: [{{names: ['i:latest'], "
        "sizeBytes: {3}00000000}}]}}}}",
        number, kZone, zone, size);
  }

  std::string Budget(size_t app) {
    return fmt::format(
        "{{apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {{name: app{0}}}, spec: "
        "{{maxUnavailable: {1}, "
        "selector: {{matchLabels: {{app: app{0}}}}}}}}}",
        app, random_.Below(3));
  }

  std::string Rules(size_t app) {
    const std::string key = Any({kZone, kZone, "kubernetes.io/hostname", "disk"});
    const size_t other = OneIn(3) ? random_.Below(kApps) : app;
    const std::string term =
        fmt::format("topologyKey: {}, labelSelector: {{matchLabels: {{app: app{}}}}}", key, other);
    const std::string spread = "topologySpreadConstraints: [{maxSkew: 1, " + term + ", whenUnsatisfiable: ";
    const std::string required = "{requiredDuringSchedulingIgnoredDuringExecution: [{" + term;
    std::string rules =
        Any({"hostNetwork: false", "hostNetwork: false", spread + "DoNotSchedule}]",
             spread + "DoNotSchedule, nodeTaintsPolicy: Honor}]", spread + "ScheduleAnyway}]",
             "affinity: {podAntiAffinity: " + required + "}]}}",
             "affinity: {podAntiAffinity: " + required + ", namespaceSelector: {matchLabels: {team: t1}}}]}}",
             "affinity: {podAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 9, "
             "podAffinityTerm: {" +
                 term + "}}]}}"});
    if (OneIn(5)) rules += fmt::format(", nodeSelector: {{{}: a}}", kZone);
    if (OneIn(4))
      rules += ", tolerations: [{key: k, operator: Exists, effect: NoExecute, tolerationSeconds: 90}]";
    return OneIn(4) ? rules + ", priorityClassName: high" : rules;
  }

  std::string Workload(size_t app) {
    std::string more = app == 0 ? "" : fmt::format(", replicas: {}", 1 + random_.Below(nodes_));
    if (app == 1) {
      more +=
          ", volumeClaimTemplates: [{metadata: {name: d}, spec: {storageClassName: disk, accessModes: "
          "[ReadWriteOnce], "
          "resources: {requests: {storage: 1Gi}}}}]";
    }
    std::string rules = app == 0 ? "priorityClassName: high" : Rules(app);
    const RandomDevices::Wish wish = devices_ && app > 0 ? devices_->AnyWish() : RandomDevices::Wish();
    if (!wish.claims.empty()) rules += ", resourceClaims: [" + wish.claims + "]";
    const size_t cpu = app == 0 ? 100 : 250 * (1 + random_.Below(8));
    return fmt::format(
        "{{apiVersion: apps/v1, kind: {0}, metadata: {{name: app{1}}}, spec: {{selector: {{matchLabels: "
        "{{app: app{1}}}}}, "
        "template: {{metadata: {{labels: {{app: app{1}}}}}, spec: {{containers: [{{name: c, image: i, "
        "resources: "
        "{{requests: {{cpu: {2}m}}{5}}}}}], {3}}}}}{4}}}}}",
        KindOf(app), app, cpu, rules, more, wish.limits.empty() ? "" : ", limits: {" + wish.limits + "}");
  }

  framework::Random random_;
  size_t nodes_;
  bool autoscales_ = false;
  std::optional<RandomDevices> devices_;
};

}  // namespace schedlab::conformance
