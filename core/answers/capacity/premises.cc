#include "answers/capacity/premises.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "answers/census.h"
#include "api/well_known.h"
#include "kubelet/pods.h"
#include "kubelet/predicates.h"

namespace schedlab::answers {
namespace {

bool IsOrdinalLabel(std::string_view key) { return key == api::kLabelPodName || key == api::kLabelPodIndex; }

bool NamesOrdinal(const std::optional<api::LabelSelector>& selector) {
  return selector &&
         (std::ranges::any_of(selector->match_labels,
                              [](const auto& one) { return IsOrdinalLabel(one.first); }) ||
          std::ranges::any_of(selector->match_expressions, IsOrdinalLabel, &api::Requirement::key));
}

// Whether a hard rule tells one pod of a StatefulSet from another.
bool TellsOrdinalsApart(const api::PodSpec& spec) {
  const auto names_one = [](const auto& rule) {
    return NamesOrdinal(rule.label_selector) || std::ranges::any_of(rule.match_label_keys, IsOrdinalLabel);
  };
  return std::ranges::any_of(spec.pod_affinity.required, names_one) ||
         std::ranges::any_of(spec.pod_anti_affinity.required, names_one) ||
         std::ranges::any_of(spec.topology_spread_constraints, names_one);
}

}  // namespace

Premises::Premises(const Run& base) {
  const simulation::Simulation& simulation = *base.simulation();
  const simulation::Input& input = simulation.input();
  may_hold_ = base.options().registry == nullptr && simulation.scheduler().handle().extenders.empty() &&
              input.stand_ins.empty() && input.loads.empty() && !input.scheduler_only && !input.legacy &&
              !simulation.pools().any_managed() && simulation.cluster().nominated_nodes().Count() == 0;
  // At each step it would try again, and might take some of the room.
  may_hold_ &= !simulation.AnyWorkloadHasStopped(/*refused=*/false);
  any_refused_ = simulation.AnyWorkloadHasStopped(/*refused=*/true);
  if (!may_hold_) return;
  SurveyNodes(simulation.cluster().nodes());
  SurveyPods(simulation);
  SurveyStorage(simulation.cluster());
}

void Premises::SurveyNodes(const cluster::NodeTable& nodes) {
  fickle_ = nodes.unreachable();
  for (const auto& [taint, tainted] : nodes.taints()) {
    if (taint.effect == api::kNoExecute) fickle_ |= tainted;
  }
  std::map<std::pair<std::string_view, std::vector<std::string_view>>, size_t> places;
  for (const cluster::NodeId node : nodes.in_arrival_order()) {
    const auto [place, is_new] =
        places.try_emplace({kubelet::OsOf(nodes[node]), kubelet::PressuresOn(nodes[node])}, kubelets_.size());
    if (is_new) kubelets_.emplace_back(node, nodes.None());
    kubelets_[place->second].second.Add(node);
  }
}

void Premises::SurveyPods(const simulation::Simulation& simulation) {
  const cluster::Cluster& cluster = simulation.cluster();
  for (cluster::PodId id = 0; id < cluster.end_of_pods(); ++id) {
    if (!cluster.Exists(id)) continue;
    const api::Pod& pod = *cluster.pods()[id].pod;
    ordinals_matter_ |= TellsOrdinalsApart(*pod.spec);
    if (cluster.IsPlaced(id)) continue;
    highest_waiting_ = std::max(highest_waiting_, cluster.pods()[id].priority);
    const scheduler::Decision* decision = simulation.scheduler().DecisionOn(id);
    if (decision == nullptr) continue;
    // New replicas might let it in, and it would take some of their room.
    const framework::Grounds grounds = decision->grounds | decision->preemption_grounds;
    may_hold_ &= !grounds.Has(framework::Ground::kPodAffinity);
    if (grounds.Has(framework::Ground::kSpread)) waiting_for_spread_.insert(pod.metadata.namespace_name);
  }
}

void Premises::SurveyStorage(const cluster::Cluster& cluster) {
  const cluster::Storage storage = cluster.storage();
  const auto is_free = [&](const api::PersistentVolume& volume) {
    const auto claim = volume.claim_ref
                           ? storage.FindClaim(volume.claim_ref->namespace_name, volume.claim_ref->name)
                           : nullptr;
    return !claim || claim->spec.volume_name != volume.metadata.name;
  };
  storage_is_endless_ = !storage.Any<api::CsiNode>([](const api::CsiNode&) { return true; }) &&
                        !storage.Any<api::CsiDriver>([](const auto& one) { return one.storage_capacity; }) &&
                        !storage.Any<api::PersistentVolume>(is_free);
  if (!storage_is_endless_) return;
  std::set<std::pair<std::string_view, std::string>> used;
  for (cluster::PodId id = 0; id < cluster.end_of_pods(); ++id) {
    if (!cluster.IsActive(id)) continue;
    const api::Pod& pod = *cluster.pods()[id].pod;
    for (const api::Volume& volume : pod.spec->volumes) {
      if (std::string name = pod.ClaimName(volume); !name.empty())
        used.emplace(pod.metadata.namespace_name, std::move(name));
    }
  }
  cluster.store().ForEach<api::PersistentVolumeClaim>([&](const auto& claim) {
    if (!used.contains({claim->metadata.namespace_name, claim->metadata.name}))
      with_idle_claims_.insert(claim->metadata.namespace_name);
  });
}

bool Premises::GetVolumesOfTheirOwn(const api::Pod& first, const api::Pod& second) const {
  const bool are_new = storage_is_endless_ && !with_idle_claims_.contains(first.metadata.namespace_name);
  return std::ranges::equal(first.spec->volumes, second.spec->volumes,
                            [&](const auto& one, const auto& other) {
                              const std::string name = first.ClaimName(one);
                              return name.empty() || (are_new && name != second.ClaimName(other));
                            });
}

bool Premises::HoldFor(const simulation::Simulation& probe, cluster::PodId first,
                       cluster::PodId second) const {
  const cluster::Cluster& cluster = probe.cluster();
  const api::Pod& pod = *cluster.pods()[first].pod;
  const api::Workload* workload = probe.WorkloadOf(first);
  const std::string& home = pod.metadata.namespace_name;
  if (workload == nullptr || workload->job || workload->strategy.partition > 0) return false;
  if (workload->metadata.kind == "StatefulSet" && (ordinals_matter_ || TellsOrdinalsApart(*pod.spec)))
    return false;
  return cluster.store().quotas().In(home).empty() && !waiting_for_spread_.contains(home) &&
         GetVolumesOfTheirOwn(pod, *cluster.pods()[second].pod);
}

bool Premises::HoldOn(const framework::Cycle& cycle, const cluster::NodeSet& nodes) const {
  const api::Pod& pod = cycle.pod();
  cluster::NodeSet doubtful = cycle.nodes().all();
  doubtful -= cycle.nodes().RequiredBy(cycle.spec());
  doubtful |= fickle_;
  for (const auto& [example, alike] : kubelets_) {
    const api::Node& node = cycle.nodes()[example];
    if (kubelet::CheckPressure(pod, node, cycle.cluster().release()) || kubelet::CheckOs(pod, node) ||
        kubelet::CheckFeatures(cycle.spec(), node))
      doubtful |= alike;
  }
  doubtful &= nodes;
  // A volume that is made before its pod is placed has a reach of its own.
  const auto is_made_already = [&](const api::Volume& volume) {
    const auto claim =
        cycle.cluster().storage().FindClaim(pod.metadata.namespace_name, pod.ClaimName(volume));
    return claim && !claim->spec.volume_name.empty();
  };
  return doubtful.Count() == 0 && cycle.info().host_ports.empty() &&
         std::ranges::none_of(cycle.spec().volumes, is_made_already);
}

bool Premises::HoldForPreemption(const framework::Cycle& cycle) const {
  // A victim frees quota. A critical one would come back, and its kubelet would evict others for it.
  return !any_refused_ && highest_waiting_ < cycle.info().priority && !kubelet::IsCritical(cycle.pod());
}

}  // namespace schedlab::answers
