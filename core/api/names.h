#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The syntax of names and labels. Each check returns Kubernetes' complaints: none for a valid text.
namespace schedlab::api {

std::vector<std::string> CheckQualifiedName(std::string_view text);
std::vector<std::string> CheckLabelValue(std::string_view text);
std::vector<std::string> CheckDnsLabel(std::string_view text);
std::vector<std::string> CheckDns1035Label(std::string_view text);
std::vector<std::string> CheckDnsSubdomain(std::string_view text);

std::string ToLower(std::string_view text);
// Characters for a generated name, from Kubernetes' alphabet without vowels. At most 13.
std::string NameSuffix(uint64_t bits, size_t length);

std::string Join(const std::vector<std::string>& parts, std::string_view separator);
std::vector<std::string> Split(std::string_view text, std::string_view separator);

// FNV-1a, for names and uids that must be the same on every platform.
inline uint64_t StableHash(std::string_view text) {
  uint64_t hash = 0xCBF29CE484222325;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
  return hash;
}

// Nothing unless all of the text is a decimal number that the type can hold. A plus sign is refused.
template <typename Integer = int64_t>
std::optional<Integer> ParseWholeNumber(std::string_view text) {
  Integer number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return number;
}

// Nothing unless all of the text is a finite number such as 0.5 or 1e-3.
std::optional<double> ParseDecimal(std::string_view text);

}  // namespace schedlab::api
