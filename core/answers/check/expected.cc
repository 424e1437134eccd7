#include "answers/check/expected.h"

#include "simulation/replay.h"

namespace schedlab::check {
namespace {

using cluster::PodId;
using simulation::Checkpoint;
using simulation::Step;

bool IsExpectation(const Checkpoint& checkpoint) {
  return checkpoint.step && checkpoint.step->action == Step::Action::kExpect;
}

// Also if one is a later version of the other.
bool AreSame(const api::Workload* a, const api::Workload* b) {
  return a != nullptr && b != nullptr && a->metadata.name == b->metadata.name &&
         a->metadata.namespace_name == b->metadata.namespace_name && a->metadata.kind == b->metadata.kind;
}

// For each pod, the moment at which it was told to go, if it was.
std::vector<size_t> FindDepartures(const simulation::Simulation& simulation) {
  std::vector<size_t> left_at(simulation.cluster().end_of_pods(), SIZE_MAX);
  simulation::Replay past(simulation);
  for (size_t moment = 0; moment < simulation.cluster().moment(); ++moment) {
    const store::Change& change = past.ChangeAt(moment);
    if (!std::holds_alternative<store::Terminate>(change) && !std::holds_alternative<store::Delete>(change))
      continue;
    if (const auto pod = store::PodWhoseHealthChanges(change))
      left_at[*pod] = std::min(left_at[*pod], moment);
  }
  return left_at;
}

// Whether it would select any pod that the workload makes.
bool SelectsTemplate(const Checkpoint& expectation, const api::Workload& workload) {
  const Step& step = *expectation.step;
  return (step.object.kind == nullptr || AreSame(expectation.named, &workload)) && step.pod.empty() &&
         (step.namespace_name.empty() || step.namespace_name == workload.metadata.namespace_name) &&
         (!step.pods || (step.pods->Matches(workload.pod_template->metadata.labels)));
}

}  // namespace

Expected::Expected(const simulation::Simulation& simulation)
    : simulation_(simulation), covered_(simulation.cluster().end_of_pods()) {
  if (std::ranges::none_of(simulation.checkpoints(), IsExpectation)) return;
  const std::vector<size_t> left_at = FindDepartures(simulation);
  for (const Checkpoint& checkpoint : simulation.checkpoints()) {
    if (IsExpectation(checkpoint)) Take(checkpoint, left_at);
  }
}

bool Expected::Selects(const Checkpoint& expectation, PodId pod) const {
  return pod < expectation.end_of_pods &&
         expectation.step->SelectsPod(simulation_.cluster().pods()[pod].pod->metadata) &&
         (expectation.step->object.kind == nullptr ||
          AreSame(expectation.named, simulation_.WorkloadOf(pod)));
}

void Expected::Take(const Checkpoint& expectation, const std::vector<size_t>& left_at) {
  std::map<const api::Workload*, bool> all_selected;
  for (PodId pod = 0; pod < expectation.end_of_pods; ++pod) {
    const bool selected = Selects(expectation, pod);
    const bool had_left = left_at[pod] < expectation.moment;
    if (selected && (had_left || left_at[pod] == SIZE_MAX)) covered_[pod] = true;
    if (!had_left) all_selected.try_emplace(simulation_.WorkloadOf(pod), true).first->second &= selected;
  }
  for (const controllers::WorkloadStatus* status : simulation_.WorkloadsAt(expectation)) {
    const auto pods = all_selected.find(status->object.get());
    if (pods != all_selected.end() ? pods->second : SelectsTemplate(expectation, *status->object))
      seen_[status->object.get()] = status;
  }
}

bool Expected::Covers(const controllers::WorkloadStatus& status) const {
  const auto found = seen_.find(status.object.get());
  if (found == seen_.end()) return false;
  const controllers::WorkloadStatus& then = *found->second;
  return status.desired - status.ready <= then.desired - then.ready &&
         (status.state == then.state || status.state == WorkloadState::kComplete);
}

bool Expected::NeedsToStay(const Checkpoint& expectation, PodId pod, const Checkpoint& drain) const {
  if (!Selects(expectation, pod)) return false;
  const simulation::Expectation& expected = expectation.step->expectation;
  if (!expected.message.empty() && drain.failure.find(expected.message) != std::string::npos) return true;
  if (expected.evicted) {
    int64_t evicted = 0;
    for (PodId one = 0; one < drain.end_of_pods; ++one) {
      const bool kept = api::Contains(drain.kept, one);
      if (Selects(expectation, one) && (kept || simulation_.OutcomeOf(one) == PodOutcome::kEvicted))
        ++evicted;
    }
    if (evicted > expected.evicted->at_most) return true;
  }
  // Whether it allows no node but those that were drained.
  const auto is_elsewhere = [&](const api::Ref<api::Node>& node) {
    return expected.on_nodes.Matches(*node) && !drain.step->nodes.Matches(*node);
  };
  const cluster::NodeTable& nodes = simulation_.cluster().nodes();
  return expected.on_nodes.given() &&
         std::ranges::none_of(nodes.in_arrival_order(),
                              [&](cluster::NodeId node) { return is_elsewhere(nodes.RefTo(node)); });
}

bool Expected::ForeseesFailure(size_t checkpoint) const {
  const std::vector<Checkpoint>& all = simulation_.checkpoints();
  const Checkpoint& drain = all[checkpoint];
  const auto after = all.begin() + static_cast<ptrdiff_t>(checkpoint) + 1;
  const auto end = std::find_if(after, all.end(), [](const Checkpoint& one) {
    return !IsExpectation(one) && one.step->action != Step::Action::kWait;
  });
  return !drain.kept.empty() && std::ranges::all_of(drain.kept, [&](PodId pod) {
    return std::any_of(after, end, [&](const Checkpoint& one) {
      return IsExpectation(one) && NeedsToStay(one, pod, drain);
    });
  });
}

}  // namespace schedlab::check
