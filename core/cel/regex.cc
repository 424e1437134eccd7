#include "cel/regex.h"

#include <fmt/format.h>
#include <re2/re2.h>

#include <algorithm>

#include "cel/text.h"

namespace schedlab::cel {
namespace {

// About what RE2 compiles before it gives up.
constexpr size_t kLargestProgram = 700'000;

// Go also takes (?<name>…), and refuses \C. This gives RE2 the same, by (?P<name>…) and a refused \c.
std::string InRe2Dialect(std::string_view pattern) {
  std::string out;
  size_t class_start = 0;  // Of the first member, inside brackets.
  while (!pattern.empty()) {
    size_t size = 1;
    if (pattern.starts_with("\\Q") && class_start == 0) {
      size = std::min(pattern.find("\\E"), pattern.size());
    } else if (pattern.starts_with("\\C")) {
      return "\\c";
    } else if (pattern.starts_with('\\')) {
      size = 2;
    } else if (class_start == 0 && pattern.starts_with('[')) {
      size = pattern.starts_with("[^") ? 2 : 1;
      class_start = out.size() + size;
    } else if (class_start != 0 && pattern.starts_with("[:") && pattern.find(":]", 2) != pattern.npos) {
      size = pattern.find(":]", 2) + 2;
    } else if (pattern.starts_with(']') && out.size() > class_start) {
      class_start = 0;
    } else if (class_start == 0 && pattern.starts_with("(?<")) {
      out += "(?P";
      pattern.remove_prefix(2);
    }
    out += pattern.substr(0, size);
    pattern.remove_prefix(std::min(size, pattern.size()));
  }
  return out;
}

std::string_view GoWordsFor(RE2::ErrorCode code) {
  switch (code) {
    case RE2::ErrorBadEscape:
      return "invalid escape sequence";
    case RE2::ErrorBadCharClass:
    case RE2::ErrorBadCharRange:
      return "invalid character class range";
    case RE2::ErrorMissingBracket:
      return "missing closing ]";
    case RE2::ErrorMissingParen:
      return "missing closing )";
    case RE2::ErrorTrailingBackslash:
      return "trailing backslash at end of expression";
    case RE2::ErrorRepeatArgument:
      return "missing argument to repetition operator";
    case RE2::ErrorRepeatSize:
      return "invalid repeat count";
    case RE2::ErrorRepeatOp:
      return "invalid nested repetition operator";
    case RE2::ErrorBadPerlOp:
      return "invalid or unsupported Perl syntax";
    case RE2::ErrorBadUTF8:
      return "invalid UTF-8";
    case RE2::ErrorBadNamedCapture:
      return "invalid named capture";
    case RE2::ErrorPatternTooLarge:
      return "expression too large";
    default:
      return "unexpected )";
  }
}

}  // namespace

Regex::Regex(std::string_view pattern) {
  RE2::Options options;
  options.set_log_errors(false);
  compiled_ = std::make_unique<const RE2>(InRe2Dialect(pattern), options);
  if (compiled_->ok()) return;
  const std::string& part = compiled_->error_arg();
  error_ = fmt::format("error parsing regexp: {}: `{}`", GoWordsFor(compiled_->error_code()),
                       pattern.find(part) != pattern.npos && !part.empty() ? part : pattern);
}

Regex::~Regex() = default;

size_t Regex::size() const {
  if (compiled_->ok()) return compiled_->ProgramSize();
  return compiled_->error_code() == RE2::ErrorPatternTooLarge ? kLargestProgram : 0;
}

bool Regex::IsFoundIn(std::string_view text) const {
  if (compiled_->pattern().find("\\B") != std::string::npos) return !FindAll(text, 1).empty();
  return compiled_->Match({text.data(), text.size()}, 0, text.size(), RE2::UNANCHORED, nullptr, 0);
}

std::vector<std::string_view> Regex::FindAll(std::string_view text, int64_t limit) const {
  if (text.data() == nullptr) text = "";
  std::vector<std::string_view> found;
  re2::StringPiece match;
  for (size_t at = 0; at <= text.size() && static_cast<int64_t>(found.size()) != limit;) {
    if (!compiled_->Match({text.data(), text.size()}, at, text.size(), RE2::UNANCHORED, &match, 1)) break;
    const size_t end = match.data() + match.size() - text.data();
    // An empty match does not count where another has just ended, nor inside a character, where RE2 finds \B.
    const bool follows = !found.empty() && found.back().data() + found.back().size() == match.data();
    if (!match.empty() || (!follows && (end == text.size() || StartsCharacter(text[end])))) {
      found.emplace_back(match.data(), match.size());
    }
    if (end > at) {
      at = end;
    } else {
      at += std::max<size_t>(SizeOfCharacters(text.substr(at), 1), 1);
    }
  }
  return found;
}

}  // namespace schedlab::cel
