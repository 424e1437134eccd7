#include "lab/cluster_figures.h"

namespace schedlab::lab {
namespace {

constexpr double kSecondsOfHour = 3600;

// Sums that rise and fall may end a few bits below 0.
double Ratio(double part, double whole) { return whole > 0 && part > 0 ? part / whole : 0; }

// A level over another, or else over time.
struct Quotient {
  Subject subject;
  size_t level;
  std::optional<size_t> over;

  double In(const Timeline::Stretch& stretch) const {
    return Ratio(stretch.sums[level], over ? stretch.sums[*over] : stretch.seconds);
  }
};

// Those that mean something in this cluster.
std::vector<Quotient> QuotientsOf(const Levels& sums, const Gauges& gauges) {
  std::vector<Quotient> all;
  for (size_t i = 0; i < gauges.resources().size(); ++i) {
    if (sums[AllocatableOf(i)] <= 0) continue;
    all.push_back({{Measure::kUtilization, gauges.resources()[i]}, UsedOf(i), AllocatableOf(i)});
    all.push_back({{Measure::kStranded, gauges.resources()[i]}, StrandedOf(i), AllocatableOf(i)});
  }
  all.push_back({{Measure::kNodes}, kNodes});
  all.push_back({{Measure::kNodesInUse}, kNodesInUse});
  if (gauges.zone_count() > 1) all.push_back({{Measure::kFullestZone}, kPodsInFullestZone, kPodsInZones});
  return all;
}

bool IsPriced(const Levels& sums) { return sums[kUnpricedNodes] == 0 && sums[kNodes] > 0; }

}  // namespace

void AddClusterFigures(const Timeline& timeline, const Gauges& gauges, Figures& figures) {
  const Timeline::Stretch whole = timeline.Whole();
  if (whole.sums.empty()) return;
  for (const Quotient& one : QuotientsOf(whole.sums, gauges)) figures[one.subject] = one.In(whole);
  figures[{Measure::kNodeHours}] = Ratio(whole.sums[kNodes], kSecondsOfHour);
  if (!IsPriced(whole.sums)) return;
  figures[{Measure::kCost}] = Ratio(whole.sums[kPrice], kSecondsOfHour);
  figures[{Measure::kCostInUse}] = Ratio(whole.sums[kPriceInUse], kSecondsOfHour);
}

LabTimeline PlotOf(const Timeline& timeline, const Gauges& gauges) {
  LabTimeline plot{timeline.step()};
  const Levels sums = timeline.Whole().sums;
  if (sums.empty()) return plot;
  LabSeries waiting{"waiting", {}, "Most pods waiting"};
  for (const Timeline::Stretch& stretch : timeline.stretches()) {
    plot.peaks.push_back(stretch.peak);
    waiting.values.push_back(stretch.most_waiting);
  }
  plot.series.push_back(std::move(waiting));
  const auto add = [&](LabSeries series, const Quotient& quotient) {
    for (const Timeline::Stretch& stretch : timeline.stretches())
      series.values.push_back(quotient.In(stretch));
    plot.series.push_back(std::move(series));
  };
  add({"working", {}, "Pods at work"}, {.level = kWorking});
  for (const Quotient& one : QuotientsOf(sums, gauges)) {
    const LabOutcome outcome = Describe(one.subject);
    add({outcome.name, outcome.of, outcome.title, outcome.unit}, one);
  }
  if (IsPriced(sums)) add({"costPerHour", {}, "Cost per hour", LabUnit::kMoney}, {.level = kPrice});
  return plot;
}

}  // namespace schedlab::lab
