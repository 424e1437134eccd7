#include "api/trace_cells.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "api/load.h"
#include "api/names.h"
#include "document/text.h"

namespace schedlab::api {
namespace {

using document::IsOneOf;
using document::kDigits;
using document::kNone;
using document::TakeWhile;

// Without spaces of any width, and without the apostrophes that group digits or mark a text.
std::string Squeezed(std::string_view cell) {
  std::string text(cell);
  for (const std::string_view gap : {" ", "'", "\u00A0", "\u202F"}) {
    if (document::Has(text, gap)) text = Join(Split(text, gap), "");
  }
  return text;
}

// Where its unit begins.
size_t EndOfNumber(std::string_view text) {
  const size_t end = std::min(text.size(), text.find_first_not_of("0123456789.,+-"));
  const bool has_exponent =
      end + 1 < text.size() && (text[end] == 'e' || text[end] == 'E') && !document::IsLetter(text[end + 1]);
  return has_exponent ? end + 1 + EndOfNumber(text.substr(end + 1, 4)) : end;
}

// As in 12,345,678.
bool IsGrouped(std::string_view whole, char mark) {
  const std::vector<std::string> groups = Split(whole, std::string(1, mark));
  return groups.size() > 1 && !groups[0].empty() && groups[0].size() <= 3 && groups[0][0] != '0' &&
         std::all_of(groups.begin() + 1, groups.end(),
                     [](const std::string& one) { return one.size() == 3; });
}

// From 1. 0 for a word that is no month.
int MonthCalled(std::string_view word) {
  constexpr std::string_view kMonths = "jan feb mar apr may jun jul aug sep oct nov dec";
  return word.size() >= 3 && IsOneOf(word.substr(0, 3), kMonths)
             ? static_cast<int>(kMonths.find(word.substr(0, 3)) / 4) + 1
             : 0;
}

struct WrittenDate {
  std::vector<std::string_view> numbers;
  int month = 0;  // If it is named.
};

WrittenDate SplitDate(std::string_view text) {
  WrittenDate date;
  while (!text.empty()) {
    if (const std::string_view digits = TakeWhile(text, kDigits); !digits.empty()) {
      date.numbers.push_back(digits);
    } else if (const std::string_view word = TakeWhile(text, "abcdefghijklmnopqrstuvwxyz"); word.empty()) {
      text.remove_prefix(1);
    } else if (MonthCalled(word) > 0) {
      date.month = MonthCalled(word);
    } else if (!IsOneOf(word.substr(0, 3), "t at st nd rd th mon tue wed thu fri sat sun")) {
      return {};
    }
  }
  return date;
}

}  // namespace

std::optional<double> SecondsIn(std::string_view unit) {
  constexpr auto kTimeUnits = std::to_array<std::pair<std::string_view, double>>({
      {"ns", 1e-9},
      {"us µs", 1e-6},
      {"ms", 1e-3},
      {"s sec secs second seconds", 1},
      {"m min mins minute minutes", 60},
      {"h hr hrs hour hours", 3600},
      {"d day days", kSecondsOfDay},
  });
  const std::string word = ToLower(unit);
  for (const auto& [names, seconds] : kTimeUnits) {
    if (IsOneOf(word, names)) return seconds;
  }
  return std::nullopt;
}

std::optional<double> AmountIn(std::string_view unit, std::string_view resource) {
  std::string word = ToLower(unit);
  if (resource == kCpu) {
    if (IsOneOf(word, "core cores cpu cpus vcpu vcpus")) return 1000;
    return word == "m" ? std::optional(1.0) : std::nullopt;
  }
  // To Kubernetes, 512m of memory is half a byte.
  if (!IsMeasuredInBytes(resource) || unit == "m") return std::nullopt;
  if (IsOneOf(word, "b byte bytes")) return 1;
  if (word.ends_with('b')) word.pop_back();
  const size_t power = word.empty() ? kNone : std::string_view("kmgtp").find(word[0]);
  if (power == kNone || (word.size() > 1 && word.substr(1) != "i")) return std::nullopt;
  double amount = 1;
  for (size_t i = 0; i <= power; ++i) amount *= word.size() > 1 ? 1024 : 1000;
  return amount;
}

std::nullopt_t CellReader::Fail(std::string_view why) {
  why_ = why;
  return std::nullopt;
}

std::optional<double> CellReader::Number(std::string_view cell) {
  std::string text = Squeezed(cell);
  if (text.starts_with('+')) text.erase(0, 1);
  if (const size_t last = text.find_last_of(".,"); last != kNone) {
    const char mark = text[last];
    const char other = mark == '.' ? ',' : '.';
    if (text.find(mark) != last && IsGrouped(text, mark)) {
      std::erase(text, mark);
    } else if (IsGrouped(text, mark) && text.find(other) == kNone && (mark == ',' || separator_ == ';')) {
      return Fail(
          "could have decimals or thousands; write it without that mark, or with more or fewer decimals");
    } else {
      text[last] = '.';
      if (IsGrouped(std::string_view(text).substr(0, last), other)) {
        text = Join(Split(text.substr(0, last), std::string(1, other)), "") + text.substr(last);
      }
    }
  }
  const std::optional<double> number = ParseDecimal(text);
  if (!number) return Fail("is not a number");
  return *number < 0 ? Fail("is negative") : number;
}

std::optional<double> CellReader::Amount(std::string_view cell, std::string_view resource,
                                         std::string_view unit) {
  const std::string text = Squeezed(cell);
  const size_t end = EndOfNumber(text);
  const std::optional<double> number = Number(text.substr(0, end));
  if (!number) return number;
  if (end < text.size()) unit = std::string_view(text).substr(end);
  if (unit.empty() && IsMeasuredInBytes(resource) && *number > 0)
    return Fail("has no unit; give the column's in `trace.units`, as in `units: {memory: Mi}`");
  const std::optional<double> each = !unit.empty() ? AmountIn(unit, resource) : resource == kCpu ? 1000 : 1;
  if (!each) return Fail("has a unit that is not one of this resource's");
  const double amount = *number * *each;
  if (resource != kCpu && !IsMeasuredInBytes(resource) && amount != std::floor(amount))
    return Fail("is not a whole number");
  return std::ceil(amount - 1e-6);
}

// [DAYS-]HOURS:MINUTES:SECONDS
std::optional<double> CellReader::Clock(std::string_view cell) {
  const size_t dash = cell.find('-');
  const std::vector<std::string> parts = Split(cell.substr(dash + 1), ":");
  if (parts.size() != 3)
    return Fail("could be hours and minutes, or minutes and seconds; write it as H:MM:SS");
  const std::optional<int> days = dash == kNone ? 0 : ParseWholeNumber<int>(cell.substr(0, dash));
  const std::optional<int> hours = ParseWholeNumber<int>(parts[0]);
  const std::optional<int> minutes = ParseWholeNumber<int>(parts[1]);
  const std::optional<double> seconds = ParseDecimal(Join(Split(parts[2], ","), "."));
  if (!days || !hours || !minutes || !seconds || *hours < 0 || *minutes < 0 || *minutes > 59 ||
      *seconds < 0 || *seconds >= 61)
    return Fail("is not a time such as 1:30:00");
  return (((((*days * 24.0) + *hours) * 60) + *minutes) * 60) + *seconds;
}

std::optional<double> CellReader::Seconds(std::string_view cell, std::string_view unit) {
  const std::string text = ToLower(Squeezed(cell));
  if (document::Has(text, ":")) return Clock(text);
  if (EndOfNumber(text) == text.size() && unit.empty() && Number(text) != 0)
    return Fail("has no unit; give the column's in `trace.units`, as in `units: {arrival: s, duration: m}`");
  double seconds = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const size_t end = EndOfNumber(rest);
    if (end == 0) return Fail("is not a time");
    const std::optional<double> number = Number(rest.substr(0, end));
    if (!number) return number;
    const bool is_plain = end == text.size();
    const size_t next = std::min(rest.size(), rest.find_first_of(kDigits, end));
    const std::optional<double> each = SecondsIn(!is_plain      ? rest.substr(end, next - end)
                                                 : unit.empty() ? "s"
                                                                : unit);
    if (!each) return Fail("is not a time");
    seconds += *number * *each;
    rest.remove_prefix(next);
  }
  return seconds;
}

