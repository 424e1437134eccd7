#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "answers/explain.h"

// All that waits, by cause. docs/explain.md describes each field.
namespace schedlab {

struct WaitingGroup {
  std::vector<std::string> owners;  // NAMESPACE/KIND/NAME of each workload, and of each pod that has none.
  size_t pods = 0;
  PodExplanation example;  // Of one of the pods. It has no diagnostics, and its pod has no nodes.
};

struct Waiting {
  std::string kubernetes;
  uint32_t seed = 1;
  Diagnostics diagnostics;
  std::vector<WaitingGroup> groups;  // The one with the most pods first.
  size_t unexplained = 0;            // Pods beyond the limit.
};

struct WaitingQuestion {
  size_t groups_with_fixes = 3;  // For so many of the first.
};

// For a finished run: the pods that wait or are refused, and those that hold up a rollout or a drain.
std::optional<Waiting> ExplainWaiting(const Run& run, const WaitingQuestion& question = {},
                                      const OnProgress& on_progress = {});

// One line, without a newline at its end.
std::string ToJson(const Waiting& waiting);
void Encode(document::Encoder& out, const Waiting& waiting);

}  // namespace schedlab
