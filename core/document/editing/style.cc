#include "document/editing/style.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <optional>
#include <vector>

#include "document/json_writer.h"
#include "document/scalar.h"

namespace schedlab::editing {
namespace {

using document::Type;
using document::Value;

// By how much the first map or list of this kind that has its own lines is indented below its key.
std::optional<size_t> FindIndent(std::string_view text, const Written& parent, Written::Kind kind) {
  for (const Written& child : parent.children) {
    if (child.children.empty()) continue;
    const size_t first = child.children[0].start;
    if (child.kind == kind && !child.key.empty() && StartsItsLine(text, first) &&
        ColumnOf(text, first) >= ColumnOf(text, child.start)) {
      return ColumnOf(text, first) - ColumnOf(text, child.start);
    }
    if (const auto found = FindIndent(text, child, kind)) return found;
  }
  return std::nullopt;
}

bool NeedsNoQuotes(std::string_view text) {
  const auto is_word = [](unsigned char c) { return c < 0x80 && std::isalnum(c) != 0; };
  const auto is_safe = [&](char c) { return is_word(c) || c == '-' || c == '_' || c == '.' || c == '/'; };
  return !text.empty() && is_word(text[0]) && std::ranges::all_of(text, is_safe) &&
         document::TypeOfPlainScalar(text) == Type::kString;
}

}  // namespace

Style Style::Of(std::string_view text, const Written& object) {
  Style style;
  style.json = object.flow && !object.children.empty() && text[object.children[0].start] == '"';
  style.step = std::max<size_t>(FindIndent(text, object, Written::Kind::kMap).value_or(2), 1);
  style.list_indent = FindIndent(text, object, Written::Kind::kList).value_or(0);
  if (text.substr(LineEnd(text, 0)).starts_with("\r\n")) style.newline = "\r\n";
  return style;
}

std::string Style::Break(size_t column) const { return std::string(newline) + std::string(column, ' '); }

std::string Style::String(std::string_view text) const {
  if (!json && NeedsNoQuotes(text)) return std::string(text);
  document::JsonWriter writer;
  document::WriteString(text, writer);
  return writer.Take();
}

std::string Style::Flow(Value value) const {
  if (value.type() == Type::kString) return String(value.text());
  if (value.type() < Type::kList) return std::string(value.text());
  const bool map = value.type() == Type::kMap;
  std::vector<std::string> entries;
  for (const Value child : value) entries.push_back((map ? String(child.key()) + ": " : "") + Flow(child));
  return (map ? "{" : "[") + fmt::to_string(fmt::join(entries, ", ")) + (map ? "}" : "]");
}

std::string Style::Spread(Value value, size_t column) const {
  if (!json || value.size() == 0) return Flow(value);
  const bool map = value.type() == Type::kMap;
  std::vector<std::string> entries;
  for (const Value child : value) {
    entries.push_back(Break(column + step) + (map ? String(child.key()) + ": " : "") +
                      Spread(child, column + step));
  }
  return (map ? "{" : "[") + fmt::to_string(fmt::join(entries, ",")) + Break(column) + (map ? "}" : "]");
}

std::string Style::Block(Value container, size_t column) const {
  Style inner = *this;
  --inner.block_levels;
  std::vector<std::string> entries;
  for (const Value child : container) {
    if (container.type() == Type::kMap) {
      entries.push_back(String(child.key()) + ":" + inner.AfterKey(child, column));
    } else {
      const bool block = child.size() > 0 && inner.block_levels > 0;
      entries.push_back("- " + (block ? inner.Block(child, column + 2) : Flow(child)));
    }
  }
  return fmt::to_string(fmt::join(entries, Break(column)));
}

std::string Style::AfterKey(Value value, size_t column) const {
  if (value.size() == 0 || block_levels == 0) return " " + Flow(value);
  const size_t inner = column + (value.type() == Type::kMap ? step : list_indent);
  return Break(inner) + Block(value, inner);
}

}  // namespace schedlab::editing
