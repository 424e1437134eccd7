#include "answers/fixes/proof.h"

#include <fmt/format.h>

#include "answers/share_out.h"
#include "result/json.h"

namespace schedlab::fixes {
namespace {

std::string KeyOf(const PodResult& pod) { return pod.namespace_name + "/" + pod.name; }

// The pods that `now` has over and above `before`, by preference those whose names are new to it.
std::vector<std::string> Excess(const std::vector<const PodResult*>& before,
                                std::vector<const PodResult*> now) {
  std::set<std::string_view> known;
  for (const PodResult* pod : before) known.insert(pod->name);
  std::ranges::stable_partition(now, [&](const PodResult* pod) { return !known.contains(pod->name); });
  std::vector<std::string> keys;
  for (size_t i = 0; i + before.size() < now.size(); ++i) keys.push_back(KeyOf(*now[i]));
  return keys;
}

std::string NodesOf(const std::vector<const PodResult*>& pods) {
  std::set<std::string> nodes;
  for (const PodResult* pod : pods) nodes.insert(pod->node);
  return nodes.size() > 3 ? Counted(nodes.size(), "node") : Listed({nodes.begin(), nodes.end()});
}

// The pod itself or, if its template's hash has changed its name, the replica that ends alike.
const PodResult& Successor(std::string_view pod, const std::vector<const PodResult*>& placed) {
  const std::string_view ending = pod.substr(pod.rfind('-') + 1);
  return **std::ranges::min_element(placed, {}, [&](const PodResult* one) {
    return std::pair(one->name != pod, !one->name.ends_with(ending));
  });
}

}  // namespace

Tally::Tally(const Run& run, const Result& result)
    : errors(static_cast<size_t>(
          std::ranges::count(result.diagnostics, Severity::kError, &Diagnostic::severity))),
      cost(CostOf(result.pools)) {
  for (const PodResult& pod : result.pods) {
    Owner& owner = owners[OwnerKeyOf(pod)];
    if (IsWaiting(pod)) {
      owner.waiting.push_back(&pod);
      ++owner.lacking;
    } else if (pod.status == PodOutcome::kScheduled) {
      owner.placed.push_back(&pod);
    } else if (!pod.preempted_by.empty()) {
      owner.preempted.push_back(&pod);
    } else if (pod.status == PodOutcome::kDeleted && !pod.node.empty()) {
      ++owner.replaced;
    }
  }
  for (const WorkloadResult& workload : result.workloads) {
    Owner& owner = owners[OwnerKeyOf(workload)];
    owner.workload = &workload;
    if (workload.state == WorkloadState::kComplete || workload.state == WorkloadState::kPaused) continue;
    const int64_t lacking =
        workload.desired - std::min(workload.ready, workload.updated - std::ssize(owner.waiting));
    owner.lacking = std::max(owner.lacking, static_cast<size_t>(std::max<int64_t>(lacking, 1)));
  }
  if (const simulation::Simulation* simulation = run.simulation()) {
    for (const PodId pod : KeptPods(*simulation)) ++owners[OwnerKeyOf(*simulation, pod)].kept;
  }
}

const Tally::Owner& Tally::Of(const std::string& owner) const {
  static const Owner kNone;
  const auto found = owners.find(owner);
  return found != owners.end() ? found->second : kNone;
}

Prover::Prover(const Run& run, const Documents& documents, const Result& result, const Goal& goal)
    : run_(run), documents_(documents), goal_(goal), before_(run, result) {
  const cluster::Cluster& cluster = run.simulation()->cluster();
  for (PodId pod = 0; pod < cluster.end_of_pods(); ++pod) {
    if (cluster.IsActive(pod) && IsPlaceholder(*cluster.pods()[pod].pod))
      placeholders_.insert(OwnerKeyOf(*run.simulation(), pod));
  }
}

std::vector<Trial> Prover::Try(std::span<const Plan> plans) const {
  std::vector<Trial> trials(plans.size());
  std::vector<std::optional<Workspace>> edited;
  edited.reserve(plans.size());
  for (size_t i = 0; i < plans.size(); ++i) edited.push_back(Edit(run_, documents_, plans[i], trials[i].fix));
  RunOptions options = run_.options();
  options.webhooks = run_.input().settings.webhooks;
  answers::ThreadsOf(options).for_each(plans.size(), [&](size_t i) {
    if (!edited[i]) return;
    RunOptions own = options;
    if (i == 0) own.groundwork = run_.input().groundwork;  // It is for one thread at a time.
    Run run(*edited[i], own);
    run.Finish();
    if (Judge(run, trials[i])) trials[i].run = std::move(run);
  });
  return trials;
}

bool Prover::Judge(const Run& run, Trial& trial) const {
  const Result result = run.GetResultWithout(Run::Part::kLints);
  const Tally after(run, result);
  if (after.errors > before_.errors || run.simulation() == nullptr) return false;
  const Tally::Owner& now = after.Of(goal_.owner);
  trial.waiting = Shortfall(now);
  const WorkloadResult* workload = now.workload;
  const bool is_whole =
      workload != nullptr &&
      (workload->is_template || (workload->state == WorkloadState::kComplete && workload->ready > 0));
  // To trade a stall for another is no progress.
  const bool is_stalled = workload != nullptr && workload->state == WorkloadState::kStalled;
  if (trial.waiting >= lacking() ||
      (!goal_.of_drain && (is_stalled || (now.placed.empty() && !(is_whole && trial.waiting == 0)))))
    return trial.waiting > 0;
  trial.outcome = trial.waiting == 0 ? Trial::Outcome::kComplete : Trial::Outcome::kPartial;

  Fix& fix = trial.fix;
  fix.pod = goal_.namespace_name + "/" + goal_.pod;
  fix.still_waiting = trial.waiting;
  if (!now.placed.empty()) {
    const PodResult& successor = Successor(goal_.pod, now.placed);
    fix.pod = KeyOf(successor);
    fix.node = successor.node;
  }
  if (goal_.of_drain) {
    const auto failed = std::ranges::count(result.steps, true, &StepResult::failed);
    fix.outcome =
        trial.waiting > 0
            ? fmt::format("That frees some of its pods, but {} still cannot be evicted.", trial.waiting)
        : failed > 0 ? "It is then evicted, but a step still fails for another cause."
                     : "The drain then ends.";
  } else if (workload != nullptr && workload->is_template) {
    fix.outcome = "Its template then fits on a node.";
  } else if (now.placed.empty()) {
    fix.outcome = "The rollout then ends, and its pods stay where they are.";
  } else {
    TellPlaces(now, fix);
  }
  if (after.cost && before_.cost && *after.cost > *before_.cost)
    fix.risk += fmt::format(" It costs {} more an hour.", FormatCost(*after.cost - *before_.cost));
  NoteOthers(after, trial);
  return trial.waiting > 0;
}

void Prover::TellPlaces(const Tally::Owner& now, Fix& fix) const {
  const Tally::Owner& was = before_.Of(goal_.owner);
  if (now.workload == nullptr || now.workload->desired <= 1) {
    fix.outcome = fmt::format("It then runs on {}.", fix.node);
  } else if (now.lacking > 0) {
    fix.outcome = fmt::format("That places {} more of its pods, but {} of the {} still cannot run.",
                              was.lacking - now.lacking, now.lacking, now.workload->desired);
  } else {
    fix.outcome = now.workload->desired == 2 ? "Both pods then run"
                                             : fmt::format("All {} pods then run", now.workload->desired);
    if (now.replaced > was.replaced) {
      fix.outcome += ", after a rollout.";
    } else if (std::ssize(now.placed) < now.workload->desired) {
      fix.outcome += fmt::format(", this one on {}.", fix.node);
    } else {
      fix.outcome += fmt::format(", on {}.", NodesOf(now.placed));
    }
  }
}

void Prover::NoteOthers(const Tally& after, Trial& trial) const {
  Fix& fix = trial.fix;
  size_t helped = 0;
  for (const auto& [owner, now] : after.owners) {
    const Tally::Owner& was = before_.Of(owner);
    const std::vector<std::string> preempted = Excess(was.preempted, now.preempted);
    std::vector<std::string> waiting;
    if (owner != goal_.owner || goal_.of_drain) {
      waiting = Excess(was.waiting, now.waiting);
      if (waiting.empty() && now.lacking > was.lacking) waiting.push_back(owner);
      if (owner != goal_.owner) helped += was.lacking - std::min(was.lacking, now.lacking);
    }
    std::ranges::copy(preempted, std::back_inserter(fix.newly_preempted));
    std::ranges::copy(waiting, std::back_inserter(fix.newly_waiting));
    trial.harmless &= (preempted.empty() && waiting.empty()) || placeholders_.contains(owner);
  }
  if (helped > 0) fix.outcome += fmt::format(" It also places {} that waited.", Counted(helped, "other pod"));
  if (!fix.newly_waiting.empty())
    fix.warnings.insert(fix.warnings.begin(),
                        fmt::format("That leaves {} Pending.", Listed(fix.newly_waiting)));
  if (!fix.newly_preempted.empty())
    fix.warnings.insert(fix.warnings.begin(), fmt::format("It preempts {}.", Listed(fix.newly_preempted)));
}

}  // namespace schedlab::fixes
