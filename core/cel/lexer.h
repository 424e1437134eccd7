#pragma once

#include <string>
#include <string_view>

#include "cel/error.h"

namespace schedlab::cel {

struct Token {
  enum class Sort : uint8_t { kEnd, kName, kSymbol, kInt, kUint, kDouble, kString, kBytes, kBad };

  Sort sort = Sort::kEnd;
  Span span;
  std::string_view text;
  std::string content;  // Of a string or bytes, without escapes. For a bad token, what is wrong.
};

// The first token at or after `offset`. The keywords are symbols.
Token ReadToken(std::string_view expression, size_t offset);

}  // namespace schedlab::cel
