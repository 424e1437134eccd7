#include <fmt/format.h>

#include "apiserver/admission/plugins.h"
#include "apiserver/validation/json.h"
#include "apiserver/validation/parts.h"
#include "apiserver/validation/validation.h"

namespace schedlab::apiserver {
namespace {

constexpr int32_t kHighestUserPriority = 1'000'000'000;

// Empty for a class that is one of the server's own.
std::string WhyNotSystemClass(const api::PriorityClass& object) {
  const std::string& name = object.metadata.name;
  const SystemPriorityClass* known = FindSystemPriorityClass(name);
  if (known == nullptr) return name + " is not a known system priority class";
  if (object.value != known->value)
    return fmt::format("value of {} PriorityClass must be {}", name, known->value);
  return object.global_default ? fmt::format("globalDefault of {} PriorityClass must be false", name) : "";
}

// The least that any name must meet.
std::vector<std::string> CheckPathSegment(std::string_view name) {
  if (name == "." || name == "..") return {fmt::format("may not be '{}'", name)};
  std::vector<std::string> complaints;
  for (const char c : {'/', '%'}) {
    if (api::Contains(name, c)) complaints.push_back(fmt::format("may not contain '{}'", c));
  }
  return complaints;
}

}  // namespace

void Validate(const api::Namespace& object, FieldErrors& errors) {
  ValidateMetadata(object.metadata, api::CheckDnsLabel, errors);
}

void Validate(const api::PriorityClass& object, FieldErrors& errors) {
  ValidateMetadata(object.metadata, api::CheckDnsSubdomain, errors);
  if (object.metadata.name.starts_with("system-")) {
    if (const std::string reason = WhyNotSystemClass(object); !reason.empty()) {
      errors.Forbidden(
          Path("metadata.name"),
          "priority class names with 'system-' prefix are reserved for system use only. error: " + reason);
    }
  } else if (object.value > kHighestUserPriority) {
    errors.Forbidden(Path("value"), fmt::format("maximum allowed value of a user defined priority is {}",
                                                kHighestUserPriority));
  }
  ValidatePreemptionPolicy(object.preemption_policy, Path("preemptionPolicy"), errors);
}

void ValidateChange(const api::PriorityClass& now, const api::PriorityClass& old, FieldErrors& errors) {
  if (now.value != old.value) errors.Forbidden(Path("value"), "may not be changed in an update.");
  ValidateImmutable(now.preemption_policy, old.preemption_policy, "preemptionPolicy", errors);
}

void Validate(const api::RuntimeClass& object, FieldErrors& errors) {
  ValidateMetadata(object.metadata, api::CheckDnsSubdomain, errors);
  ValidateText(api::CheckDnsLabel, object.handler, Path("handler"), errors);
  if (object.overhead) ValidateOverhead(*object.overhead, Path("overhead"), errors);
  ValidateLabels(object.node_selector, Path("scheduling.nodeSelector"), errors);
  const Path tolerations("scheduling.tolerations");
  ValidateTolerations(object.tolerations, /*may_compare=*/false, tolerations.Child("tolerations"), errors);
  std::set<api::Toleration> seen;
  for (size_t i = 0; i < object.tolerations.size(); ++i) {
    api::Toleration timeless = object.tolerations[i];
    timeless.toleration_seconds.reset();
    if (!seen.insert(timeless).second) errors.Duplicate(tolerations.Index(i), AsJson(object.tolerations[i]));
  }
}

void ValidateChange(const api::RuntimeClass& now, const api::RuntimeClass& old, FieldErrors& errors) {
  ValidateImmutable(now.handler, old.handler, "handler", errors);
}

void Validate(const api::PodDisruptionBudget& budget, FieldErrors& errors) {
  const Path spec("spec");
  if (budget.min_available && budget.max_unavailable) {
    const document::Value policy = budget.metadata.origin["spec"]["unhealthyPodEvictionPolicy"];
    const std::string shown = fmt::format(
        R"({{"MinAvailable":{},"Selector":{},"MaxUnavailable":{},"UnhealthyPodEvictionPolicy":{}}})",
        ToJson(budget.min_available), ToJson(budget.selector), ToJson(budget.max_unavailable),
        policy.is_null() ? "null" : api::Quote(policy.text()));
    errors.Invalid(spec, api::Shown::Verbatim(shown), "minAvailable and maxUnavailable cannot be both set");
  }
  ValidateCountOrPercentage(budget.min_available, spec.Child("minAvailable"), errors);
  ValidateCountOrPercentage(budget.max_unavailable, spec.Child("maxUnavailable"), errors);
  ValidateLabelSelector(budget.selector, spec.Child("selector"), errors);
  // A budget has no check of its metadata but the server's last one, common to all kinds.
  if (errors.empty()) ValidateMetadata(budget.metadata, CheckPathSegment, errors);
}

}  // namespace schedlab::apiserver
