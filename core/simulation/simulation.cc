#include "simulation/simulation.h"

#include <fmt/format.h>

#include <algorithm>

#include "controllers/volumes.h"

namespace schedlab::simulation {
namespace {

// A second after the newest timestamp of the nodes and pods.
api::Time StartTime(const api::Objects& objects) {
  api::Time newest;
  const auto see = [&](const std::optional<api::Time>& time) {
    newest = std::max(newest, time.value_or(newest));
  };
  const auto see_object = [&](const api::ObjectMeta& metadata,
                              const std::vector<api::Condition>& conditions) {
    see(metadata.creation_timestamp);
    see(metadata.deletion_timestamp);
    for (const api::Condition& condition : conditions) see(condition.last_transition_time);
  };
  for (const auto& node : objects.All<api::Node>()) see_object(node->metadata, node->conditions);
  for (const auto& pod : objects.All<api::Pod>()) {
    see_object(pod->metadata, pod->status.conditions);
    see(pod->status.start_time);
  }
  return newest + api::Duration::Seconds(1);
}

// The pods that are not on a node yet.
struct Arrivals {
  std::vector<cluster::PodId> pending;
  std::vector<cluster::Place> pinned;
};

Arrivals AddPods(const api::Objects& objects, cluster::Cluster& cluster, Diagnostics& diagnostics) {
  Arrivals arrivals;
  for (const auto& pod : objects.All<api::Pod>()) {
    if (pod->IsFinished()) continue;
    const cluster::NodeId node = cluster.nodes().Find(pod->node_name);
    if (pod->node_name.empty()) {
      arrivals.pending.push_back(cluster.AddPod(pod));
    } else if (node == cluster::kNoNode) {
      diagnostics.push_back(
          pod->metadata.Diagnose(Severity::kWarning, "unknown-node",
                                 fmt::format("pod {} is left out: its node {} is not in the input",
                                             pod->metadata.Key(), pod->node_name),
                                 "spec.nodeName"));
    } else if (pod->status.phase.empty()) {
      arrivals.pinned.push_back({cluster.AddPod(pod), node});
    } else {
      cluster.AddPod(pod, node);
    }
  }
  return arrivals;
}

}  // namespace

std::optional<Simulation> Simulation::Create(const Input& input, const RunOptions& options,
                                             const framework::Registry& registry,
                                             std::vector<framework::Extender> extenders,
                                             Diagnostics& diagnostics) {
  if (!input.configuration) return std::nullopt;
  auto profiles = scheduler::BuildProfiles(*input.configuration, *input.release, registry, diagnostics);
  if (!profiles) return std::nullopt;

  const api::Objects& objects = input.admitted.objects;
  cluster::Cluster cluster(objects);
  const auto [pending, pinned] = AddPods(objects, cluster, diagnostics);
  controllers::ReconcileVolumes(objects, cluster, diagnostics);
  framework::Handle handle{std::move(cluster),   StartTime(objects),    framework::Random(input.seed), {},
                           std::move(extenders), options.extender_binds};
  if (options.metrics_clock) handle.metrics.emplace(options.metrics_clock);
  scheduler::Scheduler scheduler(*input.configuration, *input.release, std::move(*profiles),
                                 std::move(handle));
  for (const cluster::PodId pod : pending) scheduler.Add(pod);
  return Simulation(std::move(scheduler), pinned);
}

Simulation::Simulation(scheduler::Scheduler scheduler, const std::vector<cluster::Place>& pinned)
    : scheduler_(std::move(scheduler)), disruption_(scheduler_.handle().cluster) {
  framework::Handle& handle = scheduler_.handle();
  for (const cluster::Place& place : pinned) {
    handle.cluster.Apply(place);
    handle.cluster.Apply(cluster::Start{place.pod, handle.now});
    kubelets_.Sync(handle.cluster);
  }
  initial_ = std::make_shared<const cluster::Cluster>(handle.cluster);
}

void Simulation::SyncControllers() {
  framework::Handle& handle = scheduler_.handle();
  if (kubelets_.Sync(handle.cluster)) scheduler_.OnClusterChanged();
  if (terminations_.Sync(handle.cluster, handle.now)) scheduler_.OnClusterChanged();
  disruption_.Sync(handle.cluster);
}

bool Simulation::Step() {
  while (true) {
    SyncControllers();
    if (scheduler_.FinishWaiting() || scheduler_.ScheduleOne()) {
      SyncControllers();
      return true;
    }
    const auto next = api::Earliest(scheduler_.NextDeadline(), terminations_.NextDeadline());
    if (!next) return false;
    scheduler_.handle().now = *next;
  }
}

}  // namespace schedlab::simulation
