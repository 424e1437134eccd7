#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "document/diagnostic.h"

namespace schedlab::document {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

// The name and UTF-8 text of one input file.
class Source {
 public:
  Source(std::string name, std::string text);

  const std::string& name() const { return name_; }
  std::string_view text() const { return text_; }
  Position PositionAt(size_t offset) const;

 private:
  // A known position. There is one at each line's start, and more along a long line, so that
  // a look-up in one-line JSON does not count characters from the top of the file.
  struct Landmark {
    uint32_t offset;
    int line;
    int column;
  };

  std::string name_;
  std::string text_;
  mutable std::vector<Landmark> landmarks_;  // Made by the first look-up: most files never need them.
};

}  // namespace schedlab::document
