// Amounts such as 80Gi. An expression can tell how Go holds one, so this is not api::Quantity, which only
// knows its worth.
#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "cel/library/library.h"
#include "cel/text.h"
#include "document/text.h"

namespace schedlab::cel {
namespace {

__extension__ using Int128 = __int128;

// Ten times this, or the sum of two, still fits.
constexpr Int128 kMostDigits = Int128{1} << 122;
constexpr int64_t kFinestPower = -9;

Int128 Magnitude(Int128 number) { return number < 0 ? -number : number; }
bool FitsInt64(Int128 number) { return number == static_cast<int64_t>(number); }

// digits * 10^power. It is exact to 36 digits.
struct Amount {
  Int128 digits = 0;
  int64_t power = 0;
  // Go has left 64 bits for a big decimal, which never counts as an integer.
  bool is_big = false;

  // Lowers the power towards this one, as far as the digits can grow.
  void Refine(int64_t finer) {
    if (digits == 0) power = std::min(power, finer);
    for (; power > finer && Magnitude(digits) < kMostDigits; --power) digits *= 10;
  }
};

Amount Sum(Amount a, Amount b) {
  const bool was_big = a.is_big || b.is_big;
  if (!was_big && (a.digits == 0 || b.digits == 0)) return b.digits == 0 ? a : b;
  if (a.power < b.power) std::swap(a, b);
  a.Refine(b.power);
  for (; b.power < a.power && b.digits != 0; ++b.power) b.digits /= 10;
  Amount sum{a.digits + b.digits, a.power,
             was_big || !FitsInt64(a.digits) || !FitsInt64(a.digits + b.digits)};
  if (Magnitude(sum.digits) > 10 * kMostDigits) sum = {sum.digits / 10, sum.power + 1, true};
  return sum;
}

int SignOf(Int128 number) { return number < 0 ? -1 : number > 0 ? 1 : 0; }

int CompareAmounts(Amount a, Amount b) {
  b.digits = -b.digits;
  return SignOf(Sum(a, b).digits);
}

std::optional<int64_t> AsInteger(Amount amount) {
  if (amount.is_big || amount.power < 0) return std::nullopt;
  amount.Refine(0);
  return FitsInt64(amount.digits) ? std::optional(static_cast<int64_t>(amount.digits)) : std::nullopt;
}

// Go's math.Pow10 is the product, or the quotient, of two exactly rounded powers.
double PowerOfTen(int64_t power) {
  const auto exactly = [](int64_t exponent) {
    return std::strtod(fmt::format("1e{}", exponent).c_str(), nullptr);
  };
  return power >= 0 ? exactly(power / 32 * 32) * exactly(power % 32)
                    : exactly(power / 32 * 32) / exactly(-power % 32);
}

// What is finer than a billionth rounds away from zero.
Amount BigAmount(std::string digits, int64_t power, int binary_steps) {
  for (int step = 0; step < binary_steps; ++step) {
    int carry = 0;
    for (size_t i = digits.size(); i-- > 0; carry /= 10) {
      carry += (digits[i] - '0') * 1024;
      digits[i] = static_cast<char>('0' + (carry % 10));
    }
    digits.insert(0, std::to_string(carry));
  }
  Amount amount{0, power + std::ssize(digits), true};
  bool has_rest = false;
  for (const char digit : digits) {
    if (amount.power > kFinestPower && amount.digits < kMostDigits) {
      amount = {(amount.digits * 10) + (digit - '0'), amount.power - 1, true};
    } else {
      has_rest |= digit != '0';
    }
  }
  amount = {amount.digits + (has_rest ? 1 : 0), std::max(amount.power, kFinestPower), true};
  if (amount.digits != 0) amount.Refine(kFinestPower);
  const Amount largest{INT64_MAX, 0, true};
  return binary_steps > 0 && CompareAmounts(amount, largest) > 0 ? largest : amount;
}

std::optional<Amount> ParseAmount(std::string_view text, std::string_view& problem) {
  using document::TakeWhile;
  problem = "quantities must match the regular expression '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'";
  if (text.empty()) return std::nullopt;
  const int sign = TakeWhile(text, "+-", 1) == "-" ? -1 : 1;
  const bool has_zeros = !TakeWhile(text, "0").empty();
  const std::string_view whole = TakeWhile(text, document::kDigits);
  const std::string_view fraction = TakeWhile(text, ".", 1).empty() ? "" : TakeWhile(text, document::kDigits);
  const std::string_view suffix = text;
  TakeWhile(text, "eEinumkKMGTP");
  TakeWhile(text, "+-", 1);
  TakeWhile(text, document::kDigits);
  if (!text.empty()) return std::nullopt;

  problem = "unable to parse quantity's suffix";
  int64_t power = 0;
  int binary_steps = 0;
  if (document::IsOneOf(suffix, "Ki Mi Gi Ti Pi Ei")) {
    binary_steps = static_cast<int>(std::string_view(" KMGTPE").find(suffix[0]));
  } else if (document::IsOneOf(suffix, "n u m k M G T P E")) {
    power = (3 * static_cast<int64_t>(std::string_view("num kMGTPE").find(suffix[0]))) - 9;
  } else if (!suffix.empty()) {
    const auto exponent = ParseInt(suffix.substr(1));
    if ((suffix[0] != 'e' && suffix[0] != 'E') || !exponent) return std::nullopt;
    power = static_cast<int32_t>(*exponent);
  }
  power -= std::ssize(fraction);

  const std::string digits = fmt::format("{}{}", whole.empty() ? "0" : whole, fraction);
  const bool is_small = binary_steps > 0 ? fraction.empty() && std::ssize(digits) + (3 * binary_steps) <= 14
                                         : digits.size() <= 18 && power >= kFinestPower;
  if (is_small) return Amount{sign * (Int128{*ParseInt(digits)} << (10 * binary_steps)), power};
  problem = "unable to parse numeric part of quantity";
  if (!has_zeros && whole.empty() && fraction.empty()) return std::nullopt;
  Amount amount = BigAmount(digits, power, binary_steps);
  amount.digits *= sign;
  return amount;
}

struct Quantity final : Opaque {
  Quantity(Amount* amount, std::string_view written) : amount(amount), written(written) {}

