#include <cmath>

#include "plugins/pod_topology_spread/pod_topology_spread.h"

namespace schedlab::plugins {
namespace {

Status MissingPreScore() { return MissingState("error reading", "PreScorePodTopologySpread"); }

// Visits the position of each of the nodes that is not in `set`. In most clusters there is none.
template <typename Visit>
void ForEachOutside(const Cycle& cycle, const NodeSet& set, std::span<const NodeId> nodes, Visit visit) {
  if (set == cycle.nodes().all()) return;
  for (size_t i = 0; i < nodes.size(); ++i) {
    if (!set.Has(nodes[i])) visit(i);
  }
}

}  // namespace

// A node without the label counts as having the empty value.
size_t PodTopologySpread::CountDomains(const Cycle& cycle, const cluster::Topology& topology,
                                       std::span<const NodeId> nodes) {
  const size_t most = topology.whole().domain_count + (topology.labelled() == cycle.nodes().all() ? 0 : 1);
  seen_.assign(topology.domain_limit(), 0);
  size_t count = 0;
  for (const NodeId node : nodes) {
    const cluster::DomainId domain = topology.DomainOf(node);
    if (std::exchange(seen_[domain != cluster::kNoDomain ? domain : topology.empty_value()], 1) == 0) ++count;
    if (count == most) break;
  }
  return count;
}

Status PodTopologySpread::PreScore(const Cycle& cycle, std::span<const NodeId> feasible) {
  if (const std::string error = SelectorError(cycle.spec(), api::kScheduleAnyway); !error.empty())
    return Status::Error("calculating preScoreState: obtaining pod's soft topology spread constraints: " +
                         error);
  Constraints& soft = soft_.Write(cycle);
  if (!Collect(cycle, api::kScheduleAnyway, soft)) return Status::Skip();
  scored_.assign(feasible.begin(), feasible.end());
  if (soft.labelled != cycle.nodes().all())
    std::erase_if(scored_, [&](NodeId node) { return !soft.labelled.Has(node); });
  for (Constraint& constraint : soft.list) {
    // By hostname a node counts its own pods, whatever its label says.
    const bool by_node = constraint.written->topology_key == api::kLabelHostname;
    if (by_node && cycle.scores_bare_nodes())
      constraint.counted = cycle.cluster().groups().GroupOf({cluster::PodQuery{}});
    constraint.counts = by_node ? &cycle.cluster().Count(constraint.counted, cycle.nodes().ByNode().whole(),
                                                         cluster::Terminating::kIgnored)
                                : &Count(cycle, constraint, soft.labelled);
    const size_t domains = by_node ? scored_.size() : CountDomains(cycle, *constraint.topology, scored_);
    constraint.weight = std::log(static_cast<double>(domains + 2));
  }
  return {};
}

Status PodTopologySpread::Score(const Cycle& cycle, std::span<const NodeId> nodes,
                                std::span<int64_t> scores) {
  const Constraints* soft = soft_.Read(cycle);
  if (soft == nullptr) return MissingPreScore();
  sums_.clear();
  sums_.resize(nodes.size());
  for (const Constraint& constraint : soft->list) {
    const cluster::DomainCounts& counts = *constraint.counts;
    const cluster::DomainId empty_value = counts.topology().empty_value();
    const auto slack = static_cast<double>(constraint.written->max_skew - 1);
    if (counts.InDomain(cluster::kNoDomain) == 0 && constraint.topology->labelled() == cycle.nodes().all()) {
      counts.AddTo<double>(sums_, constraint.weight, nodes, slack);
      continue;
    }
    const std::span<int64_t> pods = scores;  // Which are not needed yet.
    std::ranges::fill(pods, 0);
    counts.AddTo<int64_t>(pods, 1, nodes);
    if (const int32_t unlabelled = counts.InDomain(cluster::kNoDomain); unlabelled > 0) {
      for (size_t i = 0; i < nodes.size(); ++i)
        pods[i] += counts.topology().DomainOf(nodes[i]) == empty_value ? unlabelled : 0;
    }
    const double weight = constraint.weight;
    terms_.resize(nodes.size());
    for (size_t i = 0; i < nodes.size(); ++i) terms_[i] = (static_cast<int32_t>(pods[i]) * weight) + slack;
    ForEachOutside(cycle, constraint.topology->labelled(), nodes, [&](size_t i) { terms_[i] = 0; });
    for (size_t i = 0; i < nodes.size(); ++i) sums_[i] += terms_[i];
  }
  Round(sums_, scores);
  ForEachOutside(cycle, soft->labelled, nodes, [&](size_t i) { scores[i] = 0; });
  return {};
}

Status PodTopologySpread::NormalizeScore(const Cycle& cycle, std::span<const NodeId> nodes,
                                         std::span<int64_t> scores) {
  const Constraints* soft = soft_.Read(cycle);
  if (soft == nullptr) return MissingPreScore();
  const auto first = std::ranges::find_if(nodes, [&](NodeId node) { return soft->labelled.Has(node); });
  if (first == nodes.end()) return {};
  // Nodes that do not count must not move the extremes.
  const int64_t any = scores[first - nodes.begin()];
  ForEachOutside(cycle, soft->labelled, nodes, [&](size_t i) { scores[i] = any; });
  NormalizeMirrored(scores);
  ForEachOutside(cycle, soft->labelled, nodes, [&](size_t i) { scores[i] = 0; });
  return {};
}

}  // namespace schedlab::plugins
