#include "answers/pool_answers.h"

#include "autoscaler/karpenter/provisioner.h"

namespace schedlab::answers {

std::vector<std::vector<autoscaler::PoolAnswer>> AskPools(const simulation::Simulation& simulation,
                                                          std::span<const cluster::PodId> pods) {
  const autoscaler::Pools& pools = simulation.pools();
  autoscaler::Snapshot snapshot = simulation.TakeSnapshot();
  autoscaler::ScaleUp scale_up(snapshot, pools);
  autoscaler::karpenter::Provisioner karpenter(snapshot, pools, scale_up.census());
  std::vector<std::string> ignored;
  for (const cluster::PodId pod : pods) {
    if (snapshot.cluster().IsPlaced(pod)) snapshot.Unschedule(pod);
    ignored.push_back(scale_up.WhyIgnored(pod));
    if (!ignored.back().empty() || snapshot.Schedule(pod) == cluster::kNoNode) continue;
    snapshot.Unschedule(pod);
    ignored.back() =
        "by the default filters, which are all that an autoscaler runs, it fits on a node that is there";
  }
  std::vector<std::vector<autoscaler::PoolAnswer>> answers(pools.all().size());
  for (size_t pool = 0; pool < answers.size(); ++pool) {
    if (!pools[pool].karpenter) answers[pool] = scale_up.Ask(pool, pods, /*in_full=*/true);
    for (size_t i = 0; i < pods.size(); ++i) {
      if (pools[pool].karpenter) answers[pool].push_back(karpenter.Ask(pool, pods[i]));
      const bool heeds_all = pools[pool].karpenter && snapshot.IsExpendable(pods[i]);
      if (!ignored[i].empty() && !heeds_all && answers[pool][i].verdict != PoolVerdict::kNotAutoscaled)
        answers[pool][i] = {PoolVerdict::kPodIgnored, {}, ignored[i]};
    }
  }
  return answers;
}

}  // namespace schedlab::answers
