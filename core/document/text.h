#pragma once

#include <algorithm>
#include <string_view>

namespace schedlab::document {

inline constexpr size_t kNone = std::string_view::npos;
inline constexpr std::string_view kSpace = " \t\r\n";
inline constexpr std::string_view kDigits = "0123456789";

inline bool Has(std::string_view text, std::string_view part) { return text.find(part) != kNone; }

// Takes the `allowed` characters from the start of `text`, but no more than `most`.
inline std::string_view TakeWhile(std::string_view& text, std::string_view allowed, size_t most = kNone) {
  const std::string_view taken = text.substr(0, std::min(most, text.find_first_not_of(allowed)));
  text.remove_prefix(taken.size());
  return taken;
}

// Of ASCII. Those of <cctype> depend on the caller's locale.
inline bool IsDigit(char c) { return c >= '0' && c <= '9'; }
inline bool IsLower(char c) { return c >= 'a' && c <= 'z'; }
inline bool IsUpper(char c) { return c >= 'A' && c <= 'Z'; }
inline bool IsLetter(char c) { return IsLower(c) || IsUpper(c); }
inline bool IsAlphanumeric(char c) { return IsLetter(c) || IsDigit(c); }

inline bool IsAlphanumericOr(std::string_view text, std::string_view others) {
  return std::ranges::all_of(text, [&](char c) { return IsAlphanumeric(c) || others.find(c) != kNone; });
}

// As a label's value is, and the name in its key.
inline bool IsMadeLikeName(std::string_view text) {
  return !text.empty() && IsAlphanumeric(text.front()) && IsAlphanumeric(text.back()) &&
         IsAlphanumericOr(text, "-_.");
}

}  // namespace schedlab::document
