#include "cli/table.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

namespace schedlab::cli {
namespace {

constexpr size_t kGap = 3;

size_t WidthOf(const Cell& cell) {
  return std::ranges::count_if(cell.text,
                               [](char c) { return (static_cast<unsigned char>(c) & 0xC0) != 0x80; });
}

}  // namespace

void Table::Add(std::vector<Cell> row) {
  while (!row.empty() && row.back().text.empty()) row.pop_back();
  for (Cell& cell : row) {
    cell.text = Printable(cell.text);
    if (rows_.empty()) cell.style = Style::kBold;
  }
  rows_.push_back(std::move(row));
}

std::string Table::ToString(std::string_view indent, size_t limit) const {
  if (rows_.empty()) return {};
  const auto shown = std::span(rows_).first(std::min(rows_.size() - 1, limit) + 1);
  std::vector<size_t> widths;
  for (const std::vector<Cell>& row : shown) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], WidthOf(row[i]));
  }
  std::string text;
  for (const std::vector<Cell>& row : shown) {
    text += indent;
    for (size_t i = 0; i < row.size(); ++i) {
      text += Paint(row[i].text, row[i].style);
      if (i + 1 < row.size()) text.append(widths[i] + kGap - WidthOf(row[i]), ' ');
    }
    text += '\n';
  }
  if (const size_t more = rows_.size() - shown.size(); more > 0)
    text += fmt::format("{}{}\n", indent,
                        Paint(fmt::format("... and {} more; -o wide lists all", more), Style::kFaint));
  return text;
}

std::string Count(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string ListSome(const std::vector<std::string>& names, size_t limit) {
  std::string text;
  for (size_t i = 0; i < std::min(names.size(), limit); ++i) text += (i > 0 ? ", " : "") + names[i];
  return names.size() > limit ? fmt::format("{} and {} more", text, names.size() - limit) : text;
}

std::string ListCounts(const std::map<std::string, size_t>& counts, size_t limit) {
  std::vector<std::pair<std::string, size_t>> sorted(counts.begin(), counts.end());
  std::ranges::stable_sort(sorted, std::greater(), [](const auto& entry) { return entry.second; });
  std::vector<std::string> names;
  names.reserve(sorted.size());
  for (const auto& [name, count] : sorted)
    names.push_back(count > 1 ? fmt::format("{} ({})", name, count) : name);
  return ListSome(names, limit);
}

}  // namespace schedlab::cli
