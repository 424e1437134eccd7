#include "answers/check.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "answers/census.h"
#include "answers/check/change.h"
#include "answers/check/doubts.h"
#include "answers/check/outcomes.h"
#include "answers/share_out.h"
#include "lint/lint.h"

namespace schedlab {
namespace {

using check::Outcome;
using check::Side;
using Status = CheckCase::Status;

using Baseline = std::map<std::string, Outcome>;

// What came of one seed.
struct Played {
  uint32_t seed = 0;
  Diagnostics diagnostics;
  std::vector<Outcome> outcomes;
  Baseline before;
};

// Gathers the runs of one check.
class Checker {
 public:
  Checker(const Workspace& workspace, RunOptions options, const CheckOptions& check)
      : workspace_(workspace), options_(std::move(options)), check_(check) {
    options_.extender_binds = false;
    if (check.baseline) options_.baseline_files = check::CountBaselineFiles(workspace, *check.baseline);
    result_.seeds = 0;
    result_.allows_unknown = check.allow_unknown;
  }

  // Returns false if it was cancelled.
  bool RunSeeds(const OnProgress& on_progress) {
    constexpr size_t kSeedsForEachThread = 4;  // Between two looks for errors, which end the check.
    const Threads threads = answers::ThreadsOf(options_);
    const OnProgress report = [&](size_t done, size_t) {
      return !on_progress || on_progress(result_.seeds + done, check_.seeds);
    };
    if (!report(0, 0)) return false;
    std::optional<Run> first(std::in_place, workspace_, options_);
    const uint32_t first_seed = first->input().seed;
    const size_t count = std::max<size_t>(check_.seeds, 1);
    std::vector<std::shared_ptr<simulation::Groundwork>> groundwork(
        threads.count);  // Of each thread's last run.
    while (result_.seeds < count && !HasErrors(result_.diagnostics)) {
      std::vector<Played> played(
          std::min(count - result_.seeds, threads.count > 1 ? threads.count * kSeedsForEachThread : 1));
      answers::Tasks tasks(played.size(), report);
      threads.for_each(std::min(threads.count, played.size()), [&](size_t thread) {
        tasks.Do([&](size_t i) {
          RunOptions options = options_;
          options.seed = first_seed + static_cast<uint32_t>(result_.seeds + i);
          const bool is_first = result_.seeds + i == 0;
          options.groundwork = std::move(groundwork[thread]);
          Run run = is_first ? *std::move(first) : Run(workspace_, options);
          options.groundwork = groundwork[thread] = run.input().groundwork;
          played[i] = Play(std::move(run), options, is_first, tasks);
        });
      });
      if (tasks.cancelled()) return false;
      for (Played& one : played) {
        if (!HasErrors(result_.diagnostics)) Take(std::move(one));
      }
    }
    return true;
  }

  CheckResult& result() { return result_; }

 private:
  Played Play(Run run, const RunOptions& options, bool is_first, answers::Tasks& tasks) {
    const auto go_on = [&] { return tasks.GoOn(); };
    if (!answers::Settle(run, go_on)) return {};
    const Result result = run.GetResultWithout(Run::Part::kPods);
    Played played{result.seed, result.diagnostics,
                  check::Judge(run, check_.baseline ? Side::kChange : Side::kAlone)};
    check::AddDoubts(run, result.diagnostics, played.outcomes);
    if (is_first) {
      TakeSettings(result);
      check::VetChange(run, check_.baseline, played.diagnostics);
    }
    const auto is_in_question = [](const Outcome& one) { return one.Fails() || !one.doubts.empty(); };
    if (check_.baseline && std::ranges::any_of(played.outcomes, is_in_question))
      played.before = RunBaseline(options, go_on);
    return played;
  }

