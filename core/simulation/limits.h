#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "cluster/node_table.h"
#include "simulation/input.h"

// Limits on a run as a whole. docs/limits.md lists them for users.
namespace schedlab::simulation {

// Scheduling attempts and changes to the cluster, together. It ends what cannot be foreseen.
inline constexpr size_t kMaxWork = 10'000'000;
// Up to so many, each step tries every Pending pod again.
inline constexpr size_t kRetriesInFull = 20'000;
// What a run that forgets its past may do besides, for each pod of a Load that has arrived.
inline constexpr size_t kWorkForEachArrival = 50;

// Whether what the pools, workloads, loads and steps would make is within the limits. If not, that is
// reported.
bool CheckGrowth(const Input& input, Diagnostics& diagnostics);

// The same for these DaemonSets, on the nodes as they are by now. Empty if it is.
std::string WhyTooManyDaemons(const std::vector<const api::Workload*>& workloads,
                              const cluster::NodeTable& nodes);

// Warns of the first amount that is large enough for kube-scheduler's own arithmetic to wrap.
void WarnOfHugeAmounts(const api::Objects& objects, Diagnostics& diagnostics);

}  // namespace schedlab::simulation
