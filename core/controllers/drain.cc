#include "controllers/drain.h"

#include <fmt/format.h>

#include "controllers/disruption.h"

namespace schedlab::controllers {

void Drain::FindPods(const Context& context) {
  const cluster::Cluster& cluster = context.cluster;
  if (std::erase_if(pods_, [&](PodId pod) { return !cluster.Exists(pod); }) > 0 && pods_.empty())
    nodes_.pop_front();
  while (pods_.empty() && !nodes_.empty()) {
    const std::string& name = cluster.nodes().NameOf(nodes_.front());
    context.history.unstored.DeleteFinished([&](const api::Pod& pod) { return pod.node_name == name; });
    pods_ = cluster.SortedPodsOn(nodes_.front());
    std::erase_if(pods_,
                  [&](PodId pod) { return context.PodOf(pod).BelongsToNode() || !cluster.IsBound(pod); });
    if (pods_.empty()) nodes_.pop_front();
  }
}

void Drain::Sync(const Context& context) {
  FindPods(context);
  for (const PodId pod : pods_) {
    if (!context.cluster.IsActive(pod) || !WhyNotEvictable(context, pod).empty()) continue;
    const bool managed = context.PodOf(pod).metadata.Controller() != nullptr;
    context.Stop(pod, PodOutcome::kEvicted, "Evicted",
                 "evicted by the drain of " + context.cluster.nodes().NameOf(nodes_.front()) +
                     (managed ? "" : "; it has no controller to replace it"));
    ChargeBudgets(context, pod);
  }
}

bool Drain::OnSettled(const Context& context) {
  if (pods_.empty()) return false;
  const std::vector<PodId> left = std::exchange(pods_, {});
  const auto blocked = std::ranges::find_if(left, [&](PodId pod) { return context.cluster.IsActive(pod); });
  const api::ObjectMeta& pod = context.PodOf(blocked != left.end() ? *blocked : left.front()).metadata;
  const std::string why = blocked != left.end()
                              ? WhyNotEvictable(context, *blocked)
                              : "the node does not answer, so it never finishes terminating";
  context.Notify(pod, "EvictionBlocked", why);
  failure_.obstacles.push_back(
      fmt::format("{} keeps {}{}: {}", context.cluster.nodes().NameOf(nodes_.front()), pod.Key(),
                  left.size() > 1 ? fmt::format(" and {} more", left.size() - 1) : "", why));
  failure_.kept.insert(failure_.kept.end(), left.begin(), left.end());
  nodes_.pop_front();
  return true;
}

extern const Factory kDrain = Make<Drain>;

}  // namespace schedlab::controllers
