#include "simulation/caveats.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "api/well_known.h"
#include "simulation/limits.h"

namespace schedlab::simulation {
namespace {

struct ConditionTaint {
  std::string_view type;
  std::string_view status;
  std::string_view taint;
};

constexpr auto kConditionTaints = std::to_array<ConditionTaint>({
    {"Ready", "False", api::kTaintNotReady},
    {"Ready", "Unknown", api::kTaintUnreachable},
    {"MemoryPressure", "True", api::kTaintMemoryPressure},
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
                    api::Mention(node.metadata.name), state, taint, effect),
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

void CheckPod(const api::Pod& pod, std::string_view subject, Diagnostics& diagnostics) {
  if (!pod.node_name.empty() || pod.spec->resource_claims.empty()) return;
  diagnostics.push_back(
      pod.metadata.Diagnose(Severity::kWarning, "not-modelled",
                            fmt::format("{} has resource claims, which are not modelled: it is scheduled "
                                        "as if every node had the devices",
                                        subject),
                            "spec.resourceClaims"));
}

}  // namespace

void ReportUnmodelled(const api::Objects& objects, const config::Release& release, Diagnostics& diagnostics) {
  ReportReleaseFields(objects, release, diagnostics);
  WarnOfHugeAmounts(objects, diagnostics);
  for (const auto& pod : objects.All<api::Pod>()) {
    if (!pod->spec->resource_claims.empty())
      CheckPod(*pod, "pod " + api::Mention(pod->metadata.Key(), api::IsNamespacedName), diagnostics);
  }
  bool noted = false;
  for (const auto& workload : objects.All<api::Workload>()) {
    CheckPod(*workload->pod_template, workload->Name(), diagnostics);
    if (workload->metadata.kind != "CronJob" || std::exchange(noted, true)) continue;
    diagnostics.push_back(workload->metadata.Diagnose(
        Severity::kNote, "not-modelled",
        "a CronJob starts no Jobs here: give its template as a Job to see where the pods would go"));
  }
}

void ReportCaveats(const Input& input, Diagnostics& diagnostics) {
  const api::Objects& objects = input.admitted.objects;
  for (const auto& node : objects.All<api::Node>()) CheckTaints(*node, diagnostics);
  ReportReleaseLimits(input, diagnostics);
  ReportUnmodelled(objects, *input.release, diagnostics);
}

}  // namespace schedlab::simulation
