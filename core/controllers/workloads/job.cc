#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "api/names.h"
#include "controllers/workloads/managed.h"
#include "document/scalar.h"

namespace schedlab::controllers {
namespace {

constexpr std::string_view kIndex = "batch.kubernetes.io/job-completion-index";

// No pod finishes in a run, so only the input's status says what is done.
int64_t WantedPods(const api::Workload& job) {
  const document::Value status = job.metadata.origin["status"];
  for (const document::Value condition : status["conditions"]) {
    const std::string_view type = condition["type"].text();
    if (type != "Suspended" && condition["status"].text() == "True") return 0;
  }
  const int64_t succeeded = api::ParseWholeNumber(status["succeeded"].text()).value_or(0);
  if (job.paused) return 0;
  if (job.completions) return std::clamp<int64_t>(*job.completions - succeeded, 0, std::max(0, job.replicas));
  return succeeded > 0 ? api::ParseWholeNumber(status["active"].text()).value_or(0) : job.replicas;
}

// The first index from this one on that is not in a list such as 1,3-5.
int64_t SkipCompleted(const api::Workload& job, int64_t index) {
  for (const std::string& range : api::Split(job.metadata.origin["status"]["completedIndexes"].text(), ",")) {
    const auto first = api::ParseWholeNumber(range.substr(0, range.find('-')));
    const auto last = api::ParseWholeNumber(range.substr(range.find('-') + 1));
    if (first && last && index >= *first && index <= *last) index = *last + 1;
  }
  return index;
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

void SyncJob(const Context& context, Managed& job) {
  const api::Workload& object = *job.object;
  job.desired = WantedPods(object);
  std::vector<PodId> active;
  std::set<std::string> taken;
  for (const Member& member : job.pods) {
    if (!context.cluster.IsActive(member.pod)) continue;
    active.push_back(member.pod);
    taken.insert(context.PodOf(member.pod).metadata.annotations.Get(kIndex));
  }
  SortForDeletion(context, {}, active);
  for (int64_t i = 0; i < std::ssize(active) - job.desired; ++i)
    DeletePod(context, active[static_cast<size_t>(i)], object, "to scale down");

  int64_t index = -1;
  for (int64_t count = std::ssize(active); count < job.desired; ++count) {
    std::string name;
    if (object.completion_mode == "Indexed") {
      do {
        index = SkipCompleted(object, index + 1);
      } while (taken.contains(std::to_string(index)));
      name = NextName(job, fmt::format("{}-{}-", object.metadata.name, index));
    }
    api::Pod pod = DraftPod(job, object, name);
    AddLabels(object, pod.metadata.labels);
    if (index >= 0) pod.metadata.labels[kIndex] = pod.metadata.annotations[kIndex] = std::to_string(index);
    if (!AdmitPod(context, job, object, pod)) return;
    CreatePod(context, job, std::move(pod), object.revision);
  }
}

}  // namespace schedlab::controllers
