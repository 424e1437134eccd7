#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "answers/question.h"
#include "document/diagnostic.h"
#include "framework/fix_kind.h"
#include "schedlab.h"

// The changes that place a waiting pod, or let a rollout or a drain end. docs/explain.md describes each
// field.
namespace schedlab {

// All that it says was seen in a run of the edited files.
struct Fix {
  std::vector<std::string> changes;  // To be made together.
  std::string outcome;
  std::vector<std::string> warnings;
  std::string pod;  // As NAMESPACE/NAME: the pod, or the replica that takes its place.
  std::string node;
  size_t still_waiting = 0;                // Of the pod's own workload.
  std::vector<std::string> newly_waiting;  // Other pods.
  std::vector<std::string> newly_preempted;
  std::vector<TextEdit> edits;  // In order within each file, and apart from each other.
  std::string diff;
  std::vector<std::string> commands;  // The same for objects that came from a cluster, with kubectl.
  FixKind kind = FixKind::kRepair;    // Of the most drastic of its changes.
  std::string risk;                   // What it costs, or may break.
  bool in_cluster = false;            // It is made in a cluster and not in files, so its diff is of no use.
};

struct Fixes {
  std::vector<Fix> fixes;  // Those that leave no pod worse off first, and then by kind.
  size_t runs = 0;
  bool cut_short = false;  // It reached its limit of runs, which is lower for a larger input.
};

// Whether a pod has failed to get a node or been refused by it, so that fixes may be sought.
bool IsWaiting(const PodResult& pod);

// For a finished run. `pod` is as for ExplainPod; it has none unless its explanation `needs_fix`.
// Progress counts runs. It never asks a real extender to bind.
std::optional<Fixes> FindFixes(const Run& run, std::string_view pod, const OnProgress& on_progress = {});

// One line, without a newline at its end.
std::string ToJson(const Fixes& fixes);
void Encode(document::Encoder& out, const Fixes& fixes);

}  // namespace schedlab
