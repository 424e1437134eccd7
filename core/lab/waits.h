#pragma once

#include <cstdint>
#include <map>

namespace schedlab::lab {

// How long some pods have waited, in memory that does not grow with their number. Times are in seconds.
class Waits {
 public:
  void Add(int64_t seconds, int64_t pods);
  void Add(const Waits& other);
  void AddNeverPlaced(int64_t pods) { never_placed_ += pods; }

  // Those that ran. Without any, the three below mean nothing.
  int64_t count() const { return count_; }
  double Mean() const { return total_ / static_cast<double>(count_); }
  int64_t longest() const { return longest_; }
  // The least wait that so many percent of the pods did not exceed, cut to three digits unless it is the
  // longest.
  int64_t Percentile(int percent) const;
  int64_t never_placed() const { return never_placed_; }

 private:
  std::map<int64_t, int64_t> pods_;  // By wait.
  int64_t count_ = 0;
  int64_t never_placed_ = 0;
  int64_t longest_ = 0;
  double total_ = 0;
};

}  // namespace schedlab::lab
