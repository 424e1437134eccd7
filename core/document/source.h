#pragma once

#include <mutex>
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
  // The positions at evenly spaced offsets, from the first look-up on, which may be on any thread.
  mutable std::vector<Landmark> landmarks_;
  mutable std::once_flag surveyed_;
};

}  // namespace schedlab::document
