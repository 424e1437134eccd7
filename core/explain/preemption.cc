#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <functional>
#include <string_view>
#include <tuple>
#include <utility>

#include "api/names.h"
#include "explain/accounts.h"
#include "plugins/default_preemption/candidates.h"

namespace schedlab::explain {
namespace {

using cluster::NodeId;
using cluster::PodId;
using framework::Cycle;
using framework::Diagnosis;
using plugins::Candidate;
using plugins::Harm;

// For each figure of a Harm: what is said of the node that loses by it, and of the one that wins.
constexpr auto kCriteria = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"breaks disruption budgets more often", "it breaks disruption budgets least often"},
    {"has a victim of higher priority", "its most important victim has the lowest priority"},
    {"has a greater sum of victims' priorities", "its victims have the lowest sum of priorities"},
    {"has more victims", "it has the fewest victims"},
    {"has a victim that has run for longer", "its most important victim started last"},
});
constexpr size_t kBySum = 2;
constexpr size_t kByCount = 3;

// Which of kCriteria tells the two apart, or their number.
size_t Criterion(const Harm& best, const Harm& other) {
  const auto first = static_cast<size_t>(std::ranges::mismatch(best, other).in1 - best.begin());
  // Each victim adds a large offset to the sum, so there it is their number that decides.
  return first == kBySum && other[kByCount] > best[kByCount] ? kByCount : first;
}

// Tries every node, where the scheduler may have stopped at a sample.
std::vector<Candidate> Survey(Cycle& cycle, const Diagnosis& diagnosis, PreemptionAccount& account) {
  const cluster::Cluster& cluster = cycle.cluster();
  const cluster::NodeSet resolvable = diagnosis.Resolvable(cycle.nodes().all());
  std::vector<Candidate> candidates;
  for (const NodeId node : cycle.nodes().in_arrival_order()) {
    const bool has_lower = std::ranges::any_of(
        cluster.PodsOn(node), [&](PodId other) { return cluster.pods()[other].priority < account.priority; });
    std::string reason;
    Diagnosis failures;
    if (!resolvable.Has(node)) {
      reason = diagnosis.StatusOf(node).ground == framework::Ground::kDevices
                   ? "the scheduler evicts no pod for the sake of devices"
                   : "evicting pods would change nothing";
    } else if (!has_lower) {
      reason = fmt::format("no pod has a priority below its own ({})", account.priority);
    } else if (auto candidate = plugins::SelectVictimsOnNode(cycle, node, failures)) {
      candidates.push_back(std::move(*candidate));
      continue;
    } else if (failures.StatusOf(node).ground == framework::Ground::kNoVictimNeeded) {
      reason = "only an extender's filter objects, and the search for victims does not ask it";
    } else {
      reason = fmt::format("evicting every pod of lower priority would still leave \"{}\"",
                           failures.StatusOf(node).Message());
    }
    auto same = std::ranges::find(account.dead_ends, reason, &PreemptionDeadEnd::reason);
    if (same == account.dead_ends.end()) same = account.dead_ends.insert(same, {reason});
    same->nodes.push_back(cycle.nodes().NameOf(node));
  }
  std::ranges::stable_sort(account.dead_ends, std::greater(),
                           [](const auto& one) { return one.nodes.size(); });
  std::ranges::stable_sort(candidates, {}, [&](const Candidate& one) { return plugins::HarmOf(cycle, one); });
  return candidates;
}

PreemptionOption Describe(const Cycle& cycle, const Candidate& candidate, std::string verdict) {
  PreemptionOption option{.node = cycle.nodes().NameOf(candidate.node),
                          .budget_violations = candidate.budget_violations,
                          .verdict = std::move(verdict)};
  for (const PodId victim : candidate.victims) {
    const cluster::PodInfo& info = cycle.cluster().pods()[victim];
    option.victims.push_back({info.pod->metadata.Key(), info.priority});
  }
  return option;
}

std::string DescribeDeadEnds(const std::vector<PreemptionDeadEnd>& dead_ends) {
  if (dead_ends.size() == 1) return dead_ends[0].reason;
  std::vector<std::string> clauses;
  clauses.reserve(dead_ends.size());
  for (const auto& [reason, nodes] : dead_ends)
    clauses.push_back(
        fmt::format("on {}, {}", nodes.size() == 1 ? nodes[0] : Counted(nodes.size(), "node"), reason));
  return api::Join(clauses, "; ");
}

}  // namespace

PreemptionAccount AccountForNoPreemption(Cycle& cycle, const Diagnosis& diagnosis) {
  PreemptionAccount account{.priority = cycle.info().priority};
  if (!plugins::Preempts(cycle)) {
    account.summary = "Its profile does not preempt: DefaultPreemption is turned off.";
    return account;
  }
  const bool never = cycle.spec().preemption_policy == "Never";
  if (!never && !plugins::Ineligibility(cycle, diagnosis).empty()) {
    account.summary =
        fmt::format("It has preempted already, and waits for its victims to leave {}.",
                    cycle.nodes().NameOf(cycle.cluster().StateOf(cycle.info().id).nominated_node));
    return account;
  }
  const std::vector<Candidate> candidates = Survey(cycle, diagnosis, account);
  for (const Candidate& candidate : candidates) account.candidates.push_back(Describe(cycle, candidate, ""));
  if (candidates.empty()) {
    account.summary = fmt::format("Preemption does not help: {}.", DescribeDeadEnds(account.dead_ends));
  } else {
    account.summary =
        fmt::format("Preemption could make room on {}, but {}.", Counted(candidates.size(), "node"),
                    never ? "its preemptionPolicy is Never" : "an extender or another plugin did not let it");
  }
  return account;
}

PreemptionAccount AccountForPreemption(Cycle& cycle, const Diagnosis& diagnosis, NodeId chosen,
                                       const std::vector<PodId>& victims) {
  PreemptionAccount account{.priority = cycle.info().priority};
  std::vector<Candidate> others = Survey(cycle, diagnosis, account);
  Candidate winner{chosen, victims};
  if (const auto own = std::ranges::find(others, chosen, &Candidate::node); own != others.end()) {
    winner.budget_violations = own->budget_violations;
    others.erase(own);
  }
  account.candidates.push_back(Describe(cycle, winner, ""));
  account.candidates[0].chosen = true;

  const Harm least = plugins::HarmOf(cycle, winner);
  std::string decider;
  for (const Candidate& other : others) {
    const Harm harm = plugins::HarmOf(cycle, other);
    const size_t criterion = Criterion(least, harm);
    std::string_view verdict = "is as good; the seed chose";
    std::string_view why = "it is one of several that do the least harm, and the seed chose";
    if (harm < least) {
      verdict = "would do less harm, but was outside the sample or dropped by an extender";
      why = "it is the best of those that the scheduler sampled and its extenders kept";
    } else if (criterion < kCriteria.size()) {
      std::tie(verdict, why) = kCriteria[criterion];
    }
    if (decider.empty()) decider = why;
    account.candidates.push_back(Describe(cycle, other, std::string(verdict)));
  }
  const std::string& name = cycle.nodes().NameOf(chosen);
  account.summary = others.empty()
                        ? fmt::format("Only on {} could evicting pods of lower priority make room.", name)
                        : fmt::format("Of {} nodes where eviction could make room, {} was chosen: {}.",
                                      others.size() + 1, name, decider);
  if (winner.budget_violations > 0)
    account.summary += " That breaks a disruption budget, which preemption does when it must.";
  return account;
}

}  // namespace schedlab::explain
