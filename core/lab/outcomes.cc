#include "lab/outcomes.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "api/names.h"

namespace schedlab::lab {
namespace {

enum class Shown : uint8_t { kAlways, kUnlessZero, kForTheWhole, kInDetail };

struct Definition {
  std::string_view name;
  std::string_view title;
  LabUnit unit;
  Shown shown = Shown::kAlways;
  bool is_less_better = true;  // Otherwise neither is better.
};

// By Measure.
constexpr auto kDefinitions = std::to_array<Definition>({
    {"pods", "Pods", LabUnit::kCount, Shown::kForTheWhole, false},
    {"waitMean", "Mean wait", LabUnit::kSeconds, Shown::kForTheWhole},
    {"waitMedian", "Median wait", LabUnit::kSeconds},
    {"waitP95", "p95 wait", LabUnit::kSeconds},
    {"waitP99", "p99 wait", LabUnit::kSeconds, Shown::kInDetail},
    {"waitMax", "Longest wait", LabUnit::kSeconds, Shown::kForTheWhole},
    {"neverPlaced", "Never placed", LabUnit::kCount},
    {"preemptions", "Preemptions", LabUnit::kCount, Shown::kUnlessZero},
    {"workLostToPreemption", "Pod-hours lost to preemption", LabUnit::kHours, Shown::kUnlessZero},
    {"evictions", "Evictions", LabUnit::kCount, Shown::kUnlessZero},
    {"workLostToEviction", "Pod-hours lost to eviction", LabUnit::kHours, Shown::kUnlessZero},
    {"utilization", "Utilization", LabUnit::kShare, Shown::kUnlessZero, false},
    {"stranded", "Stranded", LabUnit::kShare, Shown::kUnlessZero},
    {"nodes", "Nodes", LabUnit::kCount, Shown::kInDetail},
    {"nodesInUse", "Nodes in use", LabUnit::kCount},
    {"nodeHours", "Node-hours", LabUnit::kHours},
    {"cost", "Cost", LabUnit::kMoney},
    {"costInUse", "Cost of nodes in use", LabUnit::kMoney},
    {"fullestZone", "Pods in the fullest zone", LabUnit::kShare},
});

const Definition& DefinitionOf(Measure measure) { return kDefinitions.at(static_cast<size_t>(measure)); }

bool IsOfGroup(const Subject& subject) {
  return !subject.of.empty() && subject.measure <= Measure::kNeverPlaced;
}

void Summarize(LabFigure& figure, LabUnit unit) {
  const auto count = static_cast<double>(figure.by_seed.size());
  for (const auto& [seed, value] : figure.by_seed) figure.mean += value;
  figure.mean /= count;
  for (const auto& [seed, value] : figure.by_seed)
    figure.spread += (value - figure.mean) * (value - figure.mean);
  figure.spread = count > 1 ? std::sqrt(figure.spread / (count - 1)) : 0;
  figure.text = FormatFigure(figure.mean, unit);
  if (const std::string spread = FormatFigure(figure.spread, unit); spread != FormatFigure(0, unit))
    figure.text += " ± " + spread;
}

LabVerdict Judge(const LabFigure& figure, const LabFigure& baseline, const Definition& definition) {
  if (figure.variant == baseline.variant) return LabVerdict::kBaseline;
  // Sums that were added up in another order differ in their last bits.
  const auto is_same = [](const auto& a, const auto& b) {
    return std::abs(a.second - b.second) <= 1e-9 * std::max(1.0, a.second);
  };
  if (std::ranges::equal(figure.by_seed, baseline.by_seed, is_same)) return LabVerdict::kSame;
  if (figure.by_seed.size() < 2 || baseline.by_seed.size() < 2) return LabVerdict::kUnknown;
  if (std::abs(figure.mean - baseline.mean) <= figure.spread + baseline.spread)
    return LabVerdict::kWithinSpread;
  if (figure.mean < baseline.mean)
    return definition.is_less_better ? LabVerdict::kBetter : LabVerdict::kLower;
  return definition.is_less_better ? LabVerdict::kWorse : LabVerdict::kHigher;
}

bool IsDetail(const Subject& subject, const LabOutcome& outcome) {
  const bool is_zero = std::ranges::all_of(
      outcome.figures, [&](const LabFigure& one) { return one.text == FormatFigure(0, outcome.unit); });
  const Shown shown = DefinitionOf(subject.measure).shown;
  if (IsOfGroup(subject))
    return shown != Shown::kAlways || (is_zero && subject.measure == Measure::kNeverPlaced);
  return shown == Shown::kInDetail || (shown == Shown::kUnlessZero && is_zero);
}

std::string SummaryOf(size_t variant, const LabReport& report) {
  std::map<LabVerdict, std::vector<std::string>> titles;
  for (const LabOutcome& outcome : report.outcomes) {
    const auto figure = std::ranges::find(outcome.figures, variant, &LabFigure::variant);
    if (figure == outcome.figures.end() || outcome.is_detail) continue;
    titles[figure->verdict].push_back(api::ToLower(outcome.title.substr(0, 1)) + outcome.title.substr(1));
  }
  if (titles.empty() || titles.contains(LabVerdict::kBaseline)) return {};
  std::vector<std::string> parts;
  for (const LabVerdict verdict :
       {LabVerdict::kBetter, LabVerdict::kWorse, LabVerdict::kHigher, LabVerdict::kLower}) {
    if (titles.contains(verdict))
      parts.push_back(
          fmt::format("{} in {}", api::ToLower(ToString(verdict)), api::Join(titles[verdict], ", ")));
  }
  if (parts.empty()) {
    parts.emplace_back(titles.contains(LabVerdict::kWithinSpread)
                           ? "every difference is within the spread across seeds"
                       : titles.contains(LabVerdict::kUnknown)
                           ? "it takes two seeds or more to tell a difference from chance"
                           : "the same in every outcome");
  }
  const LabVariant& own = report.variants[variant];
  return fmt::format("{} against {}: {}.", own.name, report.variants[own.against].name,
                     api::Join(parts, "; "));
}

}  // namespace

bool Subject::operator<(const Subject& other) const {
  const auto place = [](const Subject& one) {
    const std::string_view group = IsOfGroup(one) ? std::string_view(one.of) : std::string_view();
    return std::tuple(group, one.measure, one.of != "cpu", one.of != "memory", std::string_view(one.of));
  };
  return place(*this) < place(other);
}

LabOutcome Describe(const Subject& subject) {
  const Definition& definition = DefinitionOf(subject.measure);
  const std::string_view joint = subject.of.empty()                      ? ""
                                 : subject.measure == Measure::kStranded ? " "
                                                                         : " of ";
  return {std::string(definition.name), subject.of,
          fmt::format("{}{}{}", definition.title, joint, subject.of), definition.unit};
}

void Compare(const std::vector<std::vector<const Figures*>>& runs, LabReport& report) {
  std::map<Subject, std::map<size_t, LabFigure>> all;
  for (size_t variant = 0; variant < runs.size(); ++variant) {
    for (size_t seed = 0; seed < runs[variant].size(); ++seed) {
      if (runs[variant][seed] == nullptr) continue;
      for (const auto& [subject, value] : *runs[variant][seed])
        all[subject]
            .try_emplace(variant, LabFigure{variant})
            .first->second.by_seed.emplace_back(std::to_string(report.seeds[seed]), value);
    }
  }
  for (auto& [subject, figures] : all) {
    LabOutcome& outcome = report.outcomes.emplace_back(Describe(subject));
    // A baseline comes before those that are held against it.
    for (auto& [variant, figure] : figures) {
      Summarize(figure, outcome.unit);
      if (const auto baseline = figures.find(report.variants[variant].against); baseline != figures.end())
        figure.verdict = Judge(figure, baseline->second, DefinitionOf(subject.measure));
      outcome.figures.push_back(figure);
    }
    outcome.is_detail = IsDetail(subject, outcome);
  }
  for (size_t variant = 0; variant < runs.size(); ++variant) {
    if (std::ranges::any_of(runs[report.variants[variant].against], std::identity()))
      report.variants[variant].summary = SummaryOf(variant, report);
  }
}

}  // namespace schedlab::lab
