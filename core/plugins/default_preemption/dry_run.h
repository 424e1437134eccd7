#pragma once

#include <span>
#include <vector>

#include "framework/node_memo.h"
#include "framework/pod_sums.h"
#include "plugins/default_preemption/candidates.h"
#include "plugins/default_preemption/tenants.h"

namespace schedlab::plugins {

// What one dry run leaves for the next. A copy starts empty.
struct DryRunMemo {
  DryRunMemo() = default;
  DryRunMemo(const DryRunMemo&) {}
  DryRunMemo& operator=(const DryRunMemo&) = delete;

  framework::NodeMemo<Option> options;
  // Where the option has a candidate that breaks no budget, and one that does. To read these is quicker.
  cluster::NodeSet sound;
  cluster::NodeSet violating;
  // When the options last held.
  uint64_t budgets_version = 0;
  api::Time now;
  framework::PodSumsCache lower{framework::PodSums::Of::kPlacedLower};
  std::vector<Tenants> tenants;  // By node.
};

// Tries the nodes, which `set` has too, from `offset` on, until there are enough candidates and one of them
// breaks no budget. The result points into `memo`.
Options DryRunPreemption(framework::Cycle& cycle, const DefaultPreemptionArgs& args,
                         std::span<const cluster::NodeId> nodes, const cluster::NodeSet& set, size_t offset,
                         framework::Diagnosis& failures, DryRunMemo& memo);

}  // namespace schedlab::plugins
