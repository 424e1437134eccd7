#include "plugins/default_preemption/dry_run.h"

#include "framework/trial.h"
#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

// Finds the options of one cycle. Where the pods of lower priority are all bystanders, the filters judge a
// stretch of nodes without them in one pass, and the victims follow from sums.
class DryRun {
 public:
  DryRun(Cycle& cycle, Diagnosis& failures, DryRunMemo& memo)
      : cycle_(cycle),
        cluster_(cycle.cluster()),
        failures_(failures),
        memo_(memo),
        interest_(cycle.framework().InterestOf(cycle)),
        summed_(cycle.nodes().None()),
        passed_(summed_),
        bare_(summed_),
        visited_(summed_) {
    memo.tenants.resize(cycle.nodes().id_limit());
  }

  bool IsKnown(NodeId node) const { return IsBare(node) || memo_.options.Holds(cycle_, node); }

  // Must come before OptionOn for a node that is not known.
  void Prepare(std::span<const NodeId> stretch) {
    if (interest_ == nullptr) return;
    fresh_.clear();
    for (const NodeId node : stretch) {
      if (IsKnown(node)) continue;
      memo_.tenants[node].Look(cycle_, node);
      if (memo_.tenants[node].CanBeSummed(cycle_, *interest_)) fresh_.push_back(node);
    }
    if (fresh_.empty()) return;
    const auto [lowest, highest] = std::ranges::minmax(fresh_);
    const size_t first_word = NodeSet::WordOf(lowest);
    window_.assign(NodeSet::WordOf(highest) - first_word + 1, 0);
    framework::RoomTrial trial(cycle_);
    for (const NodeId node : fresh_) {
      summed_.Add(node);
      window_[NodeSet::WordOf(node) - first_word] |= NodeSet::BitOf(node);
      for (const cluster::Amount need : interest_->needs())
        trial.AddToFree(node, {need.resource, memo_.tenants[node].Held(cluster_, need.resource)});
    }
    cycle_.framework().RunFilter(cycle_, first_word, window_, failures_);
    for (size_t i = 0; i < window_.size(); ++i) passed_.word(first_word + i) |= window_[i];
  }

  // Null if the node has no candidate.
  const Option* OptionOn(NodeId node) {
    visited_.Add(node);
    if (IsBare(node)) {
      bare_.Add(node);
      return nullptr;
    }
    if (summed_.Has(node) && !passed_.Has(node)) return nullptr;
    const Option& option = memo_.options.Get(cycle_, node, [&](Option& out) {
      const size_t earlier = failures_.rejections().size();
      if (!summed_.Has(node) || !SumVictims(node, out))
        out.candidate = SelectVictimsOnNode(cycle_, node, failures_);
      if (out.candidate) out.harm = HarmOf(cycle_, *out.candidate);
      return failures_.MoveTo(out.failures, earlier);
    });
    failures_.Append(option.failures);
    return option.candidate ? &option : nullptr;
  }

  // Leaves the failures of just those nodes that OptionOn was asked about.
  void Finish() {
    for (Rejection& one : failures_.rejections()) {
      one.nodes &= visited_.word(one.word);
      one.unresolvable &= one.nodes;
    }
    std::erase_if(failures_.rejections(), [](const Rejection& one) { return one.nodes == 0; });
    for (size_t word = 0; word < bare_.words().size(); ++word) {
      if (bare_.word(word) != 0) failures_.rejections().push_back(NoVictims(word, bare_.word(word)));
    }
  }

 private:
  bool IsBare(NodeId node) const { return cluster_.PriorityFloorOf(node) >= cycle_.info().priority; }

  // Returns whether there are any.
  bool SumVictims(NodeId node, Option& out) {
    if (!out.candidate) out.candidate = Candidate{node};
    memo_.tenants[node].SelectVictims(cycle_, *interest_, *out.candidate);
    return !out.candidate->victims.empty();
  }

  Cycle& cycle_;
  const cluster::Cluster& cluster_;
  Diagnosis& failures_;
  DryRunMemo& memo_;
  const framework::Interest* interest_;
  NodeSet summed_;
  NodeSet passed_;  // Of those, without their pods of lower priority.
  NodeSet bare_;    // With no such pod.
  NodeSet visited_;
  std::vector<NodeId> fresh_;
  std::vector<uint64_t> window_;
};

}  // namespace

Options DryRunPreemption(Cycle& cycle, const DefaultPreemptionArgs& args, std::span<const NodeId> nodes,
                         size_t offset, Diagnosis& failures, DryRunMemo& memo) {
  constexpr size_t kStretch = 64;
  const size_t count = nodes.size();
  const size_t share = count * args.min_candidate_nodes_percentage / 100;
  const size_t enough = std::min(count, std::max<size_t>(share, args.min_candidate_nodes_absolute));
  Options options;
  options.reserve(enough);
  size_t violating = 0;
  size_t at = count > 0 ? offset % count : 0;
  size_t prepared = 0;  // The first `i` that is not.
  DryRun run(cycle, failures, memo);
  for (size_t i = 0; i < count && (options.size() == violating || options.size() < enough); ++i) {
    if (i >= prepared && !run.IsKnown(nodes[at])) {
      prepared = i + std::min({kStretch, count - at, count - i});
      run.Prepare(nodes.subspan(at, prepared - i));
    }
    const Option* option = run.OptionOn(nodes[at]);
    if (++at == count) at = 0;
    if (option == nullptr) continue;
    const bool violates = option->candidate->budget_violations > 0;
    if ((violates ? violating : options.size() - violating) == enough) continue;
    if (violates) ++violating;
    options.push_back(option);
  }
  run.Finish();
  return options;
}

}  // namespace schedlab::plugins
