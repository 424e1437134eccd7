#include "controllers/taint_eviction.h"

#include <algorithm>
#include <utility>

#include "api/well_known.h"

namespace schedlab::controllers {

void TaintEviction::Wake(const Context& context, api::Duration waited) {
  if (std::exchange(dormant_, nullptr) != nullptr) JudgeAll(context, waited);
}

std::optional<TaintEviction::Timer> TaintEviction::Judge(const Context& context, PodId pod,
                                                         api::Duration waited) const {
  if (!context.cluster.IsActive(pod) || !context.cluster.IsBound(pod)) return std::nullopt;
  const api::Pod& object = context.PodOf(pod);
  const api::Node& node = context.cluster.nodes()[context.cluster.StateOf(pod).node];
  std::optional<Timer> first;
  for (const api::Taint& taint : node.taints) {
    if (taint.effect != api::kNoExecute || object.metadata.annotations.Has(api::kAnnotationMirror)) continue;
    const NodeId given = dormant_ != nullptr ? dormant_->Find(node.metadata.name) : cluster::kNoNode;
    if (given != cluster::kNoNode && api::Contains((*dormant_)[given].taints, taint)) continue;
    // Only the first toleration that matches counts.
    const auto& tolerations = object.spec->tolerations;
    const auto used =
        std::ranges::find_if(tolerations, [&](const auto& one) { return one.Tolerates(taint); });
    const std::optional<int64_t> seconds = used != tolerations.end() ? used->toleration_seconds : 0;
    if (!seconds) continue;
    const api::Duration due{waited.nanoseconds +
                            api::Duration::Seconds(std::max<int64_t>(0, *seconds)).nanoseconds};
    if (!first || due < first->due) first = {due, taint.ToString()};
  }
  return first;
}

void TaintEviction::JudgeAll(const Context& context, api::Duration waited) {
  const std::map<PodId, Timer> running = std::exchange(timers_, {});
  for (const auto& [taint, nodes] : context.cluster.nodes().taints()) {
    if (taint.effect != api::kNoExecute) continue;
    nodes.ForEach([&](NodeId node) {
      for (const PodId pod : context.cluster.PodsOn(node)) {
        const std::optional<Timer> timer = Judge(context, pod, waited);
        const auto known = running.find(pod);
        // A timer that runs is not set anew, unless the pod must go at once.
        if (timer) timers_[pod] = known != running.end() && timer->due > waited ? known->second : *timer;
      }
    });
  }
  next_ = waited;
}

void TaintEviction::Sync(const Context& context, api::Duration waited) {
  for (; seen_ < context.cluster.journal().size(); ++seen_) {
    const cluster::Change& change = context.cluster.journal()[seen_];
    if (std::holds_alternative<cluster::SetNodes>(change)) JudgeAll(context, waited);
    const auto* started = std::get_if<cluster::Start>(&change);
    if (const auto timer = started != nullptr ? Judge(context, started->pod, waited) : std::nullopt) {
      timers_.emplace(started->pod, *timer);
      next_ = std::min(next_.value_or(timer->due), timer->due);
    }
  }
  if (!next_ || *next_ > waited) return;
  next_.reset();
  for (auto at = timers_.begin(); at != timers_.end();) {
    const auto& [pod, timer] = *at;
    if (timer.due > waited) {
      next_ = std::min(next_.value_or(timer.due), timer.due);
      ++at;
    } else {
      context.Stop(pod, PodOutcome::kEvicted, "TaintManagerEviction",
                   "Taint manager: deleting due to NoExecute taint " + timer.taint);
      at = timers_.erase(at);
    }
  }
}

}  // namespace schedlab::controllers
