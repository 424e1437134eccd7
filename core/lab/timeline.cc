#include "lab/timeline.h"

#include <cmath>

namespace schedlab::lab {
namespace {

constexpr int64_t kStretches = 144;  // Ten minutes each in a day.

}  // namespace

Timeline::Timeline(int64_t length)
    : length_(length), step_(std::max<int64_t>(1, (length + kStretches - 1) / kStretches)) {}

void Timeline::Add(const Levels& levels, double until) {
  until = std::min(until, static_cast<double>(length_));
  while (now_ < until) {
    const auto end_of = [&] { return static_cast<double>(std::ssize(stretches_) * step_); };
    if (now_ >= end_of()) stretches_.push_back({Levels(levels.size())});
    Stretch& stretch = stretches_.back();
    const double end = std::min(until, end_of());
    for (size_t i = 0; i < levels.size(); ++i) stretch.sums[i] += levels[i] * (end - now_);
    stretch.seconds += end - now_;
    if (levels[kWaiting] > stretch.most_waiting) {
      stretch.most_waiting = levels[kWaiting];
      stretch.peak = static_cast<int64_t>(std::ceil(now_));
    }
    now_ = end;
  }
}

Timeline::Stretch Timeline::Whole() const {
  Stretch whole;
  for (const Stretch& stretch : stretches_) {
    whole.sums.resize(stretch.sums.size());
    for (size_t i = 0; i < stretch.sums.size(); ++i) whole.sums[i] += stretch.sums[i];
    whole.seconds += stretch.seconds;
  }
  return whole;
}

}  // namespace schedlab::lab
