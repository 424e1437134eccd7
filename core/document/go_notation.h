#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// How Go reads and writes values.
namespace schedlab::document {

// In double quotes, with escapes, as %q.
std::string Quote(std::string_view text);

// The nanoseconds of 90s, 1h30m or 1.5ms.
std::optional<int64_t> ParseDuration(std::string_view text);

}  // namespace schedlab::document
