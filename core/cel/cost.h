#pragma once

#include <cstdint>

#include "cel/function.h"

namespace schedlab::cel {

inline constexpr uint64_t kListCost = 10;
inline constexpr uint64_t kMapCost = 30;
inline constexpr uint64_t kAuthorizationCost = 350'000;
inline constexpr double kCostOfCharacter = 0.1;
inline constexpr double kCostOfPatternCharacter = 0.25;

// These stop at kUnbounded.
uint64_t Plus(uint64_t a, uint64_t b);
uint64_t Times(uint64_t a, uint64_t b);
uint64_t Scaled(uint64_t size, double factor);  // Rounded up.

inline uint64_t CostOfReading(uint64_t characters) { return Scaled(characters, kCostOfCharacter); }
inline uint64_t CostOfSearching(uint64_t characters, uint64_t pattern) {
  return Times(CostOfReading(Plus(characters, 1)), Scaled(pattern, kCostOfPatternCharacter));
}

// It is known before the call is made, so one that is too costly is never made.
uint64_t CostOf(Cost cost, const Call& call);

}  // namespace schedlab::cel
