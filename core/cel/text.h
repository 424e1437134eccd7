#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Characters and numbers in text, as Go has them.
namespace schedlab::cel {

inline bool StartsCharacter(char byte) { return (byte & 0xC0) != 0x80; }
size_t CountCharacters(std::string_view text);
// The bytes that the first characters take; all of them if there are fewer.
size_t SizeOfCharacters(std::string_view text, uint64_t count);
// The bytes before the first that is not UTF-8.
size_t SizeOfValidUtf8(std::string_view text);
// With U+FFFD for each such byte.
std::string ToValidUtf8(std::string_view text);
void AppendCharacter(uint32_t code_point, std::string& out);

// Nothing unless all of the text is digits, and their number fits.
std::optional<uint64_t> ParseUint(std::string_view digits, int base = 10);
// It may have a sign.
std::optional<int64_t> ParseInt(std::string_view text, int base = 10);
std::optional<double> ParseDouble(std::string_view text);

// The shortest text that reads back: 2.5, 1e+06.
std::string FormatDouble(double number);
// The same for a finite number, without an exponent.
std::string FormatFixed(double number);

}  // namespace schedlab::cel
