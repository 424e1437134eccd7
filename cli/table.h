#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace schedlab::cli {

// `text` with its control characters made harmless for a terminal.
std::string Printable(std::string_view text);

// Rows in aligned columns, as kubectl prints them.
class Table {
 public:
  void Add(std::vector<std::string> row);
  std::string ToString(std::string_view indent = "") const;

 private:
  std::vector<std::vector<std::string>> rows_;
  std::vector<size_t> widths_;
};

}  // namespace schedlab::cli
