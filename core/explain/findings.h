#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "document/diagnostic.h"

// The parts of a pod's explanation. docs/explain.md describes each field.
namespace schedlab {

// Why the scheduler found no node.
enum class Cause : uint8_t { kNoNodes, kTooBig, kFull, kFragmented, kRules, kRefused };

std::string_view ToString(Cause cause);

// One thing that keeps the pod off some nodes: a taint, a request, a term.
struct BlockingRule {
  std::string plugin;
  std::string message;  // Kubernetes' words.
  std::string title;
  std::string note;
  std::string field;
  Position position;
  size_t nodes = 0;
  size_t alone = 0;  // Those of `nodes` that nothing else blocks.
};

// One part of a Blocker's detail.
struct BlockerPoint {
  std::string text;
  Position position;
};

struct Blocker {
  size_t rule = 0;
  std::string detail;
  std::string node;      // Where the detail differs within the group: the node that it is of.
  bool closest = false;  // Whether that node comes closer to passing than others do.
  std::vector<BlockerPoint> points;
};

// Nodes that the same rules block.
struct NodeGroup {
  std::vector<std::string> nodes;
  std::vector<Blocker> blockers;
};

// One resource, over the nodes that lack nothing but room. Amounts are quantities, such as 1500m.
struct Shortage {
  std::string resource;
  std::string needed;
  std::string largest;
  std::string most_free;
  std::string total_free;
};

// One step from the scheduler's reason towards the object that is wrong.
struct RootCause {
  std::string text;
  std::string object;  // As kubectl names it: node/gpu-a.
  std::string quote;   // What its status says.
  Position position;
};

struct PreemptionVictim {
  std::string pod;
  int32_t priority = 0;
};

struct PreemptionOption {
  std::string node;
  std::vector<PreemptionVictim> victims;
  int64_t budget_violations = 0;
  bool chosen = false;
  std::string verdict;  // What decided against it.
};

struct PreemptionDeadEnd {
  std::string reason;
  std::vector<std::string> nodes;
};

struct PreemptionAccount {
  std::string summary;
  int32_t priority = 0;
  std::vector<PreemptionOption> candidates;  // The chosen one, then the least harmful first.
  std::vector<PreemptionDeadEnd> dead_ends;
};

// Weighted scores.
struct ScoreMargin {
  std::string plugin;
  int64_t winner = 0;
  int64_t runner_up = 0;
  std::string detail;
};

// The chosen node against the next best.
struct NodeChoice {
  std::string winner;
  std::string runner_up;
  int64_t winner_total = 0;
  int64_t runner_up_total = 0;
  size_t feasible = 0;
  size_t not_examined = 0;
  std::vector<ScoreMargin> margins;  // The one most in the winner's favour first.
};

}  // namespace schedlab
