#include "controllers/drain.h"

#include <fmt/format.h>

#include "controllers/disruption.h"

namespace schedlab::controllers {

Evictions::Evictions(const Context& context, NodeId node)
    : node_(node), pods_(context.cluster.SortedPodsOn(node)) {
  const std::string& name = context.cluster.nodes().NameOf(node);
  context.history.unstored.DeleteFinished([&](const api::Pod& pod) { return pod.node_name == name; });
  std::erase_if(
      pods_, [&](PodId pod) { return context.PodOf(pod).BelongsToNode() || !context.cluster.IsBound(pod); });
}

bool Evictions::Continue(const Context& context, std::string_view by) {
  std::erase_if(pods_, [&](PodId pod) { return !context.cluster.Exists(pod); });
  for (const PodId pod : pods_) {
    if (!context.cluster.IsActive(pod) || !WhyNotEvictable(context, pod).empty()) continue;
    const bool managed = context.PodOf(pod).metadata.Controller() != nullptr;
    context.Stop(pod, PodOutcome::kEvicted, "Evicted",
                 fmt::format("evicted by {} {}{}", by, context.cluster.nodes().NameOf(node_),
                             managed ? "" : "; it has no controller to replace it"));
    ChargeBudgets(context, pod);
  }
  return pods_.empty();
}

std::string Evictions::ReportObstacle(const Context& context) const {
  const auto blocked = std::ranges::find_if(pods_, [&](PodId pod) { return context.cluster.IsActive(pod); });
  const api::ObjectMeta& pod = context.PodOf(blocked != pods_.end() ? *blocked : pods_.front()).metadata;
  const std::string why = blocked != pods_.end()
                              ? WhyNotEvictable(context, *blocked)
                              : "the node does not answer, so it never finishes terminating";
  context.Notify(pod, "EvictionBlocked", why);
  return fmt::format("{} keeps {}{}: {}", context.cluster.nodes().NameOf(node_), pod.Key(),
                     pods_.size() > 1 ? fmt::format(" and {} more", pods_.size() - 1) : "", why);
}

void Drain::Sync(const Context& context) {
  while (!current_ || current_->Continue(context, "the drain of")) {
    current_.reset();
    if (nodes_.empty()) return;
    current_.emplace(context, nodes_.front());
    nodes_.pop_front();
  }
}

bool Drain::OnSettled(const Context& context) {
  if (!current_) return false;
  failure_.obstacles.push_back(current_->ReportObstacle(context));
  failure_.kept.insert(failure_.kept.end(), current_->pods().begin(), current_->pods().end());
  current_.reset();
  return true;
}

extern const Factory kDrain = Make<Drain>;

}  // namespace schedlab::controllers
