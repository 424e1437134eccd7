#include "document/yaml_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace schedlab::document {
namespace {

constexpr std::string_view kSpace = " \t\r\n";
constexpr size_t kNone = std::string_view::npos;

std::string_view TrimEnd(std::string_view text) { return text.substr(0, text.find_last_not_of(kSpace) + 1); }

// The text before `at`, without the space and comments that it ends in.
std::string_view Before(std::string_view text, size_t at) {
  std::string_view before = text.substr(0, at);
  // A comment cannot precede a token on its line. Stopping here keeps a long line from being searched.
  if (at < text.size() && before.find('\n', TrimEnd(before).size()) == kNone) return TrimEnd(before);
  while (true) {
    before = TrimEnd(before);
    const size_t line = before.rfind('\n') + 1;
    const size_t comment = before.substr(line).starts_with('#') ? line : before.find(" #", line);
    if (comment == kNone) return before;
    before = before.substr(0, comment);
  }
}

}  // namespace

size_t NextDocument(std::string_view text, size_t from) {
  for (size_t at = text.find("\n---", from); at != kNone; at = text.find("\n---", at + 1)) {
    if (text.substr(at + 4, 1).find_first_not_of(kSpace) == kNone) return at + 1;
  }
  return text.size();
}

bool MayStartDocument(std::string_view text, size_t at) {
  const std::string_view rest = text.substr(std::min(at, text.size()));
  return rest.starts_with("---") || rest.starts_with('{') || Before(text, at).ends_with("\n...");
}

std::string WithoutByteOrderMarks(std::string_view text) {
  std::string bare(text);
  for (size_t at = bare.find(kByteOrderMark); at != kNone; at = bare.find(kByteOrderMark, at + 1)) {
    if (at > 0 && bare[at - 1] == '\n') bare.replace(at, kByteOrderMark.size(), kByteOrderMark.size(), '\n');
  }
  return bare;
}

std::optional<size_t> FindUnclosedQuote(std::string_view text, size_t at) {
  while (at < text.size() && (text[at] == '&' || text[at] == '!')) {  // An anchor or a tag comes first.
    at = text.find_first_not_of(kSpace, text.find_first_of(" \t\r\n,]}", at));
  }
  if (at >= text.size() || (text[at] != '"' && text[at] != '\'')) return std::nullopt;
  for (size_t i = at + 1; i < text.size(); ++i) {
    const bool escape = text[at] == '"' ? text[i] == '\\' : text.substr(i, 2) == "''";
    if (escape) {
      ++i;
    } else if (text[i] == text[at]) {
      return std::nullopt;
    }
  }
  return at;
}

size_t StartOfNull(std::string_view text, size_t at) {
  const std::string_view before = Before(text, at);
  return before.ends_with('-') && !before.ends_with("--") ? before.size() - 1 : at;
}

SyntaxError Describe(std::string_view text, size_t at, std::string_view symptom) {
  at = std::min(at, TrimEnd(text).size());  // The very end is the first line of the next document.
  const size_t line_start = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
  const std::string_view line = text.substr(line_start, text.find('\n', line_start) - line_start);
  if (line.substr(0, line.find_first_not_of(" \t")).find('\t') != kNone) {
    return {line_start, "this line is indented with a tab; YAML allows only spaces"};
  }
  if (line.find("{{") != kNone) return {at, std::string(kTemplateMessage)};
  if (line.starts_with("```")) return {line_start, "this line is a Markdown fence; remove it"};
  // The parser trips only on a later line.
  if (const size_t colon = text.substr(0, line_start + line.size()).find(":\xC2\xA0"); colon != kNone) {
    return {colon + 1, "this is a no-break space, as pasted from a web page; replace it with a space"};
  }
  return {at, fmt::format("invalid YAML: {}", symptom)};
}

}  // namespace schedlab::document
