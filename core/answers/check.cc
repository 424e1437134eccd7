#include "answers/check.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "simulation/simulation.h"

namespace schedlab {
namespace {

using cluster::PodId;
using Status = CheckCase::Status;

// How one case came out in one run.
struct Outcome {
  std::string name;
  Position position;
  std::string message;
  int64_t missing = 0;  // Pods that have no node.
  bool stalled = false;
  bool unmet = false;  // Of an expectation.

  bool Fails() const { return missing > 0 || stalled || unmet; }
  bool IsWorseThan(const Outcome& before) const {
    return missing > before.missing || (stalled && !before.stalled) || (unmet && message != before.message);
  }
};

std::vector<Outcome> JudgeExpectations(const Result& result) {
  std::vector<Outcome> outcomes;
  for (size_t i = 0; i < result.steps.size(); ++i) {
    const StepResult& step = result.steps[i];
    if (step.action != "expect") continue;
    outcomes.push_back({.name = fmt::format("step {}: {}", i + 1, step.description),
                        .position = step.position,
                        .message = step.message,
                        .unmet = step.failed});
  }
  return outcomes;
}

// A pod that has its node but is not Ready in a dump is no matter of scheduling.
std::vector<Outcome> JudgeWorkloads(const simulation::Simulation& simulation) {
  struct Pods {
    int64_t bound = 0;
    int64_t waiting = 0;
    PodId first_waiting = 0;
  };
  const cluster::Cluster& cluster = simulation.cluster();
  std::map<const api::Workload*, Pods> pods_of;
  for (PodId pod = 0; pod < cluster.end_of_pods(); ++pod) {
    if (!cluster.IsActive(pod)) continue;
    Pods& pods = pods_of[simulation.WorkloadOf(pod)];
    if (cluster.IsBound(pod)) {
      ++pods.bound;
    } else if (pods.waiting++ == 0) {
      pods.first_waiting = pod;
    }
  }
  std::vector<Outcome> outcomes;
  for (const controllers::WorkloadStatus& status : simulation.Workloads()) {
    const api::ObjectMeta& metadata = status.object->metadata;
    const Pods& pods = pods_of[status.object.get()];
    const int64_t wanted = status.state == WorkloadState::kPaused ? 0 : status.desired;
    Outcome outcome{.name = fmt::format("{} in {}", status.object->Name(), metadata.namespace_name),
                    .position = metadata.origin.position(),
                    .missing = std::max(wanted - pods.bound, pods.waiting),
                    .stalled = status.state == WorkloadState::kStalled};
    outcome.message = fmt::format(
        "{}: {}",
        outcome.stalled
            ? fmt::format("the rollout stalls with {} of {} pods updated", status.updated, status.desired)
            : fmt::format("{} of {} pods are scheduled", pods.bound, status.desired),
        pods.waiting > 0 ? simulation.WhyNotReady(pods.first_waiting) : status.message);
    outcomes.push_back(std::move(outcome));
  }
  return outcomes;
}

// Those without a workload. One that has left is not waiting, so it counts only as a loss against a baseline.
void JudgePods(const simulation::Simulation& simulation, bool count_victims, std::vector<Outcome>& outcomes) {
  const cluster::Cluster& cluster = simulation.cluster();
  std::map<std::string, Outcome> by_name;  // A later pod of a name takes the earlier one's place.
  for (PodId id = 0; id < cluster.end_of_pods(); ++id) {
    const std::optional<PodOutcome> fate = simulation.OutcomeOf(id);
    const bool waits = cluster.IsActive(id) && !cluster.IsBound(id);
    if ((!fate && !waits) || simulation.WorkloadOf(id) != nullptr) continue;
    const kubelet::Verdict* verdict = simulation.kubelets().VerdictOn(id);
    std::string problem;
    if (waits) {
      problem = simulation.WhyNotReady(id);
    } else if (verdict != nullptr && !verdict->admitted) {
      problem = "its kubelet refused it: " + verdict->message;
    } else if (count_victims &&
               (fate == PodOutcome::kPreempted || simulation.kubelets().EvictedFor(id) != nullptr)) {
      problem = "it was preempted, and no workload of the input replaces it";
    } else if (!cluster.IsActive(id)) {
      continue;
    }
    const api::ObjectMeta& pod = cluster.pods()[id].pod->metadata;
    by_name[pod.Key()] = {fmt::format("pod/{} in {}", pod.name, pod.namespace_name), pod.origin.position(),
                          problem, problem.empty() ? 0 : 1};
  }
  for (auto& [key, outcome] : by_name) outcomes.push_back(std::move(outcome));
}

std::vector<Outcome> JudgePlacement(const Run& run, bool count_victims) {
  if (run.simulation() == nullptr) return {};
  std::vector<Outcome> outcomes = JudgeWorkloads(*run.simulation());
  JudgePods(*run.simulation(), count_victims, outcomes);
  return outcomes;
}

// Gathers the runs of one check.
class Checker {
 public:
  Checker(const Workspace& workspace, RunOptions options, const CheckOptions& check)
      : workspace_(workspace), options_(std::move(options)), check_(check) {
    options_.extender_binds = false;
    result_.seeds = 0;
  }