  std::string_view type_name() const override { return kQuantityType.name; }
  std::string ToString() const override {
    return written.empty() ? fmt::format("{}e{}", amount->digits, amount->power) : std::string(written);
  }
  // Kubernetes gives a sum another type in Go, which the left side of == does not know.
  std::optional<bool> Equals(const Opaque& other) const override {
    const auto& right = static_cast<const Quantity&>(other);
    return right.written.empty() ? std::nullopt : std::optional(CompareAmounts(*amount, *right.amount) == 0);
  }

  // As in Go, a comparison with a big amount makes it big, and once it is big, adding to it changes it.
  Amount* amount;
  std::string_view written;  // Empty for a sum.
};

Amount AmountAt(const Call& call, size_t index) {
  return call[index].kind() == Kind::kInt ? Amount{call[index].integer()}
                                          : *call.opaque<Quantity>(index).amount;
}

Value IsQuantity(const Call& call) {
  std::string_view problem;
  return Value::Bool(ParseAmount(call.text(0), problem).has_value());
}

Value AddOrSubtract(const Call& call) {
  Amount other = AmountAt(call, 1);
  if (call.variant == 1) other.digits = -other.digits;
  Amount* sum = call.opaque<Quantity>(0).amount;
  if (!sum->is_big) sum = call.context.arena().Make<Amount>(*sum);
  *sum = Sum(*sum, other);
  return Value::Of(call.context.arena().Make<Quantity>(sum, ""));
}

Value RelateQuantities(const Call& call) {
  call.opaque<Quantity>(0).amount->is_big |= AmountAt(call, 1).is_big;
  const int order = CompareAmounts(AmountAt(call, 0), AmountAt(call, 1));
  return call.name == "compareTo" ? Value::Int(order) : Value::Bool(order == (call.variant == 0 ? -1 : 1));
}

Value QuantityAsInteger(const Call& call) {
  const auto integer = AsInteger(AmountAt(call, 0));
  return integer ? Value::Int(*integer) : call.context.Fail("cannot convert value to integer");
}

Value QuantityAsDouble(const Call& call) {
  const Amount amount = AmountAt(call, 0);
  return Value::Double(static_cast<double>(amount.digits) *
                       (amount.power == 0 ? 1 : PowerOfTen(amount.power)));
}

constexpr auto kQuantityFunctions = std::to_array<Function>({
    {"quantity(string) kubernetes.Quantity",
     [](const Call& call) { return MakeQuantity(call.text(0), call.context); }, Cost::kParse},
    {"isQuantity(string) bool", IsQuantity, Cost::kParse},
    {"sign(kubernetes.Quantity) int",
     [](const Call& call) { return Value::Int(SignOf(AmountAt(call, 0).digits)); }},
    {".isLessThan isGreaterThan(kubernetes.Quantity, kubernetes.Quantity) bool", RelateQuantities},
    {".compareTo(kubernetes.Quantity, kubernetes.Quantity) int", RelateQuantities},
    {".asApproximateFloat(kubernetes.Quantity) double", QuantityAsDouble},
    {".asInteger(kubernetes.Quantity) int", QuantityAsInteger},
    {".isInteger(kubernetes.Quantity) bool",
     [](const Call& call) { return Value::Bool(AsInteger(AmountAt(call, 0)).has_value()); }},
    {".add sub(kubernetes.Quantity, $) kubernetes.Quantity", AddOrSubtract, Cost::kUnit, Dispatch::kByTypes,
     "kubernetes.Quantity int"},
});

}  // namespace

Value MakeQuantity(std::string_view text, Context& context) {
  std::string_view problem;
  const auto amount = ParseAmount(text, problem);
  if (!amount) return context.Fail(problem);
  return Value::Of(context.arena().Make<Quantity>(context.arena().Make<Amount>(*amount), text));
}

Library QuantityLibrary() { return kQuantityFunctions; }

}  // namespace schedlab::cel
