#include "document/yaml_writer.h"

#include <fmt/format.h>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>

#include <algorithm>

#include "document/scalar.h"
#include "document/text.h"

namespace schedlab::document {
namespace {

// YAML looks no further for a key's colon.
constexpr size_t kLongestSimpleKey = 1024;

// With an escape for each character that cannot stand for itself, and for each of `also`. JSON has no \x.
std::string WithEscapes(std::string_view text, std::string_view also, bool has_x) {
  constexpr std::string_view kNamed = "\"\\\n\r\t\b\f";
  const auto is_ordinary = [](unsigned char c) {
    return c >= ' ' && c < 0x7F && c != '"' && c != '\\' && c != '&';
  };
  std::string escaped(text.begin(), std::ranges::find_if_not(text, is_ordinary));
  for (size_t at = escaped.size(), size = 1; at < text.size(); at += size) {
    rapidjson::MemoryStream in(&text[at], text.size() - at);
    unsigned c = 0;
    const bool valid = rapidjson::UTF8<>::Decode(in, &c);
    size = valid ? in.Tell() : 1;
    const std::string_view bytes = text.substr(at, size);
    if (!valid || !(Steers(c) || c == 0xFEFF || c == 0xFFFE || c == 0xFFFF || Has(also, bytes))) {
      escaped += bytes;
    } else if (const size_t named = kNamed.find(bytes); named != kNone) {
      escaped += {'\\', "\"\\nrtbf"[named]};
    } else {
      escaped += has_x && c < 0x100 ? fmt::format("\\x{:02x}", c) : fmt::format("\\u{:04x}", c);
    }
  }
  return escaped;
}

bool MayBePlain(std::string_view text, YamlStyle::Plain plain) {
  if (TypeOfPlainScalar(text) != Type::kString || text.ends_with(':')) return false;
  switch (plain) {
    case YamlStyle::Plain::kWords:
      return IsAlphanumeric(text[0]) && IsAlphanumericOr(text, "-_./");
    case YamlStyle::Plain::kNames:
      return (IsAlphanumeric(text[0]) || text[0] == '/') && IsAlphanumericOr(text, "-_./:=@") &&
             !(IsDigit(text[0]) && text.find_first_of(":-") != kNone);
    case YamlStyle::Plain::kProse:
      return IsLetter(text[0]) && !text.ends_with(' ') && !Has(text, ": ") && !Has(text, " #") &&
             WithEscapes(text, "&", true) == text;
  }
  return false;
}

bool MayBeLiteral(std::string_view text) {
  return text.ends_with('\n') && !text.ends_with("\n\n") && !text.ends_with(" \n") && text[0] > ' ' &&
         WithEscapes(text, "", true).size() == text.size() + std::ranges::count(text, '\n');
}

bool StoodOnOneLine(Value container) {
  Value last = container;
  while (last.size() > 0) {
    for (const Value child : Value(last)) last = child;
  }
  return last.position().line == container.position().line;
}

}  // namespace

std::string YamlStyle::Documents(Value documents) const {
  std::string text;
  for (const Value document : documents) {
    if (!json && !text.empty()) text += "---\n";
    text.append(json ? Spread(document, 0) : Alone(document, 0)).append(newline);
  }
  return text;
}

std::string YamlStyle::Break(size_t column) const { return std::string(newline).append(column, ' '); }

std::string YamlStyle::String(std::string_view text) const {
  if (!json && MayBePlain(text, plain)) return std::string(text);
  const bool prose = !json && plain == Plain::kProse;
  return '"' + WithEscapes(text, prose ? "\"\\\u00A0" : "\"\\", prose) + '"';
}

std::string YamlStyle::Flow(Value value) const {
  if (value.type() == Type::kString) return String(value.text());
  if (value.type() < Type::kList) return std::string(value.is_null() ? "null" : value.text());
  const bool map = value.type() == Type::kMap;
  std::string text = map ? "{" : "[";
  for (const Value child : value) {
    if (child != *value.begin()) text += compact ? "," : ", ";
    if (map) text.append(String(child.key())).append(compact ? ":" : ": ");
    text += Flow(child);
  }
  return std::move(text) + (map ? '}' : ']');
}

std::string YamlStyle::Spread(Value value, size_t column) const {
  if (!json || compact || value.size() == 0) return Flow(value);
  const bool map = value.type() == Type::kMap;
  std::string text = map ? "{" : "[";
  for (const Value child : value) {
    text.append(child != *value.begin() ? "," : "").append(Break(column + step));
    if (map) text.append(String(child.key())).append(": ");
    text += Spread(child, column + step);
  }
  return std::move(text) + Break(column) + (map ? '}' : ']');
}

std::string YamlStyle::Block(Value container, size_t column) const {
  YamlStyle inner = *this;
  --inner.block_levels;
  std::string text;
  for (const Value child : container) {
    if (!text.empty()) text += Break(column);
    if (container.type() == Type::kList) {
      text.append("- ").append(inner.Alone(child, column + 2));
      continue;
    }
    const std::string key = String(child.key());
    text += key.size() < kLongestSimpleKey ? key : "? " + key + Break(column);
    text.append(":").append(inner.AfterKey(child, column));
  }
  return text;
}

std::string YamlStyle::AfterKey(Value value, size_t column) const {
  if (keeps_lines && value.type() == Type::kString && MayBeLiteral(value.text())) {
    std::string text = " |";
    for (std::string_view rest = value.text(); !rest.empty(); rest.remove_prefix(rest.find('\n') + 1))
      text.append(Break(column + step)).append(rest.substr(0, rest.find('\n')));
    return text;
  }
  if (value.size() == 0 || block_levels == 0 || (keeps_lines && StoodOnOneLine(value)))
    return " " + Flow(value);
  const size_t inner = column + (value.type() == Type::kMap ? step : list_indent);
  return Break(inner) + Block(value, inner);
}

std::string YamlStyle::Alone(Value value, size_t column) const {
  const bool one_line =
      keeps_lines && (value.type() == Type::kList || value.size() > 1) && StoodOnOneLine(value);
  return value.size() == 0 || block_levels == 0 || one_line ? Flow(value) : Block(value, column);
}

}  // namespace schedlab::document
