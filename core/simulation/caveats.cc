#include "simulation/caveats.h"

#include <fmt/format.h>

#include <array>

#include "api/well_known.h"

namespace schedlab::simulation {
namespace {

struct ConditionTaint {
  std::string_view type;
  std::string_view status;
  std::string_view taint;
};

constexpr auto kConditionTaints = std::to_array<ConditionTaint>({
    {"Ready", "False", "node.kubernetes.io/not-ready"},
    {"Ready", "Unknown", "node.kubernetes.io/unreachable"},
    {"MemoryPressure", "True", "node.kubernetes.io/memory-pressure"},
    {"DiskPressure", "True", "node.kubernetes.io/disk-pressure"},
    {"PIDPressure", "True", "node.kubernetes.io/pid-pressure"},
    {"NetworkUnavailable", "True", "node.kubernetes.io/network-unavailable"},
});

void CheckTaints(const api::Node& node, Diagnostics& diagnostics) {
  const auto expect = [&](std::string_view taint, std::string_view state, std::string_view effect,
                          std::string field) {
    if (std::ranges::find(node.taints, taint, &api::Taint::key) != node.taints.end()) return;
    diagnostics.push_back(node.metadata.Diagnose(
        Severity::kNote, "missing-taint",
        fmt::format("node {} {}, but lacks the taint {}:NoSchedule that a cluster would add{}",
                    node.metadata.name, state, taint, effect),
        std::move(field)));
  };
  if (node.unschedulable) expect(api::kTaintUnschedulable, "is cordoned", "", "spec.unschedulable");
  for (const auto& [type, status, taint] : kConditionTaints) {
    const api::Condition* condition = api::FindCondition(node.conditions, type);
    if (condition == nullptr || condition->status != status) continue;
    expect(taint, fmt::format("has {}={}", type, status), "; the default plugins read only the taint",
           "status.conditions");
  }
}

// One that came from a cluster came with its pods. Any other would make pods, or roll out those that exist.
void CheckWorkloads(const Manifests& manifests, Diagnostics& diagnostics) {
  std::vector<const api::ObjectMeta*> applied;
  for (const auto& manifest : manifests) {
    for (const api::DecodedObject& decoded : manifest->objects) {
      const auto* workload = std::get_if<api::Ref<api::Workload>>(&decoded.object);
      if (workload != nullptr && (*workload)->metadata.uid.empty()) applied.push_back(&(*workload)->metadata);
    }
  }
  if (applied.empty()) return;
  const api::ObjectMeta& first = *applied.front();
  diagnostics.push_back(first.Diagnose(
      Severity::kWarning, "not-modelled",
      fmt::format("workloads do not make their pods here, or replace them: {} {}{} only the Pods that the "
                  "input gives",
                  first.kind, first.Key(),
                  applied.size() > 1 ? fmt::format(" and {} more have", applied.size() - 1) : " has")));
}

// Reports the first node of another release.
void CheckVersions(const Input& input, Diagnostics& diagnostics) {
  const std::string expected = fmt::format("v{}.", input.release->name);
  for (const auto& node : input.admitted.objects.All<api::Node>()) {
    const std::string_view version = node->metadata.origin["status"]["nodeInfo"]["kubeletVersion"].text();
    if (version.empty() || version.starts_with(expected)) continue;
    diagnostics.push_back(
        node->metadata.Diagnose(Severity::kWarning, "not-modelled",
                                fmt::format("node {} runs {}, but this answer is for Kubernetes {}; scores "
                                            "and messages differ between releases",
                                            node->metadata.name, version, input.release->patch),
                                "status.nodeInfo.kubeletVersion"));
    return;
  }
}

void CheckPod(const api::Pod& pod, Diagnostics& diagnostics) {
  if (pod.node_name.empty() && !pod.spec->resource_claims.empty()) {
    diagnostics.push_back(
        pod.metadata.Diagnose(Severity::kWarning, "not-modelled",
                              fmt::format("pod {} has resource claims, which are not modelled: it is "
                                          "scheduled as if every node had the devices",
                                          pod.metadata.Key()),
                              "spec.resourceClaims"));
  }
}

}  // namespace

void ReportCaveats(const Input& input, Diagnostics& diagnostics) {
  const api::Objects& objects = input.admitted.objects;
  for (const auto& node : objects.All<api::Node>()) CheckTaints(*node, diagnostics);
  CheckVersions(input, diagnostics);
  CheckWorkloads(input.manifests, diagnostics);
  for (const auto& pod : objects.All<api::Pod>()) CheckPod(*pod, diagnostics);
}

}  // namespace schedlab::simulation
