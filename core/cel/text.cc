#include "cel/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "document/text.h"

namespace schedlab::cel {
namespace {

// Of the character at the start, or 0 if that is not well formed.
size_t SizeOfFirstCharacter(std::string_view text) {
  const auto lead = static_cast<uint8_t>(text[0]);
  if (lead < 0x80) return 1;
  const size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return 0;
  if (std::ranges::any_of(text.substr(1, size - 1), StartsCharacter)) return 0;
  const auto second = static_cast<uint8_t>(text[1]);
  const bool is_overlong = (lead == 0xE0 && second < 0xA0) || (lead == 0xF0 && second < 0x90);
  const bool is_beyond = (lead == 0xED && second > 0x9F) || (lead == 0xF4 && second > 0x8F);
  return is_overlong || is_beyond ? 0 : size;
}

// The magnitude of a finite number is 0.DIGITS times ten to the power of `point`.
struct ShortestDigits {
  explicit ShortestDigits(double number) : digits(fmt::format("{}", std::abs(number))) {
    if (const size_t e = digits.find('e'); e != std::string::npos) {
      point = static_cast<int>(*ParseInt(digits.substr(e + 1)));
      digits.erase(e);
    }
    point += static_cast<int>(std::min(digits.find('.'), digits.size()));
    std::erase(digits, '.');
    const size_t zeros = std::min(digits.find_first_not_of('0'), digits.size() - 1);
    point -= static_cast<int>(zeros);
    digits.erase(0, zeros);
    digits.erase(std::max<size_t>(digits.find_last_not_of('0') + 1, 1));
  }

  std::string digits;
  int point = 0;
};

}  // namespace

size_t CountCharacters(std::string_view text) { return std::ranges::count_if(text, StartsCharacter); }

size_t SizeOfCharacters(std::string_view text, uint64_t count) {
  size_t size = 0;
  while (size < text.size() && (!StartsCharacter(text[size]) || count-- > 0)) ++size;
  return size;
}

size_t SizeOfValidUtf8(std::string_view text) {
  size_t valid = 0;
  for (size_t size = 1; size != 0 && valid < text.size(); valid += size) {
    size = SizeOfFirstCharacter(text.substr(valid));
  }
  return valid;
}

std::string ToValidUtf8(std::string_view text) {
  std::string mended;
  for (size_t valid = 0; (valid = SizeOfValidUtf8(text)) < text.size(); text.remove_prefix(valid + 1)) {
    mended.append(text.substr(0, valid)).append("\uFFFD");
  }
  return mended.append(text);
}

void AppendCharacter(uint32_t code_point, std::string& out) {
  int following = code_point < 0x80 ? 0 : code_point < 0x800 ? 1 : code_point < 0x10000 ? 2 : 3;
  out += static_cast<char>((following == 0 ? 0 : 0xFF80U >> following) | (code_point >> (6 * following)));
  while (following-- > 0) out += static_cast<char>(0x80 | ((code_point >> (6 * following)) & 0x3F));
}

std::optional<uint64_t> ParseUint(std::string_view digits, int base) {
  uint64_t number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number, base);
  if (error != std::errc() || end != digits.data() + digits.size()) return std::nullopt;
  return number;
}

std::optional<int64_t> ParseInt(std::string_view text, int base) {
  const bool is_negative = document::TakeWhile(text, "+-", 1) == "-";
  const auto magnitude = ParseUint(text, base);
  if (!magnitude || *magnitude > uint64_t{INT64_MAX} + (is_negative ? 1 : 0)) return std::nullopt;
  return static_cast<int64_t>(is_negative ? 0 - *magnitude : *magnitude);
}

std::optional<double> ParseDouble(std::string_view text) {
  // C also takes a space in front, a sign or brackets with NaN, and hexadecimal without an exponent.
  const auto has = [&](std::string_view any) { return text.find_first_of(any) != std::string_view::npos; };
  if (text.empty() || !document::IsAlphanumericOr(text, "+-._") || (has("xX") && !has("pP")))
    return std::nullopt;
  // Go also takes an underscore between two digits.
  const auto is_digit = [&](size_t i) { return i < text.size() && document::IsDigit(text[i]); };
  std::string whole;
  for (size_t i = 0; i < text.size(); ++i) {
    if (text[i] != '_' || !is_digit(i - 1) || !is_digit(i + 1)) whole += text[i];
  }
  char* end = nullptr;
  const double number = std::strtod(whole.c_str(), &end);
  if (*end != '\0' || (std::isnan(number) && has("+-")) || (std::isinf(number) && !has("iI"))) {
    return std::nullopt;
  }
  return number;
}

std::string FormatDouble(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "+Inf" : "-Inf";
  auto [digits, point] = ShortestDigits(number);
  if (point > -4 && point <= 6) return FormatFixed(number);
  if (digits.size() > 1) digits.insert(1, ".");
  return fmt::format("{}{}e{:+03}", number < 0 ? "-" : "", digits, point - 1);
}

std::string FormatFixed(double number) {
  auto [digits, point] = ShortestDigits(number);
  if (point <= 0) {
    digits.insert(0, "0." + std::string(-point, '0'));
  } else if (point < std::ssize(digits)) {
    digits.insert(point, ".");
  } else {
    digits.resize(point, '0');
  }
  return std::signbit(number) ? "-" + digits : digits;
}

}  // namespace schedlab::cel
