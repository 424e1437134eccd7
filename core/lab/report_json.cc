#include <array>

#include "document/encoder.h"
#include "lab/report.h"

namespace schedlab {

using document::Encoder;

std::string_view ToString(LabUnit unit) {
  return std::array{"count", "seconds", "share", "hours", "money"}.at(static_cast<size_t>(unit));
}

std::string_view ToString(LabVerdict verdict) {
  return std::array{"Baseline", "Same", "WithinSpread", "Better", "Worse", "Higher", "Lower", "Unknown"}.at(
      static_cast<size_t>(verdict));
}

static void Encode(Encoder& out, const LabFigure& figure) {
  out.Put("variant", figure.variant, "An index into `variants`.");
  out.Put("mean", figure.mean);
  out.Put("spread", figure.spread, "The standard deviation across seeds.");
  out.Put("bySeed", figure.by_seed);
  out.Put("verdict", figure.verdict, "Against the variant's `against`. Unknown with a single seed.");
  out.Put("text", figure.text, "The mean and the spread, for a table.");
}

static void PutSubject(Encoder& out, const auto& subject) {
  out.Put("name", subject.name);
  out.PutUnlessEmpty("of", subject.of, "A resource, or a group of pods such as priority=100.");
  out.Put("title", subject.title);
  out.Put("unit", subject.unit, "A share is from 0 to 1.");
}

static void Encode(Encoder& out, const LabOutcome& outcome) {
  PutSubject(out, outcome);
  out.PutUnlessEmpty("detail", outcome.is_detail, "A short table leaves it out.");
  out.Put("figures", outcome.figures, "Of the variants that have it.");
}

static void Encode(Encoder& out, const LabSeries& series) {
  PutSubject(out, series);
  out.Put("values", series.values, "One for each stretch that has been played.");
}

static void Encode(Encoder& out, const LabTimeline& timeline) {
  out.Put("step", timeline.step, "The seconds of one stretch.");
  out.Put("peaks", timeline.peaks, "When, in each stretch, the most pods waited.");
  out.Put("series", timeline.series);
}

static void Encode(Encoder& out, const LabPod& pod) {
  out.Put("pod", pod.pod, "namespace/name");
  out.Put("seed", pod.seed);
  out.Put("arrival", pod.arrival);
  out.Put("waited", pod.waited);
  out.Put("at", pod.at, "A moment at which it waited. Absent if the API server never took it.");
  out.PutUnlessEmpty("message", pod.message);
}

static void Encode(Encoder& out, const LabVariant& variant) {
  out.Put("name", variant.name);
  out.Put("policy", variant.policy);
  out.PutUnlessEmpty("value", variant.value, "Of the sweep.");
  out.Put("against", variant.against, "The index of the variant that its verdicts compare it with.");
  out.PutUnlessEmpty("summary", variant.summary, "That comparison in a sentence.");
  out.Put("timeline", variant.timeline, "Of the first seed.");
  out.Put("percentiles", variant.percentiles,
          "Of the waits of all seeds, from 0 to 100. Empty if no pod ran.");
  out.Put("slowest", variant.slowest);
  out.Put("neverPlaced", variant.never_placed, "The first few.");
}

static void Encode(Encoder& out, const LabProgress& progress) {
  out.Put("finished", progress.finished, "Runs, of which there is one for each variant and seed.");
  out.Put("runs", progress.runs);
  out.Put("share", progress.share, "Of all the work, from 0 to 1.");
}

void Encode(Encoder& out, const LabReport& report) {
  out.PutKind("LabReport");
  out.Put("kubernetes", report.kubernetes);
  out.Put("seeds", report.seeds);
  out.Put("diagnostics", report.diagnostics);
  out.Put("progress", report.progress);
  out.Put("length", report.length, "Of the loads. All times are in seconds since they began.");
  out.PutUnlessEmpty("sweep", report.sweep, "KIND/NAME:FIELD");
  out.Put("variants", report.variants, "Empty if the input was refused.");
  out.Put("outcomes", report.outcomes, "Over the runs that have finished.");
}

std::string ToJson(const LabReport& report) { return document::Serialize(report); }

}  // namespace schedlab
