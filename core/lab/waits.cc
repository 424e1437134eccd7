#include "lab/waits.h"

#include <algorithm>

namespace schedlab::lab {

void Waits::Add(int64_t seconds, int64_t pods) {
  int64_t unit = 1;
  while (seconds / unit >= 1000) unit *= 10;
  pods_[seconds - (seconds % unit)] += pods;
  count_ += pods;
  longest_ = std::max(longest_, seconds);
  total_ += static_cast<double>(seconds * pods);
}

void Waits::Add(const Waits& other) {
  for (const auto& [seconds, pods] : other.pods_) pods_[seconds] += pods;
  count_ += other.count_;
  never_placed_ += other.never_placed_;
  longest_ = std::max(longest_, other.longest_);
  total_ += other.total_;
}

int64_t Waits::Percentile(int percent) const {
  const int64_t rank = ((count_ * percent) + 99) / 100;
  int64_t seen = 0;
  for (const auto& [seconds, pods] : pods_) {
    seen += pods;
    if (seen >= rank && rank < count_) return seconds;
  }
  return longest_;
}

}  // namespace schedlab::lab
