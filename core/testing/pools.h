#pragma once

#include <string>

#include "testing/workloads.h"

// Pools that grow and shrink, and the parts of a dump that tell of them.
namespace schedlab::test {

// Nodes p-0, p-1 and so on, of 4 cpu, at 0.5 an hour.
inline std::string Autoscaled(int count, int min = 0, int max = 10) {
  return NamedPool("p", count,
                   "zones: [a, b], price: 0.5, autoscaling: {min: " + std::to_string(min) +
                       ", max: " + std::to_string(max) + "}");
}

inline std::string AutoscalerFlags(const std::string& flags) {
  return Doc("schedlab/v1", "Autoscaler", "flags: " + flags);
}

// As a cluster gives it.
inline std::string GroupNode(const std::string& name,
                             const std::string& labels = "eks.amazonaws.com/nodegroup: web",
                             const std::string& metadata = "") {
  return Doc("v1", "Node",
             "metadata: {name: " + name + ", uid: " + name + ", labels: {kubernetes.io/hostname: " + name +
                 Member(labels) + "}" + Member(metadata) +
                 "}, status: {allocatable: {cpu: 4, memory: 8Gi, pods: 110}}");
}

inline std::string AutoscalerStatus(const std::string& status) {
  return Doc("v1", "ConfigMap",
             "metadata: {name: cluster-autoscaler-status, namespace: kube-system}, data: {status: \"" +
                 status + "\"}");
}

inline std::string AutoscalerDeployment(const std::string& arguments) {
  return Workload(
      "Deployment", "cluster-autoscaler",
      {.spec = "replicas: 0",
       .container = "image: 'example.com/cluster-autoscaler:v1.34.0', command: [./cluster-autoscaler, " +
                    arguments + "]"});
}

inline std::string KarpenterPool(const std::string& node_spec, const std::string& spec = "") {
  return Doc("karpenter.sh/v1", "NodePool",
             "metadata: {name: k}, spec: {template: {spec: {nodeClassRef: {group: karpenter.k8s.aws, kind: "
             "EC2NodeClass, name: default}" +
                 Member(node_spec) + "}}" + Member(spec) + "}");
}

inline std::string MinAvailable(const std::string& app, int count) {
  return Doc("policy/v1", "PodDisruptionBudget",
             "metadata: {name: " + app + "}, spec: {minAvailable: " + std::to_string(count) +
                 ", selector: {matchLabels: {app: " + app + "}}}");
}

}  // namespace schedlab::test
