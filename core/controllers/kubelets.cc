#include "controllers/kubelets.h"

#include <fmt/format.h>

#include "api/forms.h"

namespace schedlab::controllers {

Diagnostic UnknownNode(const api::Pod& pod) {
  return pod.metadata.Diagnose(
      Severity::kWarning, "unknown-node",
      fmt::format("pod {} is left out: its node {} is not in the input",
                  api::Mention(pod.metadata.Key(), api::IsNamespacedName), api::Mention(pod.node_name)),
      "spec.nodeName");
}

void Kubelets::OnChange(const Context& context, const store::Change& change) {
  if (const auto* started = std::get_if<store::Start>(&change)) {
    if (VerdictOn(started->pod) == nullptr) arrived_.push_back(started->pod);
  } else if (const auto* created = store::Match<store::Create, api::Pod>(change)) {
    if (context.cluster.StateOf(created->id).pinned) arrived_.push_back(created->id);
  }
}

// One after another, since a kubelet knows nothing of the pods that come later.
void Kubelets::Sync(const Context& context) {
  for (const PodId pod : arrived_) {
    if (context.cluster.IsPlaced(pod) || (context.cluster.Exists(pod) && Place(context, pod)))
      Admit(context.cluster, pod);
  }
  arrived_.clear();
}

bool Kubelets::Place(const Context& context, PodId pod) {
  const api::Pod& object = context.PodOf(pod);
  const NodeId node = context.cluster.nodes().Find(object.node_name);
  if (node == cluster::kNoNode) {
    context.Report(UnknownNode(object));
    context.cluster.Apply(store::Unready{pod});
    return false;
  }
  context.cluster.Apply(store::Place{pod, node});
  if (object.status.phase.empty()) context.cluster.Apply(store::Start{pod, context.now});
  return object.status.phase.empty();
}

void Kubelets::Admit(cluster::Cluster& cluster, PodId pod) {
  met_.resize(cluster.end_of_pods());
  met_[pod] = true;
  kubelet::Verdict verdict = kubelet::Admit(cluster, pod);
  for (const PodId victim : verdict.evicted) {
    evictions_[victim] = pod;
    cluster.DeletePod(victim);
  }
  if (!verdict.admitted) cluster.DeletePod(pod, /*refused=*/true);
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

extern const Factory kKubelets = Make<Kubelets>;

}  // namespace schedlab::controllers
