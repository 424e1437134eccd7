#pragma once

#include <string>

#include "testing/scenario.h"

// Further builders for the tests of diff, capacity and resilience.
namespace schedlab::test {

inline std::string Pool(const std::string& name, int count, const std::string& more = "") {
  return Doc("schedlab/v1", "NodePool",
             "metadata: {name: " + name + "}, count: " + std::to_string(count) +
                 ", allocatable: {cpu: 4, memory: 8Gi}" + Member(more));
}

// Its pods have the label app=NAME. `replicas` is ignored for a DaemonSet.
inline std::string Apps(const std::string& kind, const std::string& name, int replicas,
                        const std::string& cpu, const std::string& pod_spec = "",
                        const std::string& spec = "") {
  return Doc("apps/v1", kind,
             "metadata: {name: " + name + "}, spec: {selector: {matchLabels: {app: " + name + "}}" +
                 Member(kind == "DaemonSet" ? "" : "replicas: " + std::to_string(replicas)) + Member(spec) +
                 ", template: {metadata: {labels: {app: " + name +
                 "}}, spec: {containers: [{name: c, image: app, resources: {requests: {cpu: " + cpu + "}}}]" +
                 Member(pod_spec) + "}}}");
}

inline std::string Web(int replicas, const std::string& cpu, const std::string& pod_spec = "") {
  return Apps("Deployment", "web", replicas, cpu, pod_spec);
}

inline std::string OnePerNode(const std::string& app) {
  return "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: "
         "kubernetes.io/hostname, labelSelector: {matchLabels: {app: " +
         app + "}}}]}}";
}

}  // namespace schedlab::test
