#include "api/quantity.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>

#include "api/forms.h"
#include "document/mistakes.h"
#include "document/scalar.h"
#include "document/text.h"

namespace schedlab::api {
namespace {

__extension__ using Int128 = __int128;
using document::kDigits;
using document::TakeWhile;
using Format = Quantity::Format;

constexpr Int128 kUnit = 1'000'000'000;
constexpr Int128 kMilli = 1'000'000;
constexpr Int128 kLargest = Int128{INT64_MAX} * kUnit;
// Each letter is 1000, or with an `i` 1024, times the one before it.
constexpr std::string_view kDecimalSuffixes = "num kMGTPE";
constexpr std::string_view kBinarySuffixes = " KMGTPE";

struct Suffix {
  Format format = Format::kDecimalSI;
  int64_t power_of_ten = 0;
  int power_of_1024 = 0;
};

std::optional<Suffix> ParseSuffix(std::string_view text) {
  if (text.empty()) return Suffix{};
  if (const size_t at = kDecimalSuffixes.find(text[0]); text.size() == 1 && at != std::string_view::npos) {
    return Suffix{.power_of_ten = (3 * static_cast<int64_t>(at)) - 9};
  }
  if (const size_t at = kBinarySuffixes.find(text[0]);
      text.substr(1) == "i" && at != std::string_view::npos) {
    return Suffix{.format = Format::kBinarySI, .power_of_1024 = static_cast<int>(at)};
  }
  if (TakeWhile(text, "eE", 1).empty()) return std::nullopt;
  TakeWhile(text, "+", 1);
  int32_t exponent = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), exponent);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return Suffix{.format = Format::kDecimalExponent, .power_of_ten = exponent};
}

// Long multiplication, since a number may have any count of digits.
void MultiplyBy1024(std::string& digits) {
  int carry = 0;
  for (size_t i = digits.size(); i-- > 0;) {
    carry += (digits[i] - '0') * 1024;
    digits[i] = static_cast<char>('0' + (carry % 10));
    carry /= 10;
  }
  if (carry > 0) digits.insert(0, std::to_string(carry));
}

// digits * 10^shift, rounded up, and at most kLargest.
Int128 Scale(std::string_view digits, int64_t shift) {
  const auto dropped = static_cast<size_t>(std::clamp<int64_t>(-shift, 0, std::ssize(digits)));
  Int128 value = 0;
  for (const char digit : digits.substr(0, digits.size() - dropped)) {
    value = std::min((value * 10) + (digit - '0'), kLargest);
  }
  if (digits.find_first_not_of('0', digits.size() - dropped) != std::string_view::npos) ++value;
  for (; shift > 0 && value > 0 && value < kLargest; --shift) value *= 10;
  return value;
}

// Division in 128 bits is a slow call, and most amounts can do without.
template <int64_t kBy>
Int128 DivideAwayFromZero(Int128 value) {
  value += value < 0 ? 1 - kBy : kBy - 1;
  const auto narrow = static_cast<int64_t>(value);
  return narrow == value ? narrow / kBy : value / kBy;
}

// The usual form: a few digits, and no suffix, `m`, or one from Ki to Gi.
std::optional<Quantity> ParseUsual(std::string_view text) {
  int64_t number = 0;
  size_t digits = 0;
  for (; digits < text.size() && digits < 9 && text[digits] >= '0' && text[digits] <= '9'; ++digits)
    number = (number * 10) + (text[digits] - '0');
  if (digits == 0) return std::nullopt;
  text.remove_prefix(digits);
  if (text.empty()) return Quantity::Units(number);
  if (text == "m") return Quantity::Milli(number);
  const size_t power = text.size() == 2 && text[1] == 'i' ? kBinarySuffixes.find(text[0]) : 0;
  if (power < 1 || power > 3) return std::nullopt;
  return Quantity::Units(number << (10 * power), Format::kBinarySI);
}

// For a slip in the unit, as in 1GB, 512mi or "2 Gi". Empty if there is no telling.
std::string Advise(std::string_view text) {
  const std::string_view number = TakeWhile(text, "0123456789.");
  TakeWhile(text, " ");
  std::string unit(text);
  for (char& c : unit) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  const size_t power = unit.empty() ? std::string_view::npos : kBinarySuffixes.find(unit[0]);
  if (number.empty() || power == std::string_view::npos || text == "m") return {};
  const std::string rest = unit.substr(1);
  if (rest == "I" || rest == "IB") return fmt::format("; did you mean {}{}i?", number, unit[0]);
  if (!rest.empty() && rest != "B") return {};
  return fmt::format("; did you mean {0}{1} or {0}{2}i?", number, kDecimalSuffixes[power + 3], unit[0]);
}

}  // namespace

