#pragma once

#include <cstddef>

#include "document/diagnostic.h"
#include "document/tree.h"

namespace schedlab::document {

// `end` is not part of it.
struct Range {
  Position start;
  Position end;
};

// Where the bytes from `begin` up to `end` of a member's string stand in its file, through quotes, escapes,
// indentation and folded lines. White space at either end is left out, and one character is the least. Where
// the file does not spell the string there, as with an alias, both ends are the member's position.
Range RangeInScalar(Value member, size_t begin, size_t end);

}  // namespace schedlab::document
