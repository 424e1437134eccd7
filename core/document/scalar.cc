#include "document/scalar.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "document/text.h"

namespace schedlab::document {
namespace {

constexpr auto kNull = std::to_array<std::string_view>({"", "~", "null", "Null", "NULL"});
constexpr auto kTrue = std::to_array<std::string_view>(
    {"true", "True", "TRUE", "y", "Y", "yes", "Yes", "YES", "on", "On", "ON"});
constexpr auto kFalse = std::to_array<std::string_view>(
    {"false", "False", "FALSE", "n", "N", "no", "No", "NO", "off", "Off", "OFF"});
constexpr auto kInfinite = std::to_array<std::string_view>({".inf", ".Inf", ".INF"});
constexpr auto kNotANumber = std::to_array<std::string_view>({".nan", ".NaN", ".NAN"});

bool OneOf(std::string_view text, const auto& words) { return std::ranges::find(words, text) != words.end(); }

std::string WithoutUnderscores(std::string_view text) {
  std::string bare(text);
  std::erase(bare, '_');
  return bare;
}

bool Consume(std::string_view& text, std::string_view one_of) { return !TakeWhile(text, one_of, 1).empty(); }
bool ConsumeDigits(std::string_view& text) { return !TakeWhile(text, kDigits).empty(); }

std::optional<int64_t> ParseInteger(std::string_view text) {
  const bool negative = text.starts_with('-');
  Consume(text, "+-");
  int base = 10;
  if (text.size() > 1 && Consume(text, "0")) {
    base = 8;
    if (Consume(text, "xX")) {
      base = 16;
    } else if (Consume(text, "bB")) {
      base = 2;
    } else {
      Consume(text, "oO");
    }
  }
  uint64_t magnitude = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), magnitude, base);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  if (magnitude > uint64_t{INT64_MAX} + (negative ? 1 : 0)) return std::nullopt;
  return static_cast<int64_t>(negative ? 0 - magnitude : magnitude);
}

bool IsFloat(std::string_view text) {
  Consume(text, "+-");
  const bool whole = ConsumeDigits(text);
  const bool fraction = Consume(text, ".") && ConsumeDigits(text);
  if (!whole && !fraction) return false;
  if (Consume(text, "eE")) {
    Consume(text, "+-");
    if (!ConsumeDigits(text)) return false;
  }
  return text.empty();
}

}  // namespace

Type TypeOfPlainScalar(std::string_view text) {
  if (text.size() <= 5) {
    if (OneOf(text, kNull)) return Type::kNull;
    if (OneOf(text, kTrue) || OneOf(text, kFalse)) return Type::kBool;
  }
  if (text.substr(0, 1).find_first_of("+-.0123456789") != 0) return Type::kString;
  const std::string bare = WithoutUnderscores(text);
  // A number too large for a double, such as the commit hash 12e4567, stays a string.
  const bool number =
      ParseInteger(bare) || (IsFloat(bare) && std::isfinite(std::strtod(bare.c_str(), nullptr)));
  return number ? Type::kNumber : Type::kString;
}

bool IsNotFinite(std::string_view text) {
  if (OneOf(text, kNotANumber)) return true;
  Consume(text, "+-");
  return OneOf(text, kInfinite);
}

std::string AsKey(Type type, std::string_view text) {
  if (type == Type::kBool) return IsTrue(text) ? "true" : "false";
  if (type != Type::kNumber) return std::string(text);
  if (const auto integer = ToInteger(text)) return std::to_string(*integer);
  return fmt::format("{}", std::strtof(WithoutUnderscores(text).c_str(), nullptr));
}

bool IsTrue(std::string_view text) { return OneOf(text, kTrue); }

std::optional<int64_t> ToInteger(std::string_view text) {
  const std::string bare = WithoutUnderscores(text);
  if (const auto integer = ParseInteger(bare)) return integer;
  const double number = std::strtod(bare.c_str(), nullptr);
  if (number != std::trunc(number) || std::abs(number) >= 0x1p63) return std::nullopt;
  return static_cast<int64_t>(number);
}

std::string ToDecimal(std::string_view text) {
  const auto integer = ToInteger(text);
  return integer ? std::to_string(*integer) : WithoutUnderscores(text);
}

}  // namespace schedlab::document
