#include "result/summarize.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "simulation/replay.h"

namespace schedlab::result {
namespace {

using cluster::PodId;
using simulation::Simulation;

int64_t SecondsInto(const Simulation& simulation, api::Time time) {
  return (time - simulation.ticks().front().time).nanoseconds / 1'000'000'000;
}

// Merges the journal, the attempts and the notices.
class EventList {
 public:
  explicit EventList(const Simulation& simulation) : simulation_(simulation) {}

  std::vector<Event> Build() && {
    simulation::Replay past(simulation_);
    const size_t end = simulation_.cluster().moment();
    for (; change_ <= end; ++change_) {
      AddBetweenChanges();
      if (change_ < end) AddChange(past.ChangeAt(change_));
    }
    return std::move(events_);
  }

 private:
  void AddBetweenChanges() {
    const auto& attempts = simulation_.scheduler().attempts();
    const auto& notices = simulation_.history().notices;
    while (true) {
      const bool notice_due = notice_ < notices.size() && notices[notice_].moment == change_;
      const bool attempt_due = attempt_ < attempts.size() && attempts[attempt_].moment == change_;
      // An attempt that belongs to a later step must wait for this step's notices.
      const auto& checkpoints = simulation_.checkpoints();
      const bool step_over = step_ < checkpoints.size() && checkpoints[step_].attempt_count == attempt_;
      if (attempt_due && !step_over) {
        const scheduler::Attempt& attempt = attempts[attempt_];
        last_attempt_[attempt.pod] = attempt_++;
        if (attempt.failure.empty()) continue;
        AddOfPod(attempt.pod, "FailedScheduling", attempt.failure, attempt_ - 1);
        events_.back().time = SecondsInto(simulation_, attempt.time);
      } else if (notice_due && !(step_ < checkpoints.size() && checkpoints[step_].notice_count == notice_)) {
        const controllers::Notice& notice = notices[notice_];
        events_.push_back(
            {Now(), step_, std::string(notice.reason), notice.namespace_name, notice.object, notice.message});
        ++notice_;
      } else if (step_over && checkpoints[step_].moment == change_) {
        ++step_;
      } else {
        return;
      }
    }
  }

  int64_t Now() {
    const auto& ticks = simulation_.ticks();
    while (tick_ + 1 < ticks.size() && ticks[tick_ + 1].moment <= change_ &&
           ticks[tick_ + 1].notice_count <= notice_)
      ++tick_;
    return SecondsInto(simulation_, ticks[tick_].time);
  }

  const api::ObjectMeta& MetadataOf(PodId pod) const {
    return simulation_.cluster().pods()[pod].pod->metadata;
  }

  void AddOfPod(PodId pod, std::string_view reason, std::string message, std::optional<size_t> attempt = {}) {
    const api::ObjectMeta& metadata = MetadataOf(pod);
    events_.push_back({Now(), step_, std::string(reason), metadata.namespace_name, "pod/" + metadata.name,
                       std::move(message), attempt});
  }

  void AddChange(const store::Change& change) {
    if (const auto* created = store::Match<store::Create, api::Pod>(change)) {
      const api::Workload* owner = simulation_.WorkloadOf(created->id);
      AddOfPod(created->id, "Created", owner != nullptr ? "Created by " + owner->Name() : "Created");
    } else if (const auto* placed = std::get_if<store::Place>(&change)) {
      node_of_[placed->pod] = placed->node;
    } else if (const auto* started = std::get_if<store::Start>(&change);
               started != nullptr && last_attempt_.contains(started->pod)) {
      AddOfPod(started->pod, "Scheduled",
               fmt::format("Successfully assigned {} to {}", MetadataOf(started->pod).Key(),
                           simulation_.cluster().nodes().NameOf(node_of_[started->pod])),
               last_attempt_[started->pod]);
    } else if (const auto* preempted = std::get_if<store::Terminate>(&change);
               preempted != nullptr && preempted->preempted) {
      const scheduler::Decision& decision = *simulation_.scheduler().DecisionOn(preempted->pod);
      AddOfPod(preempted->pod, "Preempted",
               fmt::format("Preempted by pod {} on node {}", MetadataOf(*decision.preempted_by).Key(),
                           decision.node));
    } else if (const auto* stopped = std::get_if<store::Terminate>(&change)) {
      const controllers::Departure& departure = simulation_.history().departures.at(stopped->pod);
      AddOfPod(stopped->pod, departure.reason, departure.message);
      stopped_.insert(stopped->pod);
    } else if (const auto* deleted = store::Match<store::Delete, api::Pod>(change)) {
      AddDeletion(*deleted);
    } else if (const auto* joined = store::Match<store::Create, api::Node>(change)) {
      AddOfNode(*joined->As<api::Node>(), "RegisteredNode", "joined");
    } else if (const auto* left = store::Match<store::Delete, api::Node>(change)) {
      AddOfNode(*left->As<api::Node>(), "RemovingNode", "left");
    }
  }

