// Templates that make no pod yet must still fit on some node.
#include "apiserver/api_server.h"
#include "controllers/workloads/managed.h"
#include "scheduler/template_fit.h"

namespace schedlab::controllers {
namespace {

// Nothing if it is refused. An operator may complete its template, so that is only a doubt for a custom
// workload.
std::optional<api::Pod> AdmitTrialPod(const Context& context, Managed& workload,
                                      const api::Workload& version) {
  api::Pod draft = DraftPod(workload, version);
  api::Pod pod = draft;
  const api::ObjectMeta& owner = version.metadata;
  const std::string_view api_version =
      version.IsCustom() ? owner.origin["apiVersion"].text() : api::FindKind(owner.kind)->api_version;
  pod.metadata.owner_references = {
      {std::string(api_version), std::string(owner.kind), owner.name, owner.uid, true}};
  const apiserver::Verdict refusal = context.server.Admit(context.store(), pod);
  const bool is_refused = refusal && !refusal->for_now;
  if (!version.IsCustom() && is_refused)  // Again, so that the workload shows the refusal.
    return AdmitPod(context, workload, version, draft) ? std::optional(std::move(draft)) : std::nullopt;
  NoteWebhooks(context, workload, pod);
  if (is_refused && refusal->diagnostics.front().code != "invalid") {
    context.Report(
        version.metadata.Doubt(Sway::kWorse, "failed-create",
                               fmt::format("{} cannot make its pods, unless its operator changes them: {}",
                                           version.Name(), refusal->message)));
  }
  pod.metadata.creation_timestamp = context.now;
  return pod;
}

}  // namespace

bool IsManagedElsewhere(const api::Workload& job) {
  return !job.job->managed_by.empty() && job.job->managed_by != "kubernetes.io/job-controller";
}

bool MakesNoPodYet(const api::Workload& workload) {
  if (workload.metadata.kind != "Job") return workload.job != nullptr || workload.IsCustom();
  return workload.paused || IsManagedElsewhere(workload);
}

bool SyncTrial(const Context& context, Managed& workload) {
  const api::Workload& object = *workload.object;
  const bool is_over =
      workload.progress && (workload.progress->ended_in_input() || !workload.progress->failure().empty());
  const bool applies = MakesNoPodYet(object) && !is_over && !context.scheduler_only;
  TemplateTrial& trial = workload.trial;
  if (trial.pod && (!applies || !trial.done || context.cluster.IsBound(*trial.pod))) {
    const bool fits = context.cluster.IsBound(*trial.pod);
    context.Stop(*trial.pod, PodOutcome::kDeleted, "SuccessfulDelete",
                 fmt::format("it only stood for the template of {}, which {}", object.Name(),
                             fits ? "fits now" : "has changed"));
    if (context.cluster.Exists(*trial.pod)) context.cluster.DeletePod(*trial.pod);
  }
  if (trial.pod && !context.cluster.Exists(*trial.pod)) trial = {};
  if (!applies) return false;
  if (object.metadata.kind != "Job") workload.desired = 0;
  if (trial.pod || !workload.failures.empty()) ++workload.desired;
  return !trial.done;
}

void TryTemplates(const Context& context, Managed& workload, scheduler::TemplateFit& fit) {
  const api::Workload& object = *workload.object;
  api::Workload version = object;
  workload.trial = {.done = true};
  for (const auto& model : object.IsCustom() ? object.custom_templates : std::vector{object.pod_template}) {
    version.pod_template = model;
    std::optional<api::Pod> pod = AdmitTrialPod(context, workload, version);
    if (!pod) return;
    const std::optional<scheduler::TemplateFit::Answer> answer = fit.Try(*pod);
    if (!answer) continue;
    workload.trial.node = answer->node;
    if (answer->node == cluster::kNoNode) {
      CreatePod(context, workload, std::move(*pod), object.revision);
      workload.pods.back().counted = true;
      workload.trial.pod = workload.pods.back().pod;
      return;
    }
    if (answer->has_room) continue;
    context.Report(model->metadata.Diagnose(
        Severity::kNote, "no-room-yet",
        fmt::format("a pod of {} would fit on {}, but not until others leave or are preempted", object.Name(),
                    context.cluster.nodes().NameOf(answer->node))));
  }
}

}  // namespace schedlab::controllers
