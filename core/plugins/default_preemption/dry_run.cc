#include "plugins/default_preemption/dry_run.h"

#include "framework/trial.h"
#include "plugins/plugins.h"

namespace schedlab::plugins {
namespace {

// Finds the options of one cycle. Where the pods of lower priority are all bystanders, the filters judge a
// word of nodes without them in one pass, and the victims follow from sums.
class DryRun {
 public:
  DryRun(Cycle& cycle, const NodeSet& nodes, Diagnosis& failures, DryRunMemo& memo)
      : cycle_(cycle),
        cluster_(cycle.cluster()),
        nodes_(nodes),
        failures_(failures),
        memo_(memo),
        interest_(cycle.framework().InterestOf(cycle)),
        lower_(memo.lower.For(cluster_, cycle.info())),
        words_(nodes.words().size()) {
    memo.sound.MakeRoomFor(cycle.nodes().id_limit());
  }

  // Null if the node has no candidate.
  const Option* OptionOn(NodeId node) {
    Word& word = words_[NodeSet::WordOf(node)];
    const uint64_t bit = NodeSet::BitOf(node);
    if (word.visited == 0) Prepare(NodeSet::WordOf(node), word);
    word.visited |= bit;
    if ((word.hopeful & bit) == 0) return nullptr;
    if ((word.known & bit) != 0 && memo_.sound.Has(node)) return &memo_.options[node];
    const Option& option =
        (word.known & bit) != 0 ? memo_.options[node] : Find(node, (word.summed & bit) != 0);
    if (option.candidate) return &option;
    failures_.Append(option.failures);
    return nullptr;
  }

  // Leaves the failures of just those nodes that OptionOn was asked about.
  void Finish() {
    for (Rejection& one : failures_.rejections()) {
      one.nodes &= words_[one.word].visited;
      one.unresolvable &= one.nodes;
    }
    std::erase_if(failures_.rejections(), [](const Rejection& one) { return one.nodes == 0; });
    for (size_t i = 0; i < words_.size(); ++i) {
      if (const uint64_t bare = words_[i].bare & words_[i].visited; bare != 0)
        failures_.rejections().push_back(NoVictims(i, bare));
    }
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
  Diagnosis& failures_;
  DryRunMemo& memo_;
  const framework::Interest* interest_;
  framework::PodSums& lower_;
  std::vector<Word> words_;
};

}  // namespace

Options DryRunPreemption(Cycle& cycle, const DefaultPreemptionArgs& args, std::span<const NodeId> nodes,
                         const NodeSet& set, size_t offset, Diagnosis& failures, DryRunMemo& memo) {
  const size_t count = nodes.size();
  const size_t share = count * args.min_candidate_nodes_percentage / 100;
  const size_t enough = std::min(count, std::max<size_t>(share, args.min_candidate_nodes_absolute));
  Options options;
  options.reserve(enough);
  size_t violating = 0;
  size_t at = count > 0 ? offset % count : 0;
  DryRun run(cycle, set, failures, memo);
  for (size_t i = 0; i < count && (options.size() == violating || options.size() < enough); ++i) {
    const NodeId node = nodes[at];
    const Option* option = run.OptionOn(node);
    if (++at == count) at = 0;
    if (option == nullptr) continue;
    const bool violates = !memo.sound.Has(node);
    if ((violates ? violating : options.size() - violating) == enough) continue;
    if (violates) ++violating;
    __builtin_prefetch(option);
    options.push_back(option);
  }
  run.Finish();
  return options;
}

}  // namespace schedlab::plugins
