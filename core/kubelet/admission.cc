#include "kubelet/admission.h"

#include "kubelet/pods.h"
#include "kubelet/predicates.h"
#include "kubelet/preemption.h"

namespace schedlab::kubelet {
namespace {

// The columns also count pods that the kubelet does not know, so only a yes is certain.
bool SurelyFits(const cluster::Cluster& cluster, const cluster::PodInfo& pod, cluster::NodeId node) {
  const auto left = [&](cluster::ResourceId resource) { return cluster.Free(resource)[node]; };
  for (const auto [resource, needed] : pod.requests.needed) {
    if (needed > left(resource) + cluster::AmountOf(pod.requests.held, resource)) return false;
  }
  return left(cluster::kPods) >= 0;
}

std::optional<Refusal> MakeRoom(const api::Pod& pod, const KnownPods& known,
                                const std::vector<InsufficientResource>& lacking,
                                const config::Release& release, Verdict& verdict) {
  Requirements requirements;
  requirements.reserve(lacking.size());
  for (const InsufficientResource& one : lacking) requirements.push_back({one.resource, one.Shortfall()});
  const VictimChoice choice = ChooseVictims(pod, known.pods, requirements, release);
  if (!choice.unmet.empty()) {
    return Refusal{"UnexpectedAdmissionError",
                   "Unexpected error while attempting to recover from admission failure: preemption: error "
                   "finding a set of pods to preempt: no set of running pods found to reclaim resources: " +
                       ToString(choice.unmet)};
  }
  for (const size_t victim : choice.victims) {
    const bool fails = known.pods[victim]->metadata.annotations.Get(kAnnotationKillFails) == "true";
    (fails ? verdict.failed_kills : verdict.evicted).push_back(known.ids[victim]);
  }
  return std::nullopt;
}

std::optional<Refusal> RunGeneralPredicates(const cluster::Cluster& cluster, const cluster::PodInfo& info,
                                            cluster::NodeId node, Verdict& verdict) {
  std::optional<Refusal> misplaced = CheckPlacement(cluster, info.id, node);
  if (SurelyFits(cluster, info, node)) return misplaced;

  const api::Pod& pod = *info.pod;
  const KnownPods known = KnownPods::Beside(cluster, info.id);
  auto lacking = InsufficientResources(*pod.spec, known.pods, cluster.nodes()[node], cluster.release());
  if (const api::PodExtendedResourceClaimStatus* from_devices = pod.ExtendedResourceClaim()) {
    for (const api::ContainerExtendedResourceRequest& met : from_devices->request_mappings)
      std::erase_if(lacking,
                    [&](const InsufficientResource& one) { return one.resource == met.resource_name; });
  }
  if (lacking.empty()) return misplaced;
  if (!IsCritical(pod)) return Refusal{lacking.front().Reason(), lacking.front().Message()};
  // Nobody is evicted for a pod that would be refused all the same.
  if (misplaced) return misplaced;
  return MakeRoom(pod, known, lacking, cluster.release(), verdict);
}

}  // namespace

Verdict Admit(const cluster::Cluster& cluster, cluster::PodId pod) {
  const cluster::PodInfo& info = cluster.pods()[pod];
  const cluster::NodeId node_id = cluster.StateOf(pod).node;
  const api::Node& node = cluster.nodes()[node_id];

  // In the order of the kubelet's handlers.
  Verdict verdict;
  std::optional<Refusal> refusal;
  if (cluster.nodes().troubled().Has(node_id)) refusal = CheckPressure(*info.pod, node, cluster.release());
  if (!refusal) refusal = CheckOs(*info.pod, node);
  if (!refusal) refusal = RunGeneralPredicates(cluster, info, node_id, verdict);
  if (!refusal) refusal = CheckFeatures(*info.pod->spec, node);
  if (!refusal) return verdict;
  verdict.admitted = false;
  verdict.reason = std::move(refusal->reason);
  verdict.message = "Pod was rejected: " + refusal->message;
  return verdict;
}

}  // namespace schedlab::kubelet
