#include "plugins/default_preemption/candidates.h"

#include "framework/framework.h"
#include "framework/trial.h"
#include "plugins/default_preemption/tenants.h"
#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

int64_t PriorityOf(const Cycle& cycle, PodId pod) { return cycle.cluster().pods().PriorityOf(pod); }

// A pod that has not started counts as later than any that has.
api::Time StartOf(Cycle& cycle, PodId pod) {
  return cycle.cluster().StateOf(pod).start_time.value_or(cycle.handle().now + api::Duration{1});
}

// Less is more important.
auto ByImportance(Cycle& cycle) {
  return [&cycle](PodId pod) { return std::tuple(-PriorityOf(cycle, pod), StartOf(cycle, pod), pod); };
}

// Moves to the front the pods whose eviction, after those before them, would break a budget. Returns their
// number.
size_t PutViolatingFirst(const cluster::Cluster& cluster, std::vector<PodId>& pods) {
  std::map<uint32_t, int32_t> spent;
  size_t violating = 0;
  for (auto at = pods.begin(); at != pods.end(); ++at) {
    bool violates = false;
    for (const uint32_t index : cluster.BudgetsOf(*at)) {
      const cluster::Budget budget = cluster.BudgetAt(index);
      if (!CountsEviction(*budget.object, cluster.pods()[*at].pod->metadata)) continue;
      violates |= ++spent[index] > budget.disruptions_allowed;
    }
    if (violates) std::rotate(pods.begin() + static_cast<ptrdiff_t>(violating++), at, at + 1);
  }
  return violating;
}

}  // namespace

Rejection NoVictims(size_t word, uint64_t nodes) {
  return {.word = word,
          .nodes = nodes,
          .code = Code::kUnschedulableAndUnresolvable,
          .ground = Ground::kNoVictims,
          .message = "No preemption victims found for incoming pod"};
}

std::string_view Ineligibility(const Cycle& cycle, const Diagnosis& diagnosis) {
  if (cycle.spec().preemption_policy == "Never") return "not eligible due to preemptionPolicy=Never.";
  const cluster::Cluster& cluster = cycle.cluster();
  const NodeId nominated = cluster.StateOf(cycle.info().id).nominated_node;
  if (nominated == cluster::kNoNode ||
      diagnosis.StatusOf(nominated).code == Code::kUnschedulableAndUnresolvable)
    return {};
  const bool room_is_coming = std::ranges::any_of(cluster.PodsOn(nominated), [&](PodId other) {
    return cluster.StateOf(other).preempted && cluster.pods()[other].priority < cycle.info().priority;
  });
  return room_is_coming ? "not eligible due to a terminating pod on the nominated node." : "";
}

std::optional<Candidate> SelectVictimsOnNode(Cycle& cycle, NodeId node, Diagnosis& failures) {
  const std::span<const PodId> here = cycle.cluster().PodsOn(node);
  std::vector<PodId> lower(here.begin(), here.end());
  std::erase_if(lower, [&](PodId pod) { return PriorityOf(cycle, pod) >= cycle.info().priority; });
  if (lower.empty()) {
    failures.rejections().push_back(NoVictims(NodeSet::WordOf(node), NodeSet::BitOf(node)));
    return std::nullopt;
  }
  Trial trial(cycle, node);
  for (const PodId pod : lower) trial.Remove(pod);
  if (trial.status().ok() && !cycle.framework().RunFilter(cycle, node, failures)) return std::nullopt;

  std::ranges::sort(lower, {}, ByImportance(cycle));
  const size_t violating = PutViolatingFirst(cycle.cluster(), lower);
  const size_t failures_before = failures.rejections().size();
  Candidate candidate{node};
  candidate.victims.reserve(lower.size());
  for (size_t i = 0; i < lower.size(); ++i) {
    trial.Add(lower[i]);
    if (cycle.framework().RunFilter(cycle, node, failures, FilterMode::kAgain)) continue;
    trial.Remove(lower[i]);
    candidate.victims.push_back(lower[i]);
    if (i < violating) ++candidate.budget_violations;
  }
  failures.rejections().resize(failures_before);

  if (trial.status().ok() && !candidate.victims.empty()) {
    if (violating > 0) std::ranges::sort(candidate.victims, {}, ByImportance(cycle));
    return candidate;
  }
  Status no_victim =
      Status::Error("expected at least one victim pod on node " + api::Quote(cycle.nodes().NameOf(node)));
  no_victim.ground = Ground::kNoVictimNeeded;
  failures.Add(node, trial.status().ok() ? no_victim : trial.status());
  return std::nullopt;
}

std::vector<Candidate> CandidatesOf(const Options& options) {
  std::vector<Candidate> candidates;
  candidates.reserve(options.size());
  for (const Option* option : options) candidates.push_back(*option->candidate);
  return candidates;
}

Harm HarmOf(Cycle& cycle, const Candidate& candidate) {
  int64_t priority_sum = 0;
  // The offset makes each further victim add to the sum, even one of negative priority.
  for (const PodId victim : candidate.victims) priority_sum += PriorityOf(cycle, victim) + (int64_t{1} << 31);
  // The first victim is the foremost, unless an extender has changed the list.
  const PodId foremost = std::ranges::min(candidate.victims, {}, ByImportance(cycle));
  return {candidate.budget_violations, PriorityOf(cycle, candidate.victims.front()), priority_sum,
          static_cast<int64_t>(candidate.victims.size()), -StartOf(cycle, foremost).nanoseconds};
}

void KeepBest(Options& options) {
  const Harm* least = &options.front()->harm;
  size_t kept = 0;
  for (const Option* option : options) {
    const auto order = option->harm <=> *least;
    if (std::is_gt(order)) continue;
    if (std::is_lt(order)) kept = 0;
    least = &option->harm;
    options[kept++] = option;
  }
  options.resize(kept);
}

}  // namespace schedlab::plugins
