#include "answers/explain.h"

#include <fmt/format.h>

#include "answers/census.h"
#include "answers/explain/narrate.h"

namespace schedlab {
namespace {

// Its pods never got names, so it stands for them.
void TellRefusedWorkload(const WorkloadResult& workload, PodExplanation& out) {
  out.pod = PodResult{.namespace_name = workload.namespace_name,
                      .name = workload.name,
                      .status = PodOutcome::kRejected,
                      .message = workload.message,
                      .workload = answers::OwnerOf(workload).name};
  const std::string& name = out.pod->workload;
  if (workload.state == WorkloadState::kStalled) {
    out.summary = fmt::format(
        "The rollout of {} is stalled with {} of {} pods updated, because the API server refuses "
        "what it needs next.",
        name, workload.updated, workload.desired);
  } else if (workload.updated > 0) {
    out.summary = fmt::format("{} has {} of its {} pods, because the API server refuses the others.", name,
                              workload.updated, workload.desired);
  } else {
    out.summary = name + " has no pod, because the API server refuses each one that it makes.";
  }
  out.message = workload.message;
  out.position = workload.position;
}

}  // namespace

PodExplanation ExplainPod(const Run& run, std::string_view pod) {
  const Result result = run.GetResult();
  PodExplanation out = answers::ExplainFound(run, result, answers::FindPod(run, result, pod));
  out.diagnostics.insert(out.diagnostics.begin(), result.diagnostics.begin(), result.diagnostics.end());
  return out;
}

PodExplanation answers::ExplainFound(const Run& run, const Result& result, const FoundPod& found) {
  PodExplanation out{result.kubernetes, result.seed};
  if (found.refused != nullptr) {
    TellRefusedWorkload(*found.refused, out);
    out.root_causes = RootCausesOfRefusal(run, found);
    out.needs_fix = true;
    return out;
  }
  if (!found.id && found.result == nullptr) {
    out.diagnostics.push_back({.code = "unknown-pod", .message = found.remark});
    return out;
  }
  out.pod = found.result != nullptr
                ? run.Explain(found.result->namespace_name, found.result->name).value_or(*found.result)
                : answers::AsItWas(*run.simulation(), *found.id);
  if (!found.remark.empty()) out.notes.push_back(found.remark);
  answers::Narrate(run, found.id, result.workloads, out);
  return out;
}

}  // namespace schedlab
