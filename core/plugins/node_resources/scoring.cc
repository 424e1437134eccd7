#include <cmath>

#include "cluster/vectorized.h"
#include "plugins/node_resources/node_resources.h"

namespace schedlab::plugins {
namespace {

// In percent, rounded down. Above some 80Pi the product wraps round, as it does in kube-scheduler.
int64_t Utilization(int64_t requested, int64_t allocatable) {
  return static_cast<int64_t>(static_cast<uint64_t>(std::min(requested, allocatable)) * 100) / allocatable;
}

// `score_of` gives nothing for a resource that does not count.
template <typename ScoreOf, typename Divide>
void WeightedMean(std::span<const Usage> usage, std::span<const NodeId> nodes, std::span<int64_t> scores,
                  ScoreOf score_of, Divide divide) {
  for (size_t i = 0; i < nodes.size(); ++i) {
    int64_t sum = 0;
    int64_t weights = 0;
    for (const Usage& resource : usage) {
      const int64_t allocatable = resource.allocatable[nodes[i]];
      if (allocatable == 0) continue;
      const std::optional<int64_t> score = score_of(resource.WithPod(nodes[i]), allocatable);
      if (!score) continue;
      sum += *score * resource.weight;
      weights += resource.weight;
    }
    scores[i] = weights == 0 ? 0 : divide(sum, weights);
  }
}

using Sums = std::array<double, kBlockOfNodes>;

// Returns whether that was exact.
template <typename Nodes>
SCHEDLAB_VECTORIZED bool AddShares(const Usage& usage, Nodes nodes, bool of_free, double* __restrict sums,
                                   double* __restrict weights) {
  const auto [allocatable_on, requested_on, request, whole_weight, resource] = usage;
  const auto weight = static_cast<double>(whole_weight);
  cluster::SmallAmounts small;
  for (size_t i = 0; i < nodes.size(); ++i) {
    const double allocatable = small(allocatable_on[nodes[i]]);
    const double with_pod = small(requested_on[nodes[i]] + request);
    const double used = with_pod < allocatable ? with_pod : allocatable;
    const double share = (of_free ? allocatable - used : used) * 100 / (allocatable > 1 ? allocatable : 1);
    sums[i] += static_cast<int32_t>(share) * weight;
    weights[i] += allocatable > 0 ? weight : 0;
  }
  return small.were_small();
}

SCHEDLAB_VECTORIZED void Divide(const Sums& __restrict sums, const Sums& __restrict weights,
                                std::span<int64_t> scores) {
  for (size_t i = 0; i < scores.size(); ++i)
    scores[i] = static_cast<int32_t>(sums[i] / (weights[i] > 1 ? weights[i] : 1));
}

SCHEDLAB_VECTORIZED NodeRange FindRange(std::span<const NodeId> nodes) {
  NodeId lowest = UINT32_MAX;
  NodeId highest = 0;
  for (const NodeId node : nodes) {
    lowest = node < lowest ? node : lowest;
    highest = node > highest ? node : highest;
  }
  return {lowest, size_t{highest} - lowest + 1};
}

// The weighted mean of the percentages that are free, or else used.
void MeanShare(std::span<const Usage> usage, std::span<const NodeId> all, std::span<int64_t> all_scores,
               bool of_free) {
  const auto quick = [&]<typename Nodes>(Nodes nodes, std::span<int64_t> scores) {
    Sums sums;
    Sums weights;
    std::fill_n(sums.begin(), nodes.size(), 0);
    std::fill_n(weights.begin(), nodes.size(), 0);
    for (const Usage& resource : usage) {
      if (resource.weight < 0 || resource.weight > INT32_MAX || resource.requested.empty() ||
          !cluster::Vectorized<AddShares<Nodes>>(resource, nodes, of_free, sums.data(), weights.data()))
        return false;
    }
    cluster::Vectorized<Divide>(sums, weights, scores);
    return true;
  };
  const auto share = [&](int64_t requested, int64_t allocatable) {
    return Utilization(of_free ? std::max<int64_t>(allocatable - requested, 0) : requested, allocatable);
  };
  ScoreInBlocks(all, all_scores, quick,
                [&](auto nodes, auto scores) { WeightedMean(usage, nodes, scores, share, std::divides()); });
}

}  // namespace

NodeRange RangeOf(std::span<const NodeId> nodes) { return cluster::Vectorized<FindRange>(nodes); }

int64_t Interpolate(std::span<const UtilizationShapePoint> shape, int64_t utilization) {
  constexpr int64_t kMaxShapeScore = 10;
  const auto score = [&](size_t point) { return shape[point].score * (kMaxNodeScore / kMaxShapeScore); };
  size_t above = 0;
  while (above < shape.size() && shape[above].utilization < utilization) ++above;
  if (above == 0) return score(0);
  const size_t below = above - 1;
  if (above == shape.size()) return score(below);
  return score(below) + ((score(above) - score(below)) * (utilization - shape[below].utilization) /
                         (shape[above].utilization - shape[below].utilization));
}

void ListUsage(const Cycle& cycle, const std::vector<ResourceSpec>& resources, Requests kind,
               std::vector<Usage>& out) {
  const cluster::Cluster& cluster = cycle.cluster();
  const bool stand_ins = kind == Requests::kWithStandIns;
  const cluster::Amounts& requests = stand_ins ? cycle.info().requests.scored : cycle.info().requests.held;
  out.clear();
  for (const auto& [name, weight] : resources) {
    const auto resource = cluster.pods().resources().Find(name);
    if (!resource || *resource == cluster::kPods) continue;
    const int64_t request = AmountOf(requests, *resource);
    if (request == 0 && *resource >= cluster::kFirstScalarResource) continue;
    out.push_back({cluster.Allocatable(*resource),
                   stand_ins ? cluster.NonZeroRequested(*resource) : cluster.Requested(*resource), request,
                   weight, *resource});
    if (cycle.scores_bare_nodes()) out.back().requested = {};
  }
}

void ScoreByStrategy(const ScoringStrategy& strategy, std::span<const Usage> usage,
                     std::span<const NodeId> nodes, std::span<int64_t> scores) {
  if (const bool least = strategy.type == "LeastAllocated"; least || strategy.type == "MostAllocated") {
    MeanShare(usage, nodes, scores, /*of_free=*/least);
  } else {
    const auto shaped = [&](int64_t requested, int64_t allocatable) {
      const int64_t score =
          Interpolate(*strategy.shape, requested > allocatable ? 100 : Utilization(requested, allocatable));
      return score > 0 ? std::optional(score) : std::nullopt;
    };
    const auto rounded = [](int64_t sum, int64_t weights) {
      return std::llround(static_cast<double>(sum) / static_cast<double>(weights));
    };
    WeightedMean(usage, nodes, scores, shaped, rounded);
  }
}

}  // namespace schedlab::plugins
