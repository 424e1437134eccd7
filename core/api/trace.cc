#include "api/trace.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "api/field_error.h"
#include "api/forms.h"
#include "api/names.h"
#include "api/trace_cells.h"
#include "document/text.h"

namespace schedlab::api {
namespace {

constexpr size_t kMostBadRows = 20;

// "Submit Time" is submit_time.
std::string Folded(std::string_view name) {
  std::string folded = ToLower(Join(Split(name, "\u00A0"), ""));
  std::erase_if(folded, [](char c) { return (c & 0x80) == 0 && !document::IsAlphanumeric(c); });
  return folded;
}

std::vector<size_t> PlacesOf(const std::string& column, std::span<const std::string> cells) {
  std::vector<size_t> exact;
  std::vector<size_t> alike;
  const std::string folded = Folded(column);
  for (size_t i = 0; i < cells.size(); ++i) {
    if (cells[i] == column) exact.push_back(i);
    if (!folded.empty() && Folded(cells[i]) == folded) alike.push_back(i);
  }
  return exact.empty() ? alike : exact;
}

std::string NameOfColumn(std::string_view column) { return Quote(Mention(column, IsColumnName)); }

// Reads every row once, with one order of day and month.
class TraceReader {
 public:
  TraceReader(const Load& load, const document::Source& source, const TraceHeader& header, bool day_first)
      : load_(load),
        mapping_(*load.mapping),
        source_(source),
        header_(header),
        cells_(header.separator, day_first) {
    const std::vector<std::string> columns = mapping_.Columns();
    for (size_t i = 0; i < columns.size(); ++i) places_[columns[i]] = header.places[i][0];
    const auto read = [&](const document::CsvRow& row) {
      row_ = &row;
      ReadRow();
      return errors.size() < kMostBadRows && trace.rows.size() <= kMaxLoadPods;
    };
    if (const int line =
            document::ReadCsv(source.text(), header.next, header.separator, /*strict=*/true, read))
      Report(
          line,
          "a quote is out of place, or is not closed; in a cell, write it twice and put the cell in quotes");
    if (errors.size() >= kMostBadRows) errors.back().message += " (further rows are not checked)";
    if (errors.empty()) Order();
  }

  bool has_guessed() const { return cells_.has_guessed(); }

  Trace trace;
  Diagnostics errors;

 private:
  void Report(int line, const std::string& problem, const char* code = "bad-row") {
    errors.push_back({.code = code,
                      .message = fmt::format("Load {}: {}", Quote(load_.metadata.name), problem),
                      .position = {source_.name(), line, 1}});
  }

  std::string_view CellOf(const std::string& column) const {
    const size_t place = column.empty() ? SIZE_MAX : places_.Get(column);
    return place < row_->cells.size() ? std::string_view(row_->cells[place]) : "";
  }

  void Refuse(const std::string& column, std::string_view why) {
    const std::string_view cell = CellOf(column);
    const bool may_be_shown = cell.size() <= 40 && std::ranges::count_if(cell, document::IsLetter) <= 4 &&
                              document::IsAlphanumericOr(cell, " .,:/+-");
    if (!errors.empty() && errors.back().position.line == row_->line) return;
    Report(row_->line, fmt::format("column {}: {} {}", NameOfColumn(column),
                                   may_be_shown && !cell.empty() ? Quote(cell) : "the cell", why));
  }

  // `read` takes the cell. Nothing if that is empty, or after an error.
  std::optional<double> Read(const std::string& column, bool is_needed, double most, const auto& read) {
    if (CellOf(column).empty()) {
      if (is_needed && !column.empty()) Refuse(column, "is empty");
      return std::nullopt;
    }
    const std::optional<double> value = read(CellOf(column));
    if (!value) Refuse(column, cells_.why());
    if (value > most) Refuse(column, "is more than a load may have");
    return value <= most ? value : std::nullopt;
  }

  std::optional<double> ReadMoment(const std::string& column, bool is_needed) {
    constexpr double kLatest = 1e11;
    return Read(column, is_needed, kLatest,
                [&](std::string_view cell) { return cells_.Moment(cell, mapping_.units.Get("arrival")); });
  }

