#include <fmt/format.h>

#include "api/well_known.h"
#include "apiserver/validation/parts.h"
#include "config/behaviours.h"

namespace schedlab::apiserver {
namespace {

using Keys = std::vector<std::string>;
using Selector = std::optional<api::LabelSelector>;

void ValidateWeight(int32_t weight, const Path& term, FieldErrors& errors) {
  if (weight < 1 || weight > 100) errors.Invalid(term.Child("weight"), weight, "must be in the range 1-100");
}

void ValidateKeyList(const Keys& keys, const Selector& selector, const Path& path, FieldErrors& errors) {
  if (!keys.empty() && !selector) {
    errors.Forbidden(path, "must not be specified when labelSelector is not set");
    return;
  }
  for (size_t i = 0; i < keys.size(); ++i)
    ValidateText(api::CheckQualifiedName, keys[i], path.Index(i), errors);
}

// The keys have been merged into the selector by now, so only a second mention there is a clash.
void ValidateLabelKeys(const Keys& match, const Keys& mismatch, const Selector& selector, const Path& path,
                       FieldErrors& errors) {
  ValidateKeyList(match, selector, path.Child("matchLabelKeys"), errors);
  ValidateKeyList(mismatch, selector, path.Child("mismatchLabelKeys"), errors);
  if (selector && !match.empty()) {
    SeenTexts seen;
    for (const api::Requirement& expression : selector->match_expressions) {
      if (!seen.Repeats(expression.key) && !selector->match_labels.Has(expression.key)) continue;
      if (const auto last = std::find(match.rbegin(), match.rend(), expression.key); last != match.rend()) {
        errors.Invalid(path.Index(static_cast<size_t>(match.rend() - last) - 1), expression.key,
                       "exists in both matchLabelKeys and labelSelector");
      }
    }
  }
  for (size_t i = 0; i < match.size(); ++i) {
    if (!api::Contains(mismatch, match[i])) continue;
    errors.Invalid(path.Child("matchLabelKeys").Index(i), match[i],
                   "exists in both matchLabelKeys and mismatchLabelKeys");
  }
}

void ValidateUnmergedKeys(const Keys& keys, const Selector& selector, const Path& path, FieldErrors& errors) {
  if (!keys.empty() && !selector)
    errors.Forbidden(path, "must not be specified when labelSelector is not set");
  for (size_t i = 0; i < keys.size(); ++i) {
    ValidateText(api::CheckQualifiedName, keys[i], path.Index(i), errors);
    if (!selector) continue;
    const auto& expressions = selector->match_expressions;
    if (selector->match_labels.Has(keys[i]) ||
        std::ranges::find(expressions, keys[i], &api::Requirement::key) != expressions.end()) {
      errors.Invalid(path.Index(i), keys[i], "exists in both matchLabelKeys and labelSelector");
    }
  }
}

void ValidateTerm(const api::PodAffinityTerm& term, const Path& path, FieldErrors& errors) {
  ValidateLabelSelector(term.label_selector, path.Child("labelSelector"), errors);
  ValidateLabelSelector(term.namespace_selector, path.Child("namespaceSelector"), errors);
  for (const std::string& name : term.namespaces) {
    ValidateText(api::CheckDnsLabel, name, path.Child("namespace"), errors);
  }
  ValidateLabelKeys(term.match_label_keys, term.mismatch_label_keys, term.label_selector, path, errors);
  if (term.topology_key.empty()) errors.Required(path.Child("topologyKey"), "can not be empty");
  ValidateText(api::CheckQualifiedName, term.topology_key, path.Child("topologyKey"), errors);
}

void ValidatePodAffinity(const api::PodAffinity& affinity, const Path& path, FieldErrors& errors) {
  for (size_t i = 0; i < affinity.required.size(); ++i) {
    ValidateTerm(affinity.required[i], path.Child(kRequiredTerms).Index(i), errors);
  }
  const Path preferred = path.Child(kPreferredTerms);
  for (size_t i = 0; i < affinity.preferred.size(); ++i) {
    ValidateWeight(affinity.preferred[i].weight, preferred.Index(i), errors);
    ValidateTerm(affinity.preferred[i].term, preferred.Index(i).Child("podAffinityTerm"), errors);
  }
}

void ValidateNodeAffinity(const api::NodeAffinity& affinity, const config::Release& release, const Path& path,
                          FieldErrors& errors) {
  if (affinity.required)
    ValidateNodeSelector(*affinity.required, release, path.Child(kRequiredTerms), errors);
  const Path preferred = path.Child(kPreferredTerms);
  for (size_t i = 0; i < affinity.preferred.size(); ++i) {
    ValidateWeight(affinity.preferred[i].weight, preferred.Index(i), errors);
    ValidatePreference(affinity.preferred[i].preference, preferred.Index(i).Child("preference"), errors);
  }
}

void ValidateConstraint(const api::TopologySpreadConstraint& constraint, bool repeated_later,
                        const config::Release& release, const Path& path, FieldErrors& errors) {
  const std::string& action = constraint.when_unsatisfiable;
  if (constraint.max_skew <= 0) errors.Invalid(path.Child("maxSkew"), constraint.max_skew, kPositive);
  if (constraint.topology_key.empty()) errors.Required(path.Child("topologyKey"), "can not be empty");
  ValidateOneOf(action, {api::kDoNotSchedule, api::kScheduleAnyway}, path.Child("whenUnsatisfiable"), errors);
  if (repeated_later) {
    errors.Duplicate(path.Child("{topologyKey, whenUnsatisfiable}"),
                     fmt::format("{{{}, {}}}", constraint.topology_key, action));
  }
  if (const auto domains = constraint.min_domains) {
    if (*domains <= 0) errors.Invalid(path.Child("minDomains"), *domains, kPositive);
    if (action != api::kDoNotSchedule) {
      errors.Invalid(path.Child("minDomains"), *domains,
                     "can only use minDomains if whenUnsatisfiable=DoNotSchedule, not " + action);
    }
  }
  if (const auto& policy = constraint.node_affinity_policy) {
    ValidateOneOf(*policy, {"Honor", "Ignore"}, path.Child("nodeAffinityPolicy"), errors);
  }
  if (const auto& policy = constraint.node_taints_policy) {
    ValidateOneOf(*policy, {"Honor", "Ignore"}, path.Child("nodeTaintsPolicy"), errors);
  }
  if (release.Has(config::Behaviour::kSpreadLabelKeysMerged)) {
    ValidateLabelKeys(constraint.match_label_keys, {}, constraint.label_selector, path, errors);
  } else {
    ValidateUnmergedKeys(constraint.match_label_keys, constraint.label_selector, path.Child("matchLabelKeys"),
                         errors);
  }
  ValidateLabelSelector(constraint.label_selector, path.Child("labelSelector"), errors);
}

void ValidateComparedValue(std::string_view value, const Path& path, FieldErrors& errors) {
  const std::string_view digits = value.substr(value.starts_with('-') || value.starts_with('+') ? 1 : 0);
  const bool is_number = !digits.empty() && std::ranges::all_of(digits, document::IsDigit);
  if (value.empty()) {
    errors.Invalid(path, value, "must be non-empty");
  } else if (!is_number || value[0] == '+' || (digits[0] == '0' && value != "0")) {
    errors.Invalid(path, value, "must be a valid decimal integer in canonical form");
  }
  if (is_number && api::ParseWholeNumber(value[0] == '+' ? digits : value)) return;
  errors.Invalid(path, value,
                 fmt::format("strconv.ParseInt: parsing {}: {}", api::Quote(value),
                             is_number ? "value out of range" : "invalid syntax"));
}

void ValidateToleration(const api::Toleration& toleration, bool may_compare, const Path& path,
                        FieldErrors& errors) {
  const Path op = path.Child("operator");
  if (!toleration.key.empty()) {
    ValidateText(api::CheckQualifiedName, toleration.key, path.Child("key"), errors);
  } else if (toleration.op != "Exists") {
    errors.Invalid(
        op, toleration.op,
        R"(operator must be Exists when `key` is empty, which means "match all values and all keys")");
  }
  if (toleration.toleration_seconds && toleration.effect != api::kNoExecute) {
    errors.Invalid(path.Child("effect"), toleration.effect,
                   "effect must be 'NoExecute' when `tolerationSeconds` is set");
  }
  if (toleration.op.empty() || toleration.op == "Equal") {
    ValidateTaintValue(toleration.value, op, errors);
  } else if (may_compare && (toleration.op == "Lt" || toleration.op == "Gt")) {
    ValidateComparedValue(toleration.value, path.Child("value"), errors);
  } else if (toleration.op != "Exists") {
    errors.NotSupported(op, toleration.op, {"Equal", "Exists"});
  } else if (!toleration.value.empty()) {
    errors.Invalid(op, toleration.value, "value must be empty when `operator` is 'Exists'");
  }
  if (!toleration.effect.empty()) ValidateTaintEffect(toleration.effect, path.Child("effect"), errors);
}

}  // namespace

void ValidateAffinity(const api::PodSpec& spec, const config::Release& release, const Path& path,
                      FieldErrors& errors) {
  ValidateNodeAffinity(spec.node_affinity, release, path.Child("nodeAffinity"), errors);
  ValidatePodAffinity(spec.pod_affinity, path.Child("podAffinity"), errors);
  ValidatePodAffinity(spec.pod_anti_affinity, path.Child("podAntiAffinity"), errors);
}

void ValidateSpreadConstraints(const std::vector<api::TopologySpreadConstraint>& constraints,
                               const config::Release& release, const Path& path, FieldErrors& errors) {
  for (size_t i = 0; i < constraints.size(); ++i) {
    const bool repeated = std::ranges::any_of(std::span(constraints).subspan(i + 1), [&](const auto& later) {
      return later.topology_key == constraints[i].topology_key &&
             later.when_unsatisfiable == constraints[i].when_unsatisfiable;
    });
    ValidateConstraint(constraints[i], repeated, release, path.Index(i), errors);
  }
}

void ValidateTolerations(const std::vector<api::Toleration>& tolerations, bool may_compare, const Path& path,
                         FieldErrors& errors) {
  for (size_t i = 0; i < tolerations.size(); ++i)
    ValidateToleration(tolerations[i], may_compare, path.Index(i), errors);
}

void ValidateTaintEffect(std::string_view effect, const Path& path, FieldErrors& errors) {
  if (effect.empty()) {
    errors.Required(path);
  } else {
    ValidateOneOf(effect, {api::kNoSchedule, api::kPreferNoSchedule, api::kNoExecute}, path, errors);
  }
}

void ValidateTaintValue(std::string_view value, const Path& path, FieldErrors& errors) {
  const auto complaints = api::CheckLabelValue(value);
  if (!complaints.empty()) errors.Invalid(path, value, api::Join(complaints, ";"));
}

void ValidatePreemptionPolicy(std::string_view policy, const Path& path, FieldErrors& errors) {
  if (policy.empty()) {
    errors.Required(path);
  } else {
    ValidateOneOf(policy, {"PreemptLowerPriority", "Never"}, path, errors);
  }
}

}  // namespace schedlab::apiserver
