#include "answers/census.h"

#include <set>
#include <span>
#include <variant>

#include "answers/finish.h"
#include "api/names.h"
#include "api/well_known.h"
#include "document/yaml_writer.h"

namespace schedlab::answers {
namespace {

using cluster::PodId;

constexpr int kMaxOwnerDepth = 8;  // Owner references may form a ring.

std::string NameOf(std::string_view kind, std::string_view name) {
  return api::ToLower(kind).append("/").append(name);
}

template <typename Change>
std::vector<PodId> ActiveAfter(const cluster::Cluster& cluster, size_t since) {
  std::vector<PodId> pods;
  for (const cluster::Change& change : std::span(cluster.journal()).subspan(since)) {
    if (const auto* one = std::get_if<Change>(&change); one != nullptr && cluster.IsActive(one->pod))
      pods.push_back(one->pod);
  }
  return pods;
}

}  // namespace

Owner OwnerOf(const cluster::Cluster& cluster, PodId pod) {
  const api::ObjectMeta& metadata = cluster.pods()[pod].pod->metadata;
  const api::ObjectMeta* top = &metadata;
  for (int depth = 0; depth < kMaxOwnerDepth; ++depth) {
    const api::Workload* above = cluster.workloads().ControllerOf(*top);
    if (above == nullptr) break;
    top = &above->metadata;
  }
  if (top != &metadata) return {metadata.namespace_name, NameOf(top->kind, top->name)};

  const api::OwnerReference* absent = metadata.Controller();
  if (absent == nullptr || absent->kind == "Node")
    return {metadata.namespace_name, NameOf("Pod", metadata.name)};
  const std::string_view name = absent->name;
  const std::string* hash = metadata.labels.Find(api::kLabelPodTemplateHash);
  if (absent->kind == "ReplicaSet" && hash != nullptr && name.ends_with("-" + *hash))
    return {metadata.namespace_name, NameOf("Deployment", name.substr(0, name.size() - hash->size() - 1))};
  return {metadata.namespace_name, NameOf(absent->kind, name)};
}

Owner OwnerOf(const WorkloadResult& workload) {
  return {workload.namespace_name, NameOf(workload.kind, workload.name)};
}

bool BelongsToNode(const api::Pod& pod) {
  const api::OwnerReference* controller = pod.metadata.Controller();
  return (controller != nullptr && controller->kind == "DaemonSet") ||
         pod.metadata.annotations.Has(api::kAnnotationMirror);
}

std::vector<PodId> WaitingPods(const cluster::Cluster& cluster) {
  std::vector<PodId> waiting;
  for (PodId pod = 0; pod < cluster.end_of_pods(); ++pod) {
    if (cluster.IsActive(pod) && !cluster.IsBound(pod)) waiting.push_back(pod);
  }
  return waiting;
}

std::string MessageOn(const simulation::Simulation& simulation, PodId pod) {
  const scheduler::Decision* decision = simulation.scheduler().DecisionOn(pod);
  return decision != nullptr ? decision->message : "";
}

std::vector<Victim> VictimsSince(const simulation::Simulation& simulation, size_t since) {
  std::vector<Victim> victims;
  std::set<PodId> seen;
  for (const cluster::Change& change : std::span(simulation.cluster().journal()).subspan(since)) {
    if (const auto* preempt = std::get_if<cluster::Preempt>(&change)) {
      const scheduler::Decision* decision = simulation.scheduler().DecisionOn(preempt->pod);
      if (decision != nullptr && decision->preempted_by && seen.insert(preempt->pod).second)
        victims.push_back({preempt->pod, *decision->preempted_by});
    } else if (const auto* deletion = std::get_if<cluster::Delete>(&change)) {
      const PodId* critical = simulation.kubelets().EvictedFor(deletion->pod);
      if (critical != nullptr && seen.insert(deletion->pod).second)
        victims.push_back({deletion->pod, *critical});
    }
  }
  return victims;
}

std::vector<PodId> StartedSince(const cluster::Cluster& cluster, size_t since) {
  return ActiveAfter<cluster::Start>(cluster, since);
}

std::vector<PodId> CreatedSince(const cluster::Cluster& cluster, size_t since) {
  return ActiveAfter<cluster::Create>(cluster, since);
}

bool Settle(Run& run, const std::function<bool()>& go_on) {
  return Finish(run, [&](const Progress&) { return go_on(); });
}

std::string StepFailure(const Run& origin, const Run& fork) {
  const simulation::Simulation& before = *origin.simulation();
  const simulation::Simulation& after = *fork.simulation();
  for (const simulation::Checkpoint& step :
       std::span(after.checkpoints()).subspan(before.checkpoints().size())) {
    if (!step.failure.empty()) return step.failure;
  }
  for (const Diagnostic& diagnostic :
       std::span(after.history().diagnostics).subspan(before.history().diagnostics.size())) {
    if (diagnostic.severity == Severity::kError) return diagnostic.message;
  }
  return {};
}

std::string Quoted(std::string_view text) { return document::YamlStyle{.json = true}.String(text); }

}  // namespace schedlab::answers
