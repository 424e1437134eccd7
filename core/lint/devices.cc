#include <set>

#include "config/behaviours.h"
#include "lint/lint.h"
#include "lint/linter.h"

namespace schedlab::lint {
namespace {

// Whether a pod runs with a ResourceClaim that the input lacks.
bool LeavesOutClaims(const cluster::Cluster& cluster) {
  for (cluster::PodId id = 0; id < cluster.end_of_pods(); ++id) {
    const api::Pod& pod = *cluster.pods()[id].pod;
    if (!pod.metadata.IsFromCluster() || pod.status.phase != "Running") continue;
    for (const api::PodResourceClaim& entry : pod.spec->resource_claims) {
      const std::string* name = pod.ClaimName(entry);
      if (name != nullptr && !name->empty() &&
          !cluster.store().Find<api::ResourceClaim>(pod.metadata.namespace_name, *name))
        return true;
    }
  }
  return false;
}

}  // namespace

Diagnostics DoubtDevices(const simulation::Simulation& simulation) {
  const cluster::Cluster& cluster = simulation.cluster();
  if (!simulation.input().admitted.server->on_cluster() || simulation.input().scheduler_only ||
      !cluster.release().Has(config::Behaviour::kDynamicResources))
    return {};
  const bool lacks_slices = cluster.store().TableOf<api::ResourceSlice>().id_limit() == 0;
  std::optional<bool> lacks_claims;
  std::set<const api::ObjectMeta*> doubted;
  Diagnostics doubts;
  for (cluster::PodId id = 0; id < cluster.end_of_pods(); ++id) {
    if (simulation.scheduler().DecisionOn(id) == nullptr) continue;
    const api::Pod& pod = *cluster.pods()[id].pod;
    if (pod.spec->resource_claims.empty()) continue;
    if (!lacks_claims) lacks_claims = LeavesOutClaims(simulation.initial_cluster());
    if (!lacks_slices && !*lacks_claims) break;
    const api::Workload* workload = simulation.WorkloadOf(id);
    const api::ObjectMeta& owner = workload != nullptr ? workload->metadata : pod.metadata;
    if (!doubted.insert(&owner).second) continue;
    doubts.push_back(owner.Doubt(
        lacks_slices ? Sway::kBetter : Sway::kEither, "unlisted-devices",
        fmt::format("{} cannot be judged: it claims devices, and the dump {}; add the output of `kubectl get "
                    "deviceclasses,resourceslices,resourceclaims,resourceclaimtemplates -A -o json`",
                    owner.Title(),
                    lacks_slices ? "has no ResourceSlice"
                                 : "leaves out the claims of running pods, whose devices then seem free")));
  }
  return doubts;
}

}  // namespace schedlab::lint
