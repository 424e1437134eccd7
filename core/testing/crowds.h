#pragma once

#include <random>
#include <string>

#include "testing/workloads.h"

// Seeded clusters of unlike workloads, on which a shortcut is held to the plain way.
namespace schedlab::test {

// The default StorageClass, which provisions a volume wherever its pod goes.
inline std::string DiskClass() {
  return Doc("storage.k8s.io/v1", "StorageClass",
             "metadata: {name: disk, annotations: {storageclass.kubernetes.io/is-default-class: 'true'}}, "
             "provisioner: disk.example.com, volumeBindingMode: WaitForFirstConsumer");
}

class CrowdMaker {
 public:
  explicit CrowdMaker(uint32_t seed) : random_(seed) { random_.discard(3); }

  size_t Below(size_t end) { return random_() % end; }
  std::string Number(size_t least, size_t choices) { return std::to_string(least + Below(choices)); }

  // The nodes n0, n1 and so on, the priority classes p0 to p3, and a default StorageClass.
  std::string Cluster(size_t nodes, size_t least_cpu) {
    std::string yaml = DiskClass();
    for (int level = 0; level < 4; ++level) yaml += PriorityClass("p" + std::to_string(level), 10 * level);
    for (size_t i = 0; i < nodes; ++i) {
      std::string labels = "rack: r" + std::to_string(i / 2);
      if (i % 11 != 7) labels += ", topology.kubernetes.io/zone: z" + Number(0, 3);
      std::string room = "cpu: " + Number(least_cpu, 4);
      room += ", memory: " + Number(2 * least_cpu, 8) + "Gi";
      room += ", pods: " + Number(10 * least_cpu, 60);
      yaml += Node("n" + std::to_string(i), labels, room,
                   i % 7 == 1 ? "taints: [{key: k, effect: NoSchedule}]" : "");
    }
    return yaml;
  }

  // Members of a pod's spec, or none. They are about its own replicas, or about those of `other`.
  std::string Rules(const std::string& own, const std::string& other) {
    const auto term = [&](const std::string& app) {
      return "topologyKey: " + Key() + ", labelSelector: {matchLabels: {app: " + app + "}}";
    };
    const auto spread = [&](const std::string& app) {
      std::string rule = "{whenUnsatisfiable: DoNotSchedule, " + term(app);
      rule += ", maxSkew: " + Number(1, 3);
      if (Below(3) == 0) rule += ", nodeTaintsPolicy: Honor";
      return rule + (Below(8) == 0 ? ", minDomains: 4}" : "}");
    };
    const auto required = [&](const std::string& kind, const std::string& app) {
      return "affinity: {" + kind + ": {requiredDuringSchedulingIgnoredDuringExecution: [{" + term(app) +
             "}]}}";
    };
    std::string rules = Below(3) > 0 ? "tolerations: [{key: k, operator: Exists}]" : "hostPID: false";
    if (Below(2) == 0) rules += ", topologySpreadConstraints: [" + spread(Below(8) == 0 ? other : own) + "]";
    if (Below(3) > 0) return rules;
    const std::string kind = Below(4) == 0 ? "podAffinity" : "podAntiAffinity";
    return rules + ", " + required(kind, Below(2) == 0 ? other : own);
  }

  // A Deployment or a StatefulSet with volumes, and perhaps its budget.
  std::string App(const std::string& name, size_t replicas, const std::string& requests,
                  const std::string& pod) {
    const bool stateful = Below(4) == 0;
    std::string yaml =
        Workload(stateful ? "StatefulSet" : "Deployment", name,
                 {.spec = "replicas: " + std::to_string(replicas) + Member(stateful ? kDataClaims : ""),
                  .pod = pod,
                  .container = "image: app, resources: {requests: {" + requests + "}}"});
    if (Below(2) == 0) return yaml;
    return yaml + Doc("policy/v1", "PodDisruptionBudget",
                      "metadata: {name: " + name + "}, spec: {maxUnavailable: " + Number(0, 3) +
                          ", selector: {matchLabels: {app: " + name + "}}}");
  }

 private:
  std::string Key() {
    constexpr std::array kKeys = {"kubernetes.io/hostname", "topology.kubernetes.io/zone", "rack"};
    return kKeys.at(Below(kKeys.size()));
  }

  std::minstd_rand random_;
};

}  // namespace schedlab::test
