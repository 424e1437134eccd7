#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace schedlab::cel {

// Bytes of an expression. `end` is one past the last.
struct Span {
  uint32_t begin = 0;
  uint32_t end = 0;

  std::string_view Of(std::string_view expression) const { return expression.substr(begin, end - begin); }
  bool operator==(const Span&) const = default;
};

// Inside an expression. Both count from 1, and a column counts characters.
struct Position {
  int line = 1;
  int column = 1;

  bool operator==(const Position&) const = default;
};

Position PositionAt(std::string_view expression, size_t offset);

struct Error {
  std::string message;
  Span span;        // What to underline.
  uint32_t at = 0;  // The byte that Kubernetes points at, such as a call's operator.
};

// As cel-go writes it: "ERROR: <input>:1:7: MESSAGE", then the line, and a caret under it.
std::string Describe(const Error& error, std::string_view expression);

}  // namespace schedlab::cel