Quantity::Quantity(Nanos nanos, Format format)
    : nanos_(std::clamp(nanos, -kLargest, kLargest)), format_(format) {}

Quantity Quantity::Units(int64_t units, Format format) { return {units * kUnit, format}; }

Quantity Quantity::Milli(int64_t thousandths) { return {thousandths * kMilli, Format::kDecimalSI}; }

std::optional<Quantity> Quantity::Parse(std::string_view text, std::string_view* error) {
  const auto fail = [&](std::string_view message) {
    if (error != nullptr) *error = message;
    return std::nullopt;
  };
  std::string_view rest = text;
  const bool negative = TakeWhile(rest, "+-", 1) == "-";
  std::string digits(TakeWhile(rest, kDigits));
  const std::string_view fraction = TakeWhile(rest, ".", 1).empty() ? "" : TakeWhile(rest, kDigits);
  const std::string_view suffix_text = rest;
  TakeWhile(rest, "eEinumkKMGTP");
  TakeWhile(rest, "+-", 1);
  TakeWhile(rest, kDigits);
  if (text.empty() || !rest.empty()) {
    return fail(
        "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'");
  }
  const auto suffix = ParseSuffix(suffix_text);
  if (!suffix) return fail("unable to parse quantity's suffix");

  digits += fraction;
  for (int i = 0; i < suffix->power_of_1024; ++i) MultiplyBy1024(digits);
  const Nanos nanos = Scale(digits, 9 + suffix->power_of_ten - std::ssize(fraction));
  return Quantity(negative ? -nanos : nanos, suffix->format);
}

int64_t Quantity::Value() const { return static_cast<int64_t>(DivideAwayFromZero<kUnit>(nanos_)); }

int64_t Quantity::MilliValue() const {
  return static_cast<int64_t>(std::clamp<Int128>(DivideAwayFromZero<kMilli>(nanos_), INT64_MIN, INT64_MAX));
}

std::string Quantity::ToString() const {
  if (IsZero()) return "0";
  const bool binary = format_ == Format::kBinarySI && nanos_ % kUnit == 0 && std::abs(Value()) >= 1024;
  const int step = binary ? 1024 : 1000;
  Nanos number = binary ? nanos_ / kUnit : nanos_;
  size_t steps = 0;
  for (; number % step == 0; ++steps) number /= step;
  if (steps == (binary ? 0 : 3)) return fmt::format("{}", number);
  if (binary) return fmt::format("{}{}i", number, kBinarySuffixes[steps]);
  if (format_ == Format::kDecimalExponent)
    return fmt::format("{}e{}", number, (3 * static_cast<int>(steps)) - 9);
  return fmt::format("{}{}", number, kDecimalSuffixes[steps]);
}

Quantity& Quantity::operator+=(const Quantity& other) {
  return *this = {nanos_ + other.nanos_, IsZero() ? other.format_ : format_};
}

Quantity& Quantity::operator-=(const Quantity& other) { return *this += {-other.nanos_, other.format_}; }

void Quantity::RoundUpToMilli() { nanos_ = DivideAwayFromZero<kMilli>(nanos_) * kMilli; }

void Decode(document::Field field, Quantity& out) {
  const document::Value value = field.value();
  if (value.type() >= document::Type::kList) {
    field.Fail("wrong-type", "expected a quantity, such as 500m or 2Gi");
    return;
  }
  if (const auto usual = value.type() == document::Type::kString ? ParseUsual(value.text()) : std::nullopt) {
    out = *usual;
    return;
  }
  std::string text(value.text());
  if (value.type() == document::Type::kNumber) text = document::ToDecimal(text);
  text.erase(0, text.find_first_not_of(' ')).erase(text.find_last_not_of(' ') + 1);
  std::string_view error;
  if (const auto parsed = Quantity::Parse(text, &error)) {
    out = *parsed;
  } else {
    const bool shown = IsLikeQuantity(value.text());
    field.Fail("bad-quantity", fmt::format("{} is not a quantity, such as 500m, 2, 512Mi or 1G ({}){}",
                                           shown ? fmt::format("\"{}\"", value.text()) : "this", error,
                                           shown ? Advise(text) : document::TemplateAdvice(text)));
  }
}

}  // namespace schedlab::api
