#include "simulation/kubelets.h"

namespace schedlab::simulation {

using cluster::PodId;

void Kubelets::Sync(cluster::Cluster& cluster) {
  for (; seen_ < cluster.journal().size(); ++seen_) {
    const auto* started = std::get_if<cluster::Start>(&cluster.journal()[seen_]);
    if (started != nullptr && cluster.IsPlaced(started->pod)) Admit(cluster, started->pod);
  }
}

void Kubelets::Admit(cluster::Cluster& cluster, PodId pod) {
  met_.resize(cluster.end_of_pods());
  met_[pod] = true;
  kubelet::Verdict verdict = kubelet::Admit(cluster, pod);
  for (const PodId victim : verdict.evicted) {
    evictions_[victim] = pod;
    cluster.Apply(cluster::Delete{victim});
  }
  if (!verdict.admitted) cluster.Apply(cluster::Delete{pod, /*refused=*/true});
  const bool left = !verdict.admitted || !verdict.evicted.empty();
  if (left || !verdict.failed_kills.empty()) notable_[pod] = std::move(verdict);
}

const kubelet::Verdict* Kubelets::VerdictOn(PodId pod) const {
  if (pod >= met_.size() || !met_[pod]) return nullptr;
  const auto found = notable_.find(pod);
  return found != notable_.end() ? &found->second : &plain_;
}

const PodId* Kubelets::EvictedFor(PodId pod) const {
  const auto found = evictions_.find(pod);
  return found != evictions_.end() ? &found->second : nullptr;
}

}  // namespace schedlab::simulation
