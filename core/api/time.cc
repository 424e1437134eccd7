#include "api/time.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>

#include "api/names.h"
#include "document/go_notation.h"
#include "document/text.h"

namespace schedlab::api {
namespace {

constexpr int64_t kSecond = 1'000'000'000;
constexpr int64_t kMinute = 60 * kSecond;
constexpr int64_t kHour = 60 * kMinute;
constexpr int64_t kCenturyInSeconds = int64_t{100} * 365 * 24 * 3600;

struct Unit {
  std::string_view name;
  int64_t nanoseconds;
};
constexpr auto kUnits = std::to_array<Unit>({{"ns", 1}, {"µs", 1000}, {"ms", 1'000'000}});

std::string_view TakeFraction(std::string_view& text) {
  return document::TakeWhile(text, ".", 1).empty() ? "" : document::TakeWhile(text, document::kDigits);
}

int64_t FractionOf(int64_t unit, std::string_view digits) {
  int64_t part = 0;
  for (size_t i = digits.size(); i-- > 0;) part = (part + ((digits[i] - '0') * unit)) / 10;
  return part;
}

// In `pattern`, 9 stands for any digit.
bool Fits(std::string_view text, std::string_view pattern) {
  return std::ranges::equal(text, pattern,
                            [](char c, char p) { return p == '9' ? c >= '0' && c <= '9' : c == p; });
}

std::string WithFraction(int64_t amount, int64_t unit) {
  std::string text = fmt::format("{}.{}", amount / unit, std::to_string(unit + (amount % unit)).substr(1));
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

template <typename T>
void DecodeParsed(document::Field field, T& out, std::string_view expected) {
  const auto parsed =
      field.value().type() == document::Type::kString ? T::Parse(field.value().text()) : std::nullopt;
  if (parsed) {
    out = *parsed;
  } else {
    field.Fail("wrong-type", fmt::format("expected {}", expected));
  }
}

}  // namespace

Duration Duration::Seconds(int64_t seconds) {
  return {std::clamp(seconds, -kCenturyInSeconds, kCenturyInSeconds) * kSecond};
}

std::optional<Duration> Duration::Parse(std::string_view text) {
  const auto nanoseconds = document::ParseDuration(text);
  // The least has no opposite.
  return nanoseconds > INT64_MIN ? std::optional(Duration{*nanoseconds}) : std::nullopt;
}

std::string Duration::ToString() const {
  if (nanoseconds == 0) return "0s";
  std::string text = nanoseconds < 0 ? "-" : "";
  const int64_t amount = std::abs(nanoseconds);
  for (const Unit& unit : kUnits) {
    if (amount < kSecond && amount < unit.nanoseconds * 1000) {
      return text.append(WithFraction(amount, unit.nanoseconds)).append(unit.name);
    }
  }
  if (amount >= kHour) text += fmt::format("{}h", amount / kHour);
  if (amount >= kMinute) text += fmt::format("{}m", amount % kHour / kMinute);
  return text + WithFraction(amount % kMinute, kSecond) + "s";
}

std::optional<Time> Time::Parse(std::string_view text) {
  constexpr std::string_view kDateAndTime = "9999-99-99T99:99:99";
  if (!Fits(text.substr(0, kDateAndTime.size()), kDateAndTime)) return std::nullopt;
  const auto at = [](std::string_view in, size_t start, size_t size = 2) {
    return *ParseWholeNumber<int>(in.substr(start, size));
  };
  const auto date = std::chrono::year(at(text, 0, 4)) / at(text, 5) / at(text, 8);
  if (!date.ok() || at(text, 11) > 23 || at(text, 14) > 59 || at(text, 17) > 59) return std::nullopt;
  const int64_t days = std::chrono::sys_days(date).time_since_epoch().count();
  int64_t minutes = (((days * 24) + at(text, 11)) * 60) + at(text, 14);

  std::string_view zone = text.substr(kDateAndTime.size());
  const int64_t fraction = Fits(zone.substr(0, 2), ".9") ? FractionOf(kSecond, TakeFraction(zone)) : 0;
  if (Fits(zone, "+99:99") || Fits(zone, "-99:99")) {
    minutes += int64_t{zone[0] == '+' ? -1 : 1} * ((at(zone, 1) * 60) + at(zone, 4));
  } else if (zone != "Z") {
    return std::nullopt;
  }
  // Go's zero time, 0001-01-01, is outside the range of nanoseconds.
  const int64_t seconds =
      std::clamp((minutes * 60) + at(text, 17), -kCenturyInSeconds, 2 * kCenturyInSeconds);
  return Time{(seconds * kSecond) + fraction};
}

Time Time::operator+(Duration later) const {
  Time sum;
  return __builtin_add_overflow(nanoseconds, later.nanoseconds, &sum.nanoseconds) ? Time{INT64_MAX} : sum;
}

Duration Time::operator-(Time earlier) const {
  Duration between;
  if (!__builtin_sub_overflow(nanoseconds, earlier.nanoseconds, &between.nanoseconds)) return between;
  return {*this > earlier ? INT64_MAX : -INT64_MAX};
}

void Decode(document::Field field, Duration& out) {
  DecodeParsed(field, out, "a duration, such as 30s or 1h15m");
}

void Decode(document::Field field, Time& out) {
  DecodeParsed(field, out, "a time, such as 2025-01-31T12:00:00Z");
}

}  // namespace schedlab::api
