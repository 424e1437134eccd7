#include "document/sniff.h"

#include <algorithm>
#include <cctype>
#include <string>

#include "document/mistakes.h"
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

// Such as `RUNTIME ERROR: no such file`, or `404: Not Found`.
bool IsComplaint(Value member) {
  std::string key(member.key());
  for (char& c : key) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  const auto is_alarm = [](std::string_view word) {
    return word == "error" || word == "fatal" || word == "panic" ||
           (word.size() == 3 && word >= "400" && word < "600");
  };
  return member.type() == Type::kString &&
         (is_alarm(key.substr(0, key.find(' '))) || is_alarm(key.substr(key.rfind(' ') + 1)));
}

bool IsMessage(Value document) {
  return document.type() < Type::kList || std::any_of(document.begin(), document.end(), IsComplaint);
}

}  // namespace

Content Sniff(std::string_view bytes) {
  if (StartsLikeAnObject(bytes)) return Content::kObjects;
  Diagnostics errors;
  const auto tree = Parse({}, std::string(bytes), errors);
  const std::string_view text = tree->source().text();
  if (IsObject(tree->documents()) || (!errors.empty() && Has(text, "apiVersion")) || FindOtherOutput(text) ||
      std::ranges::count(errors, "input-limit", &Diagnostic::code) > 0)
    return Content::kObjects;
  // Logs in JSON have stray lines, and settings in JSON have comments.
  if (const size_t first = text.find_first_not_of(" \t\r\n"); !errors.empty())
    return first < text.size() && (text[first] == '{' || text.substr(first).starts_with("//"))
               ? Content::kData
               : Content::kMessage;
  const Value documents = tree->documents();
  return std::any_of(documents.begin(), documents.end(), IsMessage) ? Content::kMessage : Content::kData;
}

}  // namespace schedlab::document
