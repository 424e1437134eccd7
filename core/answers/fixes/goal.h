#pragma once

#include <string>
#include <vector>

#include "answers/explain/narrate.h"
#include "answers/fixes/causes/lead.h"
#include "result/result.h"

// What a fix has to achieve, and what stands in its way in a run.
namespace schedlab::fixes {

struct Goal {
  std::string namespace_name;
  std::string pod;    // The one that was asked about. It may have another name in an edited run.
  std::string owner;  // NAMESPACE/KIND/NAME of its workload, or of itself.
  Document document;
  bool of_drain = false;  // Its pods are to be evicted, and not placed.
};

std::string OwnerKeyOf(const PodResult& pod);
std::string OwnerKeyOf(const WorkloadResult& workload);
std::string OwnerKeyOf(const simulation::Simulation& simulation, PodId pod);

// Those that a drain or an upgrade could not evict, and that are there still.
std::vector<PodId> KeptPods(const simulation::Simulation& simulation);
// The pods that have their nodes, and for whose readiness a rollout waits.
std::vector<PodId> StallingPods(const simulation::Simulation& simulation);

// Nothing if all is well with it.
std::optional<Goal> GoalOf(const simulation::Simulation& simulation, const Documents& documents,
                           const answers::FoundPod& found);

// Of the subject's pod or workload, if the API server refuses it or its pods.
Lead InvestigateRefused(const Subject& subject);

// `waiting` is how many of the owner's pods lack a node.
std::vector<Remedies> Propose(const Goal& goal, const Documents& documents,
                              const simulation::Simulation& simulation, const Result& result, size_t waiting,
                              bool edited);

}  // namespace schedlab::fixes
