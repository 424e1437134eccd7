#include "lab/trial.h"

#include <fmt/format.h>

#include "lab/cluster_figures.h"
#include "result/summarize.h"

namespace schedlab::lab {
namespace {

// After the last arrival, pods that wait are given up on once none has worked for so many seconds.
constexpr double kPatience = 3600;
// A policy that fails on every pod would have each tried again and again.
constexpr int64_t kMostErrors = 10'000;

int64_t LengthOf(const simulation::Input& input) {
  int64_t length = 1;
  for (const auto& load : input.loads) length = std::max(length, load->start + load->length);
  return length;
}

double SecondsBetween(api::Time from, api::Time to) {
  return static_cast<double>((to - from).nanoseconds) / 1e9;
}

}  // namespace

Trial::Trial(Run run, std::string group_by)
    : run_(std::move(run)),
      length_(LengthOf(run_.input())),
      timeline_(length_),
      services_(std::move(group_by)) {}

bool Trial::Advance(size_t& steps) {
  simulation::Simulation& simulation = *run_.mutable_simulation();
  for (; steps > 0; --steps) {
    if (!simulation.AdvanceInInstant() && !EndInstant(simulation)) return true;
  }
  return false;
}

bool Trial::EndInstant(simulation::Simulation& simulation) {
  const std::optional<api::Time> next = simulation.NextTime();
  const controllers::Loads& loads = simulation.loads();
  ReadJournal(simulation);
  if (!next || errors_ > kMostErrors) return false;
  if (loads.began()) {
    if (!gauges_) gauges_.emplace(Demand::Of(simulation));
    seconds_ = SecondsBetween(*loads.began(), *next);
    timeline_.Add(gauges_->Read(simulation), seconds_);
    if (loads.tally().working > 0 || loads.has_more()) last_worked_ = seconds_;
    if (IsOver(loads)) return false;
  }
  simulation.ForgetThePast();
  simulation.MoveClockTo(*next);
  return true;
}

bool Trial::IsOver(const controllers::Loads& loads) const {
  return seconds_ >= static_cast<double>(length_) && !loads.has_more() &&
         (loads.tally().waiting == 0 || seconds_ - last_worked_ > kPatience);
}

void Trial::ReadJournal(const simulation::Simulation& simulation) {
  const cluster::Cluster& cluster = simulation.cluster();
  const controllers::Loads& loads = simulation.loads();
  for (; moment_ < cluster.moment(); ++moment_) {
    const auto* told = std::get_if<store::Terminate>(&cluster.store().journal()[moment_]);
    if (told != nullptr && told->preempted && loads.began()) ++preemptions_;
  }
  for (const auto& attempts = simulation.scheduler().attempts(); attempts_ < attempts.size(); ++attempts_) {
    const scheduler::Attempt& attempt = attempts[attempts_];
    if (attempt.failure.empty() || simulation.OutcomeOf(attempt.pod) != PodOutcome::kError) continue;
    if (errors_++ == 0) first_error_ = attempt.failure;
  }
  for (; ended_ < loads.ended().size(); ++ended_) services_.Add(loads.ended()[ended_], simulation);
}

LabTimeline Trial::Plot() const { return gauges_ ? PlotOf(timeline_, *gauges_) : LabTimeline(); }

TrialResult Trial::Conclude() {
  const simulation::Simulation& simulation = *run_.simulation();
  TrialResult result{.timeline = Plot(), .diagnostics = run_.LaterDiagnostics()};
  result::HideAddresses(result.diagnostics);
  for (const simulation::Checkpoint& done : simulation.checkpoints()) {
    if (!done.failure.empty() && done.step)
      result.diagnostics.push_back({Severity::kWarning,
                                    "failed-step",
                                    "this step fails in the lab",
                                    {},
                                    done.step->written.position()});
  }
  if (errors_ > 0) {
    result.diagnostics.push_back(
        {errors_ > kMostErrors ? Severity::kError : Severity::kWarning, "scheduler-error",
         fmt::format("{}: {}",
                     errors_ > kMostErrors ? "a run was stopped, as the scheduler keeps failing"
                                           : "the scheduler has failed on some pods",
                     first_error_)});
  }
  const bool cut_short = std::ranges::count(result.diagnostics, "input-limit", &Diagnostic::code) > 0;
  if (!gauges_ || errors_ > kMostErrors || cut_short) return result;

  const controllers::Loads& loads = simulation.loads();
  for (const controllers::Service& service :
       loads.Unfinished(simulation.cluster(), simulation.scheduler().handle().now))
    services_.Add(service, simulation);
  Figures& figures = result.figures;
  services_.AddFigures(figures);
  AddClusterFigures(timeline_, *gauges_, figures);
  figures[{Measure::kPreemptions}] = static_cast<double>(preemptions_);
  figures[{Measure::kWorkLostToPreemption}] =
      static_cast<double>(loads.tally().seconds_lost_to_preemption) / 3600;
  figures[{Measure::kEvictions}] = static_cast<double>(loads.tally().evictions);
  figures[{Measure::kWorkLostToEviction}] =
      static_cast<double>(loads.tally().seconds_lost_to_eviction) / 3600;
  if (const Levels sums = timeline_.Whole().sums; sums[kPrice] > 0 && sums[kUnpricedNodes] > 0)
    result.diagnostics.push_back({Severity::kNote, "unknown-price",
                                  "there is no cost, because some nodes are in no pool that has a price"});
  result.waits = services_.waits();
  result.slowest = services_.slowest();
  result.never_placed = services_.never_placed();
  return result;
}

}  // namespace schedlab::lab
