#include "plugins/plugins.h"

#include <string_view>
#include <utility>

#include "api/field_error.h"
#include "api/names.h"

namespace schedlab::plugins {
namespace {

// A node selector's expression has the same rules, but a label selector's errors have no path above it.
std::string ParseError(api::Requirement requirement) {
  api::FieldErrors in_term;
  CheckParses(api::NodeSelectorTerm{{std::move(requirement)}}, {}, in_term);
  api::FieldErrors errors;
  for (const api::FieldError& error : in_term.list()) {
    const std::string_view field = std::string_view(error.field).substr(error.field.find("].") + 2);
    errors.Add(api::Path(field), error.body, {});
  }
  return errors.empty() ? std::string() : errors.ToString();
}

}  // namespace

std::string ParseError(const std::optional<api::LabelSelector>& selector) {
  if (!selector) return {};
  for (const auto& [key, value] : selector->match_labels) {
    if (api::CheckQualifiedName(key).empty() && api::CheckLabelValue(value).empty()) continue;
    if (std::string error = ParseError(api::Requirement{key, "In", {value}}); !error.empty()) return error;
  }
  for (const api::Requirement& requirement : selector->match_expressions) {
    const std::string& op = requirement.op;
    if (op != "In" && op != "NotIn" && op != "Exists" && op != "DoesNotExist")
      return api::Quote(op) + " is not a valid label selector operator";
    if (std::string error = ParseError(requirement); !error.empty()) return error;
  }
  return {};
}

}  // namespace schedlab::plugins
