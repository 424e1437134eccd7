#include "api/policy.h"

#include "api/names.h"

namespace schedlab::api {

using document::Field;

std::optional<int32_t> IntOrString::Percentage() const {
  if (!text || !text->ends_with('%') || text->starts_with('-')) return std::nullopt;
  return ParseWholeNumber<int32_t>(std::string_view(*text).substr(0, text->size() - 1));
}

int64_t IntOrString::Of(int64_t total, bool round_up) const {
  return text ? ((Percentage().value_or(0) * total) + (round_up ? 99 : 0)) / 100 : number;
}

void Decode(Field field, Namespace& out) { DecodeEnvelope(field, out.metadata); }

void Decode(Field field, PriorityClass& out) {
  field.Read("scheduling.PriorityClass", {{"metadata", out.metadata},
                                          {"value", out.value},
                                          {"globalDefault", out.global_default},
                                          {"preemptionPolicy", out.preemption_policy}});
}

void Decode(Field field, RuntimeClass& out) {
  auto overhead = [&](Field from) { from.Read({{"podFixed", out.overhead.emplace()}}); };
  auto scheduling = [&](Field from) {
    from.Read({{"nodeSelector", out.node_selector}, {"tolerations", out.tolerations}});
  };
  field.Read("node.RuntimeClass", {{"metadata", out.metadata},
                                   {"handler", out.handler},
                                   {"overhead", overhead},
                                   {"scheduling", scheduling}});
}

static void Decode(Field field, LimitRangeItem& out) {
  field.Read({{"type", out.type},
              {"max", out.max},
              {"min", out.min},
              {"default", out.default_limit},
              {"defaultRequest", out.default_request},
              {"maxLimitRequestRatio", out.max_limit_request_ratio}});
}

void Decode(Field field, LimitRange& out) {
  DecodeEnvelope(field, out.metadata);
  field["spec"].Read({{"limits", out.limits}});
}

void Decode(Field field, IntOrString& out) {
  if (field.value().type() == document::Type::kString) {
    Decode(field, out.text);
  } else {
    Decode(field, out.number);
  }
}

void Decode(Field field, PodDisruptionBudget& out) {
  DecodeEnvelope(field, out.metadata);
  field["spec"].Read({{"selector", out.selector},
                      {"minAvailable", out.min_available},
                      {"maxUnavailable", out.max_unavailable},
                      {"unhealthyPodEvictionPolicy", out.unhealthy_pod_eviction_policy}});
  field["status"].ReadSome({{"disruptionsAllowed", out.disruptions_allowed},
                            {"disruptedPods", out.disrupted_pods},
                            {"expectedPods", out.expected_pods},
                            {"conditions", out.conditions}});
}

// clang-format off
const KindDescription Namespace::kKind = {
    .name = "Namespace", .api_version = "v1", .short_name = "ns", .topic = Topic::kPolicy,
    .summary = "Its labels are what a namespaceSelector matches."};

const KindDescription PriorityClass::kKind = {
    .name = "PriorityClass", .api_version = "scheduling.k8s.io/v1", .short_name = "pc", .topic = Topic::kPolicy,
    .summary = "A named priority.", .old_versions = "scheduling.k8s.io/v1beta1", .removed_in = "1.22",
    .fields = "value:int globalDefault:bool preemptionPolicy:keyword"};

const KindDescription RuntimeClass::kKind = {
    .name = "RuntimeClass", .api_version = "node.k8s.io/v1", .topic = Topic::kPolicy,
    .summary = "Gives its pods overhead, a node selector and tolerations.", .old_versions = "node.k8s.io/v1beta1",
    .removed_in = "1.25", .fields = R"(handler:name !overhead:Overhead !scheduling:Scheduling
Overhead !podFixed:{}quantity
Scheduling !nodeSelector:{}labelValue !tolerations:[]Toleration)"};

const KindDescription LimitRange::kKind = {
    .name = "LimitRange", .api_version = "v1", .short_name = "limits", .namespaced = true, .topic = Topic::kPolicy,
    .summary = "Defaults and bounds for a namespace's requests and limits.", .fields = R"(spec:LimitRangeSpec
LimitRangeSpec limits:[]LimitRangeItem
LimitRangeItem type:keyword max:{}quantity min:{}quantity default:{}quantity defaultRequest:{}quantity
  maxLimitRequestRatio:{}quantity)"};

const KindDescription PodDisruptionBudget::kKind = {
    .name = "PodDisruptionBudget", .api_version = "policy/v1", .short_name = "pdb", .namespaced = true,
    .topic = Topic::kPolicy, .summary = "Limits evictions. Preemption only prefers to respect it.",
    .old_versions = "policy/v1beta1", .removed_in = "1.25", .fields = R"(!spec:BudgetSpec status:BudgetStatus
BudgetSpec !selector:LabelSelector !minAvailable:int|percent !maxUnavailable:int|percent
  unhealthyPodEvictionPolicy:keyword
BudgetStatus disruptionsAllowed:int disruptedPods:{}time expectedPods:int conditions:[]Condition)"};
// clang-format on

}  // namespace schedlab::api
