#include "document/sniff.h"

#include <algorithm>
#include <string>

#include "document/parse.h"

namespace schedlab::document {
namespace {

bool Has(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

// Most manifests and dumps show it without being parsed.
bool StartsLikeAnObject(std::string_view bytes) {
  std::string start(bytes.substr(0, 200));
  std::erase_if(start, [](char c) { return c == ' ' || c == '\n' || c == '\r' || c == '"'; });
  return start.starts_with("{kind:") || start.starts_with("{apiVersion:v1,items:") ||
         bytes.starts_with("kind:") || Has(bytes.substr(0, 4096), "\nkind:") ||
         start.starts_with("apiVersion:v1items:");
}

// With no `kind`, it is one that will be reported.
bool IsObject(Value value) {
  if (value.type() == Type::kList) return std::any_of(value.begin(), value.end(), IsObject);
  const auto has = [&](std::string_view key) { return value[key].exists(); };
  if (has("metadata")) return has("apiVersion") || has("kind") || has("spec");
  return has("apiVersion") && (has("kind") || has("items") || has("spec"));
}

}  // namespace

bool MayHoldObjects(std::string_view bytes) {
  if (StartsLikeAnObject(bytes)) return true;
  Diagnostics errors;
  const auto tree = Parse({}, std::string(bytes), errors);
  const std::string_view text = tree->source().text();
  return IsObject(tree->documents()) || (!errors.empty() && Has(text, "apiVersion")) ||
         std::ranges::count(errors, "input-limit", &Diagnostic::code) > 0;
}

}  // namespace schedlab::document
