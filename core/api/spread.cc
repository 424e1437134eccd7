#include "api/spread.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <optional>

#include "api/load.h"

namespace schedlab::api {
namespace {

using document::Field;

// Nine in ten of a normal law lie below this many deviations.
constexpr double kNinetiethPercentile = 1.2815515655446004;

int64_t ReadMeasured(Field field, const Measure& measure) {
  const int64_t value = measure.read(field, measure.resource);
  if (value < measure.least)
    field.Fail("invalid", measure.least > 0 ? "must be above 0" : "must not be negative");
  if (value > measure.most) field.Fail("input-limit", "this is more than a load may have");
  return std::clamp(value, measure.least, measure.most);
}

void ReadChoice(Field values, Field weights, const Measure& measure, Spread& out) {
  if (!values.Expect(document::Type::kList)) return;
  for (const document::Value one : values.value())
    out.values.push_back(ReadMeasured(values.At(one), measure));
  if (out.values.empty()) return values.Fail("invalid", "must list a value");
  out.at_most = weights.value().is_null() ? std::vector<double>(out.values.size(), 1) : ReadWeights(weights);
  if (out.at_most.size() != out.values.size())
    return weights.Fail("invalid",
                        fmt::format("must have {} numbers, one for each value", out.values.size()));
  for (size_t i = 1; i < out.at_most.size(); ++i) out.at_most[i] += out.at_most[i - 1];
  const double total = out.at_most.back();
  for (double& chance : out.at_most) chance /= total;
}

double ToTwoDigits(double value) {
  double unit = 1;
  while (value >= 100 * unit) unit *= 10;
  return std::round(value / unit) * unit;
}

}  // namespace

Spread ReadSpread(Field field, const Measure& measure) {
  Spread spread{.min = measure.least, .max = measure.most, .step = measure.step};
  if (field.value().type() == document::Type::kList) {
    ReadChoice(field, field["weights"], measure, spread);
    return spread;
  }
  if (field.value().type() != document::Type::kMap)
    return {.values = {ReadMeasured(field, measure)}, .at_most = {1}};

  field.Read({"oneOf", "weights", "min", "max", "mean", "median", "p90"});
  const auto has = [&](std::string_view key) { return !field[key].value().is_null(); };
  const auto read = [&](std::string_view key) { return ReadMeasured(field[key], measure); };
  const bool is_bounded = has("min") || has("max");
  if (has("min")) spread.min = read("min");
  if (has("max")) spread.max = read("max");
  const size_t others = field.value().size() - (has("min") ? 1 : 0) - (has("max") ? 1 : 0);
  if (spread.min > spread.max) {
    field["min"].Fail("invalid", "must not be above `max`");
  } else if (has("oneOf") && !is_bounded && others == (has("weights") ? 2 : 1)) {
    ReadChoice(field["oneOf"], field["weights"], measure, spread);
  } else if (has("min") && has("max") && others == 0) {
    spread.law = Spread::Law::kUniform;
  } else if (has("mean") && others == 1) {
    spread.law = Spread::Law::kExponential;
    spread.centre = static_cast<double>(read("mean"));
  } else if (has("median") && has("p90") && others == 2) {
    spread.law = Spread::Law::kLogNormal;
    spread.centre = static_cast<double>(read("median"));
    const auto high = static_cast<double>(read("p90"));
    if (spread.centre <= 0 || high < spread.centre) {
      field.Fail("invalid", "`median` must be above 0, and `p90` must not be below it");
    } else {
      spread.sigma = std::log(high / spread.centre) / kNinetiethPercentile;
    }
  } else {
    field.Fail("invalid", "give `oneOf`, or `min` and `max`, or `mean`, or `median` and `p90`");
  }
  return spread;
}

int64_t Spread::Draw(double first, double second) const {
  if (law == Law::kChoice) return values[std::ranges::lower_bound(at_most, first) - at_most.begin()];
  const auto low = static_cast<double>(min);
  const auto high = static_cast<double>(max);
  double value = std::floor(low + (first * (high - low + 1)));
  if (law == Law::kExponential) value = -centre * std::log(first);
  if (law == Law::kLogNormal)
    value =
        centre * std::exp(sigma * std::sqrt(-2 * std::log(first)) * std::cos(2 * std::numbers::pi * second));
  value = std::min(value, high);
  if (const auto unit = static_cast<double>(step); step > 0) value = ToTwoDigits(value / unit) * unit;
  return static_cast<int64_t>(std::clamp(std::round(value), low, high));
}

double Spread::Mean() const {
  const auto low = static_cast<double>(min);
  const auto high = static_cast<double>(max);
  if (law == Law::kUniform) return (low + high) / 2;
  if (law != Law::kChoice) return std::clamp(centre * std::exp(sigma * sigma / 2), low, high);
  double mean = 0;
  for (size_t i = 0; i < values.size(); ++i)
    mean += static_cast<double>(values[i]) * (at_most[i] - (i > 0 ? at_most[i - 1] : 0));
  return mean;
}

}  // namespace schedlab::api
