#include "controllers/drain.h"

#include <fmt/format.h>

#include "controllers/disruption.h"

namespace schedlab::controllers {

std::vector<PodId> Drain::PodsLeft(const Context& context) const {
  std::vector<PodId> pods = context.cluster.SortedPodsOn(nodes_.front());
  std::erase_if(
      pods, [&](PodId pod) { return context.PodOf(pod).BelongsToNode() || !context.cluster.IsBound(pod); });
  return pods;
}

void Drain::Sync(const Context& context) {
  while (!nodes_.empty() && PodsLeft(context).empty()) nodes_.pop_front();
  if (nodes_.empty()) return;
  for (const PodId pod : PodsLeft(context)) {
    if (!context.cluster.IsActive(pod) || !WhyNotEvictable(context.cluster, pod).empty()) continue;
    const bool managed = context.PodOf(pod).metadata.Controller() != nullptr;
    context.Stop(pod, PodOutcome::kEvicted, "Evicted",
                 "evicted by the drain of " + context.cluster.nodes().NameOf(nodes_.front()) +
                     (managed ? "" : "; it has no controller to replace it"));
    ChargeBudgets(context.cluster, pod);
  }
}

bool Drain::GiveUp(const Context& context) {
  if (nodes_.empty()) return false;
  const std::vector<PodId> left = PodsLeft(context);
  const auto blocked = std::ranges::find_if(left, [&](PodId pod) { return context.cluster.IsActive(pod); });
  const api::ObjectMeta& pod = context.PodOf(blocked != left.end() ? *blocked : left.front()).metadata;
  const std::string why = blocked != left.end()
                              ? WhyNotEvictable(context.cluster, *blocked)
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
