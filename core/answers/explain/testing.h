#pragma once

#include <string>

#include "api/names.h"
#include "testing/scenario.h"

// What the tests of explanations and of fixes share.
namespace schedlab::test {

inline constexpr const char* kRoomy = "cpu: 4, memory: 8Gi, pods: 110";
inline constexpr const char* kTainted = "taints: [{key: team, value: x, effect: NoSchedule}]";

inline std::string Avoids(const std::string& app, const std::string& key = "kubernetes.io/hostname") {
  return "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: " +
         key + ", labelSelector: {matchLabels: {app: " + app + "}}}]}}";
}

inline std::string Spreads(const std::string& app) {
  return "topologySpreadConstraints: [{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: "
         "DoNotSchedule, labelSelector: {matchLabels: {app: " +
         app + "}}}]";
}

// The constraint is on line 3.
inline std::string DefaultSpread() {
  return Config(
      "profiles: [{pluginConfig: [{name: PodTopologySpread, args: {defaultingType: List, defaultConstraints: "
      "[\n{maxSkew: 1, topologyKey: kubernetes.io/hostname, whenUnsatisfiable: DoNotSchedule}]}}]}]");
}

// The members of a workload's spec.
inline std::string Replicas(const std::string& app, int count, const std::string& spec,
                            const std::string& requests = "") {
  return "replicas: " + std::to_string(count) + ", selector: {matchLabels: {app: " + app +
         "}}, template: {metadata: {labels: {app: " + app +
         "}}, spec: {containers: [{name: c, image: app, resources: {requests: {" + requests + "}}}]" +
         Member(spec) + "}}";
}

inline std::string Deployment(const std::string& name, int replicas, const std::string& spec = "",
                              const std::string& requests = "") {
  return Doc("apps/v1", "Deployment",
             "metadata: {name: " + name + "}, spec: {" + Replicas(name, replicas, spec, requests) + "}");
}

}  // namespace schedlab::test
