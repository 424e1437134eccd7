#include "api/selector.h"

#include <fmt/format.h>

#include "api/forms.h"
#include "api/names.h"
#include "document/text.h"

namespace schedlab::api {
namespace {

std::optional<int64_t> ParseInt(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  return ParseWholeNumber(text);
}

void CheckExpression(const Requirement& r, const Path& path, FieldErrors& errors) {
  const std::vector<std::string_view> operators = {"In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"};
  if (!Contains(operators, r.op)) {
    errors.NotSupported(path.Child("operator"), r.op, operators);
    return;
  }
  if (const auto complaints = CheckQualifiedName(r.key); !complaints.empty()) {
    errors.Invalid(path.Child("key"), r.key, Join(complaints, "; "));
  }
  const Path values = path.Child("values");
  if (r.op == "In" || r.op == "NotIn") {
    if (r.values.empty())
      errors.Invalid(values, r.values, "for 'in', 'notin' operators, values set can't be empty");
  } else if (r.op == "Exists" || r.op == "DoesNotExist") {
    if (!r.values.empty())
      errors.Invalid(values, r.values, "values set must be empty for exists and does not exist");
  } else {
    if (r.values.size() != 1)
      errors.Invalid(values, r.values, "for 'Gt', 'Lt' operators, exactly one value is required");
    for (size_t i = 0; i < r.values.size(); ++i) {
      if (ParseInt(r.values[i])) continue;
      errors.Invalid(values.Index(i), r.values[i], "for 'Gt', 'Lt' operators, the value must be an integer");
    }
  }
  for (size_t i = 0; i < r.values.size(); ++i) {
    if (const auto complaints = CheckLabelValue(r.values[i]); !complaints.empty()) {
      errors.Invalid(values.Index(i).Key(r.key), r.values[i], Join(complaints, "; "));
    }
  }
}

}  // namespace

bool Requirement::Matches(const std::string* value) const {
  if (value == nullptr) return op == "NotIn" || op == "DoesNotExist";
  if (op == "In") return Contains(values, *value);
  if (op == "NotIn") return !Contains(values, *value);
  if (op != "Gt" && op != "Lt") return op == "Exists";
  const auto have = ParseInt(*value);
  const auto bound = values.size() == 1 ? ParseInt(values[0]) : std::nullopt;
  return have && bound && (op == "Gt" ? *have > *bound : *have < *bound);
}

std::string Requirement::ToString() const {
  std::string label = Mention(key, IsLabelKey);
  std::string list;
  for (const std::string& value : values)
    list += (&value == values.data() ? "" : ",") + Mention(value, IsLabelValue);
  if (op == "Exists") return label;
  if (op == "DoesNotExist") return "!" + label;
  if (op == "Gt" || op == "Lt") return fmt::format("{}{}{}", label, op == "Gt" ? '>' : '<', list);
  return fmt::format("{} {} ({})", label, op == "In" ? "in" : "notin", list);
}

bool LabelSelector::Matches(const StringMap& labels) const {
  for (const auto& [key, wanted] : match_labels) {
    if (const std::string* value = labels.Find(key); value == nullptr || *value != wanted) return false;
  }
  return std::ranges::all_of(match_expressions,
                             [&](const Requirement& r) { return r.Matches(labels.Find(r.key)); });
}

std::string LabelSelector::ToString() const {
  std::vector<std::string> parts;
  for (const auto& [key, value] : match_labels)
    parts.push_back(fmt::format("{}={}", Mention(key, IsLabelKey), Mention(value, IsLabelValue)));
  for (const Requirement& requirement : match_expressions) parts.push_back(requirement.ToString());
  return parts.empty() ? "any labels" : Join(parts, ",");
}

void CheckParses(const NodeSelectorTerm& term, const Path& path, FieldErrors& errors) {
  for (size_t i = 0; i < term.match_expressions.size(); ++i) {
    CheckExpression(term.match_expressions[i], path.Child("matchExpressions").Index(i), errors);
  }
  const Path fields = path.Child("matchFields");
  for (size_t i = 0; i < term.match_fields.size(); ++i) {
    const Requirement& r = term.match_fields[i];
    if (r.op != "In" && r.op != "NotIn") {
      errors.NotSupported(fields.Index(i).Child("operator"), r.op, {"In", "NotIn"});
    } else if (r.values.size() != 1) {
      errors.Invalid(fields.Index(i).Child("values"), r.values, "must have one element");
    }
  }
}

void CheckParses(const std::vector<PreferredSchedulingTerm>& terms, const Path& path, FieldErrors& errors) {
  for (size_t i = 0; i < terms.size(); ++i) {
    if (terms[i].weight != 0) CheckParses(terms[i].preference, path.Index(i), errors);
  }
}

std::optional<StringMap> ParseLabels(std::string_view text) {
  const auto trimmed = [](std::string_view part) {
    document::TakeWhile(part, document::kSpace);
    return part.substr(0, part.find_last_not_of(document::kSpace) + 1);
  };
  StringMap labels;
  if (text.empty()) return labels;
  for (const std::string& label : Split(text, ",")) {
    const std::vector<std::string> sides = Split(label, "=");
    if (sides.size() != 2 || labels.size() == kMaxMapKeys) return std::nullopt;
    const std::string_view key = trimmed(sides[0]);
    const std::string_view value = trimmed(sides[1]);
    if (!CheckQualifiedName(key).empty() || !CheckLabelValue(value).empty()) return std::nullopt;
    labels[key] = value;
  }
  return labels;
}

void Decode(document::Field field, Requirement& out) {
  field.Read({{"key", out.key}, {"operator", out.op}, {"values", out.values}});
}

void Decode(document::Field field, LabelSelector& out) {
  field.Read({{"matchLabels", out.match_labels}, {"matchExpressions", out.match_expressions}});
}

void Decode(document::Field field, NodeSelectorTerm& out) {
  field.Read({{"matchExpressions", out.match_expressions}, {"matchFields", out.match_fields}});
}

void Decode(document::Field field, NodeSelector& out) { field.Read({{"nodeSelectorTerms", out.terms}}); }

void Decode(document::Field field, PreferredSchedulingTerm& out) {
  field.Read({{"weight", out.weight}, {"preference", out.preference}});
}

void Decode(document::Field field, NodeAffinity& out) {
  field.Read({{"requiredDuringSchedulingIgnoredDuringExecution", out.required},
              {"preferredDuringSchedulingIgnoredDuringExecution", out.preferred}});
}

}  // namespace schedlab::api
