#include "simulation/simulation.h"

#include <fmt/format.h>

#include "autoscaler/snapshot.h"
#include "controllers/loads.h"
#include "controllers/nodes.h"
#include "controllers/resource_claims.h"
#include "simulation/afresh.h"
#include "simulation/groundwork.h"
#include "simulation/limits.h"

namespace schedlab::simulation {
namespace {

using cluster::PodId;

// A pod that a workload made stands where the workload does.
void SortAsInInput(const Simulation& simulation, std::vector<PodId>& pods) {
  using Key = std::tuple<std::string_view, std::string_view, std::string_view>;
  const Input& input = simulation.input();
  const auto key = [&](const api::ObjectMeta& object) {
    return Key(object.kind, object.namespace_name.empty() ? input.default_namespace : object.namespace_name,
               object.name);
  };
  const auto hash = [](const Key& of) { return store::HashOfName(std::get<1>(of), std::get<2>(of)); };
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

  cluster::Cluster cluster =
      input.groundwork->ClusterOf(input.admitted.objects, options.threads.for_each, diagnostics);
  cluster.StartJournal();
  framework::Handle handle{std::move(cluster),
                           input.survey.newest + api::Duration::Seconds(1),
                           framework::Random(input.seed),
                           {},
                           std::move(extenders),
                           options.extender_binds};
  handle.guide = options.guide;
  handle.scheduler_only = input.scheduler_only;
  if (options.metrics_clock) handle.metrics.emplace(options.metrics_clock);

  Simulation simulation(
      input,
      scheduler::Scheduler(*input.configuration, *input.release, std::move(*profiles), std::move(handle)),
      options.is_repeatable() ? options.longest_journal : SIZE_MAX);
  simulation.start_ = std::make_shared<Start>(Start{simulation});
  simulation.Begin();
  return simulation;
}

Simulation::Simulation(const Input& input, scheduler::Scheduler scheduler, size_t longest_journal)
    : input_(&input),
      scheduler_(std::move(scheduler)),
      server_(*input.admitted.server),
      ticks_({{0, 0, scheduler_.handle().now}}),
      longest_journal_(longest_journal),
      pools_(input.pools),
      steps_(input.steps),
      unsettled_(Checkpoint()) {}

Simulation::Simulation(const Simulation& other) = default;
Simulation::Simulation(Simulation&& other) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::TakeStepsOf(const Simulation& other) {
  steps_ = other.steps_;
  shrinking_steps_ = other.shrinking_steps_;
  growing_steps_ = other.growing_steps_;
}

Simulation Simulation::RunAgain() const {
  Simulation again = start_->simulation;
  again.start_ = start_;
  again.TakeStepsOf(*this);
  again.scheduler_.handle().metrics.reset();
  again.Begin();
  return again;
}

const cluster::Cluster& Simulation::initial_cluster() const { return start_->simulation.cluster(); }

void Simulation::PublishPools() {
  if (input_->stand_ins.empty() || pools_.all().empty()) return;
  scheduler_.handle().pool_of =
      std::make_shared<framework::PoolFinder>([pools = pools_](const api::Node& node) {
        const size_t index = pools.IndexOf(node);
        return index == autoscaler::Pools::kNone
                   ? framework::PoolTag()
                   : framework::PoolTag{pools[index].name, pools[index].price.value_or(0)};
      });
}

void Simulation::Begin() {
  PublishPools();
  const std::vector<api::Ref<api::Pod>>& finished = input_->survey.finished;
  for (const auto& pod : finished) history_.unstored.AddFinished(pod);
  history_.unstored.CountOrphans(cluster());
  if (!input_->loads.empty()) controllers_.Get<controllers::Loads>().Take(input_->loads, input_->seed);
  controllers_.Start(context());
  for (const auto& pod : finished) {
    if (!input_->scheduler_only) controllers::ReleaseClaims(context(), *pod);
  }
  if (input_->afresh) ResizePools(*input_->afresh, context());
  if (!StopAtTooManyDaemons({})) controllers_.Reconcile(context());
  std::vector<PodId> arriving;
  for (PodId pod = 0; pod < cluster().end_of_pods(); ++pod) {
    if (!initial_cluster().IsPlaced(pod)) arriving.push_back(pod);
  }
  const PodId first_made = initial_cluster().end_of_pods();
  if (input_->afresh) {
    std::ranges::stable_partition(arriving,
                                  [&](PodId pod) { return cluster().pods()[pod].pod->BelongsToNode(); });
  } else if (!arriving.empty() && arriving.front() < first_made && arriving.back() >= first_made) {
    SortAsInInput(*this, arriving);
  }
  controllers_.DeliverFirst(context(), arriving);
  controllers_.React(context());
}

controllers::Context Simulation::context() {
  return {scheduler_.handle().cluster,
          server_,
          scheduler_,
          history_,
          timers_,
          pools_,
          scheduler_.handle().now,
          input_->seed,
          input_->scheduler_only};
}

const controllers::Loads& Simulation::loads() const { return controllers_.Get<controllers::Loads>(); }

std::optional<api::Time> Simulation::NextTime() const {
  if (stopped_) return std::nullopt;
  const bool waiting = scheduler_.handle().now < wait_ends_;
  std::optional<api::Time> next = api::Earliest(scheduler_.NextDeadline(), timers_.NextDeadline(waiting));
  return waiting ? api::Earliest(next, wait_ends_) : next;
}

void Simulation::MoveClockTo(api::Time time) {
  api::Time& now = scheduler_.handle().now;
  if (now >= wait_ends_) timers_.Pause(time - now);
  now = time;
  ticks_.push_back({cluster().moment(), history_.notices.size(), now});
  using enum scheduler::Scheduler::BacklogUse;
  if (now == wait_ends_ && scheduler_.backlog_use() == kAtOnce) scheduler_.UseBacklog(kOff);
}

void Simulation::HoldNodes(bool or_adds) {
  shrinking_steps_ = std::min(shrinking_steps_, steps_.size());
  if (or_adds) growing_steps_ = std::min(growing_steps_, steps_.size());
}

autoscaler::Snapshot Simulation::TakeSnapshot() const {
  return {cluster(), scheduler_.handle().now, pools_.flags(),
          controllers::DaemonPods(cluster().store(), server_)};
}

void Simulation::Complete(PodId pod) {
  context().Finish(pod, PodOutcome::kSucceeded, "Completed", "it has finished");
}

void Simulation::Stop(std::string why, Position cause) {
  context().Report({.code = "input-limit", .message = std::move(why), .position = std::move(cause)});
  stopped_ = true;
}

bool Simulation::StopAtTooManyDaemons(Position cause) {
  if (std::string why = WhyTooManyDaemons(workloads().DaemonSets(), cluster().nodes()); !why.empty())
    Stop(std::move(why), std::move(cause));
  return stopped_;
}

void Simulation::StopAtTooMuchWork() {
  size_t most = kMaxWork;
  if (!input_->loads.empty()) {
    const controllers::Loads::Tally& pods = loads().tally();
    if (forgotten_) most += kWorkForEachArrival * pods.arrived;
    if ((forgotten_ ? pods.waiting + pods.working : pods.arrived) > api::kMaxPodsAlive)
      return Stop(fmt::format("the run was stopped, as it would have to keep more than {} pods of its loads",
                              api::kMaxPodsAlive),
                  {});
  }
  if (cluster().moment() + scheduler_.attempts().size() > most)
    Stop(fmt::format("the run was stopped after {} attempts and changes", most), {});
}

bool Simulation::Advance() {
  if (!checkpoints_.empty() &&
      checkpoints_.back().moment - cluster().store().journal().first() > longest_journal_)
    scheduler_.handle().cluster.CutJournal(checkpoints_.back().moment);
  while (!AdvanceInInstant()) {
    const std::optional<api::Time> next = NextTime();
    if (!next) return false;
    MoveClockTo(*next);
  }
  return true;
}

bool Simulation::AdvanceInInstant() {
  do {
    if (!stopped_) StopAtTooMuchWork();
    if (stopped_) {
      FinishStep();
      return false;
    }
    controllers_.React(context());
    if (scheduler_.FinishWaiting() || scheduler_.ScheduleOne()) {
      controllers_.React(context());
      return true;
    }
  } while (controllers_.Reconcile(context()) ||
           (!NextTime() && (controllers_.Conclude(context()) || FinishStep() || StartStep())));
  return false;
}

WorkloadLog::Status Simulation::StatusOf(uint32_t workload) const {
  WorkloadLog::Status status = workloads().StatusAt(cluster(), workload);
  if (!status || !status->message.empty() || !status->blocker) return status;
  status->message = WhyNotReady(*status->blocker);
  if (const scheduler::Attempt* last = scheduler_.RejectionOf(*status->blocker);
      last && !last->failure.empty())
    status->echo_size = last->failure.size() + 2;  // With the colon before it.
  if (const auto hindrance = HindranceOf(*status->blocker);
      hindrance && !controllers::IsStranded(cluster(), *status->blocker))
    status->echo_size = hindrance->ToString().size() - hindrance->cause.size();
  return status;
}

std::vector<controllers::WorkloadStatus> Simulation::Workloads() const {
  std::vector<controllers::WorkloadStatus> statuses;
  for (uint32_t workload = 0; workload < workloads().size(); ++workload) {
    if (WorkloadLog::Status status = StatusOf(workload)) statuses.push_back(std::move(*status));
  }
  return statuses;
}

WorkloadLog::Status Simulation::StatusOfWorkloadOf(PodId pod) const {
  return WorkloadOf(pod) != nullptr ? StatusOf(workloads().OwnerOf(pod)) : std::nullopt;
}

std::optional<PodOutcome> Simulation::OutcomeOf(PodId pod) const {
  const scheduler::Decision* decision = scheduler_.DecisionOn(pod);
  const auto departure = history_.departures.find(pod);
  if (kubelets().EvictedFor(pod) != nullptr) return PodOutcome::kEvicted;
  // One that was terminating in the input may still be chosen as a victim.
  if (decision != nullptr && decision->outcome == PodOutcome::kPreempted) return PodOutcome::kPreempted;
  if (departure != history_.departures.end()) return departure->second.outcome;
  const kubelet::Verdict* verdict = kubelets().VerdictOn(pod);
  if (!cluster().Exists(pod) && (verdict == nullptr || verdict->admitted)) return std::nullopt;
  if (decision != nullptr) return decision->outcome;
  // A step may bring a pod that is running already.
  const bool brought = pod >= initial_cluster().end_of_pods() && cluster().IsBound(pod);
  return verdict != nullptr || brought || HasAwaitedVolumes(pod) ? std::optional(PodOutcome::kScheduled)
                                                                 : std::nullopt;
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
  if (const std::optional<Hindrance> hindrance = HindranceOf(pod)) {
    return fmt::format("{} {} because {}", name,
                       cluster().IsBound(pod)
                           ? "cannot start on " + cluster().nodes().NameOf(cluster().StateOf(pod).node)
                           : "is Pending",
                       hindrance->ToString());
  }
  const scheduler::Decision* decision = scheduler_.DecisionOn(pod);
  if (decision != nullptr && !decision->message.empty())
    return fmt::format("{} is {}: {}", name, ToString(decision->outcome), decision->message);
  if (cluster().IsPlaced(pod)) return name + " is not Ready in the input";
  return object.node_name.empty() ? name + " has no node yet"
                                  : fmt::format("{} names the unknown node {}", name, object.node_name);
}

}  // namespace schedlab::simulation
