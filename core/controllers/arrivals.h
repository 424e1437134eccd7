#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "api/load.h"
#include "framework/random.h"

namespace schedlab::controllers {

// What tells the pods of one Load apart to the API server and the scheduler.
struct PodSize {
  std::vector<int64_t> amounts;  // Of the Load's requests, and then of its trace's.
  uint32_t traits = 0;

  auto operator<=>(const PodSize&) const = default;
};

// A pod, or a gang of them. Times are in seconds.
struct Arrival {
  int64_t time = 0;  // Of those that steps have waited.
  int64_t duration = 0;
  int32_t pods = 1;
  int64_t number = 0;  // From 1, or its line of the trace.
  PodSize size;
};

// The arrivals of one Load, in their order. They depend on the Load, its place among the Loads and the seed
// alone, and not on its name, which a link may hide.
class Arrivals {
 public:
  Arrivals(api::Ref<api::Load> load, uint32_t seed, size_t place);

  const api::Load& load() const { return *load_; }
  // Null after the last.
  const Arrival* next() const { return ended_ ? nullptr : &next_; }
  void Advance();

 private:
  // When so many seconds of the mean rate have been used up.
  double TimeOf(double even_seconds) const;

  api::Ref<api::Load> load_;
  // Apart, so that another rate brings the same pods at other times.
  framework::Random gaps_;
  framework::Random sizes_;
  std::vector<double> day_;  // How much of a day's arrivals have come by the end of each of its parts.
  double even_seconds_ = 0;
  size_t count_ = 0;
  Arrival next_;
  bool ended_ = false;
};

// A pod of that size, before admission.
api::Pod DraftLoadPod(const api::Load& load, const PodSize& size, std::string_view default_namespace);

}  // namespace schedlab::controllers
