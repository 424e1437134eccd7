#include "controllers/terminations.h"

namespace schedlab::controllers {
namespace {

constexpr int64_t kDefaultGraceSeconds = 30;

}  // namespace

bool Terminations::Sync(cluster::Cluster& cluster, api::Time now) {
  for (; seen_ < cluster.journal().size(); ++seen_) {
    const auto* stopped = std::get_if<cluster::Preempt>(&cluster.journal()[seen_]);
    if (stopped == nullptr) continue;
    const auto& grace = cluster.pods()[stopped->pod].pod->spec->termination_grace_period_seconds;
    leaving_.emplace(now + api::Duration::Seconds(grace.value_or(kDefaultGraceSeconds)), stopped->pod);
  }
  const auto later = leaving_.upper_bound(now);
  if (later == leaving_.begin()) return false;
  for (auto due = leaving_.begin(); due != later; due = leaving_.erase(due)) {
    // Its kubelet may have evicted it in the meantime.
    if (cluster.IsPlaced(due->second)) cluster.Apply(cluster::Remove{due->second});
  }
  return true;
}

std::optional<api::Time> Terminations::NextDeadline() const {
  return leaving_.empty() ? std::nullopt : std::optional(leaving_.begin()->first);
}

}  // namespace schedlab::controllers
