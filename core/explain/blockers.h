#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "explain/explanation.h"
#include "explain/findings.h"
#include "explain/wording.h"
#include "framework/cycle.h"

namespace schedlab::explain {

// A BlockingRule, with what a sentence and a fix need to know of it.
struct Rule {
  // From what a node or a claim is to what a node now holds. A node is blamed on the first that it fails.
  enum class Kind : uint8_t {
    kClaim,      // One that no node could use. `key` is its name, and `index` its volume.
    kOtherNode,  // The pod is tied to a node by name, as a DaemonSet's is.
    kNodeSelector,
    kNodeAffinity,
    kCordon,
    kTaint,
    kSpreadLabel,  // For these and the affinity kinds, `key` is the topology key.
    kOther,
    kPodAffinity,
    kAntiAffinity,
    kOthersAntiAffinity,  // `index` is of a term of `holder`.
    kSpread,
    kHostPort,
    kPodCount,
    kResource,
  };

  Kind kind = Kind::kOther;
  std::string key;   // The label, the taint or the resource.
  size_t index = 0;  // In its list in the pod's spec.
  cluster::PodId holder = 0;
  BlockingRule shown;
  Predicate predicate;
  document::Value origin;  // What `shown` points to.

  bool IsAboutRoom() const { return kind >= Kind::kPodCount; }
};

// The filters' verdicts on one attempt, traced to the rules behind them. A filter names only the first rule
// of its own that a node fails; these are all of them.
class Blockers {
 public:
  struct Hit {
    size_t rule;
    std::string detail;
    int64_t gap = 0;  // Less is closer to passing.
  };
  struct Group {
    std::vector<size_t> rules;
    std::vector<cluster::NodeId> nodes;
  };

  // `nodes` is the Explainer's account of the cycle's attempt.
  Blockers(const framework::Cycle& cycle, const std::vector<NodeExplanation>& nodes);

  const std::vector<Rule>& rules() const { return rules_; }
  // By kind.
  const std::vector<Hit>& On(cluster::NodeId node) const { return hits_[node]; }
  // For each of the node's reasons, the rule that the filter names. Absent unless it is in a Kubernetes
  // object.
  const std::vector<document::Value>& OriginsOn(cluster::NodeId node) const { return origins_[node]; }
  // Of the blocked nodes. The closest to fitting come first.
  const std::vector<Group>& groups() const { return groups_; }
  NodeGroup Describe(const Group& group, const cluster::NodeTable& nodes) const;

 private:
  friend class Tracer;

  void DropIdleRules();
  void GroupNodes(const cluster::NodeTable& nodes);

  std::vector<Rule> rules_;
  std::vector<std::vector<Hit>> hits_;
  std::vector<std::vector<document::Value>> origins_;
  std::vector<Group> groups_;
};

// What is left on the node once the pods that are nominated ahead of this one are there too.
int64_t FreeOn(const framework::Cycle& cycle, cluster::NodeId node, cluster::ResourceId resource);

}  // namespace schedlab::explain
