#include "cel/lexer.h"

#include <fmt/format.h>

#include "cel/text.h"
#include "document/text.h"

namespace schedlab::cel {
namespace {

using document::kDigits;
using document::TakeWhile;
using Sort = Token::Sort;

bool TakePrefix(std::string_view& text, std::string_view prefix) {
  if (!text.starts_with(prefix)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

// Takes a mark and the digits after it, or nothing if there are none.
bool TakeDigitsAfter(std::string_view& text, std::string_view marks, std::string_view signs = {}) {
  std::string_view rest = text;
  if (TakeWhile(rest, marks, 1).empty()) return false;
  TakeWhile(rest, signs, 1);
  if (TakeWhile(rest, kDigits).empty()) return false;
  text = rest;
  return true;
}

Sort TakeNumber(std::string_view& text) {
  if (std::string_view rest = text;
      TakePrefix(rest, "0x") && !TakeWhile(rest, "0123456789abcdefABCDEF").empty()) {
    text = rest;
  } else {
    TakeWhile(text, kDigits);
    const bool has_fraction = TakeDigitsAfter(text, ".");
    if (TakeDigitsAfter(text, "eE", "+-") || has_fraction) return Sort::kDouble;
  }
  return TakeWhile(text, "uU", 1).empty() ? Sort::kInt : Sort::kUint;
}

// `text` is what follows the backslash.
bool TakeEscape(std::string_view& text, bool is_bytes, std::string& out) {
  constexpr std::string_view kLetters = "abfnrtv\"'\\?`";
  constexpr std::string_view kMeanings = "\a\b\f\n\r\t\v\"'\\?`";
  if (const auto letter = TakeWhile(text, kLetters, 1); !letter.empty()) {
    out += kMeanings[kLetters.find(letter)];
    return true;
  }
  const std::string_view mark = TakeWhile(text, is_bytes ? "xX" : "xXuU", 1);
  const size_t size = mark.empty() ? 3 : mark == "u" ? 4 : mark == "U" ? 8 : 2;
  const auto code = ParseUint(text.substr(0, size), mark.empty() ? 8 : 16);
  if (text.size() < size || !code || *code > (size < 4 ? 0xFF : 0x10FFFF) ||
      (*code >> 11) == (0xD800 >> 11)) {
    return false;
  }
  text.remove_prefix(size);
  if (is_bytes) {
    out += static_cast<char>(*code);
  } else {
    AppendCharacter(*code, out);
  }
  return true;
}

// `text` starts at the quote. It gives what is wrong, if anything.
std::string_view TakeQuoted(std::string_view& text, bool is_raw, bool is_bytes, std::string& out) {
  const bool is_triple = text.starts_with("'''") || text.starts_with(R"(""")");
  const std::string_view quote = TakeWhile(text, "'\"", is_triple ? 3 : 1);
  while (!TakePrefix(text, quote)) {
    if (text.empty() || (!is_triple && (text[0] == '\n' || text[0] == '\r')))
      return "it has no closing quote";
    if (!is_raw && TakePrefix(text, "\\")) {
      if (TakeEscape(text, is_bytes, out)) continue;
      text.remove_prefix(SizeOfCharacters(text, 1));
      return R"(CEL has no such escape; write \\ for a backslash, or put r before the quote)";
    }
    if (TakePrefix(text, "\r\n") || TakePrefix(text, "\r")) {
      out += '\n';
    } else {
      out += text[0];
      text.remove_prefix(1);
    }
  }
  return {};
}

std::string_view AdviceOn(std::string_view character) {
  if (character == "=") return "equality is written ==";
  if (character == "&") return "\"and\" is written &&";
  if (character == "|") return "\"or\" is written ||";
  if (character == "`") return "such a name is written [\"name\"]";
  if (character == "#") return "a comment starts with //";
  if (document::IsOneOf(character, "“ ” ‘ ’")) return "a string needs straight quotes";
  return "CEL has no use for this character";
}

Sort TakeToken(std::string_view& text, std::string& content) {
  if (text.empty()) return Sort::kEnd;
  std::string_view rest = text;
  const bool is_bytes = !TakeWhile(rest, "bB", 1).empty();
  const bool is_raw = !TakeWhile(rest, "rR", 1).empty();
  if (rest.starts_with('"') || rest.starts_with('\'')) {
    text = rest;
    const std::string_view problem = TakeQuoted(text, is_raw, is_bytes, content);
    if (problem.empty()) return is_bytes ? Sort::kBytes : Sort::kString;
    content = problem;
    return Sort::kBad;
  }
  if (document::IsDigit(text[text.starts_with('.') && text.size() > 1 ? 1 : 0])) return TakeNumber(text);
  size_t size = 0;
  while (size < text.size() && (document::IsAlphanumeric(text[size]) || text[size] == '_')) ++size;
  const bool is_word = size > 0;
  if (!is_word)
    size = SizeOfCharacters(text, document::IsOneOf(text.substr(0, 2), "== != <= >= && ||") ? 2 : 1);
  const std::string_view taken = text.substr(0, size);
  text.remove_prefix(size);
  if (document::IsOneOf(taken, "in true false null == != <= >= && || < > [ ] { } ( ) . , - ! ? : + * / %")) {
    return Sort::kSymbol;
  }
  if (is_word) return Sort::kName;
  content = AdviceOn(taken);
  return Sort::kBad;
}

}  // namespace

Token ReadToken(std::string_view expression, size_t offset) {
  std::string_view rest = expression.substr(offset);
  for (TakeWhile(rest, " \t\r\n\f"); rest.starts_with("//"); TakeWhile(rest, " \t\r\n\f")) {
    document::Take(rest, '\n');
  }
  Token token;
  token.span.begin = expression.size() - rest.size();
  token.sort = TakeToken(rest, token.content);
  token.span.end = expression.size() - rest.size();
  token.text = token.span.Of(expression);
  if (token.sort == Sort::kBad) {
    token.content =
        fmt::format("Syntax error: token recognition error at: '{}': {}", token.text, token.content);
  }
  return token;
}

}  // namespace schedlab::cel
