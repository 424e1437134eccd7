#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "config/plugin_args.h"
#include "framework/plugin.h"

namespace schedlab::plugins {

struct DefaultPreemptionArgs : config::Args {
  int32_t min_candidate_nodes_percentage = 10;
  int32_t min_candidate_nodes_absolute = 100;

  std::vector<config::Argument> Members() override {
    return {{"minCandidateNodesPercentage", min_candidate_nodes_percentage},
            {"minCandidateNodesAbsolute", min_candidate_nodes_absolute}};
  }
  void Validate(const api::Path& path, api::FieldErrors& errors) const override;
};

using Candidate = framework::PreemptionCandidate;

// Whether the cycle's profile runs DefaultPreemption.
bool Preempts(const framework::Cycle& cycle);

// Why the pod may not preempt now, or an empty string.
std::string_view Ineligibility(const framework::Cycle& cycle, const framework::Diagnosis& diagnosis);

// Of some nodes of one word of a NodeSet, which have no pod of a lower priority.
framework::Rejection NoVictims(size_t word, uint64_t nodes);

// Removes every pod of lower priority, and then spares as many as still leave room. Where that cannot
// help, the cause goes into `failures`.
std::optional<Candidate> SelectVictimsOnNode(framework::Cycle& cycle, cluster::NodeId node,
                                             framework::Diagnosis& failures);

// Less is better, and each figure counts only among candidates that are equal in those before it: broken
// budgets, the victims' highest priority, their sum of priorities, their number, and how long the foremost
// has run.
using Harm = std::array<int64_t, 5>;
Harm HarmOf(framework::Cycle& cycle, const Candidate& candidate);

// What preemption on one node would come to.
struct alignas(64) Option {
  // A search reads only these two of most options, and so one line of the processor's cache.
  Harm harm{};
  cluster::NodeId node = cluster::kNoNode;
  std::optional<Candidate> candidate;
  std::vector<framework::Rejection> failures;  // Why there is no candidate.
};

// Options that have a candidate.
using Options = std::vector<const Option*>;

std::vector<Candidate> CandidatesOf(const Options& options);

// Of at least one option, keeps those that do the least harm, which is usually one.
void KeepBest(Options& options);

}  // namespace schedlab::plugins
