#pragma once

#include <vector>

#include <optional>
#include <span>
#include <string>
#include "apiserver/admit.h"
#include "config/configuration.h"
#include "config/resolve_plugins.h"
#include "result/result.h"
#include "simulation/simulation.h"

namespace schedlab::result {

// The pods that the run decided or changed. Of several that had one name in turn, only the last.
std::vector<cluster::PodId> ListPods(const simulation::Simulation& simulation);
// Of those.
bool AnyIsUnschedulable(const simulation::Simulation& simulation);

// The result for each of `pods` that the run has decided on or changed, in the same order.
std::vector<PodResult> SummarizePods(const simulation::Simulation& simulation,
                                     const std::vector<cluster::PodId>& pods, bool explain);

// Its allocated claims. None unless it is on a node.
std::vector<ClaimResult> SummarizeClaims(const cluster::Cluster& cluster, cluster::PodId id);

// With the nodes that have come and gone since the cluster was `base`.
std::vector<PoolResult> SummarizePools(const simulation::Simulation& simulation,
                                       const cluster::Cluster& base);
// The same, for only the pools in which some have.
std::vector<PoolResult> ChangedPools(const simulation::Simulation& simulation, const cluster::Cluster& base);
// Says which pools were read off the nodes, and what they lack, unless that has been said.
void NoteMissingBounds(const autoscaler::Pools& pools, Diagnostics& diagnostics);

PodResult Summarize(const apiserver::RejectedPod& pod);

// Sorts by place, and keeps one of those that say the same of one place, as the nodes of a pool do.
void Tidy(Diagnostics& diagnostics);
// Kubernetes quotes any value that it refuses, and a URL in the wrong place may have a password.
void HideAddresses(Diagnostics& diagnostics);

// What happened in a run and when, read off its journal.
std::vector<WorkloadResult> SummarizeWorkloads(const std::vector<controllers::WorkloadStatus>& statuses);
std::vector<StepResult> SummarizeSteps(const simulation::Simulation& simulation);
std::vector<Event> ListEvents(const simulation::Simulation& simulation);
std::optional<ClusterState> StateAfter(const simulation::Simulation& simulation, size_t step);

// A v1 KubeSchedulerConfiguration that leaves nothing to a default or to multiPoint. `plugins` has an entry
// for each profile.
std::string ConfigurationToJson(const config::Configuration& configuration,
                                std::span<const config::ResolvedPlugins> plugins);

}  // namespace schedlab::result
