#include "controllers/terminations.h"

namespace schedlab::controllers {
namespace {

constexpr int64_t kDefaultGraceSeconds = 30;

}  // namespace

void Terminations::Sync(const Context& context) {
  cluster::Cluster& cluster = context.cluster;
  for (; seen_ < cluster.journal().size(); ++seen_) {
    const cluster::Change& change = cluster.journal()[seen_];
    if (!std::holds_alternative<cluster::Preempt>(change) &&
        !std::holds_alternative<cluster::Terminate>(change))
      continue;
    const PodId pod = *cluster::PodWhoseHealthChanges(change);
    const auto& grace = context.PodOf(pod).spec->termination_grace_period_seconds;
    leaving_.emplace(context.now + api::Duration::Seconds(grace.value_or(kDefaultGraceSeconds)), pod);
  }
  for (auto due = leaving_.begin(); due != leaving_.end() && due->first <= context.now;
       due = leaving_.erase(due)) {
    // Its kubelet may have evicted it in the meantime.
    if (cluster.Exists(due->second) && !IsStranded(cluster, due->second))
      cluster.Apply(cluster::Delete{due->second});
  }
}

void Terminations::Release(const Context& context, PodId pod) {
  if (!context.cluster.Exists(pod) || context.cluster.IsActive(pod)) return;
  const api::Pod& object = context.PodOf(pod);
  if (!object.metadata.deletion_timestamp || IsStranded(context.cluster, pod)) return;
  context.history.departures.emplace(
      pod, Departure{PodOutcome::kDeleted, "Killing", "it was terminating in the input", object.node_name});
  leaving_.emplace(context.now, pod);
}

std::optional<api::Time> Terminations::NextDeadline() const {
  return leaving_.empty() ? std::nullopt : std::optional(leaving_.begin()->first);
}

}  // namespace schedlab::controllers
