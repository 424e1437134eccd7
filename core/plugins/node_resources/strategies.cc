#include "plugins/node_resources/strategies.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <optional>

#include "framework/plugin.h"

namespace schedlab::plugins {
namespace {

using framework::kMaxNodeScore;

constexpr int64_t kMaxShapeScore = 10;

// In percent, rounded down. Above some 80Pi the product wraps round, as it does in kube-scheduler.
int64_t Utilization(int64_t requested, int64_t allocatable) {
  return static_cast<int64_t>(static_cast<uint64_t>(std::min(requested, allocatable)) * 100) / allocatable;
}

int64_t Interpolate(std::span<const config::UtilizationShapePoint> shape, int64_t utilization) {
  const auto score = [&](size_t point) { return shape[point].score * (kMaxNodeScore / kMaxShapeScore); };
  size_t above = 0;
  while (above < shape.size() && shape[above].utilization < utilization) ++above;
  if (above == 0) return score(0);
  const size_t below = above - 1;
  if (above == shape.size()) return score(below);
  return score(below) + ((score(above) - score(below)) * (utilization - shape[below].utilization) /
                         (shape[above].utilization - shape[below].utilization));
}

// `score_of` gives nothing for a resource that does not count.
template <typename ScoreOf, typename Divide>
void WeightedMean(std::span<const Usage> usage, std::span<const cluster::NodeId> nodes,
                  std::span<int64_t> scores, ScoreOf score_of, Divide divide) {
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

}  // namespace

void ScoreByStrategy(const config::ScoringStrategy& strategy, std::span<const Usage> usage,
                     std::span<const cluster::NodeId> nodes, std::span<int64_t> scores) {
  if (strategy.type == "LeastAllocated") {
    const auto free = [](int64_t requested, int64_t allocatable) {
      return Utilization(std::max<int64_t>(allocatable - requested, 0), allocatable);
    };
    WeightedMean(usage, nodes, scores, free, std::divides());
  } else if (strategy.type == "MostAllocated") {
    const auto used = [](int64_t requested, int64_t allocatable) {
      return Utilization(requested, allocatable);
    };
    WeightedMean(usage, nodes, scores, used, std::divides());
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
