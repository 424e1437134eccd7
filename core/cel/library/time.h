#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "cel/context.h"

namespace schedlab::cel {

// RFC 3339, as leniently as Go reads it.
std::optional<Timestamp> ParseTimestamp(std::string_view text);
std::string FormatTimestamp(Timestamp time);
// Always in seconds: 90s.
std::string FormatDuration(int64_t nanoseconds);

// Each is an error if it is out of range. A timestamp lies in the years 1 to 9999.
Value TimeAfter(Timestamp time, int64_t nanoseconds, Context& context);
Value TimeBetween(Timestamp later, Timestamp earlier, Context& context);

}  // namespace schedlab::cel
