#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>

namespace schedlab::document {

inline constexpr size_t kNone = std::string_view::npos;
inline constexpr std::string_view kSpace = " \t\r\n";
inline constexpr std::string_view kDigits = "0123456789";

// And free of zeros.
bool IsAscii(std::string_view text);
inline bool Has(std::string_view text, std::string_view part) { return text.find(part) != kNone; }
// Whether a byte of UTF-8 is not the first of its character.
inline bool ContinuesCharacter(char c) { return (c & 0xC0) == 0x80; }

// Takes the `allowed` characters from the start of `text`, but no more than `most`.
inline std::string_view TakeWhile(std::string_view& text, std::string_view allowed, size_t most = kNone) {
  const std::string_view taken = text.substr(0, std::min(most, text.find_first_not_of(allowed)));
  text.remove_prefix(taken.size());
  return taken;
}

// Takes the text up to the separator, and the separator too.
inline std::string_view Take(std::string_view& text, char separator) {
  const std::string_view part = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), part.size() + 1));
  return part;
}

// With what `replace` gives for each piece between the separators, which stay.
std::string MapPieces(std::string_view text, std::string_view separators, const auto& replace) {
  std::string mapped;
  for (size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.size(), text.find_first_of(separators, at));
    mapped.append(replace(text.substr(at, end - at))).append(text.substr(end, 1));
  }
  return mapped;
}

inline size_t LineStart(std::string_view text, size_t offset) {
  return offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
}

// Whether it is one of `words`, which have a space between them.
inline bool IsOneOf(std::string_view word, std::string_view words) {
  if (word.empty() || word.find(' ') != std::string_view::npos) return false;
  for (size_t at = words.find(word); at != std::string_view::npos; at = words.find(word, at + 1)) {
    const size_t end = at + word.size();
    if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' ')) return true;
  }
  return false;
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
         std::ranges::all_of(text,
                             [](char c) { return IsAlphanumeric(c) || c == '-' || c == '_' || c == '.'; });
}

std::string ToBase64(std::string_view bytes);
// As Go reads it: it must be padded, and may have line breaks.
std::optional<std::string> FromBase64(std::string text);

}  // namespace schedlab::document
