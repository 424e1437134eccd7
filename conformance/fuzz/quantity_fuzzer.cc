// Two quantities, with a space between them, survive being written, and their sum does not wrap.
#include "api/quantity.h"
#include "conformance/fuzz/require.h"

namespace schedlab::fuzz {
namespace {

using api::Quantity;

void CheckOne(Quantity quantity) {
  const auto sign = [](auto value) { return (value <=> decltype(value){}); };
  Require(Quantity::Parse(quantity.ToString()) == quantity, "the canonical form reads back");
  Require(sign(quantity.Value()) == sign(quantity) && sign(quantity.MilliValue()) == sign(quantity),
          "rounding keeps the sign");
  const int64_t thousandths = quantity.MilliValue();
  quantity.RoundUpToMilli();
  Require(quantity.MilliValue() == thousandths, "the two ways to round agree");
}

void Check(std::string_view text) {
  const auto a = Quantity::Parse(text.substr(0, text.find(' ')));
  const auto b = Quantity::Parse(text.substr(text.find(' ') + 1));
  if (!a || !b) return;
  const Quantity sum = Quantity(*a) += *b;
  const Quantity difference = Quantity(*a) -= *b;
  Require(*b < Quantity() ? sum <= *a && difference >= *a : sum >= *a && difference <= *a, "nothing wraps");
  for (const Quantity& one : {*a, sum, difference}) CheckOne(one);
}

}  // namespace
}  // namespace schedlab::fuzz

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  schedlab::fuzz::Check(schedlab::fuzz::Text(data, size));
  return 0;
}
