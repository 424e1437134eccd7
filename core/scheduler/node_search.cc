#include "scheduler/node_search.h"

#include "config/behaviours.h"
#include "framework/timing.h"

namespace schedlab::scheduler {
namespace {

using cluster::NodeSet;
using framework::Cycle;
using framework::Rejection;
using framework::Status;

constexpr size_t kMinFeasibleNodesToFind = 100;
constexpr int64_t kMinPercentageToFind = 5;
constexpr size_t kWidestSpacing = 8;

// Otherwise the first node that fits will do.
bool ComparesNodes(Cycle& cycle) {
  if (cycle.handle().takes_first_fit) return false;
  return !cycle.framework().plugins().At<framework::ScorePlugin>().empty() ||
         std::ranges::any_of(cycle.handle().extenders, [](const framework::Extender& extender) {
           return !extender.config.filter_verb.empty() || !extender.config.prioritize_verb.empty();
         });
}

NodeSet NodesNamed(const cluster::NodeTable& nodes, const std::set<std::string>& names) {
  NodeSet named = nodes.None();
  for (const std::string& name : names) {
    if (const NodeId node = nodes.Find(name); node != cluster::kNoNode) named.Add(node);
  }
  return named;
}

Status FirstErrorIn(const framework::Diagnosis& diagnosis) {
  const auto error = std::ranges::find(diagnosis.rejections(), framework::Code::kError, &Rejection::code);
  return error != diagnosis.rejections().end() ? Status::Error(std::string(error->message)) : Status();
}

// The first node from the position `start` on that has an error, as one must. Those before it join `passed`.
NodeId WalkToError(const cluster::NodeTable& nodes, const framework::Diagnosis& diagnosis, size_t start,
                   NodeSet& passed) {
  NodeSet failed = nodes.None();
  for (const Rejection& one : diagnosis.rejections()) {
    if (one.code == framework::Code::kError) failed.words()[one.word] |= one.nodes;
  }
  for (size_t at = start;; at = (at + 1) % nodes.count()) {
    const NodeId node = nodes.order().At(at);
    if (failed.Has(node)) return node;
    passed.Add(node);
  }
}

}  // namespace

size_t NumFeasibleNodesToFind(int32_t percentage, size_t node_count) {
  if (node_count < kMinFeasibleNodesToFind) return node_count;
  const int64_t adaptive = std::max(kMinPercentageToFind, 50 - static_cast<int64_t>(node_count / 125));
  return std::max(kMinFeasibleNodesToFind,
                  node_count * static_cast<size_t>(percentage != 0 ? percentage : adaptive) / 100);
}

Status NodeSearch::Run(Cycle& cycle, int32_t percentage, size_t start, ExtenderCalls& extenders,
                       std::vector<framework::PluginScores>* breakdown) {
  feasible_.clear();
  best_count_ = 0;
  is_by_words_ = false;
  diagnosis_.Clear();
  pre_filter_message_.clear();
  next_start_ = start;
  counts_narrowed_nodes_ = cycle.cluster().release().Has(config::Behaviour::kNarrowedNodesMessage);
  if (Status status = FindFeasible(cycle, percentage, breakdown != nullptr, extenders);
      !status.ok() || is_by_words_) {
    totals_.clear();
    return status;
  }
  if (feasible_.size() < 2) {
    totals_.clear();
    best_ = {1};
    best_count_ = feasible_.size();
    return {};
  }
  if (Status status = cycle.framework().RunScore(cycle, feasible_, totals_, breakdown); !status.ok()) {
    totals_.clear();
    return status;
  }
  extenders.Prioritize(cycle, feasible_, totals_, breakdown);
  framework::MarkHighest(totals_, best_);
  for (const uint64_t bits : best_) best_count_ += std::popcount(bits);
  return {};
}

const std::vector<NodeId>& NodeSearch::feasible() const {
  SpellOut();
  return feasible_;
}

const std::vector<int64_t>& NodeSearch::totals() const {
  SpellOut();
  return totals_;
}

// That of the lowest of the bits.
NodeId NodeSearch::NodeAt(size_t index_in_best, uint64_t bits) const {
  const size_t bit = std::countr_zero(bits);
  return is_by_words_ ? static_cast<NodeId>((stretches_[index_in_best].word * 64) + bit)
                      : feasible_[(index_in_best * 64) + bit];
}

std::vector<NodeId> NodeSearch::best(size_t most) const {
  std::vector<NodeId> nodes(std::min(most, best_count_));
  for (size_t word = 0, found = 0; found < nodes.size(); ++word) {
    for (uint64_t bits = best_[word]; bits != 0 && found < nodes.size(); bits &= bits - 1)
      nodes[found++] = NodeAt(word, bits);
  }
  return nodes;
}

NodeId NodeSearch::BestAt(size_t index) const {
  size_t word = 0;
  for (; std::cmp_greater_equal(index, std::popcount(best_[word])); ++word)
    index -= std::popcount(best_[word]);
  uint64_t bits = best_[word];
  for (; index > 0; --index) bits &= bits - 1;
  return NodeAt(word, bits);
}

Status NodeSearch::FindFeasible(Cycle& cycle, int32_t percentage, bool in_full, ExtenderCalls& extenders) {
  framework::Framework& framework = cycle.framework();
  const cluster::NodeTable& nodes = cycle.nodes();
  framework::PreFilterResult pre = framework.RunPreFilter(cycle);
  if (pre.status.rejected()) {
    candidates_ = nodes.None();
    pre_filter_message_ = pre.status.Message();
    diagnosis_.SetAbsentStatus(std::move(pre.status));
    return {};
  }
  if (!pre.status.ok()) return pre.status;

  judged_ = cluster::kNoNode;
  const NodeId nominated = cycle.cluster().StateOf(cycle.info().id).nominated_node;
  if (nominated != cluster::kNoNode && FitsNominatedNode(cycle, nominated, extenders)) return {};
  // A filter's rejection of the nominated node stands, unless the search comes to that node again.
  Status verdict;
  if (judged_ != cluster::kNoNode) {
    verdict = diagnosis_.StatusOf(judged_);
    diagnosis_.Clear();
  }

  if (pre.only) {
    candidates_ = NodesNamed(nodes, *pre.only);
    // kube-scheduler keeps one set for the plugins that narrowed the search and those that have rejected a
    // node.
    if (!verdict.ok()) pre.narrowing.insert(verdict.plugin);
    diagnosis_.SetAbsentStatus(pre.Outside());
  }
  const size_t wanted = ComparesNodes(cycle) ? NumFeasibleNodesToFind(
                                                   percentage, pre.only ? candidates_.Count() : nodes.count())
                                             : 1;
  const bool by_words = !in_full && !pre.only && nodes.order().is_by_id() && memo_.Begin(cycle);
  if (by_words) ScanByWords(cycle, wanted);
  if (by_words && ChooseByWords(cycle)) return {};
  if (!pre.only) candidates_ = nodes.all();
  Status status = TimePoint(cycle, "Filter", [&] {
    if (by_words) {
      for (const Stretch& stretch : stretches_) {
        cluster::AppendNodes(stretch.word, {&stretch.feasible, 1}, feasible_);
        memo_.AddRejections(stretch.word, stretch.examined, diagnosis_);
      }
      return FirstError();
    }
    const auto scan = nodes.order().is_by_id() ? &NodeSearch::ScanById : &NodeSearch::ScanByPosition;
    if (!(this->*scan)(cycle, next_start_, nodes.count(), wanted))
      (this->*scan)(cycle, 0, next_start_, wanted);
    return FirstError();
  });
  if (!verdict.ok() && !diagnosis_.Rejected(nodes.all()).Has(judged_)) diagnosis_.Add(judged_, verdict);
  size_t processed = feasible_.size() + diagnosis_.RejectedCount();
  if (!status.ok()) {
    // kube-scheduler stops at the first node that gives an error, and has processed only those before it.
    NodeSet passed = cycle.nodes().None();
    const NodeId failed = WalkToError(nodes, diagnosis_, next_start_, passed);
    passed &= candidates_;
    if (judged_ != cluster::kNoNode) passed.Add(judged_);
    processed = passed.Count();
    // A filter words only one error, that of the node with the lowest id.
    if (framework::Diagnosis alone;
        !nodes.order().is_by_id() && !cycle.framework().RunFilter(cycle, failed, alone))
      status = FirstErrorIn(alone);
  }
  next_start_ = (next_start_ + processed) % nodes.count();
  return status.ok() ? extenders.Filter(cycle, feasible_, diagnosis_) : status;
}

// An error is forgotten, and met afresh in the search that follows.
bool NodeSearch::FitsNominatedNode(Cycle& cycle, NodeId node, ExtenderCalls& extenders) {
  if (cycle.framework().RunFilter(cycle, node, diagnosis_)) {
    feasible_.push_back(node);
    if (extenders.Filter(cycle, feasible_, diagnosis_).ok() && !feasible_.empty()) return true;
    feasible_.clear();
  } else if (FirstError().ok()) {
    judged_ = node;
  } else {
    diagnosis_.Clear();
  }
  return false;
}

// With parallelism 1, kube-scheduler goes on until it meets one feasible node too many, and drops that one.
// This filters a stretch at a time, and forgets what lay beyond that node. Returns whether it was met.
bool NodeSearch::ScanById(Cycle& cycle, size_t begin, size_t end, size_t wanted) {
  std::vector<Rejection>& rejections = diagnosis_.rejections();
  for (size_t spacing = 1; begin < end;) {  // Of the feasible nodes in the last stretch.
    const size_t first_word = begin / 64;
    const size_t found_before = feasible_.size();
    const size_t stop = std::min(end, (((begin + (spacing * (wanted - found_before))) / 64) + 1) * 64);
    window_.resize(((stop + 63) / 64) - first_word);
    for (size_t i = 0; i < window_.size(); ++i) {
      window_[i] = candidates_.word(first_word + i) & NodeSet::RangeInWord(first_word + i, begin, stop);
    }
    const size_t earlier = rejections.size();
    cycle.framework().RunFilter(cycle, first_word, window_, diagnosis_);
    cluster::AppendNodes(first_word, window_, feasible_);
    if (feasible_.size() > wanted) {
      for (Rejection& one : std::span(rejections).subspan(earlier))
        one.nodes &= NodeSet::RangeInWord(one.word, 0, feasible_[wanted]);
      std::erase_if(rejections, [](const Rejection& one) { return one.nodes == 0; });
      feasible_.resize(wanted);
      return true;
    }
    spacing = std::min((stop - begin) / std::max<size_t>(feasible_.size() - found_before, 1), kWidestSpacing);
    begin = stop;
  }
  return false;
}

// The same once nodes have come or gone, so that a stretch of the order is scattered over the ids.
bool NodeSearch::ScanByPosition(Cycle& cycle, size_t begin, size_t end, size_t wanted) {
  const cluster::NodeOrder& order = cycle.nodes().order();
  std::vector<Rejection>& rejections = diagnosis_.rejections();
  while (begin < end) {
    const size_t stop = std::min(end, begin + wanted - feasible_.size() + 64);
    NodeSet stretch = cycle.nodes().None();
    for (size_t at = begin; at < stop; ++at) stretch.Add(order.At(at));
    stretch &= candidates_;
    const size_t earlier = rejections.size();
    cycle.framework().RunFilter(cycle, 0, stretch.words(), diagnosis_);
    for (; begin < stop; ++begin) {
      if (!stretch.Has(order.At(begin))) continue;
      if (feasible_.size() == wanted) break;
      feasible_.push_back(order.At(begin));
    }
    if (begin == stop) continue;
    for (; begin < stop; ++begin) stretch.Add(order.At(begin));
    for (Rejection& one : std::span(rejections).subspan(earlier)) one.nodes &= ~stretch.word(one.word);
    std::erase_if(rejections, [](const Rejection& one) { return one.nodes == 0; });
    return true;
  }
  return false;
}

Status NodeSearch::FirstError() const { return FirstErrorIn(diagnosis_); }

std::string NodeSearch::FitError(size_t node_count) const {
  if (pre_filter_message_.empty()) return diagnosis_.Summary(node_count, counts_narrowed_nodes_);
  return framework::NoNodesAvailable(node_count, pre_filter_message_);
}

}  // namespace schedlab::scheduler
