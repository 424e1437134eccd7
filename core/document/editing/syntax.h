#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Where the parts of an object are in its text. A document::Tree knows only where each begins.
#include "document/text.h"

namespace schedlab::editing {

// One value as it is written. Offsets are in bytes.
struct Written {
  enum class Kind : uint8_t { kScalar, kAlias, kMap, kList };

  Kind kind = Kind::kScalar;
  bool flow = false;  // In brackets.
  std::string key;
  size_t start = 0;      // Of its key or dash, or else of itself.
  size_t indicated = 0;  // After that key's colon, or that dash.
  size_t begin = 0;      // After any anchor and tag.
  size_t end = 0;        // Before any comment.
  std::vector<Written> children;
};

struct Syntax {
  Written root;
  std::map<size_t, std::string_view> comments;  // By offset.
};

// The map that starts at `offset` of valid YAML or JSON. Nothing if there is none, or it has a `?` key.
std::optional<Syntax> ScanMap(std::string_view text, size_t offset);

using document::LineStart;
// Before the line break.
size_t LineEnd(std::string_view text, size_t offset);
// From 0.
size_t ColumnOf(std::string_view text, size_t offset);
bool StartsItsLine(std::string_view text, size_t offset);
// What a scalar says, for one without escapes.
std::string_view Unquoted(std::string_view scalar);

}  // namespace schedlab::editing
