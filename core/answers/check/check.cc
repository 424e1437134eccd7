#include "answers/check.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "answers/check/change.h"
#include "answers/check/doubts.h"
#include "answers/check/outcomes.h"
#include "lint/lint.h"

namespace schedlab {
namespace {

using check::Outcome;
using check::Side;
using Status = CheckCase::Status;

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

  void RunNextSeed() {
    Run run(workspace_, options_);
    run.Finish();
    const Result result = run.GetResult();
    options_.seed = result.seed;
    TakeDiagnostics(run, result);
    std::vector<Outcome> outcomes = check::Judge(run, check_.baseline ? Side::kChange : Side::kAlone);
    check::AddDoubts(run, result.diagnostics, outcomes);
    const auto is_in_question = [](const Outcome& one) { return one.Fails() || !one.doubts.empty(); };
    const auto before = std::ranges::any_of(outcomes, is_in_question) ? RunBaseline() : Baseline();
    for (Outcome& outcome : outcomes) Record(std::move(outcome), before);
    ++result_.seeds;
    ++*options_.seed;
  }

  CheckResult& result() { return result_; }

 private:
  using Baseline = std::map<std::string, Outcome>;

  Baseline RunBaseline() const {
    Baseline baseline;
    if (!check_.baseline) return baseline;
    Run run(*check_.baseline, options_);
    run.Finish();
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

  // All of the first run's, and the errors of a later one, which end the check.
  void TakeDiagnostics(const Run& run, const Result& result) {
    if (result_.seeds > 0) {
      for (Diagnostic one : result.diagnostics) {
        if (one.severity != Severity::kError) continue;
        one.message += fmt::format(" (under seed {})", result.seed);
        result_.diagnostics.push_back(std::move(one));
      }
      return;
    }
    result_.kubernetes = result.kubernetes;
    result_.provider = result.provider;
    result_.seed = result.seed;
    result_.diagnostics = result.diagnostics;
    result_.pools = result.pools;
    std::erase_if(result_.pools, [](const PoolResult& pool) { return pool.added + pool.removed == 0; });
    check::VetChange(run, check_.baseline, result_.diagnostics);
  }

  void Record(Outcome outcome, const Baseline& baseline) {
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
    one.seed = options_.seed;
  }

  const Workspace& workspace_;
  RunOptions options_;  // With the seed of the run at hand.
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
  do {
    if (on_progress && !on_progress(result.seeds, check.seeds)) return std::nullopt;
    checker.RunNextSeed();
  } while (result.seeds < check.seeds && !HasErrors(result.diagnostics));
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
