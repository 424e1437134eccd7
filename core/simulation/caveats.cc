#include "simulation/caveats.h"

#include <fmt/format.h>

#include "api/dump_report.h"
#include "api/forms.h"
#include "api/names.h"
#include "api/well_known.h"
#include "simulation/limits.h"

namespace schedlab::simulation {
namespace {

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
  for (const auto& [type, status, taint] : api::kConditionTaints) {
    const api::Condition* condition = api::FindCondition(node.conditions, type);
    if (condition == nullptr || condition->status != status) continue;
    expect(taint, fmt::format("has {}={}", type, status), "; the default plugins read only the taint",
           "status.conditions");
  }
}

// Every namespace has a service account, so a dump without any was made without the kinds that came with
// them.
void NoteWhatDumpLacks(const Input& input, Diagnostics& diagnostics) {
  const auto dump = std::ranges::find_if(input.manifests, [](const auto& one) { return one->is_dump; });
  const auto is_stored = [](const auto& one) { return one->metadata.IsFromCluster(); };
  const auto is_applied = [](const api::DecodedObject* one) {
    const bool makes_pods = std::holds_alternative<api::Ref<api::Workload>>(one->object) ||
                            std::holds_alternative<api::Ref<api::Pod>>(one->object);
    return makes_pods && !one->is_from_cluster;
  };
  if (dump == input.manifests.end() || input.scheduler_only || (*dump)->dump_report ||
      std::ranges::any_of(input.admitted.objects.All<api::ServiceAccount>(), is_stored) ||
      std::ranges::none_of(input.objects, is_applied))
    return;
  diagnostics.push_back(
      {.severity = Severity::kNote,
       .code = "partial-dump",
       .message =
           "this dump has no service accounts, so it may also lack the quotas, autoscalers, webhooks and "
           "managedFields that a change meets; make it with: " +
           api::DumpCommand(),
       .position = {(*dump)->source().name()}});
}

void DoubtWhatWasForbidden(const Input& input, Diagnostics& diagnostics) {
  if (!input.settings.dump_report) return;
  const auto doubt = [&](const api::ObjectMeta& object, const api::PodSpec& spec) {
    const std::vector<std::string> gaps = input.settings.dump_report->GapsFor(spec);
    if (gaps.empty()) return;
    diagnostics.push_back(object.Doubt(Sway::kEither, "forbidden-kind",
                                       fmt::format("whether {} runs hangs on what this user may not read: {}",
                                                   object.Title(), api::Join(gaps, ", "))));
  };
  for (const auto& workload : input.admitted.objects.All<api::Workload>()) {
    if (!workload->metadata.IsFromCluster() || workload->first_version)
      doubt(workload->metadata, *workload->pod_template->spec);
  }
  for (const auto& pod : input.admitted.objects.All<api::Pod>()) {
    if (!pod->metadata.IsFromCluster()) doubt(pod->metadata, *pod->spec);
  }
}

}  // namespace

void ReportMissingTaints(const api::Objects& objects, Diagnostics& diagnostics) {
  for (const auto& node : objects.All<api::Node>()) CheckTaints(*node, diagnostics);
}

void ReportUnmodelled(const api::Objects& objects, const config::Release& release, Diagnostics& diagnostics) {
  ReportReleaseFields(objects, release, diagnostics);
  WarnOfHugeAmounts(objects, diagnostics);
  bool noted = false;
  for (const auto& workload : objects.All<api::Workload>()) {
    if (!workload->metadata.labels.Has("kueue.x-k8s.io/queue-name") || std::exchange(noted, true)) continue;
    diagnostics.push_back(
        workload->metadata.Diagnose(Severity::kNote, "not-modelled",
                                    "Kueue is not modelled: its queues could hold these pods back, and its "
                                    "flavors add tolerations and node selectors"));
  }
}

void ReportCaveats(const Input& input, Diagnostics& diagnostics) {
  ReportMissingTaints(input.survey.remarkable, diagnostics);
  NoteWhatDumpLacks(input, diagnostics);
  DoubtWhatWasForbidden(input, diagnostics);
  ReportReleaseLimits(input, diagnostics);
  ReportUnmodelled(input.survey.remarkable, *input.release, diagnostics);
}

}  // namespace schedlab::simulation
