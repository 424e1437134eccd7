#pragma once

#include <cstddef>
#include <cstdint>

namespace schedlab::framework {

// SplitMix64. The standard library's distributions differ between implementations, and a seed
// must give the same run everywhere.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed) {}

  // A number below `limit`, which is not 0.
  size_t Below(size_t limit) { return static_cast<size_t>(Next() % limit); }
  // Above 0 and below 1.
  double Fraction() { return (static_cast<double>(Next() >> 12) + 0.5) * 0x1p-52; }

 private:
  uint64_t Next() {
    uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
    mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
    return mixed ^ (mixed >> 31);
  }

  uint64_t state_;
};

}  // namespace schedlab::framework
