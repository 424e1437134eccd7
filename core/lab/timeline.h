#pragma once

#include <cstdint>
#include <vector>

#include "lab/gauges.h"

namespace schedlab::lab {

// Adds up levels over the length of the loads, in stretches. Times are in seconds since they began.
class Timeline {
 public:
  struct Stretch {
    Levels sums;  // Each level times its seconds.
    double seconds = 0;
    double most_waiting = -1;
    int64_t peak = 0;  // When that was.
  };

  explicit Timeline(int64_t length);

  // The levels have held from the end of the last call until then.
  void Add(const Levels& levels, double until);

  int64_t step() const { return step_; }
  const std::vector<Stretch>& stretches() const { return stretches_; }
  Stretch Whole() const;

 private:
  int64_t length_;
  int64_t step_;
  double now_ = 0;
  std::vector<Stretch> stretches_;
};

}  // namespace schedlab::lab
