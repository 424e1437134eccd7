#include "cel/library/time.h"

#include <fmt/format.h>

#include <chrono>

#include "cel/library/library.h"
#include "cel/text.h"
#include "document/text.h"

namespace schedlab::cel {
namespace {

constexpr int64_t kNanosInSecond = 1'000'000'000;
constexpr int64_t kSecondsInDay = 86400;
constexpr int64_t kEarliestSecond = -62'135'596'800;
constexpr int64_t kLatestSecond = 253'402'300'799;

// In the order of the getters in the table below.
enum Part : uint8_t {
  kHours,
  kMinutes,
  kSeconds,
  kMilliseconds,
  kYear,
  kMonth,
  kDayOfYear,
  kDayOfMonth,
  kDate,
  kWeekday
};

std::array<int64_t, kWeekday + 1> PartsOf(Timestamp time, int64_t zone_minutes) {
  using namespace std::chrono;
  const sys_seconds local{seconds(time.seconds + (zone_minutes * 60))};
  const sys_days day = floor<days>(local);
  const year_month_day date(day);
  const int64_t second = (local - day).count();
  const int64_t day_of_month = static_cast<unsigned>(date.day());
  return {second / 3600,
          second / 60 % 60,
          second % 60,
          time.nanoseconds / 1'000'000,
          static_cast<int>(date.year()),
          static_cast<unsigned>(date.month()) - 1,
          (day - sys_days(date.year() / 1 / 1)).count(),
          day_of_month - 1,
          day_of_month,
          weekday(day).c_encoding()};
}

Value GetOfTimestamp(const Call& call) {
  std::string_view zone = call.arguments.size() > 1 ? call.text(1) : "";
  int64_t minutes = 0;
  if (document::Has(zone, ":")) {
    const int64_t sign = zone.starts_with('-') ? -1 : 1;
    const auto hours = ParseInt(document::Take(zone, ':'));
    const auto rest = ParseInt(zone);
    const auto is_near = [](std::optional<int64_t> number) {
      return number > -1'000'000 && number < 1'000'000;
    };
    if (!is_near(hours) || !is_near(rest))
      return call.context.Fail(fmt::format("invalid time zone {}", call.text(1)));
    minutes = (*hours * 60) + (sign * *rest);
  } else if (!zone.empty() && !document::IsOneOf(zone, "UTC GMT Etc/UTC Etc/GMT Local")) {
    return call.context.Fail(
        fmt::format("unknown time zone {}: schedlab knows only UTC and offsets such as +01:00", zone));
  }
  return Value::Int(PartsOf(call[0].time(), minutes)[call.variant]);
}

Value GetOfDuration(const Call& call) {
  constexpr std::array<int64_t, 4> kUnits = {3600 * kNanosInSecond, 60 * kNanosInSecond, kNanosInSecond,
                                             1'000'000};
  return Value::Int(call[0].integer() / kUnits[call.variant]);
}

constexpr auto kTimeFunctions = std::to_array<Function>({
    {".getHours getMinutes getSeconds getMilliseconds getFullYear getMonth getDayOfYear getDayOfMonth "
     "getDate "
     "getDayOfWeek(timestamp) int",
     GetOfTimestamp},
    {".getHours getMinutes getSeconds getMilliseconds getFullYear getMonth getDayOfYear getDayOfMonth "
     "getDate "
     "getDayOfWeek(timestamp, string) int",
     GetOfTimestamp},
    {".getHours getMinutes getSeconds getMilliseconds(duration) int", GetOfDuration},
});

}  // namespace

std::optional<Timestamp> ParseTimestamp(std::string_view text) {
  bool is_good = true;
  const auto take = [&](std::string_view before, size_t digits, int64_t most, size_t fewest = 2) {
    is_good &= document::TakeWhile(text, before, 1) == before;
    const std::string_view taken = document::TakeWhile(text, document::kDigits, digits);
    const int64_t number = ParseInt(taken).value_or(0);
    is_good &= taken.size() >= fewest && number <= most;
    return static_cast<int>(number);
  };
  const int year = take("", 4, 9999, 4);
  const int month = take("-", 2, 12);
  const auto date = std::chrono::year(year) / month / take("-", 2, 31);
  int64_t second = take("T", 2, 23, 1) * 3600;
  second += take(":", 2, 59) * 60;
  second += take(":", 2, 59);

  Timestamp time;
  if (!document::TakeWhile(text, ".,", 1).empty()) {
    std::string fraction(document::TakeWhile(text, document::kDigits));
    is_good &= !fraction.empty();
    fraction.resize(9, '0');
    time.nanoseconds = *ParseUint(fraction);
  }
  const std::string_view sign = document::TakeWhile(text, "Z+-", 1);
  if (sign != "Z") {
    const int hours = take("", 2, 24);
    time.zone_minutes = static_cast<int16_t>(((hours * 60) + take(":", 2, 60)) * (sign == "-" ? -1 : 1));
  }
  if (!is_good || sign.empty() || !text.empty() || !date.ok()) return std::nullopt;
  const int64_t days = std::chrono::sys_days(date).time_since_epoch().count();
  time.seconds = (days * kSecondsInDay) + second - (time.zone_minutes * 60);
  return time;
}

std::string FormatTimestamp(Timestamp time) {
  const auto parts = PartsOf(time, time.zone_minutes);
  std::string text =
      fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:09}", parts[kYear], parts[kMonth] + 1, parts[kDate],
                  parts[kHours], parts[kMinutes], parts[kSeconds], time.nanoseconds);
  text.erase(time.nanoseconds == 0 ? text.find('.') : text.find_last_not_of('0') + 1);
  const int zone = std::abs(time.zone_minutes);
  if (zone == 0) return text + "Z";
  return fmt::format("{}{}{:02}:{:02}", text, time.zone_minutes < 0 ? '-' : '+', zone / 60, zone % 60);
}

std::string FormatDuration(int64_t nanoseconds) {
  const int64_t whole = nanoseconds / kNanosInSecond;
  return FormatFixed(static_cast<double>(whole) + (static_cast<double>(nanoseconds % kNanosInSecond) / 1e9)) +
         "s";
}

Value TimeAfter(Timestamp time, int64_t nanoseconds, Context& context) {
  // One second is lent, so that the fraction is not negative.
  const int64_t fraction = time.nanoseconds + (nanoseconds % kNanosInSecond) + kNanosInSecond;
  time.seconds += (nanoseconds / kNanosInSecond) + (fraction / kNanosInSecond) - 1;
  time.nanoseconds = fraction % kNanosInSecond;
  if (time.seconds < kEarliestSecond || time.seconds > kLatestSecond)
    return context.Fail("timestamp overflow");
  return Value::Time(time);
}

Value TimeBetween(Timestamp later, Timestamp earlier, Context& context) {
  int64_t between = 0;
  if (__builtin_mul_overflow(later.seconds - earlier.seconds, kNanosInSecond, &between) ||
      __builtin_add_overflow(between, int64_t{later.nanoseconds} - earlier.nanoseconds, &between)) {
    return context.Fail("integer overflow");
  }
  return Value::Duration(between);
}

Library TimeLibrary() { return kTimeFunctions; }

}  // namespace schedlab::cel
