#include "cli/table.h"

#include <fmt/format.h>

#include <algorithm>

namespace schedlab::cli {

std::string Printable(std::string_view text) {
  std::string shown;
  for (const char c : text) {
    if (const auto byte = static_cast<unsigned char>(c); byte < 0x20 || byte == 0x7F) {
      shown += fmt::format("\\x{:02x}", byte);
    } else {
      shown += c;
    }
  }
  return shown;
}

void Table::Add(std::vector<std::string> row) {
  widths_.resize(std::max(widths_.size(), row.size()));
  for (size_t i = 0; i < row.size(); ++i) {
    row[i] = Printable(row[i]);
    widths_[i] = std::max(widths_[i], row[i].size());
  }
  rows_.push_back(std::move(row));
}

std::string Table::ToString(std::string_view indent) const {
  std::string text;
  for (const std::vector<std::string>& row : rows_) {
    text += indent;
    for (size_t i = 0; i < row.size(); ++i) text += fmt::format("{:{}}", row[i], widths_[i] + 3);
    text.erase(text.find_last_not_of(' ') + 1).push_back('\n');
  }
  return text;
}

}  // namespace schedlab::cli
