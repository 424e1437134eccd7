#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "framework/expression_value.h"
#include "framework/ground.h"

namespace schedlab {

enum class Verdict : uint8_t { kFeasible, kFiltered, kNotExamined };

std::string_view ToString(Verdict verdict);

struct FilterReason {
  std::string plugin;
  std::string message;                                   // Kubernetes' words.
  std::string detail;                                    // Ours, with the figures.
  framework::Ground ground = framework::Ground::kOther;  // These two are schedlab's own.
  uint32_t subject = 0;
};

struct PluginScore {
  std::string plugin;
  int64_t raw = 0;
  int64_t normalized = 0;
  int64_t weighted = 0;
};

// One node at one attempt to schedule a pod.
struct NodeExplanation {
  std::string name;
  Verdict verdict = Verdict::kNotExamined;
  std::vector<FilterReason>
      reasons;  // Of every filter, in running order. Kubernetes stops at the first plugin.
  std::vector<PluginScore> scores;
  std::optional<int64_t> total;  // Absent where scoring did not run.
  std::vector<ExpressionValue> expressions;
};

}  // namespace schedlab