// 14:30, 2:30:15.5pm, 14:30:00+01:00. It is in UTC, and so may be negative.
std::optional<double> CellReader::TimeOfDay(std::string_view text) {
  std::string clock(TakeWhile(text, "0123456789:.,"));
  if (std::ranges::count(clock, ':') == 1) clock += ":0";
  std::optional<double> seconds = Clock(clock);
  if (!seconds || *seconds > kSecondsOfDay) return Fail("has a time of day that does not exist");
  if (text.starts_with("am") || text.starts_with("pm")) {
    constexpr double kHalfDay = 43'200;
    seconds = std::fmod(*seconds, kHalfDay) + (text[0] == 'p' ? kHalfDay : 0);
    text.remove_prefix(2);
  }
  if (text.starts_with("utc") || text.starts_with("gmt")) text.remove_prefix(3);
  if (text.empty() || text == "z") return seconds;
  const std::string_view sign = TakeWhile(text, "+-", 1);
  const std::optional<int> hours = ParseWholeNumber<int>(TakeWhile(text, kDigits, 2));
  TakeWhile(text, ":", 1);
  const int minutes = ParseWholeNumber<int>(TakeWhile(text, kDigits, 2)).value_or(0);
  if (sign.empty() || !hours) return Fail("has a time zone that is neither UTC nor an offset such as +01:00");
  return *seconds + ((sign == "+" ? -60 : 60) * ((*hours * 60) + minutes));
}

