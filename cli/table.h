#pragma once

#include <concepts>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "cli/terminal.h"

namespace schedlab::cli {

struct Cell {
  template <std::convertible_to<std::string_view> Text>
  Cell(const Text& content, Style look = Style::kPlain) : text(std::string_view(content)), style(look) {}

  std::string text;
  Style style;
};

// Rows in aligned columns, as kubectl prints them. The first is the header.
class Table {
 public:
  void Add(std::vector<Cell> row);
  // Past `limit` rows, one line says how many more there are.
  std::string ToString(std::string_view indent = "", size_t limit = kAll) const;
  // Whether it has nothing but its header.
  bool empty() const { return rows_.size() <= 1; }

  static constexpr size_t kAll = static_cast<size_t>(-1);

 private:
  std::vector<std::vector<Cell>> rows_;
};

// "1 pod", "2 pods".
std::string Count(size_t count, std::string_view noun);

// "a, b and 3 more".
std::string ListSome(const std::vector<std::string>& names, size_t limit);

// "a (3), b (2), c and 4 more", the most frequent first.
std::string ListCounts(const std::map<std::string, size_t>& counts, size_t limit);

}  // namespace schedlab::cli
