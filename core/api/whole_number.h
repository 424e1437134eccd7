#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string_view>

namespace schedlab::api {

// Nothing unless all of the text is a decimal number that the type can hold. A plus sign is refused.
template <typename Integer = int64_t>
std::optional<Integer> ParseWholeNumber(std::string_view text) {
  Integer number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace schedlab::api