  void RunNextSeed() {
    Run run(workspace_, options_);
    run.Finish();
    const Result result = run.GetResult();
    options_.seed = result.seed;
    TakeDiagnostics(result);
    std::vector<Outcome> outcomes = JudgeExpectations(result);
    const bool expects = !outcomes.empty();
    if (!expects) outcomes = JudgePlacement(run, check_.baseline.has_value());
    const auto before = std::ranges::any_of(outcomes, &Outcome::Fails) ? RunBaseline(expects) : Baseline();
    for (Outcome& outcome : outcomes) Record(std::move(outcome), before);
    ++result_.seeds;
    ++*options_.seed;
  }

  CheckResult& result() { return result_; }

 private:
  using Baseline = std::map<std::string, Outcome>;

  Baseline RunBaseline(bool expects) const {
    Baseline baseline;
    if (!check_.baseline) return baseline;
    Run run(*check_.baseline, options_);
    run.Finish();
    for (const Outcome& outcome : expects ? JudgeExpectations(run.GetResult()) : JudgePlacement(run, true))
      baseline[outcome.name] = outcome;
    return baseline;
  }

  // All of the first run's, and the errors of a later one, which end the check.
  void TakeDiagnostics(const Result& result) {
    if (result_.seeds > 0) {
      for (Diagnostic one : result.diagnostics) {
        if (one.severity != Severity::kError) continue;
        one.message += fmt::format(" (under seed {})", result.seed);
        result_.diagnostics.push_back(std::move(one));
      }
      return;
    }
    result_.kubernetes = result.kubernetes;
    result_.seed = result.seed;
    result_.diagnostics = result.diagnostics;
    if (HasErrors(result.diagnostics)) return;
    for (const StepResult& step : result.steps) {
      if (!step.failed || step.action == "expect") continue;
      result_.diagnostics.push_back({Severity::kWarning, "step-unfinished",
                                     fmt::format("{} did not finish: {}", step.description, step.message), "",
                                     step.position});
    }
  }

  void Record(Outcome outcome, const Baseline& baseline) {
    const auto [index, is_new] = index_of_.try_emplace(outcome.name, result_.cases.size());
    if (is_new) result_.cases.push_back({.name = outcome.name, .position = outcome.position});
    if (!outcome.Fails()) return;
    const auto before = baseline.find(outcome.name);
    const bool known =
        before != baseline.end() && before->second.Fails() && !outcome.IsWorseThan(before->second);
    const Status status = known ? Status::kKnown : Status::kFailed;
    CheckCase& one = result_.cases[index->second];
    if (!known) ++one.failed_seeds;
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

bool CheckResult::Passed() const {
  return !HasErrors(diagnostics) && std::ranges::count(cases, Status::kFailed, &CheckCase::status) == 0;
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
    result.diagnostics.push_back(
        {Severity::kWarning, "nothing-to-check",
         "this check passes without testing anything: the input has no expectation, no "
         "workload, and no pod that waits for a node"});
  }
  return std::move(result);
}

std::string_view ToString(Status status) {
  constexpr std::array<std::string_view, 3> kNames = {"Passed", "Known", "Failed"};
  return kNames.at(static_cast<size_t>(status));
}

}  // namespace schedlab
