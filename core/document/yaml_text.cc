#include "document/yaml_text.h"

#include <algorithm>
#include <bit>

#include "document/input_limits.h"
#include "document/text.h"

namespace schedlab::document {
namespace {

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
    if (text.substr(at + 4, 1).find_first_not_of(" \t\r\n#") == kNone) return at + 1;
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

std::optional<size_t> OpeningQuote(std::string_view text, size_t at) {
  while (at < text.size() && (text[at] == '&' || text[at] == '!')) {  // An anchor or a tag comes first.
    at = text.find_first_not_of(kSpace, text.find_first_of(" \t\r\n,]}", at));
  }
  if (at >= text.size() || (text[at] != '"' && text[at] != '\'')) return std::nullopt;
  return at;
}

std::optional<size_t> ClosingQuote(std::string_view text, size_t opening) {
  for (size_t i = opening + 1; i < text.size(); ++i) {
    const bool escape = text[opening] == '"' ? text[i] == '\\' : text.substr(i, 2) == "''";
    if (escape) {
      ++i;
    } else if (text[i] == text[opening]) {
      return i;
    }
  }
  return std::nullopt;
}

bool HasOpenBracket(std::string_view text) {
  const auto count = [&](char c) { return std::ranges::count(text, c); };
  return count('{') + count('[') > count('}') + count(']');
}

std::string WithMendedEscapes(std::string_view scalar) {
  std::string mended;
  for (size_t at = 0; at < scalar.size();) {
    const int ones = std::countl_one(static_cast<unsigned char>(scalar[at]));
    if (ones == 1) mended += '\xC2';
    const size_t size = std::max(ones, 1);
    mended += scalar.substr(at, size);
    at += size;
  }
  return mended;
}

std::optional<SyntaxError> FindRunawayBrackets(std::string_view text) {
  // Brackets inside scalars count too, so this is far above the limit.
  constexpr size_t kRunaway = 50'000;
  size_t depth = 0;
  size_t too_deep = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    if (c == '[' || c == '{') {
      if (depth == kMaxDepth) too_deep = at;
      if (++depth == kRunaway) return TooDeep(too_deep);
    } else if ((c == ']' || c == '}') && depth > 0) {
      --depth;
    } else if (c == '\n' && text.substr(at + 1).starts_with("- ")) {
      depth = 0;  // The next item of a dump.
    }
  }
  return std::nullopt;
}

size_t StartOfNull(std::string_view text, size_t at) {
  const std::string_view before = Before(text, at);
  return before.ends_with('-') && !before.ends_with("--") ? before.size() - 1 : at;
}

}  // namespace schedlab::document
