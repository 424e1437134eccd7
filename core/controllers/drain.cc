#include "controllers/drain.h"

#include <fmt/format.h>

#include <algorithm>

#include "api/well_known.h"

namespace schedlab::controllers {

std::vector<PodId> Drain::PodsLeft(const Context& context) const {
  std::vector<PodId> pods;
  for (const PodId pod : context.cluster.PodsOn(context.cluster.nodes().Find(nodes_.front()))) {
    const api::ObjectMeta& metadata = context.PodOf(pod).metadata;
    const api::OwnerReference* owner = metadata.Controller();
    const bool stays =
        (owner != nullptr && owner->kind == "DaemonSet") || metadata.annotations.Has(api::kAnnotationMirror);
    if (!stays && context.cluster.IsBound(pod)) pods.push_back(pod);
  }
  std::ranges::sort(pods);
  return pods;
}

void Drain::Sync(const Context& context, Disruption& disruption) {
  while (!nodes_.empty() && PodsLeft(context).empty()) nodes_.pop_front();
  if (nodes_.empty()) return;
  for (const PodId pod : PodsLeft(context)) {
    disruption.Sync(context.cluster);
    if (!context.cluster.IsActive(pod) || !Disruption::WhyNotEvictable(context.cluster, pod).empty())
      continue;
    const bool managed = context.PodOf(pod).metadata.Controller() != nullptr;
    context.Stop(pod, PodOutcome::kEvicted, "Evicted",
                 "evicted by the drain of " + nodes_.front() +
                     (managed ? "" : "; it has no controller to replace it"));
  }
}

bool Drain::GiveUp(const Context& context) {
  if (nodes_.empty()) return false;
  const std::vector<PodId> left = PodsLeft(context);
  const auto blocked = std::ranges::find_if(left, [&](PodId pod) { return context.cluster.IsActive(pod); });
  const api::ObjectMeta& pod = context.PodOf(blocked != left.end() ? *blocked : left.front()).metadata;
  const std::string why = blocked != left.end()
                              ? Disruption::WhyNotEvictable(context.cluster, *blocked)
                              : "the node does not answer, so it never finishes terminating";
  context.Notify(pod, "EvictionBlocked", why);
  obstacles_.push_back(fmt::format("{} keeps {}{}: {}", nodes_.front(), pod.Key(),
                                   left.size() > 1 ? fmt::format(" and {} more", left.size() - 1) : "", why));
  kept_.insert(kept_.end(), left.begin(), left.end());
  nodes_.pop_front();
  return true;
}

}  // namespace schedlab::controllers
