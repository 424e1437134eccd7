#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "document/diagnostic.h"

// What the lab has measured. docs/lab.md defines each outcome. Times are in seconds since the loads began.
namespace schedlab {

namespace document {
class Encoder;
}

enum class LabUnit : uint8_t { kCount, kSeconds, kShare, kHours, kMoney };
enum class LabVerdict : uint8_t {
  kBaseline,
  kSame,
  kWithinSpread,
  kBetter,
  kWorse,
  kHigher,
  kLower,
  kUnknown
};

std::string_view ToString(LabUnit unit);
std::string_view ToString(LabVerdict verdict);

// One outcome of one variant, over the seeds.
struct LabFigure {
  size_t variant = 0;
  double mean = 0;
  double spread = 0;  // The standard deviation.
  std::vector<std::pair<std::string, double>> by_seed;
  LabVerdict verdict = LabVerdict::kUnknown;
  std::string text;  // "3m20s ± 12s"
};

struct LabOutcome {
  std::string name;
  std::string of;  // A resource, or a group of pods such as priority=100. Empty for the whole.
  std::string title;
  LabUnit unit = LabUnit::kCount;
  bool is_detail = false;          // Whether a short table leaves it out.
  std::vector<LabFigure> figures;  // Of the variants that have it.
};

struct LabSeries {
  std::string name;
  std::string of;
  std::string title;
  LabUnit unit = LabUnit::kCount;
  std::vector<double> values;
};

// The run of the first seed, in stretches of equal length.
struct LabTimeline {
  int64_t step = 0;
  std::vector<int64_t> peaks;  // When, in each stretch, the most pods waited.
  std::vector<LabSeries> series;
};

struct LabPod {
  std::string pod;  // namespace/name. For one that the API server never took, its Load's.
  uint32_t seed = 0;
  int64_t arrival = 0;
  int64_t waited = 0;
  std::optional<int64_t> at;  // A moment at which it waited, if it existed.
  std::string message;        // Of one that was never placed.
};

// A policy, with one value of the sweep if there is one.
struct LabVariant {
  std::string name;
  std::string policy;
  std::string value;
  size_t against = 0;  // The variant that its verdicts compare it with.
  std::string summary;
  LabTimeline timeline;
  std::vector<int64_t> percentiles;  // Of the waits of all seeds, from 0 to 100.
  std::vector<LabPod> slowest;
  std::vector<LabPod> never_placed;
};

struct LabProgress {
  size_t finished = 0;  // Runs: one for each variant and seed.
  size_t runs = 0;
  double share = 0;  // Of all the work.

  bool done() const { return finished == runs; }
};

struct LabReport {
  std::string kubernetes;
  std::vector<uint32_t> seeds;
  Diagnostics diagnostics;
  LabProgress progress;
  int64_t length = 0;  // Of the loads.
  std::string sweep;   // KIND/NAME:FIELD
  std::vector<LabVariant> variants;
  std::vector<LabOutcome> outcomes;
};

// "3m20s", "41.5%", "12.3"
std::string FormatFigure(double value, LabUnit unit);

// One line, without a newline at its end.
std::string ToJson(const LabReport& report);
void Encode(document::Encoder& out, const LabReport& report);
// A row for each variant and outcome.
std::string ToCsv(const LabReport& report);

}  // namespace schedlab