  void AddOfNode(const api::Node& node, std::string_view reason, std::string_view verb) {
    const std::string_view pool = api::MembershipOf(node).pool;
    events_.push_back({Now(), step_, std::string(reason), "", "node/" + node.metadata.name,
                       fmt::format("It has {} the {}{}", verb, pool.empty() ? "cluster" : "pool ", pool)});
  }

  void AddDeletion(const store::Delete& deletion) {
    const PodId pod = deletion.id;
    const auto departure = simulation_.history().departures.find(pod);
    if (deletion.refused) {
      const kubelet::Verdict& verdict = *simulation_.kubelets().VerdictOn(pod);
      AddOfPod(pod, verdict.reason, verdict.message);
    } else if (simulation_.kubelets().EvictedFor(pod) != nullptr) {
      AddOfPod(pod, "Preempting", std::string(kubelet::kPreemptedMessage));
    } else if (departure != simulation_.history().departures.end() && !stopped_.contains(pod)) {
      AddOfPod(pod, departure->second.reason, departure->second.message);
    } else {
      AddOfPod(pod, "Gone", "It no longer exists");
    }
  }

  const Simulation& simulation_;
  // How many of each have been passed.
  size_t change_ = 0;
  size_t attempt_ = 0;
  size_t notice_ = 0;
  size_t tick_ = 0;
  size_t step_ = 0;
  std::map<PodId, size_t> last_attempt_;
  std::map<PodId, cluster::NodeId> node_of_;
  std::set<PodId> stopped_;
  std::vector<Event> events_;
};

WorkloadResult Summarize(const controllers::WorkloadStatus& status) {
  const api::ObjectMeta& metadata = status.object->metadata;
  return {std::string(metadata.kind),
          metadata.namespace_name,
          metadata.name,
          status.desired,
          status.ready,
          status.updated,
          status.state,
          status.message,
          metadata.origin.position(),
          status.refused,
          status.echo_size,
          controllers::MakesNoPodYet(*status.object)};
}

}  // namespace

std::vector<WorkloadResult> SummarizeWorkloads(const std::vector<controllers::WorkloadStatus>& statuses) {
  std::vector<WorkloadResult> results;
  results.reserve(statuses.size());
  for (const controllers::WorkloadStatus& status : statuses) results.push_back(Summarize(status));
  return results;
}

std::vector<StepResult> SummarizeSteps(const Simulation& simulation) {
  std::vector<StepResult> results;
  for (const simulation::Checkpoint& after : simulation.checkpoints()) {
    if (!after.step) continue;
    const document::Value written = after.step->written;
    results.push_back({std::string(written.key()), after.step->Describe(), written.position(),
                       SecondsInto(simulation, after.time), !after.failure.empty(), after.failure,
                       after.scheduled, after.pending});
  }
  return results;
}

std::vector<Event> ListEvents(const Simulation& simulation) { return EventList(simulation).Build(); }

std::optional<ClusterState> StateAfter(const Simulation& simulation, size_t step) {
  if (step >= simulation.checkpoints().size()) return std::nullopt;
  const simulation::Checkpoint& then = simulation.checkpoints()[step];
  simulation::Replay past(simulation);
  const cluster::Cluster& cluster = past.ClusterAt(then.moment);

  ClusterState state{.step = step, .time = SecondsInto(simulation, then.time)};
  for (const controllers::WorkloadStatus* status : simulation.WorkloadsAt(then))
    state.workloads.push_back(Summarize(*status));
  for (const cluster::NodeId id : cluster.nodes().in_arrival_order()) {
    const api::Node& node = cluster.nodes()[id];
    NodeState& out =
        state.nodes.emplace_back(NodeState{node.metadata.name, node.unschedulable, node.IsUnreachable()});
    out.pool = api::MembershipOf(node).pool;
    for (const api::Taint& taint : node.taints) out.taints.push_back(taint.ToString());
    for (const PodId pod : cluster.SortedPodsOn(id))
      (cluster.IsActive(pod) ? out.pods : out.terminating).push_back(cluster.pods()[pod].pod->metadata.Key());
  }
  std::map<PodId, std::string_view> failures;
  for (size_t i = 0; i < then.attempt_count; ++i) {
    const scheduler::Attempt& attempt = simulation.scheduler().attempts()[i];
    if (!cluster.IsPlaced(attempt.pod)) failures[attempt.pod] = attempt.failure;
  }
  for (PodId pod = 0; pod < cluster.end_of_pods(); ++pod) {
    if (cluster.IsActive(pod) && !cluster.IsPlaced(pod))
      state.pending.push_back({cluster.pods()[pod].pod->metadata.Key(), std::string(failures[pod])});
  }
  return state;
}

}  // namespace schedlab::result
