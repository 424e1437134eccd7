#pragma once

#include <optional>
#include <string_view>

// Numbers, durations and dates, as people and spreadsheets write them.
namespace schedlab::api {

// What one of a unit stands for. Nothing if it is none.
std::optional<double> SecondsIn(std::string_view unit);
std::optional<double> AmountIn(std::string_view unit, std::string_view resource);

// Reads the cells of one table. After a call that gives nothing, why() has the cause.
class CellReader {
 public:
  CellReader(char separator, bool day_first) : separator_(separator), day_first_(day_first) {}

  std::optional<double> Number(std::string_view cell);
  // These take a plain number only with a `unit`.
  std::optional<double> Amount(std::string_view cell, std::string_view resource, std::string_view unit);
  std::optional<double> Seconds(std::string_view cell, std::string_view unit);
  // A date, in seconds since 1970, or else as Seconds.
  std::optional<double> Moment(std::string_view cell, std::string_view unit);

  std::string_view why() const { return why_; }
  // Whether `day_first` has decided what some date means.
  bool has_guessed() const { return has_guessed_; }

 private:
  std::nullopt_t Fail(std::string_view why);
  std::optional<double> Clock(std::string_view cell);
  std::optional<double> TimeOfDay(std::string_view text);

  char separator_;
  bool day_first_;
  bool has_guessed_ = false;
  std::string_view why_;
};

}  // namespace schedlab::api
