#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>

// Tables as spreadsheets save them.
namespace schedlab::document {

// By its ending: .csv or .tsv, perhaps with .gz.
bool IsTableName(std::string_view file_name);

struct CsvPlace {
  size_t offset = 0;
  int line = 1;
};

struct CsvRow {
  int line;  // On which it starts.
  CsvPlace next;
  std::span<const std::string> cells;  // Without the spaces around them.
};

// Visits the rows that are not empty, until `visit` returns false. If it is `strict`, it stops at a row with
// a quote out of place, and returns its line. Otherwise it returns 0.
int ReadCsv(std::string_view text, CsvPlace from, char separator, bool strict,
            const std::function<bool(const CsvRow&)>& visit);

// In quotes.
std::string CsvCell(std::string_view text);
// The same, such that no spreadsheet takes it for a formula.
std::string CsvText(std::string_view text);

}  // namespace schedlab::document
