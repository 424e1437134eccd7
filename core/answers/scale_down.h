#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "answers/question.h"
#include "autoscaler/reasons.h"
#include "schedlab.h"

// Which nodes an autoscaler could remove, and what holds the others. docs/autoscaling.md describes each
// field.
namespace schedlab {

struct ScaleDownQuestion {
  std::string node;  // If given, the answer is about this node alone.
  bool no_fixes = false;
};

struct NodeHold {
  UnremovableReason reason = UnremovableReason::kNotAutoscaled;
  std::optional<BlockingPodReason> pod_reason;
  std::string pod;  // namespace/name
  std::string message;
};

struct PodMove {
  std::string pod;
  std::string node;
};

struct ScaleDownNode {
  std::string name;
  std::string pool;
  bool unneeded = false;
  bool removable = false;        // It is unneeded, and no minimum keeps it.
  std::optional<NodeHold> hold;  // The autoscaler's reason, unless it is unneeded.
  std::string kept_by;           // The minimum that keeps an unneeded one.
  std::vector<NodeHold> also;    // What would hold it next.
  std::optional<double> utilization;
  std::string resource;  // That the utilization is of.
  std::optional<double> price;
  std::vector<PodMove> moves;
  std::optional<size_t> fix;  // The smallest that lets it go.
};

// The autoscaler's plan was made again with these changes.
struct ScaleDownFix {
  std::vector<std::string> changes;  // To be made together.
  std::vector<std::string> warnings;
  std::vector<std::string> nodes;  // That can then go, and could not before.
  size_t freed = 0;                // How many more can go in all.
  std::optional<double> saving;    // For one hour.
  bool leading = false;            // No other fix of the same kind frees more.
  // Together these make the changes.
  std::vector<TextEdit> edits;
  std::string diff;
  std::string manifest;               // One more file.
  std::vector<std::string> commands;  // For objects that came from a cluster.
};

struct ScaleDown {
  std::string kubernetes;
  uint32_t seed = 1;
  Diagnostics diagnostics;
  std::vector<ScaleDownNode> nodes;
  size_t removable = 0;
  std::optional<double> saving;     // For one hour, if each of those has a price.
  std::vector<ScaleDownFix> fixes;  // The leading ones first, by what each of their changes frees.
  bool cut_short = false;           // Not every fix was tried.
};

// Of the cluster as it is once `run` has finished. No node is removed.
std::optional<ScaleDown> PlanScaleDown(const Run& run, const ScaleDownQuestion& question,
                                       const OnProgress& on_progress = {});

std::string ToJson(const ScaleDown& scale_down);
void Encode(document::Encoder& out, const ScaleDown& scale_down);
std::vector<Parameter> ParametersOf(ScaleDownQuestion& question);

}  // namespace schedlab
