#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "document/field.h"

namespace schedlab::api {

// How a whole number is drawn for each pod of a Load.
struct Spread {
  enum class Law : uint8_t { kChoice, kUniform, kExponential, kLogNormal };

  Law law = Law::kChoice;
  std::vector<int64_t> values;  // Of a choice,
  std::vector<double> at_most;  // with the chance of each and of those before it.
  double centre = 0;            // The mean of an exponential law, or the median of a log-normal one.
  double sigma = 0;
  int64_t min = 0;
  int64_t max = 0;
  int64_t step = 0;  // If not 0, what is drawn from a range is rounded to two digits of this unit.

  // Both are random, above 0 and below 1.
  int64_t Draw(double first, double second) const;
  // Roughly, where it is cut off.
  double Mean() const;
};

// What its numbers stand for.
struct Measure {
  // It reports what it cannot read.
  int64_t (*read)(document::Field field, std::string_view resource);
  int64_t least;
  int64_t most;
  int64_t step = 0;
  std::string_view resource;
};

Spread ReadSpread(document::Field field, const Measure& measure);

}  // namespace schedlab::api
