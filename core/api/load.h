#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/pod.h"
#include "api/spread.h"

// Pods that arrive, run for a while and end. docs/load.md describes each field. Times are in whole seconds,
// and amounts in the scheduler's units.
namespace schedlab::api {

inline constexpr int64_t kSecondsOfDay = 86'400;
inline constexpr int64_t kMaxLoadSeconds = 180 * kSecondsOfDay;
inline constexpr int64_t kMaxLoadPods = 20'000'000;
inline constexpr int64_t kMaxPodsAlive = 1'000'000;
inline constexpr int64_t kMaxGangSize = 1000;
inline constexpr int64_t kMaxLoadAmount = int64_t{1} << 50;

inline constexpr std::string_view kLabelLoad = "schedlab/load";
inline constexpr std::string_view kAnnotationGang = "schedlab/gang";
inline constexpr std::string_view kAnnotationGangSize = "schedlab/gang-size";

// Which column of a table holds what. An empty name stands for none.
struct TraceMapping {
  document::Value origin;
  std::string file;
  std::string arrival;
  std::string duration;
  std::string started;
  std::string ended;
  std::string gang_size;
  std::string priority_class_name;
  StringMap requests;
  StringMap labels;
  StringMap units;  // Of plain numbers: by resource, or for `arrival` or `duration`.
  std::string dates;

  // Each once.
  std::vector<std::string> Columns() const;
};

struct Trace;

struct Load {
  ObjectMeta metadata;
  Ref<Pod> pod_template;
  int64_t start = 0;
  int64_t length = 0;  // From `start`. With a trace it may be 0 until that is read.
  double rate = 0;     // Of arrivals, in a second.
  std::vector<double> daily;
  std::optional<Spread> duration;
  std::optional<Spread> gang_size;
  FlatMap<Spread> requests;
  std::optional<TraceMapping> mapping;
  Ref<Trace> trace;                            // Null until the input's files are brought together.
  std::shared_ptr<const document::Tree> tree;  // The template's origin.

  // How many pods arrive, on average, in so many seconds from the beginning.
  double ExpectedPods(int64_t seconds) const;
};

// Null if it is refused.
Ref<Load> ReadLoad(document::Value written, Diagnostics& diagnostics);

// Whether its amounts are bytes.
bool IsMeasuredInBytes(std::string_view resource);
// Go's notation, after a number of days if there is one: 90s, 2d12h.
std::optional<Duration> ParseLongDuration(std::string_view text);
// 500/h or 3/10m, in a second.
std::optional<double> ParseRate(std::string_view text);
// Numbers that are not negative, and not all 0. Empty after an error.
std::vector<double> ReadWeights(document::Field field);

}  // namespace schedlab::api
