#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "api/condition.h"
#include "api/meta.h"
#include "api/resources.h"
#include "api/selector.h"
#include "api/taint.h"

// The kinds that set rules for pods.
namespace schedlab::api {

struct Namespace {
  static const KindDescription kKind;
  ObjectMeta metadata;
};

struct PriorityClass {
  static const KindDescription kKind;
  ObjectMeta metadata;
  int32_t value = 0;
  bool global_default = false;
  std::string preemption_policy = "PreemptLowerPriority";
};

struct RuntimeClass {
  static const KindDescription kKind;
  ObjectMeta metadata;
  std::string handler;
  std::optional<ResourceList> overhead;
  StringMap node_selector;
  std::vector<Toleration> tolerations;
};

struct LimitRangeItem {
  std::string type;
  ResourceList max;
  ResourceList min;
  ResourceList default_limit;
  ResourceList default_request;
  ResourceList max_limit_request_ratio;
};

struct LimitRange {
  static const KindDescription kKind;
  ObjectMeta metadata;
  std::vector<LimitRangeItem> limits;
};

// A count, or a text that should be a percentage.
struct IntOrString {
  int32_t number = 0;
  std::optional<std::string> text;

  // Of a text such as "25%".
  std::optional<int32_t> Percentage() const;
  // The count, or that percentage of `total`.
  int64_t Of(int64_t total, bool round_up) const;
  bool operator==(const IntOrString&) const = default;
};

struct PodDisruptionBudget {
  static const KindDescription kKind;
  ObjectMeta metadata;
  // spec
  std::optional<LabelSelector> selector;
  std::optional<IntOrString> min_available;
  std::optional<IntOrString> max_unavailable;
  std::string unhealthy_pod_eviction_policy;
  // status
  std::optional<int32_t> disruptions_allowed;
  FlatMap<Time> disrupted_pods;
  int32_t expected_pods = 0;
  std::vector<Condition> conditions;
};

void Decode(document::Field field, Namespace& out);
void Decode(document::Field field, PriorityClass& out);
void Decode(document::Field field, RuntimeClass& out);
void Decode(document::Field field, LimitRange& out);
void Decode(document::Field field, IntOrString& out);
void Decode(document::Field field, PodDisruptionBudget& out);

}  // namespace schedlab::api
