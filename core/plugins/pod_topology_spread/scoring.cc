#include <algorithm>
#include <cmath>

#include "api/well_known.h"
#include "plugins/pod_topology_spread/pod_topology_spread.h"

namespace schedlab::plugins {
namespace {

Status MissingPreScore() { return MissingState("error reading", "PreScorePodTopologySpread"); }

}  // namespace

// A node without the label counts as having the empty value.
size_t PodTopologySpread::CountDomains(const cluster::Topology& topology, std::span<const NodeId> nodes) {
  seen_.assign(topology.domain_limit(), 0);
  for (const NodeId node : nodes) seen_[topology.DomainOf(node)] = 1;
  if (std::exchange(seen_[cluster::kNoDomain], 0) != 0) seen_[topology.empty_value()] = 1;
  return std::ranges::count(seen_, 1);
}

Status PodTopologySpread::PreScore(const Cycle& cycle, std::span<const NodeId> feasible) {
  if (const std::string error = SelectorError(cycle.spec(), api::kScheduleAnyway); !error.empty())
    return Status::Error("calculating preScoreState: obtaining pod's soft topology spread constraints: " +
                         error);
  Constraints& soft = soft_.Write(cycle);
  if (!Collect(cycle, api::kScheduleAnyway, soft)) return Status::Skip();
  scored_.clear();
  std::ranges::copy_if(feasible, std::back_inserter(scored_),
                       [&](NodeId node) { return soft.labelled.Has(node); });
  for (Constraint& constraint : soft.list) {
    // By hostname a node counts its own pods, whatever its label says.
    const bool by_node = constraint.written->topology_key == api::kLabelHostname;
    if (by_node && cycle.scores_bare_nodes())
      constraint.counted = cycle.cluster().groups().GroupOf({cluster::PodQuery{}});
    constraint.counts = by_node ? &cycle.cluster().Count(constraint.counted, cycle.nodes().ByNode().whole(),
                                                         cluster::Terminating::kIgnored)
                                : &Count(cycle, constraint, soft.labelled);
    const size_t domains = by_node ? scored_.size() : CountDomains(*constraint.topology, scored_);
    constraint.weight = std::log(static_cast<double>(domains + 2));
  }
  return {};
}

Status PodTopologySpread::Score(const Cycle& cycle, std::span<const NodeId> nodes,
                                std::span<int64_t> scores) {
  const Constraints* soft = soft_.Read(cycle);
  if (soft == nullptr) return MissingPreScore();
  sums_.assign(nodes.size(), 0);
  for (const Constraint& constraint : soft->list) {
    const cluster::DomainCounts& counts = *constraint.counts;
    const cluster::DomainId empty_value = counts.topology().empty_value();
    const auto slack = static_cast<double>(constraint.written->max_skew - 1);
    for (size_t i = 0; i < nodes.size(); ++i) {
      if (!constraint.topology->labelled().Has(nodes[i])) continue;
      const cluster::DomainId domain = counts.topology().DomainOf(nodes[i]);
      const int32_t pods =
          counts.InDomain(domain) + (domain == empty_value ? counts.InDomain(cluster::kNoDomain) : 0);
      sums_[i] += (pods * constraint.weight) + slack;
    }
  }
  for (size_t i = 0; i < nodes.size(); ++i)
    scores[i] = soft->labelled.Has(nodes[i]) ? std::llround(sums_[i]) : 0;
  return {};
}

Status PodTopologySpread::NormalizeScore(const Cycle& cycle, std::span<const NodeId> nodes,
                                         std::span<int64_t> scores) {
  const Constraints* soft = soft_.Read(cycle);
  if (soft == nullptr) return MissingPreScore();
  int64_t lowest = INT64_MAX;
  int64_t highest = 0;
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (!soft->labelled.Has(nodes[i])) continue;
    lowest = std::min(lowest, scores[i]);
    highest = std::max(highest, scores[i]);
  }
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (!soft->labelled.Has(nodes[i])) continue;
    scores[i] = highest == 0 ? kMaxNodeScore : kMaxNodeScore * (highest + lowest - scores[i]) / highest;
  }
  return {};
}

}  // namespace schedlab::plugins
