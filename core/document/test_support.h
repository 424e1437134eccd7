#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "document/parse.h"

// For tests only.
namespace schedlab::document {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

// Flow style, with quotes round strings and no others: {a: ["x", 1, true]}.
inline std::string Dump(Value value) {
  if (value.is_null()) return "null";
  if (value.type() == Type::kString) return fmt::format("\"{}\"", value.text());
  if (value.type() < Type::kList) return std::string(value.text());
  const bool map = value.type() == Type::kMap;
  std::string text;
  for (const Value child : value) {
    text += fmt::format("{}{}{}{}", text.empty() ? "" : ", ", child.key(), map ? ": " : "", Dump(child));
  }
  return map ? "{" + text + "}" : "[" + text + "]";
}

// 3:7
inline std::string Place(const Position& position) {
  return fmt::format("{}:{}", position.line, position.column);
}

// A line for each: "3:7 error syntax: this quote is never closed".
inline std::vector<std::string> Lines(const Diagnostics& diagnostics) {
  std::vector<std::string> lines;
  lines.reserve(diagnostics.size());
  for (const Diagnostic& one : diagnostics) {
    lines.push_back(
        fmt::format("{} {} {}: {}", Place(one.position), ToString(one.severity), one.code, one.message));
  }
  return lines;
}

struct Parsed {
  explicit Parsed(std::string text, const ForEach& for_each = OneByOne) {
    Diagnostics diagnostics;
    tree = Parse("in.yaml", std::move(text), diagnostics, for_each);
    errors = Lines(diagnostics);
  }

  Value first() const { return *tree->documents().begin(); }
  std::string dump() const { return Dump(tree->documents()); }
  // `path` starts with the index of a document.
  std::string PlaceOf(std::string_view path) const {
    return Place(Nearest(tree->documents(), path).position());
  }

  std::shared_ptr<const Tree> tree;
  std::vector<std::string> errors;
};

}  // namespace schedlab::document
