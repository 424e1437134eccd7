#include "controllers/terminations.h"

#include <algorithm>
#include <utility>

namespace schedlab::controllers {
namespace {

constexpr int64_t kDefaultGraceSeconds = 30;

}  // namespace

void Terminations::Start(const Context& context) {
  any_held_ = std::ranges::any_of(context.store().pod_states(), &store::PodState::terminating);
}

void Terminations::OnChange(const Context& context, const store::Change& change) {
  if (const auto* told = std::get_if<store::Terminate>(&change)) {
    const auto& grace = context.PodOf(told->pod).spec->termination_grace_period_seconds;
    context.SetTimer(api::Duration::Seconds(grace.value_or(kDefaultGraceSeconds)), Runs::kAlways, told->pod);
  } else if (const auto* created = store::Match<store::Create, api::Pod>(change)) {
    any_held_ |= context.cluster.StateOf(created->id).terminating;
  }
}

void Terminations::OnStep(const Context& context, const StepNotice& step) {
  if (!any_held_) return;
  any_held_ = !step.waits;
  for (const NodeId node : step.waits ? context.cluster.nodes().in_arrival_order() : step.drains)
    Release(context, node);
}

void Terminations::Release(const Context& context, NodeId node) {
  for (const PodId pod : context.cluster.SortedPodsOn(node)) {
    if (context.cluster.IsActive(pod) || !context.PodOf(pod).metadata.deletion_timestamp) continue;
    if (IsStranded(context.cluster, pod)) {
      any_held_ = true;
      continue;
    }
    context.history.departures.emplace(
        pod, Departure{PodOutcome::kDeleted, "Killing", "it was terminating in the input",
                       context.PodOf(pod).node_name});
    due_.push_back(pod);
  }
}

void Terminations::Sync(const Context& context) {
  for (const PodId pod : std::exchange(due_, {})) {
    // Its kubelet may have evicted it in the meantime.
    if (context.cluster.Exists(pod) && !IsStranded(context.cluster, pod)) context.cluster.DeletePod(pod);
  }
}

}  // namespace schedlab::controllers