  // In seconds, or 0 for the Load's own.
  int64_t ReadDuration(double arrival) {
    const bool is_needed = !load_.duration;
    std::optional<double> seconds =
        Read(mapping_.duration, is_needed, kMaxLoadSeconds,
             [&](std::string_view cell) { return cells_.Seconds(cell, mapping_.units.Get("duration")); });
    const std::optional<double> ended = ReadMoment(mapping_.ended, is_needed);
    if (ended) seconds = *ended - ReadMoment(mapping_.started, true).value_or(arrival);
    if (ended && (seconds < 0 || seconds > kMaxLoadSeconds))
      Refuse(mapping_.ended, seconds < 0 ? "is before the pod's start" : "is too long after the pod's start");
    return seconds ? std::max<int64_t>(1, std::llround(*seconds)) : 0;
  }

  uint32_t ReadTraits() {
    Trace::Traits traits{{}, std::string(CellOf(mapping_.priority_class_name))};
    for (const auto& [key, column] : mapping_.labels) {
      if (!CellOf(column).empty()) traits.labels[key] = CellOf(column);
    }
    if (const auto known = traits_.find(traits); known != traits_.end()) return known->second;
    const size_t earlier = errors.size();
    if (!IsName(traits.priority_class_name))
      Refuse(mapping_.priority_class_name, "cannot be a PriorityClass's name");
    for (const auto& [key, value] : traits.labels) {
      if (!CheckLabelValue(value).empty())
        Refuse(*mapping_.labels.Find(key),
               "cannot be a label's value, which has only letters, digits and - _ .");
    }
    if (errors.size() > earlier) return 0;
    trace.traits.push_back(traits);
    return traits_[std::move(traits)] = static_cast<uint32_t>(trace.traits.size() - 1);
  }

  void ReadRow() {
    // Files that were joined have several headers.
    if (std::ranges::equal(row_->cells, header_.cells)) return;
    if (row_->cells.size() > header_.cells.size() &&
        !std::ranges::all_of(row_->cells.subspan(header_.cells.size()), &std::string::empty)) {
      return Report(
          row_->line,
          fmt::format("the row has {} cells, and the header {}; put a cell with a separator in quotes",
                      row_->cells.size(), header_.cells.size()));
    }
    const double arrival = ReadMoment(mapping_.arrival, true).value_or(0);
    const int64_t duration = ReadDuration(arrival);
    const std::optional<double> pods = Read(mapping_.gang_size, false, kMaxGangSize,
                                            [&](std::string_view cell) { return cells_.Number(cell); });
    if (pods && (*pods < 1 || *pods != std::floor(*pods)))
      Refuse(mapping_.gang_size, "is not a whole number above 0");
    trace.rows.push_back({std::llround(arrival), duration, static_cast<int32_t>(pods.value_or(0)), row_->line,
                          ReadTraits(), static_cast<uint32_t>(trace.amounts.size())});
    for (const auto& request : mapping_.requests) {
      const std::optional<double> amount =
          Read(request.second, false, kMaxLoadAmount, [&](std::string_view cell) {
            return cells_.Amount(cell, request.first, mapping_.units.Get(request.first));
          });
      trace.amounts.push_back(amount ? static_cast<int64_t>(*amount) : Trace::kUnset);
    }
  }

  void Order() {
    if (trace.rows.empty()) return Report(header_.line, "the trace has no row below its header");
    std::ranges::stable_sort(trace.rows, {}, &Trace::Row::arrival);
    const Trace::Row first = trace.rows.front();
    for (Trace::Row& row : trace.rows) row.arrival -= first.arrival;
    if (load_.length > 0 || load_.start + trace.rows.back().arrival <= kMaxLoadSeconds) return;
    Report(trace.rows.back().line,
           fmt::format("this row arrives more than {} days after the one on line {}; check the two, or give "
                       "the Load a `length`",
                       kMaxLoadSeconds / kSecondsOfDay, first.line),
           "input-limit");
  }

