#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "document/csv.h"
#include "lab/report.h"

namespace schedlab {
namespace {

std::string FormatWait(double seconds) {
  const int64_t whole = std::llround(seconds);
  if (seconds < 9.95) return fmt::format("{:g}s", std::round(seconds * 10) / 10);
  if (whole < 60) return fmt::format("{}s", whole);
  if (whole < 3600) return fmt::format("{}m{:02}s", whole / 60, whole % 60);
  const int64_t minutes = std::llround(seconds / 60);
  return fmt::format("{}h{:02}m", minutes / 60, minutes % 60);
}

// To six places, and never with an exponent.
std::string PlainNumber(double number) {
  std::string text = fmt::format("{:.6f}", number);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace

std::string FormatFigure(double value, LabUnit unit) {
  if (unit == LabUnit::kSeconds) return FormatWait(value);
  if (unit == LabUnit::kShare) return fmt::format("{:.1f}%", 100 * value);
  if (unit == LabUnit::kMoney) return fmt::format("{:.{}f}", value, value < 1000 ? 2 : 0);
  const double places = value < 1 ? 100 : value < 100 ? 10 : 1;
  return PlainNumber(std::round(value * places) / places);
}

std::string ToCsv(const LabReport& report) {
  using document::CsvText;
  std::string text = "policy,value,outcome,of,unit,mean,spread,verdict";
  for (const uint32_t seed : report.seeds) text += fmt::format(",seed {}", seed);
  text += "\n";
  for (const LabOutcome& outcome : report.outcomes) {
    for (const LabFigure& figure : outcome.figures) {
      const LabVariant& variant = report.variants[figure.variant];
      text += fmt::format("{},{},{},{},{},{},{},{}", CsvText(variant.policy), CsvText(variant.value),
                          outcome.name, CsvText(outcome.of), ToString(outcome.unit), PlainNumber(figure.mean),
                          PlainNumber(figure.spread), ToString(figure.verdict));
      for (const uint32_t seed : report.seeds) {
        const auto found =
            std::ranges::find(figure.by_seed, std::to_string(seed), &std::pair<std::string, double>::first);
        text += "," + (found != figure.by_seed.end() ? PlainNumber(found->second) : "");
      }
      text += "\n";
    }
  }
  return text;
}

}  // namespace schedlab