std::optional<double> CellReader::Moment(std::string_view cell, std::string_view unit) {
  const std::string text = ToLower(cell);
  const size_t colon = text.find(':');
  const size_t time_at =
      colon == kNone || colon == 0 ? text.size() : text.find_last_not_of(kDigits, colon - 1) + 1;
  auto [numbers, month] = SplitDate(std::string_view(text).substr(0, time_at));
  const auto is_year = [](std::string_view one) { return one.size() == 2 || one.size() == 4; };
  if (numbers.size() != (month > 0 ? 2 : 3) || (numbers[0].size() != 4 && !is_year(numbers.back())) ||
      (month == 0 && numbers[1].size() > 2))
    return Seconds(cell, unit);

  // The year goes last.
  const bool year_first = numbers[0].size() == 4;
  if (year_first) std::ranges::reverse(numbers);
  const auto at = [&](size_t i) { return ParseWholeNumber<int>(numbers[i]).value_or(0); };
  int day = at(0);
  if (month == 0) {
    month = at(1);
    // Nobody writes the month first between points.
    const bool may_be_either = !year_first && text[text.find_first_of("./-") % text.size()] != '.';
    has_guessed_ |= may_be_either;
    if (may_be_either && !day_first_) std::swap(day, month);
  }
  const int year = at(numbers.size() - 1) + (numbers.back().size() == 2 ? 2000 : 0);
  const std::optional<Time> midnight =
      Time::Parse(fmt::format("{:04}-{:02}-{:02}T00:00:00Z", year, month, day));
  if (!midnight || year < 1900 || year > 2150) return Fail("is a date that does not exist");
  const std::optional<double> time = time_at < text.size() ? TimeOfDay(Squeezed(text.substr(time_at))) : 0;
  const int64_t since_1970 = midnight->nanoseconds / 1'000'000'000;
  return time ? std::optional(static_cast<double>(since_1970) + *time) : time;
}

}  // namespace schedlab::api
