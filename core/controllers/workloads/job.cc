#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "api/names.h"
#include "controllers/workloads/deletion_order.h"
#include "controllers/workloads/managed.h"
#include "document/scalar.h"

namespace schedlab::controllers {
namespace {

bool WaitsForTermination(const api::Job& job) {
  return job.pod_replacement_policy == "Failed" || job.pod_failure_policy;
}

// It takes its finalizer off first, so the pod is no failure.
void Dismiss(const Context& context, Managed& job, PodId pod, std::string_view why) {
  std::ranges::find(job.pods, pod, &Member::pod)->counted = true;
  DeletePod(context, pod, *job.object, why);
}

// The API server adds these to the template.
void AddLabels(const api::Workload& job, api::StringMap& labels) {
  if (document::IsTrue(job.metadata.origin["spec"]["manualSelector"].text())) return;
  const std::string uid = job.metadata.uid.empty()
                              ? fmt::format("{:016x}", api::StableHash(job.metadata.Key()))
                              : job.metadata.uid;
  for (const std::string prefix : {"", "batch.kubernetes.io/"}) {
    labels[prefix + "job-name"] = job.metadata.name;
    labels[prefix + "controller-uid"] = uid;
  }
}

}  // namespace

void CountEndedPods(const Context& context, Managed& job) {
  const api::Workload& object = *job.object;
  if (!job.progress) job.progress = std::make_shared<JobProgress>(object, context.now);
  JobProgress& progress = store::Own(job.progress);
  const bool waits = WaitsForTermination(*object.job);
  for (Member& member : job.pods) {
    if (member.counted || (waits ? context.cluster.Exists(member.pod) : context.cluster.IsActive(member.pod)))
      continue;
    member.counted = true;
    const api::Pod& pod = context.PodOf(member.pod);
    const cluster::PodState& state = context.cluster.StateOf(member.pod);
    const auto found = context.history.departures.find(member.pod);
    const Departure* departure = found != context.history.departures.end() ? &found->second : nullptr;
    const api::Condition* given = api::FindCondition(pod.status.conditions, "DisruptionTarget");
    if (departure != nullptr && departure->outcome == PodOutcome::kSucceeded) {
      progress.CountSuccess(pod);
      --job.created;                                         // Its successor is no sign of churn.
    } else if (waits || !pod.metadata.deletion_timestamp) {  // Else the input's status has counted it.
      // One that left with no departure was evicted or refused by its kubelet.
      const bool disrupted = state.preempted || (given != nullptr && given->status == "True") ||
                             (departure != nullptr ? departure->disrupted : job.refused == 0);
      progress.CountFailure(object, pod, {disrupted, state.pinned || state.start_time}, context.now);
      context.SetTimer(progress.retry_at() - context.now, Runs::kAlways, job.TimerKey(false));
    }
  }
  if (const auto left = progress.TakeNewDeadline(object, context.now); left && !context.scheduler_only)
    context.SetTimer(*left, Runs::kInWaits, job.TimerKey(true));
  const bool had_failed = !progress.failure().empty();
  progress.Judge(object, context.now);
  if (!had_failed && !progress.failure().empty())
    context.Notify(object.metadata, "Failed", progress.failure());
}

void SyncJob(const Context& context, Managed& job) {
  const api::Workload& object = *job.object;
  const JobProgress& progress = *job.progress;
  std::vector<PodId> active;
  std::set<std::string> taken;
  int64_t occupied = 0;
  for (const Member& member : job.pods) {
    const bool is_active = context.cluster.IsActive(member.pod);
    if (member.pod == job.trial.pod || (!is_active && !WaitsForTermination(*object.job))) continue;
    if (is_active) active.push_back(member.pod);
    taken.insert(context.PodOf(member.pod).metadata.annotations.Get(kLabelCompletionIndex));
    ++occupied;
  }
  if (IsManagedElsewhere(object)) {
    job.desired = std::ssize(active);
    return;
  }
  const bool has_failed = !progress.failure().empty();
  const int64_t wanted = object.paused || has_failed ? 0 : progress.WantedPods(object, std::ssize(active));
  job.desired = has_failed ? std::max<int64_t>(1, progress.WantedPods(object, 0)) : wanted;
  for (const PodId pod : ChooseForDeletion(context, {}, active, std::ssize(active) - wanted))
    Dismiss(context, job, pod, has_failed ? "as the Job has failed" : "to scale down");
  if (context.now < progress.retry_at()) return;
  int64_t index = -1;
  for (; occupied < wanted; ++occupied) {
    std::string name;
    if (object.completion_mode == "Indexed") {
      do {
        index = progress.NextOpenIndex(index + 1);
      } while (taken.contains(std::to_string(index)));
      name = NextName(job, fmt::format("{}-{}-", object.metadata.name, index));
    }
    api::Pod pod = DraftPod(job, object, name);
    AddLabels(object, pod.metadata.labels);
    if (index >= 0)
      pod.metadata.labels[kLabelCompletionIndex] = pod.metadata.annotations[kLabelCompletionIndex] =
          std::to_string(index);
    if (!AdmitPod(context, job, object, pod)) return;
    CreatePod(context, job, std::move(pod), object.revision);
  }
}

}  // namespace schedlab::controllers
