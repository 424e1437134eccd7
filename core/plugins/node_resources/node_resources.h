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

// Offers the nodes and their scores to `quick` a block at a time, and to `plain` those that it turns down.
template <typename Quick, typename Plain>
void ScoreInBlocks(std::span<const NodeId> nodes, std::span<int64_t> scores, Quick quick, Plain plain) {
  for (size_t first = 0; first < nodes.size(); first += kBlockOfNodes) {
    const size_t count = std::min(nodes.size() - first, kBlockOfNodes);
    if (!quick(nodes.subspan(first, count), scores.subspan(first, count)))
      plain(nodes.subspan(first, count), scores.subspan(first, count));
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
