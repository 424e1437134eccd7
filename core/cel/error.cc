#include "cel/error.h"

#include <fmt/format.h>

#include <algorithm>

#include "cel/text.h"

namespace schedlab::cel {

Position PositionAt(std::string_view expression, size_t offset) {
  Position position;
  for (const char c : expression.substr(0, offset)) {
    if (c == '\n') {
      position = {position.line + 1, 1};
    } else if (StartsCharacter(c)) {
      ++position.column;
    }
  }
  return position;
}

std::string Describe(const Error& error, std::string_view expression) {
  const size_t at = std::min<size_t>(error.at, expression.size());
  const Position position = PositionAt(expression, at);
  const size_t start = expression.substr(0, at).rfind('\n') + 1;
  std::string line(expression.substr(start, expression.find('\n', at) - start));
  std::ranges::replace(line, '\t', ' ');
  // A character of several bytes is taken to be wide.
  std::string lead;
  for (const char c : expression.substr(start, at - start)) {
    if (StartsCharacter(c)) lead += (c & 0x80) != 0 ? "\uFF0E" : ".";
  }
  const bool is_wide = at < expression.size() && (expression[at] & 0x80) != 0;
  std::string text = fmt::format("ERROR: <input>:{}:{}: {}", position.line, position.column, error.message);
  if (expression.empty()) return text;
  return fmt::format("{}\n | {}\n | {}{}", text, line, lead, is_wide ? "\uFF3E" : "^");
}

}  // namespace schedlab::cel
