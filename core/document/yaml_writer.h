#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "document/tree.h"

namespace schedlab::document {

// Writes values as YAML or JSON that kubectl reads as the same, with their nulls and repeated keys.
// yaml-cpp's emitter knows neither kubectl's scalars nor how to go on in the manner of a text.
//
// `column` is where the key, dash or bracketed entry in question starts. Only Documents ends in a line break.
struct YamlStyle {
  // What goes without quotes, if it reads as a string.
  enum class Plain : uint8_t {
    kWords,  // ssd, example.com/gpu
    kNames,  // Also app:1.0 and /var/log, but nothing like a date.
    kProse,  // Whatever starts with a letter and can. It is not for brackets.
  };

  bool json = false;
  bool compact = false;  // No space or line break within brackets.
  Plain plain = Plain::kWords;
  bool keeps_lines = false;  // What stood on one line does so again, and a text of lines becomes a `|` block.
  size_t step = 2;           // By how much a map is indented below its key.
  size_t list_indent = 0;    // And a list.
  std::string_view newline = "\n";
  size_t block_levels = SIZE_MAX;  // What lies deeper in a value goes in brackets.

  // A whole file.
  std::string Documents(Value documents) const;
  // A line break, and the indentation up to `column`.
  std::string Break(size_t column) const;
  std::string String(std::string_view text) const;
  // On one line.
  std::string Flow(Value value) const;
  // For brackets whose entries each have a line. JSON is spread out likewise.
  std::string Spread(Value value, size_t column) const;
  // The members or elements, the first without its indentation.
  std::string Block(Value container, size_t column) const;
  // All that follows a key's colon.
  std::string AfterKey(Value value, size_t column) const;
  // An element after its dash, or a document.
  std::string Alone(Value value, size_t column) const;
};

// Whether a terminal would obey it, and not show it: it is a control, breaks a line or turns the writing.
constexpr bool Steers(unsigned c) {
  return c < 0x20 || (c >= 0x7F && c < 0xA0) || (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
}

}  // namespace schedlab::document
