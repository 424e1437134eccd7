#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "api/condition.h"

namespace schedlab::api {

struct PodFailurePolicyRule {
  struct ExitCodes {
    std::optional<std::string> container_name;
    std::string op;
    std::vector<int32_t> values;

    bool operator==(const ExitCodes&) const = default;
  };
  struct Pattern {
    std::string type;
    std::string status = "True";

    bool operator==(const Pattern&) const = default;
  };

  std::string action;
  std::optional<ExitCodes> on_exit_codes;
  std::vector<Pattern> on_pod_conditions;

  bool operator==(const PodFailurePolicyRule&) const = default;
};

// What says how a Job ends.
struct Job {
  // spec
  std::optional<int32_t> backoff_limit;
  std::optional<int32_t> backoff_limit_per_index;
  std::optional<int32_t> max_failed_indexes;
  std::optional<int64_t> active_deadline_seconds;
  std::optional<std::vector<PodFailurePolicyRule>> pod_failure_policy;
  std::string pod_replacement_policy;
  std::string managed_by;
  // status
  std::vector<Condition> conditions;
  std::optional<Time> start_time;
  int32_t succeeded = 0;
  int32_t failed = 0;
  std::string completed_indexes;  // 1,3-5
  std::string failed_indexes;
};

void Decode(document::Field field, PodFailurePolicyRule& out);
void DecodeStatus(document::Field status, Job& out);

}  // namespace schedlab::api
