#include "plugins/default_preemption/dry_run.h"

#include <bit>

#include "framework/trial.h"
#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

// Budgets choose the victims, and the harm to a pod that has not started depends on the time.
void ForgetOutdated(const Cycle& cycle, DryRunMemo& memo) {
  constexpr size_t kMostPods = 256;  // Of a budget, to go through.
  const cluster::Cluster& cluster = cycle.cluster();
  bool holds = std::exchange(memo.now, cycle.handle().now) == cycle.handle().now;
  const auto forget_nodes = [&](store::ObjectId budget) {
    const cluster::GroupId group = cluster.BudgetAt(budget).pods;
    holds = holds && !cluster.groups().MayExceed(group, kMostPods);
    if (holds)
      cluster.ForEachPlaced(group, [&](PodId pod) { memo.options.Forget(cluster.StateOf(pod).node); });
  };
  if (!cluster.ForEachBudgetChangedSince(memo.budgets_version, forget_nodes) || !holds) memo.options.Forget();
  memo.budgets_version = cluster.budgets_version();
}

// Finds the options of one cycle. Where the pods of lower priority are all bystanders, the filters judge a
// word of nodes without them in one pass, and the victims follow from sums.
class DryRun {
 public:
  DryRun(Cycle& cycle, const NodeSet& nodes, size_t enough, Diagnosis& failures, DryRunMemo& memo)
      : cycle_(cycle),
        cluster_(cycle.cluster()),
        nodes_(nodes),
        enough_(enough),
        failures_(failures),
        memo_(memo),
        interest_(cycle.framework().InterestOf(cycle)),
        lower_(memo.lower.For(cluster_, cycle.info())),
        words_(nodes.words().size()) {
    memo.sound.MakeRoomFor(cycle.nodes().id_limit());
    memo.violating.MakeRoomFor(cycle.nodes().id_limit());
    options_.reserve(enough);
  }

  bool has_enough() const { return options_.size() > violating_ && options_.size() >= enough_; }

  // Tries some nodes of one word, by id, until it has enough.
  void Try(size_t index, uint64_t among) {
    Word& word = words_[index];
    if (word.visited == 0) Prepare(index, word);
    const uint64_t surplus = violating_ == enough_ ? word.known & memo_.violating.word(index) : 0;
    for (uint64_t rest = among & word.hopeful & ~surplus; rest != 0; rest &= rest - 1) {
      const uint64_t bit = rest & -rest;
      const auto node = static_cast<NodeId>((index * 64) + std::countr_zero(rest));
      const Option& option =
          (word.known & bit) != 0 ? memo_.options[node] : Find(node, (word.summed & bit) != 0);
      if (memo_.sound.Has(node)) {
        if (options_.size() - violating_ < enough_) options_.push_back(&option);
      } else if (!memo_.violating.Has(node)) {
        failures_.Append(option.failures);
      } else if (violating_ < enough_) {
        ++violating_;
        options_.push_back(&option);
      }
      if (!has_enough()) continue;
      among &= bit | (bit - 1);
      break;
    }
    word.visited |= among;
  }

  // Leaves the failures of just those nodes that were tried.
  Options Finish() {
    for (Rejection& one : failures_.rejections()) {
      one.nodes &= words_[one.word].visited;
      one.unresolvable &= one.nodes;
    }
    std::erase_if(failures_.rejections(), [](const Rejection& one) { return one.nodes == 0; });
    for (size_t i = 0; i < words_.size(); ++i) {
      if (const uint64_t bare = words_[i].bare & words_[i].visited; bare != 0)
        failures_.rejections().push_back(NoVictims(i, bare));
    }
    return std::move(options_);
  }

 private:
  // Some nodes of one word of a NodeSet.
  struct Word {
    uint64_t visited = 0;
    uint64_t bare = 0;     // With no pod of a lower priority.
    uint64_t known = 0;    // To the memo.
    uint64_t summed = 0;   // They pass the filters without those pods, which are bystanders.
    uint64_t hopeful = 0;  // Neither bare, nor seen to fail without them.
  };

  void Prepare(size_t index, Word& word) {
    word.known = memo_.options.Known(cycle_, index, nodes_.word(index));
    const uint64_t fresh = nodes_.word(index) & ~word.known;
    const uint64_t occupied = lower_.Update(cluster_, index, fresh);
    word.bare = fresh & ~occupied;
    word.hopeful = word.known | occupied;
    if (interest_ == nullptr) return;
    word.summed = occupied & ~lower_.Involved(cluster_, *interest_, index, occupied);
    if (word.summed == 0) return;
    word.hopeful &= ~word.summed;
    const framework::RoomTrial trial(cycle_, lower_);
    cycle_.framework().RunFilter(cycle_, index, {&word.summed, 1}, failures_);
    word.hopeful |= word.summed;
  }

  [[gnu::noinline]] const Option& Find(NodeId node, bool is_summed) {
    return memo_.options.Renew(cycle_, node, [&](Option& out) {
      const size_t earlier = failures_.rejections().size();
      if (!is_summed || !SumVictims(node, out)) out.candidate = SelectVictimsOnNode(cycle_, node, failures_);
      if (out.candidate) out.harm = HarmOf(cycle_, *out.candidate);
      out.node = node;
      memo_.sound.Set(node, out.candidate && out.candidate->budget_violations == 0);
      memo_.violating.Set(node, out.candidate && out.candidate->budget_violations > 0);
      return failures_.MoveTo(out.failures, earlier);
    });
  }

  // Returns whether that finds any.
  bool SumVictims(NodeId node, Option& out) {
    memo_.tenants.resize(cycle_.nodes().id_limit());
    Tenants& tenants = memo_.tenants[node];
    tenants.Look(cycle_, node);
    if (!tenants.AreInOrder(cycle_)) return false;
    if (!out.candidate) out.candidate = Candidate{node};
    tenants.SelectVictims(cycle_, *interest_, *out.candidate);
    return !out.candidate->victims.empty();
  }

  Cycle& cycle_;
  const cluster::Cluster& cluster_;
  const NodeSet& nodes_;
  size_t enough_;  // Of either sort of candidate, no more are kept.
  Diagnosis& failures_;
  DryRunMemo& memo_;
  const framework::Interest* interest_;
  framework::PodSums& lower_;
  std::vector<Word> words_;
  Options options_;
  size_t violating_ = 0;  // Among those.
};

}  // namespace

Options DryRunPreemption(Cycle& cycle, const DefaultPreemptionArgs& args, std::span<const NodeId> nodes,
                         const NodeSet& set, size_t offset, Diagnosis& failures, DryRunMemo& memo) {
  const size_t count = nodes.size();
  const size_t share = count * args.min_candidate_nodes_percentage / 100;
  const size_t enough = std::min(count, std::max<size_t>(share, args.min_candidate_nodes_absolute));
  ForgetOutdated(cycle, memo);
  DryRun run(cycle, set, enough, failures, memo);
  const size_t start = count > 0 ? offset % count : 0;
  for (const std::span<const NodeId> part : {nodes.subspan(start), nodes.first(start)}) {
    // Neighbours are mostly of one word, and by id.
    for (size_t at = 0; at < part.size() && !run.has_enough();) {
      const size_t word = NodeSet::WordOf(part[at]);
      uint64_t among = NodeSet::BitOf(part[at]);
      for (++at; at < part.size() && part[at] > part[at - 1] && NodeSet::WordOf(part[at]) == word; ++at)
        among |= NodeSet::BitOf(part[at]);
      run.Try(word, among);
    }
  }
  return run.Finish();
}

}  // namespace schedlab::plugins
