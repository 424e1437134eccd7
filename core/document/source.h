#pragma once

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
  struct Landmark {
    int line;
    int column;
  };

  static Landmark Pass(Landmark from, std::string_view text);

  std::string name_;
  std::string text_;
  // The positions at evenly spaced offsets, as far as a look-up has needed them.
  mutable std::vector<Landmark> landmarks_{{1, 1}};
};

}  // namespace schedlab::document
