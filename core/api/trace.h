#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "api/load.h"
#include "document/csv.h"

namespace schedlab::api {

// The rows of a table, as a Load maps them.
struct Trace {
  static constexpr int64_t kUnset = -1;

  struct Row {
    int64_t arrival;   // Since the first.
    int64_t duration;  // These two are 0 where the Load's own count.
    int32_t gang_size;
    int32_t line;
    uint32_t traits;
    uint32_t first_amount;  // One follows for each of the mapping's requests.
  };
  struct Traits {
    StringMap labels;
    std::string priority_class_name;
    auto operator<=>(const Traits&) const = default;
  };

  std::shared_ptr<const document::Tree> table;  // Its source is the file.
  std::vector<Row> rows;                        // By arrival.
  std::vector<int64_t> amounts;
  std::vector<Traits> traits;
};

// The row of a table that names its columns.
struct TraceHeader {
  char separator = ',';
  document::CsvPlace next;
  int line = 0;
  std::vector<std::string> cells;
  // For each column that was asked for: the cells that name it, whatever their case and punctuation.
  std::vector<std::vector<size_t>> places;
};

// The first of the rows near the top that names the most of `columns`.
TraceHeader FindHeader(std::string_view text, const std::vector<std::string>& columns);

// The Load with its trace and its length. Null if a row or a column is refused.
Ref<Load> WithTrace(const Load& load, const std::shared_ptr<const document::Tree>& table,
                    Diagnostics& diagnostics);

}  // namespace schedlab::api
