#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "document/editing/syntax.h"
#include "document/tree.h"

namespace schedlab::editing {

// Writes new values in the manner of the text around them. No result ends in a line break, and `column` is
// where the key, dash or bracketed entry in question starts.
struct Style {
  bool json = false;
  size_t step = 2;         // By how much a map is indented below its key.
  size_t list_indent = 0;  // And a list.
  std::string_view newline = "\n";
  size_t block_levels = SIZE_MAX;  // What lies deeper in a value goes in brackets.

  static Style Of(std::string_view text, const Written& object);

  // A line break, and the indentation up to `column`.
  std::string Break(size_t column) const;
  std::string String(std::string_view text) const;
  // On one line.
  std::string Flow(document::Value value) const;
  // For brackets whose entries each have a line. JSON is spread out likewise.
  std::string Spread(document::Value value, size_t column) const;
  // The members or elements, the first without its indentation.
  std::string Block(document::Value container, size_t column) const;
  // All that follows a key's colon.
  std::string AfterKey(document::Value value, size_t column) const;
};

}  // namespace schedlab::editing
