#include "lab/lab.h"

#include <atomic>

#include "lab/trial.h"
#include "lab/variants.h"

namespace schedlab {
namespace {

constexpr size_t kStepsOfSlice = 4096;
constexpr double kThousandths = 1000;

void AddResult(const lab::TrialResult& result, LabVariant& variant) {
  for (const LabPod& pod : result.slowest) lab::KeepIfSlow(pod, variant.slowest);
  for (const LabPod& pod : result.never_placed) {
    if (variant.never_placed.size() < lab::kListedPods) variant.never_placed.push_back(pod);
  }
}

// Of several seeds, the first to say something of a kind and a place speaks for all.
void AddDiagnostics(const Diagnostics& of_seed, Diagnostics& all) {
  const Diagnostics earlier = all;
  std::ranges::copy_if(of_seed, std::back_inserter(all), [&](const Diagnostic& one) {
    return std::ranges::none_of(earlier, [&](const Diagnostic& other) {
      return other.code == one.code && other.severity == one.severity &&
             other.position.line == one.position.line;
    });
  });
}

}  // namespace

// The runs are numbered by seed and then by variant, so that every variant has a first result soon.
struct Lab::State {
  lab::Plan plan;
  std::vector<std::optional<lab::TrialResult>> results;
  size_t next = 0;  // The first that has no result.
  std::unique_ptr<lab::Trial> current;

  std::unique_ptr<lab::Trial> Begin(size_t run) const {
    const size_t variants = plan.variants.size();
    return std::make_unique<lab::Trial>(plan.variants[run % variants].Start(plan.seeds[run / variants]),
                                        plan.group_by);
  }

  LabProgress progress() const {
    const auto finished =
        static_cast<size_t>(std::ranges::count_if(results, [](const auto& one) { return one.has_value(); }));
    const double played = static_cast<double>(finished) + (current ? current->share() : 0);
    return {finished, results.size(), results.empty() ? 1 : played / static_cast<double>(results.size())};
  }
};

Lab::Lab(const Workspace& workspace, const RunOptions& options, const LabQuestion& question)
    : state_(std::make_unique<State>(State{lab::MakePlan(workspace, options, question)})) {
  state_->results.resize(state_->plan.variants.size() * state_->plan.seeds.size());
}

Lab::Lab(Lab&& other) noexcept = default;
Lab::~Lab() = default;

LabProgress Lab::Advance(size_t steps) {
  State& state = *state_;
  for (; state.next < state.results.size() && steps > 0; ++state.next) {
    if (state.results[state.next]) continue;
    if (!state.current) state.current = state.Begin(state.next);
    if (!state.current->Advance(steps)) break;
    state.results[state.next] = std::exchange(state.current, nullptr)->Conclude();
    --steps;
  }
  return state.progress();
}

void Lab::Finish(const ForEach& for_each, const OnProgress& on_progress) {
  State& state = *state_;
  state.current.reset();

  std::atomic<size_t> played = state.progress().finished * static_cast<size_t>(kThousandths);
  std::atomic<bool> is_cancelled = false;
  for_each(state.results.size(), [&](size_t run) {
    if (state.results[run] || is_cancelled) return;
    const std::unique_ptr<lab::Trial> trial = state.Begin(run);
    for (size_t counted = 0; !state.results[run] && !is_cancelled;) {
      if (size_t steps = kStepsOfSlice; trial->Advance(steps)) state.results[run] = trial->Conclude();
      const auto share = static_cast<size_t>((state.results[run] ? 1 : trial->share()) * kThousandths);
      const size_t all = played += share - std::exchange(counted, share);
      if (on_progress && !on_progress(all / state.results.size(), static_cast<size_t>(kThousandths)))
        is_cancelled = true;
    }
  });
}

LabReport Lab::Report() const {
  const State& state = *state_;
  const lab::Plan& plan = state.plan;
  LabReport report{plan.kubernetes, plan.seeds, plan.diagnostics, state.progress(), plan.length, plan.sweep};
  const size_t count = plan.variants.size();
  std::vector<std::vector<const lab::Figures*>> figures(count);
  std::vector<Diagnostics> diagnostics(count);
  for (size_t index = 0; index < count; ++index) {
    LabVariant& variant = report.variants.emplace_back(plan.variants[index].shown);
    if (state.results[index]) variant.timeline = state.results[index]->timeline;
    if (state.current && state.next == index) variant.timeline = state.current->Plot();
    lab::Waits waits;
    for (size_t run = index; run < state.results.size(); run += count) {
      const std::optional<lab::TrialResult>& result = state.results[run];
      figures[index].push_back(result && !result->figures.empty() ? &result->figures : nullptr);
      if (!result) continue;
      waits.Add(result->waits);
      AddResult(*result, variant);
      AddDiagnostics(result->diagnostics, diagnostics[index]);
    }
    for (int percent = 0; percent <= 100 && waits.count() > 0; ++percent)
      variant.percentiles.push_back(waits.Percentile(percent));
  }
  std::ranges::move(lab::Merge(plan.variants, diagnostics), std::back_inserter(report.diagnostics));
  lab::Compare(figures, report);
  return report;
}

std::optional<Run> Lab::At(size_t variant, uint32_t seed, int64_t time, const OnProgress& on_progress) const {
  if (variant >= state_->plan.variants.size()) return std::nullopt;
  Run run = state_->plan.variants[variant].Start(seed);
  simulation::Simulation& simulation = *run.mutable_simulation();
  const api::Duration span = api::Duration::Seconds(std::clamp<int64_t>(time, 0, 2 * api::kMaxLoadSeconds));
  for (size_t steps = 1;; ++steps) {
    const std::optional<api::Time> began = simulation.loads().began();
    const api::Time now = simulation.scheduler().handle().now;
    if (steps % kStepsOfSlice == 0 && on_progress &&
        !on_progress((now - began.value_or(now)).nanoseconds / 1'000'000'000, time))
      return std::nullopt;
    if (simulation.AdvanceInInstant()) continue;
    const std::optional<api::Time> next = simulation.NextTime();
    const api::Time end =
        simulation.loads().began() ? *simulation.loads().began() + span : api::Time{INT64_MAX};
    if (!next || now >= end) break;
    simulation.MoveClockTo(std::min(*next, end));
  }
  simulation.Halt();
  return run;
}

}  // namespace schedlab