  const Load& load_;
  const TraceMapping& mapping_;
  const document::Source& source_;
  const TraceHeader& header_;
  CellReader cells_;
  FlatMap<size_t> places_;  // By column.
  std::map<Trace::Traits, uint32_t> traits_;
  const document::CsvRow* row_ = nullptr;
};

// Empty if each column is there once.
std::string WhyNotUsable(const TraceHeader& header, const std::vector<std::string>& columns) {
  std::vector<std::string> missing;
  for (size_t i = 0; i < columns.size(); ++i) {
    if (header.places[i].size() > 1)
      return fmt::format("several columns are called {}", NameOfColumn(columns[i]));
    if (header.places[i].empty()) missing.push_back(NameOfColumn(columns[i]));
  }
  return missing.empty() ? "" : "the header has no column " + Join(missing, " or ");
}

// The rows tell the order of day and month if only one order suits them all, or if both give the same times.
std::optional<Trace> ReadRows(const Load& load, const document::Source& source, const TraceHeader& header,
                              Diagnostics& diagnostics) {
  const std::string& dates = load.mapping->dates;
  TraceReader first(load, source, header, dates != "monthFirst");
  if (dates.empty() && first.has_guessed()) {
    TraceReader second(load, source, header, /*day_first=*/false);
    const auto agree = [](const Trace::Row& a, const Trace::Row& b) {
      return a.arrival == b.arrival && a.duration == b.duration && a.line == b.line;
    };
    const auto is_bad_row = [](const Diagnostic& one) { return one.code == "bad-row"; };
    const auto faults = [&](const TraceReader& one) { return std::ranges::count_if(one.errors, is_bad_row); };
    if (faults(second) < faults(first)) {
      std::tie(first.trace, first.errors) = std::pair(std::move(second.trace), std::move(second.errors));
    } else if (faults(second) == 0 && !std::ranges::equal(first.trace.rows, second.trace.rows, agree)) {
      first.errors = {load.metadata.Diagnose(Severity::kError, "invalid",
                                             fmt::format("Load {}: the dates of its trace could have the day "
                                                         "or the month first; give `dates: dayFirst` or "
                                                         "`dates: monthFirst`",
                                                         Quote(load.metadata.name)),
                                             "trace")};
    }
  }
  diagnostics.insert(diagnostics.end(), first.errors.begin(), first.errors.end());
  return first.errors.empty() ? std::optional(std::move(first.trace)) : std::nullopt;
}

}  // namespace

TraceHeader FindHeader(std::string_view text, const std::vector<std::string>& columns) {
  constexpr size_t kTop = size_t{64} << 10;
  constexpr int kLastLine = 100;
  TraceHeader best{.line = 1, .places = std::vector<std::vector<size_t>>(columns.size())};
  size_t most = 0;
  for (const char separator : {'\t', ';', '|', ','}) {
    document::ReadCsv(
        text.substr(0, kTop), {}, separator, /*strict=*/false, [&](const document::CsvRow& row) {
          TraceHeader header{separator, row.next, row.line, {row.cells.begin(), row.cells.end()}};
          size_t found = 0;
          for (const std::string& column : columns)
            found += header.places.emplace_back(PlacesOf(column, row.cells)).empty() ? 0 : 1;
          // A table of one column has no separator to go by.
          const bool is_wider = found > 0 && found == most && row.cells.size() >= best.cells.size();
          if (found > most || (is_wider && separator != best.separator))
            std::tie(most, best) = std::pair(found, header);
          return found < columns.size() && row.line < kLastLine;
        });
  }
  return best;
}

Ref<Load> WithTrace(const Load& load, const std::shared_ptr<const document::Tree>& table,
                    Diagnostics& diagnostics) {
  const document::Source& source = table->source();
  const std::vector<std::string> columns = load.mapping->Columns();
  const TraceHeader header = FindHeader(source.text(), columns);
  if (const std::string why = WhyNotUsable(header, columns); !why.empty()) {
    diagnostics.push_back({.code = "bad-row",
                           .message = fmt::format("Load {}: {}", Quote(load.metadata.name), why),
                           .position = {source.name(), header.line, 1}});
    return nullptr;
  }
  std::optional<Trace> trace = ReadRows(load, source, header, diagnostics);
  if (!trace) return nullptr;
  auto whole = std::make_shared<Load>(load);
  for (const Trace::Row& row : trace->rows) {
    const int64_t duration = row.duration > 0 ? row.duration : std::llround(load.duration->Mean());
    if (load.length == 0)
      whole->length = std::clamp(row.arrival + duration, whole->length, kMaxLoadSeconds - load.start);
  }
  trace->table = table;
  whole->trace = std::make_shared<Trace>(*std::move(trace));
  return whole;
}

}  // namespace schedlab::api