  Baseline RunBaseline(const RunOptions& options, const std::function<bool()>& go_on) const {
    Baseline baseline;
    Run run(*check_.baseline, options);
    if (!answers::Settle(run, go_on)) return baseline;
    std::vector<Outcome> outcomes = check::Judge(run, Side::kBaseline);
    if (run.simulation() != nullptr) {
      Diagnostics said = run.input().diagnostics;
      const Diagnostics& later = run.simulation()->history().diagnostics;
      said.insert(said.end(), later.begin(), later.end());
      std::ranges::move(lint::DoubtDevices(*run.simulation()), std::back_inserter(said));
      check::AddDoubts(run, said, outcomes);
    }
    for (const Outcome& outcome : outcomes) baseline[outcome.name] = outcome;
    return baseline;
  }

  void TakeSettings(const Result& result) {
    result_.kubernetes = result.kubernetes;
    result_.provider = result.provider;
    result_.seed = result.seed;
    result_.pools = result.pools;
    std::erase_if(result_.pools, [](const PoolResult& pool) { return pool.added + pool.removed == 0; });
  }

  // It keeps all of the first run's diagnostics, and the errors of a later one.
  void Take(Played played) {
    for (Diagnostic& one : played.diagnostics) {
      if (result_.seeds > 0 && one.severity != Severity::kError) continue;
      if (result_.seeds > 0) one.message += fmt::format(" (under seed {})", played.seed);
      result_.diagnostics.push_back(std::move(one));
    }
    for (Outcome& outcome : played.outcomes) Record(std::move(outcome), played.before, played.seed);
    ++result_.seeds;
  }

  void Record(Outcome outcome, const Baseline& baseline, uint32_t seed) {
    const auto [index, is_new] = index_of_.try_emplace(outcome.name, result_.cases.size());
    if (is_new) result_.cases.push_back({.name = outcome.name, .position = outcome.position});
    const auto found = baseline.find(outcome.name);
    const Outcome* before = found != baseline.end() ? &found->second : nullptr;
    Status status = Status::kPassed;
    if (outcome.Fails())
      status = before != nullptr && before->Fails() && !outcome.IsWorseThan(*before) ? Status::kKnown
                                                                                     : Status::kFailed;
    if (const check::Doubt* doubt = check::DoubtThatSways(outcome, before, status == Status::kFailed)) {
      outcome.message =
          status == Status::kFailed ? doubt->message + "; without that, " + outcome.message : doubt->message;
      status = Status::kUnknown;
    }
    CheckCase& one = result_.cases[index->second];
    if (status == Status::kFailed) ++one.failed_seeds;
    if (status <= one.status) return;
    one.status = status;
    one.message = std::move(outcome.message);
    one.seed = seed;
  }

  const Workspace& workspace_;
  RunOptions options_;
  const CheckOptions& check_;
  CheckResult result_;
  std::map<std::string, size_t> index_of_;  // Into the cases, by name.
};

}  // namespace

bool CheckResult::Has(Status status) const {
  return std::ranges::count(cases, status, &CheckCase::status) > 0;
}

bool CheckResult::Passed() const {
  return !HasErrors(diagnostics) && !Has(Status::kFailed) && (allows_unknown || !Has(Status::kUnknown));
}

std::optional<CheckResult> Check(const Workspace& workspace, const RunOptions& options,
                                 const CheckOptions& check, const OnProgress& on_progress) {
  Checker checker(workspace, options, check);
  CheckResult& result = checker.result();
  if (!checker.RunSeeds(on_progress)) return std::nullopt;
  if (check.seeds == 0)
    result.diagnostics.push_back({.code = "invalid", .message = "the number of seeds must be at least 1"});
  if (result.cases.empty() && !HasErrors(result.diagnostics)) {
    result.diagnostics.push_back({.code = "nothing-to-check",
                                  .message = "there is nothing to check: the input has no expectation, no "
                                             "workload, and no pod that waits for a node"});
  }
  return std::move(result);
}

std::string_view ToString(Status status) {
  constexpr std::array<std::string_view, 4> kNames = {"Passed", "Known", "Unknown", "Failed"};
  return kNames.at(static_cast<size_t>(status));
}

}  // namespace schedlab
