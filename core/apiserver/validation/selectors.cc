#include "apiserver/validation/parts.h"
#include "config/behaviours.h"

namespace schedlab::apiserver {
namespace {

using api::Requirement;

constexpr std::string_view kBadOperator = "not a valid selector operator";

enum class Use : uint8_t { kLabelSelector, kNodeTerm, kNodeTermWithAnyValues };

void ValidateValues(TextRule rule, const Requirement& requirement, const Path& path, FieldErrors& errors) {
  for (size_t i = 0; i < requirement.values.size(); ++i) {
    ValidateText(rule, requirement.values[i], path.Child("values").Index(i), errors);
  }
}

void ValidateExpression(const Requirement& expression, Use use, const Path& path, FieldErrors& errors) {
  const auto& [key, op, values] = expression;
  const Path values_path = path.Child("values");
  if (op == "In" || op == "NotIn") {
    if (values.empty()) errors.Required(values_path, "must be specified when `operator` is 'In' or 'NotIn'");
  } else if (op == "Exists" || op == "DoesNotExist") {
    if (!values.empty()) {
      errors.Forbidden(values_path, "may not be specified when `operator` is 'Exists' or 'DoesNotExist'");
    }
  } else if (use == Use::kLabelSelector || (op != "Gt" && op != "Lt")) {
    errors.Invalid(path.Child("operator"), op, kBadOperator);
  } else if (values.size() != 1) {
    errors.Required(values_path, "must be specified single value when `operator` is 'Lt' or 'Gt'");
  }
  ValidateText(api::CheckQualifiedName, key, path.Child("key"), errors);
  if (use != Use::kNodeTermWithAnyValues) ValidateValues(api::CheckLabelValue, expression, path, errors);
}

void ValidateField(const Requirement& field, const Path& path, FieldErrors& errors) {
  if (field.op != "In" && field.op != "NotIn") {
    errors.Invalid(path.Child("operator"), field.op, kBadOperator);
  } else if (field.values.size() != 1) {
    errors.Required(path.Child("values"),
                    "must be only one value when `operator` is 'In' or 'NotIn' for node field selector");
  }
  if (field.key == "metadata.name") {
    ValidateValues(api::CheckDnsSubdomain, field, path, errors);
  } else {
    errors.Invalid(path.Child("key"), field.key, "not a valid field selector key");
  }
}

void ValidateExpressions(const std::vector<Requirement>& expressions, Use use, const Path& parent,
                         FieldErrors& errors) {
  for (size_t i = 0; i < expressions.size(); ++i) {
    ValidateExpression(expressions[i], use, parent.Child("matchExpressions").Index(i), errors);
  }
}

void ValidateTerm(const api::NodeSelectorTerm& term, Use use, const Path& path, FieldErrors& errors) {
  ValidateExpressions(term.match_expressions, use, path, errors);
  for (size_t i = 0; i < term.match_fields.size(); ++i) {
    ValidateField(term.match_fields[i], path.Child("matchFields").Index(i), errors);
  }
}

}  // namespace

void ValidateLabelSelector(const std::optional<api::LabelSelector>& selector, const Path& path,
                           FieldErrors& errors) {
  if (!selector) return;
  ValidateLabels(selector->match_labels, path.Child("matchLabels"), errors);
  ValidateExpressions(selector->match_expressions, Use::kLabelSelector, path, errors);
}

void ValidateNodeSelector(const api::NodeSelector& selector, const config::Release& release, const Path& path,
                          FieldErrors& errors) {
  const Use use = release.Has(config::Behaviour::kNodeAffinityValuesChecked) ? Use::kNodeTerm
                                                                             : Use::kNodeTermWithAnyValues;
  const Path terms = path.Child("nodeSelectorTerms");
  if (selector.terms.empty()) errors.Required(terms, "must have at least one node selector term");
  for (size_t i = 0; i < selector.terms.size(); ++i) {
    ValidateTerm(selector.terms[i], use, terms.Index(i), errors);
  }
}

void ValidatePreference(const api::NodeSelectorTerm& term, const Path& path, FieldErrors& errors) {
  ValidateTerm(term, Use::kNodeTermWithAnyValues, path, errors);
}

}  // namespace schedlab::apiserver
