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

void CheckWorkloads(const std::vector<api::Ref<api::Workload>>& workloads, Diagnostics& diagnostics) {
  // One that came from a cluster came with its pods.
  const auto is_new = [](const auto& workload) {
    return workload->metadata.uid.empty() && workload->replicas > 0;
  };
  const auto first = std::ranges::find_if(workloads, is_new);
  if (first == workloads.end()) return;
  const api::ObjectMeta& metadata = (*first)->metadata;
  const auto others = std::ranges::count_if(workloads, is_new) - 1;
  diagnostics.push_back(metadata.Diagnose(
      Severity::kWarning, "not-modelled",
      fmt::format("workloads do not make their pods here, so those of {} {}{} are missing unless the input "
                  "gives them as Pods",
                  metadata.kind, metadata.Key(), others > 0 ? fmt::format(" and {} more", others) : "")));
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
  CheckWorkloads(objects.All<api::Workload>(), diagnostics);
  for (const auto& pod : objects.All<api::Pod>()) CheckPod(*pod, diagnostics);
}

}  // namespace schedlab::simulation
