#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "cluster/ids.h"
#include "cluster/node_set.h"
#include "framework/cycle.h"
#include "framework/diagnosis.h"
#include "framework/interest.h"
#include "framework/node_filter.h"
#include "framework/scores.h"
#include "framework/status.h"

// The extension points. A plugin derives from Plugin and from each point that it extends.
//
// Each profile has its own instance, and a fork of a run copies it, so a plugin keeps no pointer into the
// cluster from one cycle to the next. An explanation runs PreFilter to NormalizeScore again on the cluster as
// it was, so those must depend on the cycle alone.
namespace schedlab::framework {

using cluster::NodeId;
using cluster::NodeSet;
using cluster::PodId;

class Plugin {
 public:
  virtual ~Plugin() = default;
};

class PreEnqueuePlugin {
 public:
  virtual ~PreEnqueuePlugin() = default;
  // Anything but success keeps the pod out of the queue.
  virtual Status PreEnqueue(const Cycle& cycle) = 0;
};

struct Rank {
  size_t group = 0;
  double value = 0;
};

struct QueuedPod {
  const cluster::PodInfo* info;
  api::Time timestamp;  // When it last entered the queue.
  Rank rank;            // What RankOf gave.
};

class QueueSortPlugin {
 public:
  virtual ~QueueSortPlugin() = default;
  // Called as a pod first enters the queue, for what is too costly to work out in each comparison.
  virtual Rank RankOf(Handle&, const cluster::PodInfo&) const { return {}; }
  // Pods that it does not tell apart keep the order in which they entered the queue.
  virtual bool Less(const QueuedPod& a, const QueuedPod& b) const = 0;
};

// Nothing stands for all nodes.
using NodeNames = std::optional<std::set<std::string>>;

inline void Intersect(NodeNames& names, std::set<std::string> with) {
  if (names) std::erase_if(with, [&](const std::string& name) { return !names->contains(name); });
  names = std::move(with);
}

class PreFilterPlugin {
 public:
  virtual ~PreFilterPlugin() = default;
  // May narrow `only` to the nodes that are worth filtering. Skip turns off Filter, AddPod and RemovePod.
  virtual Status PreFilter(const Cycle& cycle, NodeNames& only) = 0;

  // A trial has put another pod on a node, or taken it off. Cluster::PodsOn and Requested show that
  // already; nothing else does. A trial touches one node, and is undone by the opposite calls.
  virtual Status AddPod(const Cycle&, const cluster::PodInfo& /*other*/, NodeId) { return {}; }
  virtual Status RemovePod(const Cycle&, const cluster::PodInfo& /*other*/, NodeId) { return {}; }
};

// What a filter's verdict on a node depends on, besides the pod's spec.
enum class Reads : uint8_t {
  kNode,        // The Node object.
  kPodsOnNode,  // That, and the pods on it.
  kAnything,
};

class FilterPlugin {
 public:
  virtual ~FilterPlugin() = default;
  // Called for one stretch of the nodes after another, and for single nodes in trials.
  virtual void Filter(const Cycle& cycle, NodeFilter& nodes) = 0;
  // With less than kAnything, a verdict may be reused for a replica, and AddPod and RemovePod are not called.
  // Such a plugin gives only Reasons whose message lasts as long as the plugin does.
  virtual Reads FilterReads() const { return Reads::kAnything; }
  // After PreFilter, adds all that this cycle's verdicts depend on in other pods, and returns true. Or
  // returns false if an Interest cannot express it, and then every trial is made one pod at a time.
  virtual bool AddInterest(const Cycle&, Interest&) { return FilterReads() == Reads::kNode; }
};

// The simple way to write a filter.
class PerNodeFilterPlugin : public FilterPlugin {
 public:
  virtual Status FilterNode(const Cycle& cycle, NodeId node) = 0;

  void Filter(const Cycle& cycle, NodeFilter& nodes) final {
    nodes.JudgeEach([&](NodeId node) { return FilterNode(cycle, node); });
  }
};

struct PostFilterResult {
  std::optional<NodeId> nominated_node;  // kNoNode withdraws the pod's nomination; nothing leaves it.
  std::vector<PodId> victims;            // On success, the scheduler evicts these from the nominated node.
  std::vector<NodeId> tied;              // The nodes among which the seed chose, if it did.
  Grounds grounds;                       // Where it found no node: why not.
};

class PostFilterPlugin {
 public:
  virtual ~PostFilterPlugin() = default;
  // Runs when no node fits. The next plugin runs only after kUnschedulable or kPending.
  virtual Status PostFilter(Cycle& cycle, const Diagnosis& diagnosis, PostFilterResult& result) = 0;
};

class PreScorePlugin {
 public:
  virtual ~PreScorePlugin() = default;
  // Skip turns off Score.
  virtual Status PreScore(const Cycle& cycle, std::span<const NodeId> feasible) = 0;
};

class ScorePlugin {
 public:
  virtual ~ScorePlugin() = default;
  // Sets scores[i] for nodes[i]. They start at zero.
  virtual Status Score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> scores) = 0;
  // Must leave every score between 0 and kMaxNodeScore.
  virtual Status NormalizeScore(const Cycle&, std::span<const NodeId> /*nodes*/,
                                std::span<int64_t> /*scores*/) {
    return {};
  }
  // The normalized score, if it is plain that every node has the same. The two above are then called only for
  // an explanation or for metrics.
  virtual std::optional<int64_t> FlatScore(const Cycle&) { return std::nullopt; }
  // Whether, in this cycle, a node's score hangs only on the pod's requests, that node and the pods on it,
  // and needs no normalising. It may then be reused for a pod with the same requests.
  virtual bool ScoresRoomAlone(const Cycle&) const { return false; }
};

// The simple way to write a scorer.
class PerNodeScorePlugin : public ScorePlugin {
 public:
  virtual int64_t ScoreNode(const Cycle& cycle, NodeId node) = 0;

  Status Score(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> scores) final {
    for (size_t i = 0; i < nodes.size(); ++i) scores[i] = ScoreNode(cycle, nodes[i]);
    return {};
  }
};

class ReservePlugin {
 public:
  virtual ~ReservePlugin() = default;
  virtual Status Reserve(Cycle& cycle, NodeId node) = 0;
  // Called for every Reserve plugin, last first, when Reserve or any later point fails.
  virtual void Unreserve(Cycle& cycle, NodeId node) = 0;
};

class PermitPlugin {
 public:
  virtual ~PermitPlugin() = default;
  // With kWait, sets `timeout`, of which at most 15 minutes count. Handle::waiting_pods ends the wait.
  virtual Status Permit(Cycle& cycle, NodeId node, api::Duration& timeout) = 0;
};

// Other pods' cycles may run between Permit and the points below, so a plugin keeps what it needs here,
// and in Unreserve, by PodId and not in a CycleState.

class PreBindPlugin {
 public:
  virtual ~PreBindPlugin() = default;
  virtual Status PreBind(Cycle& cycle, NodeId node) = 0;
};

class BindPlugin {
 public:
  virtual ~BindPlugin() = default;
  // Success binds the pod. Skip leaves it to the next plugin.
  virtual Status Bind(Cycle& cycle, NodeId node) = 0;
};

class PostBindPlugin {
 public:
  virtual ~PostBindPlugin() = default;
  virtual void PostBind(Cycle& cycle, NodeId node) = 0;
};

}  // namespace schedlab::framework
