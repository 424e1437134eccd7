#include "plugins/dynamic_resources/state.h"

#include <algorithm>

#include "config/behaviours.h"

namespace schedlab::plugins::dra {

void State::Read(const framework::Cycle& cycle) {
  quests_.clear();
  filtered = met_limit = false;
  // An explanation runs PreFilter twice in a cycle, whose rejections point at these.
  if (std::exchange(errors_cycle, cycle.serial()) != cycle.serial()) errors.clear();
  traced_steps = 0;
  extended.Read(cycle.cluster(), cycle.info());
  obstacle = FindClaims(cycle.cluster(), cycle.pod(), claims);
  if (!obstacle) obstacle = CheckClaims(cycle.cluster(), claims);
  unavailable.assign(claims.size(), 0);
  if (!obstacle) return;
  claims.clear();
  extended.supplied.clear();
}

const Quest& State::FindQuest(const framework::Cycle& cycle, cluster::NodeId node) {
  const cluster::Cluster& cluster = cycle.cluster();
  from_devices_.clear();
  for (const SuppliedResource& one : extended.supplied)
    from_devices_.push_back(LeavesToDevices(cluster, one.resource, node));
  // With the fault, a search for anything is one for all of them.
  if (!cluster.release().Has(config::Behaviour::kExtendedResourceOnce) &&
      (!claims.empty() || api::Contains(from_devices_, 1)))
    std::ranges::fill(from_devices_, 1);
  if (const auto known = std::ranges::find(quests_, from_devices_, &Quest::from_devices);
      known != quests_.end())
    return *known;

  Quest quest{from_devices_};
  std::vector<api::Ref<api::ResourceClaimSpec>> specs;
  for (const PodClaim& claim : claims) {
    if (!claim.allocated()) specs.push_back(claim.object->spec);
  }
  std::vector<SuppliedResource> wanted;
  for (size_t at = 0; at < from_devices_.size(); ++at) {
    if (from_devices_[at] != 0) wanted.push_back(extended.supplied[at]);
  }
  if (!wanted.empty()) {
    quest.extended = ClaimFor(cluster, cycle.spec(), wanted);
    specs.push_back(quest.extended.spec);
  }
  if (!specs.empty()) quest.verdicts = memo_.For(cluster, specs);
  return quests_.emplace_back(std::move(quest));
}

std::vector<std::string> State::KeysOfDemand(const api::Pod& pod) const {
  std::vector<std::string> keys;
  for (const PodClaim& claim : claims) {
    if (!claim.allocated()) keys.push_back(claim.object->metadata.Key());
  }
  keys.push_back(pod.metadata.namespace_name + "/<extended-resources>");
  return keys;
}

}  // namespace schedlab::plugins::dra
