#pragma once

#include <array>
#include <span>

#include "cluster/columns.h"
#include "plugins/node_resources/args.h"
#include "plugins/plugins.h"

// What the plugins that weigh resources share.
namespace schedlab::plugins {

// One resource that a scorer weighs.
struct Usage {
  std::span<const int64_t> allocatable;
  std::span<const int64_t> requested;  // Empty where nodes are scored as bare.
  int64_t request;                     // The pod's own.
  int64_t weight;
  cluster::ResourceId resource;

  int64_t WithPod(NodeId node) const { return requested.empty() ? request : requested[node] + request; }
};

inline constexpr size_t kBlockOfNodes = 512;

// Ids that follow one another.
struct NodeRange {
  size_t first;
  size_t count;

  size_t operator[](size_t index) const { return first + index; }
  size_t size() const { return count; }
};

// The shortest that has them all.
NodeRange RangeOf(std::span<const NodeId> nodes);

// Offers the nodes and their scores to `quick` at most a block at a time, and to `plain` those that it turns
// down. Where they are most of a NodeRange, `quick` gets that: to read columns straight through is far
// quicker.
template <typename Quick, typename Plain>
void ScoreInBlocks(std::span<const NodeId> all, std::span<int64_t> all_scores, Quick quick, Plain plain) {
  constexpr size_t kMost = kBlockOfNodes / 2;
  constexpr size_t kFewest = 16;
  for (size_t first = 0; first < all.size(); first += kMost) {
    const auto nodes = all.subspan(first, std::min(all.size() - first, kMost));
    const auto scores = all_scores.subspan(first, nodes.size());
    const NodeRange range = nodes.size() >= kFewest ? RangeOf(nodes) : NodeRange{0, SIZE_MAX};
    std::array<int64_t, kBlockOfNodes> of_range;
    if (range.count <= 2 * nodes.size() && quick(range, std::span(of_range).first(range.count))) {
      for (size_t i = 0; i < nodes.size(); ++i) scores[i] = of_range[nodes[i] - range.first];
    } else if (!quick(nodes, scores)) {
      plain(nodes, scores);
    }
  }
}

enum class Requests : uint8_t { kAsWritten, kWithStandIns };

// Leaves out a scalar resource that the pod does not ask for. Scorers pass over one that a node lacks.
void ListUsage(const Cycle& cycle, const std::vector<ResourceSpec>& resources, Requests kind,
               std::vector<Usage>& out);

// For extended resources that a DeviceClass supplies: a node that has none counts with its devices. Those can
// change while the node's version stands, so such scores are not of room alone.
class DeviceUsage {
 public:
  static bool Applies(const Cycle& cycle, const std::vector<ResourceSpec>& resources);
  // Points what ListUsage gave to columns of its own, which hold for these nodes until the next call.
  void Count(const Cycle& cycle, std::span<const NodeId> nodes, std::span<Usage> usage);

 private:
  std::vector<std::vector<int64_t>> columns_;
};

// NodeResourcesFit's score of each node: a weighted mean of one score for each resource.
void ScoreByStrategy(const ScoringStrategy& strategy, std::span<const Usage> usage,
                     std::span<const NodeId> nodes, std::span<int64_t> scores);

// For a rejection whose subject is the resource that the node lacks.
void ExplainShortage(Inquiry& inquiry);
// How full the two nodes would be with the pod.
Merit CompareFullness(const Contest& contest);

}  // namespace schedlab::plugins
