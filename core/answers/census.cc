#include "answers/census.h"

#include "api/names.h"
#include "api/well_known.h"
#include "document/text.h"
#include "document/yaml_writer.h"
#include "simulation/replay.h"

namespace schedlab::answers {
namespace {

using cluster::PodId;

std::string NameOf(std::string_view kind, std::string_view name) {
  return api::ToLower(kind).append("/").append(name);
}

}  // namespace

Owner OwnerOf(const cluster::Cluster& cluster, PodId pod) {
  const api::ObjectMeta& metadata = cluster.pods()[pod].pod->metadata;
  const api::ObjectMeta* top = &cluster.workloads().TopOf(metadata);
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

uint32_t BroodUnderWorkload(const cluster::Cluster& cluster, PodId pod) {
  const uint32_t brood = cluster.pods().TraitsOf(pod).brood;
  return brood != 0 && cluster.pods()[pod].pod->metadata.Controller()->kind != "Node" ? brood : 0;
}

Owner OwnerOf(const WorkloadResult& workload) {
  return {workload.namespace_name, NameOf(workload.kind, workload.name)};
}

std::vector<PodId> WaitingPods(const cluster::Cluster& cluster) {
  std::vector<PodId> waiting;
  for (PodId pod = 0; pod < cluster.end_of_pods(); ++pod) {
    if (cluster.IsActive(pod) && !cluster.HasStarted(pod)) waiting.push_back(pod);
  }
  return waiting;
}

std::string MessageOn(const simulation::Simulation& simulation, PodId pod) {
  if (const auto hindrance = simulation.HindranceOf(pod)) return hindrance->ToString();
  const scheduler::Decision* decision = simulation.scheduler().DecisionOn(pod);
  return decision != nullptr ? decision->message : "";
}

std::vector<Victim> VictimsSince(const simulation::Simulation& simulation, size_t since) {
  std::vector<Victim> victims;
  std::set<PodId> seen;
  simulation::Replay past(simulation);
  for (size_t moment = since; moment < simulation.cluster().moment(); ++moment) {
    const store::Change& change = past.ChangeAt(moment);
    if (const auto* told = std::get_if<store::Terminate>(&change); told != nullptr && told->preempted) {
      const scheduler::Decision* decision = simulation.scheduler().DecisionOn(told->pod);
      if (decision != nullptr && decision->preempted_by && seen.insert(told->pod).second)
        victims.push_back({told->pod, *decision->preempted_by});
    } else if (const auto* deletion = store::Match<store::Delete, api::Pod>(change)) {
      const PodId* critical = simulation.kubelets().EvictedFor(deletion->id);
      if (critical != nullptr && seen.insert(deletion->id).second)
        victims.push_back({deletion->id, *critical});
    }
  }
  return victims;
}

std::vector<PodId> StartedSince(const simulation::Simulation& simulation, size_t since) {
  std::vector<PodId> pods;
  simulation::Replay past(simulation);
  for (size_t moment = since; moment < simulation.cluster().moment(); ++moment) {
    const store::Change& change = past.ChangeAt(moment);
    if (const auto* started = std::get_if<store::Start>(&change)) pods.push_back(started->pod);
    if (const auto* await = std::get_if<store::AwaitVolumes>(&change)) pods.push_back(await->pod);
  }
  std::ranges::sort(pods);
  pods.erase(std::ranges::unique(pods).begin(), pods.end());
  std::erase_if(pods, [&](PodId pod) {
    return !simulation.cluster().IsActive(pod) || !simulation.cluster().HasStarted(pod);
  });
  return pods;
}

std::vector<PodId> CreatedSince(const cluster::Cluster& cluster, const cluster::Cluster& base) {
  std::vector<PodId> pods;
  for (PodId pod = base.end_of_pods(); pod < cluster.end_of_pods(); ++pod) {
    if (cluster.IsActive(pod)) pods.push_back(pod);
  }
  return pods;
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
