// A pod with no rule about other pods, volumes or devices gets the same from each in-tree PreFilter and
// PreScore as the replica before it, if nothing has happened since but that this was bound. So those are not
// run again, nor are Reserve, Permit and PreBind, which have nothing to do for it.
#include "framework/framework.h"

namespace schedlab::framework {
namespace {

bool IsEmpty(const api::PodAffinity& affinity) {
  return affinity.required.empty() && affinity.preferred.empty();
}

bool HasNoRules(const Cycle& cycle) {
  const api::PodSpec& spec = cycle.spec();
  return IsEmpty(spec.pod_affinity) && IsEmpty(spec.pod_anti_affinity) &&
         spec.topology_spread_constraints.empty() && !spec.node_affinity.required &&
         cycle.info().host_ports.empty() && !cycle.cluster().pods().TraitsOf(cycle.info().id).has_storage &&
         spec.resource_claims.empty() && cycle.cluster().devices().empty();
}

}  // namespace

// After a cycle whose scores were all flat, or of room alone.
void Framework::OfferToRepeat(const Cycle& cycle) {
  if (cycle.likeness() == 0 || !plugins_.is_in_tree() || !cycle.handle().extenders.empty() ||
      cycle.cluster().IsPlaced(cycle.info().id) || !HasNoRules(cycle))
    return;
  precedent_.serial = cycle.serial();
  precedent_.cluster = &cycle.cluster();
  precedent_.cycles = cycles_;
  precedent_.moment = cycle.cluster().moment();
  precedent_.pod = cycle.info().id;
}

bool Framework::RepeatsLastCycle(const Cycle& cycle) {
  constexpr size_t kChangesOfBinding = 2;  // A Place and a Start.
  const cluster::Cluster& cluster = cycle.cluster();
  const PodId pod = cycle.info().id;
  const PodId last = precedent_.pod;
  const bool repeats = precedent_.serial != 0 && precedent_.cluster == &cluster && !cluster.IsPlaced(pod) &&
                       cycles_ == precedent_.cycles + 1 &&
                       cluster.moment() == precedent_.moment + kChangesOfBinding && cluster.IsBound(last) &&
                       cycle.pod().spec == like_spec_ && cycle.info().shared_requests == room_requests_ &&
                       cycle.pod().node_name.empty() &&
                       cluster.groups().ClassOf(pod) == cluster.groups().ClassOf(last) &&
                       cluster.pods().TraitsOf(pod).brood == cluster.pods().TraitsOf(last).brood;
  if (!repeats) {
    precedent_.serial = 0;
    return false;
  }
  precedent_.cycles = cycles_;
  precedent_.moment = cluster.moment();
  precedent_.pod = pod;
  cycle.serial_ = precedent_.serial;
  cycle.likeness_ = likeness_;
  return true;
}

}  // namespace schedlab::framework
