#pragma once

#include <string>
#include <vector>

#include "plugins/dynamic_resources/state.h"

// What the scheduler writes to claims.
namespace schedlab::plugins::dra {

// The allocations that Reserve has assumed for one pod.
struct Reservation {
  std::vector<std::string> claims;               // Of the pod's own, by name, until they are final.
  api::PodExtendedResourceClaimStatus extended;  // Without a name if no claim was made.
  // The pod has claims, and its node lists all the extended resources that a class supplies. kube-scheduler
  // then makes a claim without requests, and fails to record it.
  bool has_empty_claim = false;
};

// For a node on which the search finds a solution. The devices are held from then on, and the claims that get
// them are reserved for the pod.
Reservation Assume(framework::Cycle& cycle, State& state, cluster::NodeId node);
// Makes the allocations final, and reserves the pod's other claims for it.
framework::Status Confirm(framework::Cycle& cycle, Reservation& reservation);
// An allocation that is final stays.
void Withdraw(framework::Cycle& cycle, const Reservation& reservation);
void Deallocate(cluster::Cluster& cluster, const api::ResourceClaim& claim);

}  // namespace schedlab::plugins::dra
