#include "answers/fixes/subject.h"

namespace schedlab::fixes {

Document Subject::DocumentOf(PodId pod) const {
  const api::Workload* workload = simulation.WorkloadOf(pod);
  return documents.Nearest(workload != nullptr ? workload->metadata : PodOf(pod).metadata);
}

bool Patient::IsSibling(PodId other) const {
  const api::Workload* workload = simulation.WorkloadOf(id);
  return workload != nullptr && simulation.WorkloadOf(other) == workload;
}

Operation AddStep(document::Value scenario, document::Value after, const std::string& step) {
  if (scenario.exists()) return {Operation::Kind::kAppend, scenario, "steps", step};
  return {Operation::Kind::kAddAfter, after, "steps", step};
}

}  // namespace schedlab::fixes
