#include "simulation/simulation.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "api/forms.h"
#include "api/hash_index.h"
#include "controllers/volumes.h"
#include "simulation/limits.h"

namespace schedlab::simulation {
namespace {

using cluster::PodId;

Diagnostic UnknownNode(const api::Pod& pod) {
  return pod.metadata.Diagnose(
      Severity::kWarning, "unknown-node",
      fmt::format("pod {} is left out: its node {} is not in the input",
                  api::Mention(pod.metadata.Key(), api::IsNamespacedName), api::Mention(pod.node_name)),
      "spec.nodeName");
}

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

// Returns those that are not on a node yet.
std::vector<PodId> AddPods(const api::Objects& objects, cluster::Cluster& cluster, Diagnostics& diagnostics) {
  std::vector<PodId> arriving;
  for (const auto& pod : objects.All<api::Pod>()) {
    if (pod->IsFinished()) continue;
    const cluster::NodeId node = cluster.nodes().Find(pod->node_name);
    if (!pod->node_name.empty() && node == cluster::kNoNode) {
      diagnostics.push_back(UnknownNode(*pod));
    } else if (pod->node_name.empty() || pod->status.phase.empty()) {
      arriving.push_back(cluster.AddPod(pod));
    } else {
      cluster.AddPod(pod, node);
    }
  }
  return arriving;
}

// A pod that a workload made stands where the workload does.
void SortAsInInput(const Simulation& simulation, std::vector<PodId>& pods) {
  using Key = std::tuple<std::string_view, std::string_view, std::string_view>;
  const Input& input = simulation.input();
  const auto key = [&](const api::ObjectMeta& object) {
    return Key(object.kind, object.namespace_name.empty() ? input.default_namespace : object.namespace_name,
               object.name);
  };
  const auto hash = [](const Key& of) { return api::Hash(std::get<2>(of), api::Hash(std::get<1>(of))); };
  std::vector<Key> keys;
  api::HashIndex places;
  const auto place_of = [&](const Key& wanted) {
    return places.Find(hash(wanted), [&](uint32_t place) { return keys[place] == wanted; });
  };
  for (const api::DecodedObject* decoded : input.objects) {
    const Key own = key(api::MetadataOf(decoded->object));
    if (place_of(own)) continue;
    places.Add(hash(own), keys.size());
    keys.push_back(own);
  }
  std::vector<std::pair<size_t, PodId>> placed;
  for (const PodId pod : pods) {
    const bool made = pod >= simulation.initial_cluster().end_of_pods();
    const auto place = place_of(
        key(made ? simulation.WorkloadOf(pod)->metadata : simulation.cluster().pods()[pod].pod->metadata));
    // One whose name was generated follows the pod before it.
    placed.emplace_back(place.value_or(placed.empty() ? 0 : placed.back().first), pod);
  }
  std::ranges::sort(placed);
  for (size_t i = 0; i < pods.size(); ++i) pods[i] = placed[i].second;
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
  cluster::Cluster cluster(objects, *input.release);
  std::vector<PodId> arriving = AddPods(objects, cluster, diagnostics);
  framework::Handle handle{std::move(cluster),   StartTime(objects),    framework::Random(input.seed), {},
                           std::move(extenders), options.extender_binds};
  handle.guide = options.guide;
  if (options.metrics_clock) handle.metrics.emplace(options.metrics_clock);
  Simulation simulation(input, scheduler::Scheduler(*input.configuration, *input.release,
                                                    std::move(*profiles), std::move(handle)));
  simulation.Begin(std::move(arriving));
  return simulation;
}

Simulation::Simulation(const Input& input, scheduler::Scheduler scheduler)
    : input_(&input),
      scheduler_(std::move(scheduler)),
      initial_(std::make_shared<const cluster::Cluster>(cluster())),
      ticks_({{0, 0, scheduler_.handle().now}}),
      disruption_(scheduler_.handle().cluster),
      taint_eviction_(initial_->nodes()),
      requests_(input),
      steps_(input.steps),
      unsettled_(Checkpoint()) {}

void Simulation::Begin(std::vector<PodId> arriving) {
  const api::Objects& objects = input_->admitted.objects;
  controllers::ReconcileVolumes(context(), objects);
  for (const auto& pod : objects.All<api::Pod>()) {
    if (!pod->node_name.empty() && !pod->IsFinished()) controllers::CreateEphemeralClaims(context(), *pod);
  }
  for (const auto& workload : objects.All<api::Workload>()) workloads_.Put(workload);
  workloads_.Adopt(context());
  if (!StopAtTooManyDaemons({})) workloads_.Sync(context());
  const bool mixed = !arriving.empty() && cluster().end_of_pods() > initial_->end_of_pods();
  for (PodId made = initial_->end_of_pods(); made < cluster().end_of_pods(); ++made) arriving.push_back(made);
  if (mixed) SortAsInInput(*this, arriving);
  seen_ = cluster().journal().size();
  for (const PodId pod : arriving) Enter(pod);
}

controllers::Context Simulation::context() {
  return {scheduler_.handle().cluster, *requests_.server, history_, scheduler_.handle().now, input_->seed};
}

void Simulation::Enter(PodId pod) {
  const controllers::Context context = this->context();
  if (!context.cluster.Exists(pod)) return;
  const api::Pod& object = context.PodOf(pod);
  const cluster::NodeId node = context.cluster.nodes().Find(object.node_name);
  controllers::CreateEphemeralClaims(context, object);
  if (object.node_name.empty()) {
    scheduler_.Add(pod);
  } else if (node == cluster::kNoNode) {
    context.Report(UnknownNode(object));
    context.cluster.Apply(cluster::Unready{pod});
  } else {
    context.cluster.Apply(cluster::Place{pod, node});
    if (object.status.phase.empty()) context.cluster.Apply(cluster::Start{pod, context.now});
    kubelets_.Sync(context.cluster);
  }
}

void Simulation::React() {
  const controllers::Context context = this->context();
  do {
    while (seen_ < cluster().journal().size()) {
      const cluster::Change change = cluster().journal()[seen_++];  // A copy, as the journal grows.
      if (const auto* created = std::get_if<cluster::Create>(&change)) {
        Enter(created->pod);
        if (cluster().IsPlaced(created->pod)) scheduler_.OnClusterChanged();
      } else if (const auto* started = std::get_if<cluster::Start>(&change)) {
        if (controllers::IsStranded(cluster(), started->pod))
          context.cluster.Apply(cluster::Unready{started->pod});
      } else if (const auto* deleted = std::get_if<cluster::Delete>(&change)) {
        scheduler_.OnPodDeleted(deleted->pod);
        controllers::DeleteEphemeralClaims(context, context.PodOf(deleted->pod));
      } else if (std::holds_alternative<cluster::Terminate>(change)) {
        scheduler_.OnClusterChanged();
      }
    }
    kubelets_.Sync(context.cluster);
    taint_eviction_.Sync(context, waited_);
    terminations_.Sync(context);
    disruption_.Sync(context.cluster);
  } while (seen_ < cluster().journal().size());
}

// In a cluster, pods take far longer to become Ready than to be scheduled.
bool Simulation::Reconcile() {
  const size_t before = cluster().journal().size();
  drain_.Sync(context(), disruption_);
  workloads_.Sync(context());
  return cluster().journal().size() > before;
}

bool Simulation::MoveClock() {
  api::Time& now = scheduler_.handle().now;
  std::optional<api::Time> next = api::Earliest(scheduler_.NextDeadline(), terminations_.NextDeadline());
  if (now < wait_ends_) {
    next = api::Earliest(next, wait_ends_);
    if (const auto due = taint_eviction_.NextDeadline())
      next = api::Earliest(next, now + api::Duration{due->nanoseconds - waited_.nanoseconds});
    waited_.nanoseconds += (*next - now).nanoseconds;
  }
  if (!next) return false;
  now = *next;
  ticks_.push_back({cluster().journal().size(), history_.notices.size(), now});
  return true;
}

void Simulation::Stop(std::string why, Position cause) {
  context().Report({.code = "input-limit", .message = std::move(why), .position = std::move(cause)});
  stopped_ = true;
}

bool Simulation::StopAtTooManyDaemons(Position cause) {
  if (std::string why = WhyTooManyDaemons(workloads_.All(), cluster().nodes()); !why.empty())
    Stop(std::move(why), std::move(cause));
  return stopped_;
}

bool Simulation::Advance() {
  do {
    if (cluster().journal().size() + scheduler_.attempts().size() > kMaxWork)
      Stop(fmt::format("the run was stopped after {} attempts and changes", kMaxWork), {});
    if (stopped_) {
      FinishStep();
      return false;
    }
    React();
    if (scheduler_.FinishWaiting() || scheduler_.ScheduleOne()) {
      React();
      return true;
    }
  } while (Reconcile() || MoveClock() || drain_.GiveUp(context()) || FinishStep() || StartStep());
  return false;
}

std::vector<controllers::WorkloadStatus> Simulation::Workloads() const {
  std::vector<controllers::WorkloadStatus> statuses = workloads_.Statuses(cluster());
  for (controllers::WorkloadStatus& status : statuses) {
    if (status.message.empty() && status.blocker) status.message = WhyNotReady(*status.blocker);
  }
  return statuses;
}

std::optional<PodOutcome> Simulation::OutcomeOf(PodId pod) const {
  const scheduler::Decision* decision = scheduler_.DecisionOn(pod);
  const auto departure = history_.departures.find(pod);
  if (kubelets_.EvictedFor(pod) != nullptr) return PodOutcome::kEvicted;
  // One that was terminating in the input may still be chosen as a victim.
  if (decision != nullptr && decision->outcome == PodOutcome::kPreempted) return PodOutcome::kPreempted;
  if (departure != history_.departures.end()) return departure->second.outcome;
  const kubelet::Verdict* verdict = kubelets_.VerdictOn(pod);
  if (!cluster().Exists(pod) && (verdict == nullptr || verdict->admitted)) return std::nullopt;
  if (decision != nullptr) return decision->outcome;
  // A pod that a step has updated on its node is a new one here.
  const bool updated = pod >= initial_->end_of_pods() && cluster().IsBound(pod);
  return verdict != nullptr || updated ? std::optional(PodOutcome::kScheduled) : std::nullopt;
}

std::string Simulation::WhyNotReady(PodId pod) const {
  const api::Pod& object = *cluster().pods()[pod].pod;
  const std::string name = "pod " + object.metadata.name;
  const bool terminating = cluster().StateOf(pod).terminating;
  if (controllers::IsStranded(cluster(), pod)) {
    return fmt::format("{} is {}on {}, which does not answer", name, terminating ? "stuck terminating " : "",
                       cluster().nodes().NameOf(cluster().StateOf(pod).node));
  }
  if (terminating) return name + " is terminating";
  const scheduler::Decision* decision = scheduler_.DecisionOn(pod);
  if (decision != nullptr && !decision->message.empty())
    return fmt::format("{} is {}: {}", name, ToString(decision->outcome), decision->message);
  if (cluster().IsPlaced(pod)) return name + " is not Ready in the input";
  return object.node_name.empty() ? name + " has no node yet"
                                  : fmt::format("{} names the unknown node {}", name, object.node_name);
}

}  // namespace schedlab::simulation
