
#include <algorithm>
#include <array>
#include <cctype>
#include <string>

#include "document/mistakes.h"
#include "document/parse.h"
#include "document/text.h"

namespace schedlab::document {
namespace {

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
  if (value.type() != Type::kMap) return false;
  const auto has = [&](std::string_view key) { return value[key].exists(); };
  if (has("metadata") &&
      (has("apiVersion") || has("kind") || has("spec") || value["metadata"]["uid"].exists()))
    return true;
  if (IsObject(value["items"]) || (has("nodes") && has("pods") && IsObject(value["nodes"]))) return true;
  return has("apiVersion") && (has("kind") || has("items") || has("spec"));
}

constexpr auto kAlarms = std::to_array<std::string_view>(
    {"error",        "fatal",   "panic",   "fail",    "exception", "traceback", "warning", "usage",
     "not found",    "no such", "cannot",  "can't",   "could not", "unable",    "denied",  "forbidden",
     "unauthorized", "refused", "invalid", "unknown", "timed out", "killed",    "too many"});

// Such as `helm: command not found`, which is a map to YAML.
bool IsComplaint(Value member) {
  std::string line = std::string(member.key()) + " " + std::string(member.text());
  for (char& c : line) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  const bool is_http_status = line.find(' ') == 3 && line >= "400" && line < "600";
  return Has(member.text(), " ") &&
         (is_http_status ||
          std::ranges::any_of(kAlarms, [&](std::string_view one) { return Has(line, one); }));
}

// Settings may have such words too, but hardly without a number, a switch or a section beside them.
bool IsMessage(Value document) {
  if (document.type() != Type::kMap) return document.type() != Type::kList;
  if (document.size() == 1 && (document["error"].exists() || document["errors"].size() > 0))
    return !document["error"].text().starts_with('/');
  const auto is_prose = [](Value one) {
    return one.type() == Type::kString || one.key() == "code" || one.key() == "status";
  };
  return !document["apiVersion"].exists() && std::all_of(document.begin(), document.end(), is_prose) &&
         std::any_of(document.begin(), document.end(), IsComplaint);
}

// Such as `error: /var/log/error.log`, which only starts as kubectl's errors do.
bool StartsWithSetting(std::string_view text) {
  constexpr std::string_view kKey = "error: ";
  const size_t end = text.find_first_of(" \n", kKey.size());
  return text.starts_with(kKey) && end < text.size() - 1 && text[end] == '\n';
}

// Logs in JSON have stray lines, and settings in JSON have comments.
bool IsLooseJson(std::string_view text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(" \t\r\n")));
  if (text.starts_with("//") || text.starts_with("/*")) return true;
  return text.starts_with('{') && !text.starts_with("{{") &&
         (Has(text, "\n{") || Has(text, " //") || Has(text, "\t//") || Has(text, "\n//") || Has(text, "/* "));
}

}  // namespace

Content Sniff(std::string_view bytes) {
  if (StartsLikeAnObject(bytes)) return Content::kObjects;
  Diagnostics errors;
  const auto tree = Parse({}, std::string(bytes), errors);
  std::erase_if(errors, [](const Diagnostic& one) { return one.severity != Severity::kError; });
  const std::string_view text = tree->source().text();
  const Value documents = tree->documents();
  if (IsObject(documents) || (!errors.empty() && Has(text, "apiVersion")) ||
      std::ranges::count(errors, "input-limit", &Diagnostic::code) > 0)
    return Content::kObjects;
  if (StartsWithSetting(text)) return Content::kData;
  if (FindOtherOutput(text)) return Content::kObjects;
  if (!errors.empty()) return IsLooseJson(text) ? Content::kData : Content::kMessage;
  if (documents.size() == 0) return Content::kNothing;
  return !IsLooseJson(text) && std::any_of(documents.begin(), documents.end(), IsMessage) ? Content::kMessage
                                                                                          : Content::kData;
}

}  // namespace schedlab::document
