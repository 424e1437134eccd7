#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "explain/explanation.h"
#include "explain/findings.h"
#include "framework/finding.h"

namespace schedlab::explain {

using framework::Counted;
using framework::Ground;
using framework::Listed;

// A plugin's finding, over all the nodes.
struct Rule : framework::Finding {
  std::string plugin;
  size_t nodes = 0;
  size_t alone = 0;  // Those of `nodes` that nothing else blocks.

  bool IsAboutRoom() const { return ground >= Ground::kPodCount; }
  BlockingRule Shown() const {
    return {plugin, message, title, note, field, origin.position(), nodes, alone};
  }
};

// For each node in input order, and each of its reasons, where the rule behind that is written: in an object,
// in a stand-in, or else in the configuration. One that is written nowhere is absent.
using Origins = std::vector<std::vector<document::Value>>;

// The filters' verdicts on one attempt, with the rules that their plugins find behind them.
class Blockers {
 public:
  struct Hit {
    size_t rule;
    std::string detail;
    int64_t gap = 0;  // Less is closer to passing.
    std::vector<framework::Point> points;
  };
  struct Group {
    std::vector<size_t> rules;
    std::vector<cluster::NodeId> nodes;
  };

  // `nodes` is the Explainer's account of the cycle's attempt.
  Blockers(const framework::Cycle& cycle, const std::vector<NodeExplanation>& nodes,
           const config::Configuration& configuration);

  const std::vector<Rule>& rules() const { return rules_; }
  // By ground.
  const std::vector<Hit>& On(cluster::NodeId node) const { return hits_[node]; }
  const Origins& origins() const { return origins_; }
  // Of the blocked nodes. The closest to fitting come first.
  const std::vector<Group>& groups() const { return groups_; }
  NodeGroup Describe(const Group& group, const cluster::NodeTable& nodes) const;

 private:
  class Asking;

  void DropIdleRules();
  void GroupNodes(const cluster::NodeTable& nodes);

  std::vector<Rule> rules_;
  std::vector<std::vector<Hit>> hits_;
  Origins origins_;
  std::vector<Group> groups_;
};

}  // namespace schedlab::explain
