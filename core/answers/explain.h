#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "answers/fixes.h"
#include "autoscaler/reasons.h"
#include "explain/findings.h"
#include "schedlab.h"

// Why one pod stands where it does. docs/explain.md describes each field.
namespace schedlab {

struct PoolAccount {
  std::string name;
  PoolVerdict verdict = PoolVerdict::kWouldGrow;
  std::vector<std::string> reasons;  // In the autoscaler's words.
  std::string detail;
  Position position;
};

struct PodExplanation {
  std::string kubernetes;
  uint32_t seed = 1;
  Diagnostics diagnostics;       // The run's, and an error if there is no such pod.
  std::optional<PodResult> pod;  // With its nodes. Without it, all below is empty.
  std::string summary;           // One sentence.
  std::string message;           // Kubernetes' own.
  std::vector<std::string> notes;
  Position position;
  std::optional<Cause> cause;
  std::vector<BlockingRule> rules;
  std::vector<NodeGroup> groups;
  std::vector<Shortage> shortages;
  std::optional<PreemptionAccount> preemption;
  std::optional<NodeChoice> choice;
  std::optional<Fixes> fixes;                // For the caller to fill in, so that one document holds both.
  std::vector<PoolAccount> pools;            // Of an Unschedulable pod, where some pool might grow.
  std::vector<ExpressionValue> expressions;  // Of preEnqueue and queueSort. Its nodes have the others.
  std::vector<RootCause> root_causes;
  bool needs_fix = false;  // It waits, is refused, or holds up a rollout or a drain.
};

// `pod` is NAME, NAMESPACE/NAME or [NAMESPACE/]KIND/NAME. Of a workload's pods, one that waits is taken.
PodExplanation ExplainPod(const Run& run, std::string_view pod);

// One line, without a newline at its end.
std::string ToJson(const PodExplanation& explanation);
void Encode(document::Encoder& out, const PodExplanation& explanation);

}  // namespace schedlab
