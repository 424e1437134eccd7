#include "api/policy.h"

#include "api/whole_number.h"

namespace schedlab::api {

using document::Field;

std::optional<int32_t> IntOrString::Percentage() const {
  if (!text || !text->ends_with('%') || text->starts_with('-')) return std::nullopt;
  return ParseWholeNumber<int32_t>(std::string_view(*text).substr(0, text->size() - 1));
}

int64_t IntOrString::Of(int64_t total, bool round_up) const {
  return text ? ((Percentage().value_or(0) * total) + (round_up ? 99 : 0)) / 100 : number;
}

const KindDescription Namespace::kKind = {
    "Namespace", "v1",         "Its labels are what a namespaceSelector matches.",
    "ns",        kClusterWide, Topic::kPolicy};

void Decode(Field field, Namespace& out) { DecodeEnvelope(field, out.metadata); }

const KindDescription PriorityClass::kKind = {"PriorityClass",
                                              "scheduling.k8s.io/v1",
                                              "A named priority.",
                                              "pc",
                                              kClusterWide,
                                              Topic::kPolicy,
                                              "value:int globalDefault:bool preemptionPolicy:keyword",
                                              "scheduling.k8s.io/v1beta1",
                                              "1.22"};

void Decode(Field field, PriorityClass& out) {
  field.Read("scheduling.PriorityClass", {{"metadata", out.metadata},
                                          {"value", out.value},
                                          {"globalDefault", out.global_default},
                                          {"preemptionPolicy", out.preemption_policy}});
}

const KindDescription RuntimeClass::kKind = {"RuntimeClass",
                                             "node.k8s.io/v1",
                                             "Gives its pods overhead, a node selector and tolerations.",
                                             "",
                                             kClusterWide,
                                             Topic::kPolicy,
                                             R"(
  handler:name !overhead:Overhead !scheduling:Scheduling
Overhead !podFixed:{}quantity
Scheduling !nodeSelector:{}labelValue !tolerations:[]Toleration)",
                                             "node.k8s.io/v1beta1",
                                             "1.25"};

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

void Decode(Field field, LimitRangeItem& out) {
  field.Read({{"type", out.type},
              {"max", out.max},
              {"min", out.min},
              {"default", out.default_limit},
              {"defaultRequest", out.default_request},
              {"maxLimitRequestRatio", out.max_limit_request_ratio}});
}

const KindDescription LimitRange::kKind = {
    "LimitRange",   "v1", "Defaults and bounds for a namespace's requests and limits.", "limits", kNamespaced,
    Topic::kPolicy, R"(
  spec:LimitRangeSpec
LimitRangeSpec limits:[]LimitRangeItem
LimitRangeItem type:keyword max:{}quantity min:{}quantity default:{}quantity defaultRequest:{}quantity
  maxLimitRequestRatio:{}quantity)"};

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

const KindDescription PodDisruptionBudget::kKind = {
    "PodDisruptionBudget",
    "policy/v1",
    "Limits evictions. Preemption only prefers to respect it.",
    "pdb",
    kNamespaced,
    Topic::kPolicy,
    R"(
  !spec:BudgetSpec status:BudgetStatus
BudgetSpec !selector:LabelSelector !minAvailable:int|percent !maxUnavailable:int|percent
  unhealthyPodEvictionPolicy:keyword
BudgetStatus disruptionsAllowed:int disruptedPods:{}time)",
    "policy/v1beta1",
    "1.25"};

void Decode(Field field, PodDisruptionBudget& out) {
  DecodeEnvelope(field, out.metadata);
  field["spec"].Read({{"selector", out.selector},
                      {"minAvailable", out.min_available},
                      {"maxUnavailable", out.max_unavailable},
                      {"unhealthyPodEvictionPolicy", out.unhealthy_pod_eviction_policy}});
  field["status"].ReadSome(
      {{"disruptionsAllowed", out.disruptions_allowed}, {"disruptedPods", out.disrupted_pods}});
}

}  // namespace schedlab::api
