#include "kubelet/predicates.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/well_known.h"
#include "kubelet/pods.h"

namespace schedlab::kubelet {
namespace {

using api::kLabelOs;
constexpr std::string_view kMemoryPressure = "MemoryPressure";

bool BearsMemoryPressure(const api::Pod& pod, const config::Release& release) {
  return QosClassOf(pod, release) != QosClass::kBestEffort ||
         api::Tolerates(pod.spec->tolerations, {.key = std::string(api::kTaintMemoryPressure),
                                                .effect = std::string(api::kNoSchedule)});
}

bool Selects(const api::PodSpec& spec, const cluster::NodeTable& nodes, cluster::NodeId node) {
  if (spec.node_affinity.required) return nodes.RequiredBy(spec).Has(node);
  return spec.node_selector.empty() || nodes.Matching(spec.node_selector).Has(node);
}

bool PortsAreFree(const cluster::Cluster& cluster, const cluster::PodInfo& pod, cluster::NodeId node) {
  for (const cluster::HostPort& wanted : pod.host_ports) {
    for (const cluster::PodId other : cluster.PodsOn(node)) {
      for (const cluster::HostPort& taken : cluster.pods()[other].host_ports) {
        if (other != pod.id && wanted.Conflicts(taken) && IsKnown(cluster, other)) return false;
      }
    }
  }
  return true;
}

bool ToleratesNoExecute(const api::PodSpec& spec, const api::Node& node) {
  return std::ranges::all_of(node.taints, [&](const api::Taint& taint) {
    return taint.effect != api::kNoExecute || api::Tolerates(spec.tolerations, taint);
  });
}

Refusal Failed(std::string_view predicate, std::string_view why) {
  return {std::string(predicate), fmt::format("Predicate {} failed: {}", predicate, why)};
}

}  // namespace

std::string_view OsOf(const api::Node& node) {
  const std::string* label = node.metadata.labels.Find(kLabelOs);
  return label != nullptr ? std::string_view(*label) : "linux";
}

std::vector<std::string_view> PressuresOn(const api::Node& node) {
  std::vector<std::string_view> pressures;
  for (const api::Condition& condition : node.conditions) {
    const std::string_view type = condition.type;
    const bool counts = type == kMemoryPressure || type == "DiskPressure" || type == "PIDPressure";
    if (counts && condition.status == "True" && !api::Contains(pressures, type)) pressures.push_back(type);
  }
  return pressures;
}

std::optional<Refusal> CheckPressure(const api::Pod& pod, const api::Node& node,
                                     const config::Release& release) {
  const std::vector<std::string_view> pressures = PressuresOn(node);
  if (pressures.empty() || IsCritical(pod)) return std::nullopt;
  if (pressures.size() == 1 && pressures[0] == kMemoryPressure && BearsMemoryPressure(pod, release))
    return std::nullopt;
  return Refusal{"Evicted", fmt::format("The node had condition: [{}]. ", fmt::join(pressures, " "))};
}

std::optional<Refusal> CheckOs(const api::Pod& pod, const api::Node& node) {
  if (const std::string* label = pod.metadata.labels.Find(kLabelOs);
      label != nullptr && *label != OsOf(node)) {
    return Refusal{"PodOSSelectorNodeLabelDoesNotMatch",
                   "Failed to admit pod as the `kubernetes.io/os` label doesn't match node label"};
  }
  if (!pod.spec->os.empty() && pod.spec->os != OsOf(node))
    return Refusal{"PodOSNotSupported", "Failed to admit pod as the OS field doesn't match node OS"};
  return std::nullopt;
}

std::optional<Refusal> CheckPlacement(const cluster::Cluster& cluster, cluster::PodId pod,
                                      cluster::NodeId node) {
  const cluster::PodInfo& info = cluster.pods()[pod];
  const api::Pod& object = *info.pod;
  const cluster::NodeTable& nodes = cluster.nodes();
  if (!Selects(*object.spec, nodes, node))
    return Failed("NodeAffinity", "node(s) didn't match Pod's node affinity/selector");
  if (!object.node_name.empty() && object.node_name != nodes.NameOf(node))
    return Failed("NodeName", "node(s) didn't match the requested node name");
  if (!PortsAreFree(cluster, info, node))
    return Failed("NodePorts", "node(s) didn't have free ports for the requested pod ports");
  if (!nodes.taints().empty() && !ToleratesNoExecute(*object.spec, nodes[node]) && !IsStatic(object))
    return Failed("TaintToleration", "node(s) had taints that the pod didn't tolerate");
  return std::nullopt;
}

std::optional<Refusal> CheckFeatures(const api::PodSpec& spec, const api::Node& node) {
  if (HasPodLevelResources(spec) && OsOf(node) == "windows")
    return Refusal{"PodLevelResourcesNotSupported", "pod-level resources are not supported on Windows"};
  return std::nullopt;
}

}  // namespace schedlab::kubelet
