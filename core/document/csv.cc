#include "document/csv.h"

#include <csv.h>

#include <memory>
#include <vector>

#include "document/text.h"

namespace schedlab::document {
namespace {

// Gathers what libcsv reports of one line after another.
struct RowGatherer {
  const std::function<bool(const CsvRow&)>& visit;
  int first_line;
  CsvPlace next;
  std::vector<std::string> cells;
  bool stopped = false;

  static void OnCell(void* bytes, size_t size, void* self) {
    std::string_view text(static_cast<const char*>(bytes), size);
    TakeWhile(text, kSpace);
    static_cast<RowGatherer*>(self)->cells.emplace_back(text.substr(0, text.find_last_not_of(kSpace) + 1));
  }

  static void OnRow(int /*ending*/, void* self) {
    auto& own = *static_cast<RowGatherer*>(self);
    if (!own.stopped && !std::ranges::all_of(own.cells, &std::string::empty))
      own.stopped = !own.visit({own.first_line, own.next, own.cells});
    own.cells.clear();
    own.first_line = own.next.line;
  }
};

}  // namespace

bool IsTableName(std::string_view file_name) {
  std::string name(file_name);
  for (char& c : name) c = IsUpper(c) ? static_cast<char>(c - 'A' + 'a') : c;
  if (name.ends_with(".gz")) name.resize(name.size() - 3);
  return name.ends_with(".csv") || name.ends_with(".tsv");
}

int ReadCsv(std::string_view text, CsvPlace from, char separator, bool strict,
            const std::function<bool(const CsvRow&)>& visit) {
  constexpr size_t kGrowth = size_t{1} << 20;  // Of its buffer, which it would copy often for a long cell.
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL | (strict ? CSV_STRICT | CSV_STRICT_FINI : 0));
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, separator);
  csv_set_blk_size(&parser, kGrowth);
  RowGatherer rows{visit, from.line, from};
  while (rows.next.offset < text.size() && !rows.stopped) {
    const std::string_view rest = text.substr(rows.next.offset);
    const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
    rows.next = {rows.next.offset + line.size(), rows.next.line + 1};
    if (csv_parse(&parser, line.data(), line.size(), RowGatherer::OnCell, RowGatherer::OnRow, &rows) <
        line.size())
      return rows.first_line;
  }
  return csv_fini(&parser, RowGatherer::OnCell, RowGatherer::OnRow, &rows) == 0 ? 0 : rows.first_line;
}

std::string CsvCell(std::string_view text) {
  std::string cell((2 * text.size()) + 2, '\0');
  cell.resize(csv_write(cell.data(), cell.size(), text.empty() ? "" : text.data(), text.size()));
  return cell;
}

std::string CsvText(std::string_view text) {
  const size_t first = text.find_first_not_of(' ');
  const bool is_like_formula = first != kNone && Has("=+-@\t\r\n", text.substr(first, 1));
  return CsvCell(std::string(is_like_formula ? "'" : "").append(text));
}

}  // namespace schedlab::document
