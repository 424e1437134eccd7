#pragma once

#include <string_view>

namespace schedlab::document {

inline constexpr size_t kNone = std::string_view::npos;
inline constexpr std::string_view kSpace = " \t\r\n";

inline bool Has(std::string_view text, std::string_view part) { return text.find(part) != kNone; }

}  // namespace schedlab::document
