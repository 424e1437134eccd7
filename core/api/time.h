#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "document/field.h"

namespace schedlab::api {

// <chrono> would add a second to every file's compilation for these few operations.
struct Duration {
  int64_t nanoseconds = 0;

  // Stops at a hundred years, so that a Time plus a Duration stays in range.
  static Duration Seconds(int64_t seconds);
  // Go's notation: 90s, 1h30m, 1.5ms.
  static std::optional<Duration> Parse(std::string_view text);
  std::string ToString() const;

  auto operator<=>(const Duration&) const = default;
};

struct Time {
  int64_t nanoseconds = 0;  // Since 1970.

  // RFC 3339: 2025-01-31T12:00:00Z.
  static std::optional<Time> Parse(std::string_view text);

  // These two stop at the end of the range.
  Time operator+(Duration later) const;
  Duration operator-(Time earlier) const;
  auto operator<=>(const Time&) const = default;
};

inline std::optional<Time> Earliest(std::optional<Time> a, std::optional<Time> b) {
  return !a || (b && *b < *a) ? b : a;
}

void Decode(document::Field field, Duration& out);
void Decode(document::Field field, Time& out);

}  // namespace schedlab::api
