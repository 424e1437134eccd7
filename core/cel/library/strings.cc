// The methods of strings. An index counts characters.
#include <fmt/format.h>

#include <algorithm>

#include "cel/library/format.h"
#include "cel/library/library.h"
#include "cel/text.h"
#include "document/text.h"

namespace schedlab::cel {
namespace {

using document::kNone;

Value OutOfRange(const Call& call, int64_t index) {
  return call.context.Fail(fmt::format("index out of range: {}", index));
}

int64_t LengthOf(std::string_view text) { return static_cast<int64_t>(CountCharacters(text)); }

// At its worst, a search for the second argument compares it all at each place in the first.
bool MaySearch(const Call& call) {
  return call.context.Work(uint64_t{call.text(0).size()} * call.text(1).size() / 256);
}

Value Substring(const Call& call, int64_t start, int64_t end) {
  const std::string_view text = call.text(0);
  for (const int64_t index : {start, end}) {
    if (index < 0 || index > LengthOf(text)) return OutOfRange(call, index);
  }
  return Value::String(text.substr(0, SizeOfCharacters(text, end)).substr(SizeOfCharacters(text, start)));
}

Value CharacterAt(const Call& call) {
  const int64_t index = call[1].integer();
  return Substring(call, index, index < LengthOf(call.text(0)) ? index + 1 : index);
}

Value SubstringOf(const Call& call) {
  const int64_t start = call[1].integer();
  if (start > call.IntegerOr(2, start)) {
    return call.context.Fail(
        fmt::format("invalid substring range. start: {}, end: {}", start, call[2].integer()));
  }
  return Substring(call, start, call.IntegerOr(2, LengthOf(call.text(0))));
}

Value IndexInString(const Call& call) {
  const std::string_view text = call.text(0);
  const bool is_last = call.variant == 1;
  const int64_t from = call.IntegerOr(2, is_last ? LengthOf(text) : 0);
  if (call.text(1).empty()) return Value::Int(from);
  if (from < 0) return OutOfRange(call, from);
  if ((call.arguments.size() == 3 && from >= LengthOf(text)) || !MaySearch(call)) return Value::Int(-1);
  const size_t start = SizeOfCharacters(text, from);
  const size_t at = is_last ? text.rfind(call.text(1), start) : text.find(call.text(1), start);
  return Value::Int(at == kNone ? -1 : LengthOf(text.substr(0, at)));
}

Value ChangeCase(const Call& call) {
  std::string text(call.text(0));
  for (char& c : text) {
    if (call.variant == 0 ? document::IsUpper(c) : document::IsLower(c)) c ^= 0x20;
  }
  return call.context.String(text);
}

Value Trim(const Call& call) {
  constexpr std::string_view kSpaces =
      " \t\n\v\f\r\u0085\u00A0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200A\u2028"
      "\u2029"
      "\u202F\u205F\u3000";
  std::string_view text = call.text(0);
  while (!text.empty() && document::Has(kSpaces, text.substr(0, SizeOfCharacters(text, 1)))) {
    text.remove_prefix(SizeOfCharacters(text, 1));
  }
  for (size_t last = text.size(); last-- > 0;) {
    if (!StartsCharacter(text[last])) continue;
    if (!document::Has(kSpaces, text.substr(last))) break;
    text = text.substr(0, last);
  }
  return Value::String(text);
}

// An empty text is found before each character, and at the end.
Value Replace(const Call& call) {
  std::string_view rest = call.text(0);
  const std::string_view old = call.text(1);
  std::string replaced;
  if (!MaySearch(call)) return {};
  for (int64_t left = call.IntegerOr(3, -1), done = 0; left != done; ++done) {
    const size_t at = old.empty() && done > 0 ? SizeOfCharacters(rest, 1) : rest.find(old);
    if (at == kNone || (rest.empty() && done > 0) || !call.context.HasRoomFor(replaced.size())) break;
    replaced.append(rest.substr(0, at)).append(call.text(2));
    rest.remove_prefix(at + old.size());
  }
  return call.context.String(replaced.append(rest));
}

// An empty separator gives the characters.
Value Split(const Call& call) {
  std::string_view rest = call.text(0);
  const std::string_view separator = call.text(1);
  const int64_t most = call.IntegerOr(2, -1);
  std::vector<Value> parts;
  if (most == 0 || (rest.empty() && separator.empty()) || !MaySearch(call)) return Value::List({});
  while (std::ssize(parts) + 1 != most && call.context.HasRoomFor(parts.size(), sizeof(Value))) {
    const size_t at = separator.empty() ? SizeOfCharacters(rest, 1) : rest.find(separator);
    if (at >= rest.size()) break;
    parts.push_back(Value::String(rest.substr(0, at)));
    rest.remove_prefix(at + separator.size());
  }
  parts.push_back(Value::String(rest));
  return call.context.List(parts);
}

Value JoinParts(const Call& call) {
  std::string joined;
  std::string_view separator;
  for (const Value part : call[0].list()) {
    if (part.kind() != Kind::kString)
      return call.context.Fail("join: invalid input: " + Show(part, call.context));
    if (!call.context.HasRoomFor(joined.size())) break;
    joined.append(separator).append(part.text());
    if (call.arguments.size() > 1) separator = call.text(1);
  }
  return call.context.String(joined);
}

Value QuoteForCel(const Call& call) {
  constexpr std::string_view kEscaped = "\"\\\a\b\f\n\r\t\v";
  constexpr std::string_view kLetters = "\"\\abfnrtv";
  std::string quoted = "\"";
  for (const char c : call.text(0)) {
    const size_t at = kEscaped.find(c);
    quoted.append(at == kNone ? "" : "\\").push_back(at == kNone ? c : kLetters[at]);
  }
  return call.context.String(quoted + '"');
}

constexpr auto kStringFunctions = std::to_array<Function>({
    {".contains(string, string) bool",
     [](const Call& call) { return Value::Bool(document::Has(call.text(0), call.text(1))); },
     Cost::kContains},
    {".startsWith(string, string) bool",
     [](const Call& call) { return Value::Bool(call.text(0).starts_with(call.text(1))); }, Cost::kAffix},
    {".endsWith(string, string) bool",
     [](const Call& call) { return Value::Bool(call.text(0).ends_with(call.text(1))); }, Cost::kAffix},
    {".charAt(string, int) string", CharacterAt},
    {".indexOf lastIndexOf(string, string) int", IndexInString, Cost::kScan},
    {".indexOf lastIndexOf(string, string, int) int", IndexInString, Cost::kScan},
    {".lowerAscii upperAscii(string) string", ChangeCase, Cost::kRewrite},
    {".substring(string, int) string", SubstringOf, Cost::kRewrite},
    {".substring(string, int, int) string", SubstringOf, Cost::kRewrite},
    {".trim(string) string", Trim, Cost::kRewrite},
    {".replace(string, string, string) string", Replace, Cost::kReplace},
    {".replace(string, string, string, int) string", Replace, Cost::kReplace},
    {".split(string, string) list(string)", Split, Cost::kSplit},
    {".split(string, string, int) list(string)", Split, Cost::kSplit},
    {".join(list(string)) string", JoinParts, Cost::kJoin},
    {".join(list(string), string) string", JoinParts, Cost::kJoin},
    {".format(string, list(dyn)) string", Format, Cost::kFormat},
    {"strings.quote(string) string", QuoteForCel, Cost::kQuote},
});

}  // namespace

Library StringLibrary() { return kStringFunctions; }

}  // namespace schedlab::cel
