#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/explanation.h"
#include "document/diagnostic.h"
#include "scheduler/outcome.h"

namespace schedlab {

// Nodes that were equally good, among which the seed chose.
struct Tie {
  size_t count = 0;
  std::vector<std::string> nodes;  // At most ten of them, unless the pod is explained.
};

// What the node says to a pod that was bound to it.
struct KubeletVerdict {
  bool admitted = true;
  std::string reason;
  std::string message;
  std::vector<std::string> victims;
  std::vector<std::string> failed_kills;
};

struct PodResult {
  std::string namespace_name;
  std::string name;
  PodOutcome status = PodOutcome::kUnschedulable;
  std::string node;
  std::string message;
  std::vector<std::string> victims;
  std::string preempted_by;
  std::optional<Tie> tie;
  std::optional<KubeletVerdict> kubelet;
  std::optional<std::vector<NodeExplanation>> nodes;
};

// docs/result.md describes each field.
struct Result {
  std::string kubernetes;
  uint32_t seed = 1;
  Diagnostics diagnostics;
  std::vector<PodResult> pods;
  std::map<std::string, int> skipped;
  bool legacy = false;
};

}  // namespace schedlab
