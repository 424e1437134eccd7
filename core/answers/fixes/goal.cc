#include "answers/fixes/goal.h"

#include <fmt/format.h>

#include "answers/fixes/propose.h"
#include "api/names.h"

namespace schedlab::fixes {
namespace {

void AddEach(Remedies remedies, std::vector<Remedies>& plans) {
  for (Remedy& remedy : remedies) plans.push_back({std::move(remedy)});
}

std::vector<Remedies> ProposeForDrain(const Goal& goal, const Subject& subject) {
  std::vector<Remedies> plans;
  for (const PodId kept : KeptPods(subject.simulation)) {
    if (OwnerKeyOf(subject.simulation, kept) != goal.owner) continue;
    std::vector<PodId> waiting;
    Remedies of_budget = InvestigateBudget({subject, kept}, waiting).remedies;
    if (!waiting.empty()) {
      Patient patient{subject, waiting[0]};
      patient.document = subject.DocumentOf(waiting[0]);
      patient.waiting = waiting.size() + 1;
      plans = Propose(patient);
    }
    AddEach(std::move(of_budget), plans);
    break;
  }
  return plans;
}

}  // namespace

std::string OwnerKeyOf(const PodResult& pod) {
  return pod.namespace_name + "/" + (pod.workload.empty() ? "pod/" + pod.name : pod.workload);
}

std::string OwnerKeyOf(const WorkloadResult& workload) {
  return fmt::format("{}/{}/{}", workload.namespace_name, api::ToLower(workload.kind), workload.name);
}

std::string OwnerKeyOf(const simulation::Simulation& simulation, PodId pod) {
  const api::ObjectMeta& own = simulation.cluster().pods()[pod].pod->metadata;
  const api::Workload* workload = simulation.WorkloadOf(pod);
  return own.namespace_name + "/" + (workload != nullptr ? workload->Name() : "pod/" + own.name);
}

std::vector<PodId> KeptPods(const simulation::Simulation& simulation) {
  std::vector<PodId> kept;
  for (const simulation::Checkpoint& done : simulation.checkpoints())
    kept.insert(kept.end(), done.kept.begin(), done.kept.end());
  std::erase_if(kept, [&](PodId pod) { return !simulation.cluster().IsActive(pod); });
  std::ranges::sort(kept);
  kept.erase(std::ranges::unique(kept).begin(), kept.end());
  return kept;
}

std::vector<PodId> StallingPods(const simulation::Simulation& simulation) {
  std::vector<PodId> pods;
  for (const controllers::WorkloadStatus& status : simulation.Workloads()) {
    if (status.state == WorkloadState::kStalled && status.blocker &&
        simulation.cluster().HasStarted(*status.blocker) && simulation.cluster().IsActive(*status.blocker))
      pods.push_back(*status.blocker);
  }
  return pods;
}

std::optional<Goal> GoalOf(const simulation::Simulation& simulation, const Documents& documents,
                           const answers::FoundPod& found) {
  if (const WorkloadResult* workload = found.refused) {
    return Goal{
        workload->namespace_name, workload->name, OwnerKeyOf(*workload),
        documents.Nearest(
            {.kind = workload->kind, .name = workload->name, .namespace_name = workload->namespace_name})};
  }
  const PodResult* pod = found.result;
  if (!found.id) {
    if (pod == nullptr) return std::nullopt;
    return Goal{pod->namespace_name, pod->name, OwnerKeyOf(*pod),
                documents.Nearest({.kind = "Pod", .name = pod->name, .namespace_name = pod->namespace_name})};
  }
  const bool waits = pod != nullptr && IsWaiting(*pod);
  const bool is_kept = !waits && api::Contains(KeptPods(simulation), *found.id);
  if (!waits && !is_kept && !api::Contains(StallingPods(simulation), *found.id)) return std::nullopt;
  const api::ObjectMeta& own = simulation.cluster().pods()[*found.id].pod->metadata;
  return Goal{own.namespace_name, own.name, OwnerKeyOf(simulation, *found.id),
              Subject{documents, simulation}.DocumentOf(*found.id), is_kept};
}

Lead InvestigateRefused(const Subject& subject) {
  const Document& document = subject.document;
  const std::string name = document.name.substr(document.name.find('/') + 1);
  const simulation::Input& input = subject.simulation.input();
  if (!document.Is("pod")) {
    const api::Kind* kind = api::KindCalled(document.name.substr(0, document.name.find('/')));
    const auto workload = kind != nullptr ? subject.cluster().store().Find<api::Workload>(
                                                document.namespace_name, name, kind->name)
                                          : nullptr;
    return workload ? InvestigateRefusal(subject, *workload->pod_template, workload.get()) : Lead();
  }
  for (size_t i = input.objects.size(); i-- > 0;) {
    const auto* pod = std::get_if<api::Ref<api::Pod>>(&input.objects[i]->object);
    if (pod != nullptr && (*pod)->metadata.name == name && input.objects[i]->error.empty() &&
        subject.simulation.server().NamespaceOf((*pod)->metadata) == document.namespace_name)
      return InvestigateRefusal(subject, **pod, nullptr);
  }
  return {};
}

std::vector<Remedies> Propose(const Goal& goal, const Documents& documents,
                              const simulation::Simulation& simulation, const Result& result, size_t waiting,
                              bool edited) {
  const Subject subject{documents, simulation, goal.document, waiting, edited, goal.of_drain};
  if (goal.of_drain) return ProposeForDrain(goal, subject);
  const PodResult* next = nullptr;
  for (const PodResult& pod : result.pods) {
    if (IsWaiting(pod) && (next == nullptr || (pod.name == goal.pod && !edited)) &&
        OwnerKeyOf(pod) == goal.owner)
      next = &pod;
  }
  std::vector<Remedies> plans;
  const bool is_rejected = next != nullptr && next->status == PodOutcome::kRejected;
  if (next != nullptr && !is_rejected) {
    if (const auto id = answers::FindPodId(simulation, goal.namespace_name, next->name))
      plans = Propose(Patient{subject, *id});
  }
  const auto is_refused = [&](const WorkloadResult& one) {
    return one.refused && OwnerKeyOf(one) == goal.owner;
  };
  if (is_rejected || std::ranges::any_of(result.workloads, is_refused))
    AddEach(InvestigateRefused(subject).remedies, plans);
  if (next != nullptr) return plans;
  for (const PodId pod : StallingPods(simulation)) {
    if (OwnerKeyOf(simulation, pod) != goal.owner) continue;
    AddEach(InvestigateOldRevision({subject, pod}).remedies, plans);
    AddEach(InvestigateNewRevision({subject, pod}).remedies, plans);
  }
  return plans;
}

}  // namespace schedlab::fixes
