#include "scheduler/template_fit.h"

#include "framework/trial.h"

namespace schedlab::scheduler {

TemplateFit::TemplateFit(const Scheduler& scheduler)
    : handle_{scheduler.handle().cluster, scheduler.handle().now, framework::Random(0)},
      profiles_(scheduler.profiles()) {}

std::optional<TemplateFit::Answer> TemplateFit::Try(api::Pod pod) {
  const auto profile = std::ranges::find(profiles_, pod.SchedulerName(), &Profile::scheduler_name);
  if (profile == profiles_.end()) return std::nullopt;
  if (handle_.cluster.nodes().count() == 0) return Answer();
  // Their claims are made only for a real pod.
  auto spec = std::make_shared<api::PodSpec>(*pod.spec);
  std::erase_if(spec->volumes, [](const api::Volume& volume) { return volume.claim_template.has_value(); });
  pod.spec = std::move(spec);
  const PodId id = handle_.cluster.CreatePod(std::make_shared<api::Pod>(std::move(pod)));
  const Answer answer = Search(*profile, id);
  handle_.cluster.DeletePod(id);
  return answer;
}

TemplateFit::Answer TemplateFit::Search(Profile& profile, PodId pod) {
  framework::Cycle cycle = profile.framework.Begin(handle_, pod);
  ExtenderCalls extenders;
  if (!search_.Run(cycle, /*percentage=*/1, 0, extenders).ok()) return {};
  if (!search_.feasible().empty()) return {search_.feasible().front(), true};
  std::vector<NodeId> nodes;
  cycle.nodes().order().Append(search_.diagnosis().Resolvable(cycle.nodes().all()), nodes);
  framework::Diagnosis failures;
  for (const NodeId node : nodes) {
    framework::Trial trial(cycle, node);
    for (const PodId other : cycle.cluster().SortedPodsOn(node)) {
      if (!cycle.cluster().pods()[other].pod->BelongsToNode()) trial.Remove(other);
    }
    if (trial.status().ok() && cycle.framework().RunFilter(cycle, node, failures)) return {node};
  }
  return {};
}

}  // namespace schedlab::scheduler
