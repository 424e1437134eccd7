#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "framework/cycle.h"
#include "framework/diagnosis.h"
#include "framework/node_memo.h"
#include "framework/plugin.h"
#include "framework/plugin_set.h"
#include "framework/pod_sums.h"
#include "framework/score_memo.h"

namespace schedlab::framework {

enum class FilterMode : uint8_t {
  kFirstRejection,  // As kube-scheduler: a node meets no plugin after the one that rejects it.
  kRunAll,          // Every plugin sees every node, and gives details.
  kAllGrounds,      // The same without details.
  kAgain,  // For a node that has passed with other pods on it: those that read only the Node are left out.
};

struct PreFilterResult {
  Status status;
  NodeNames only;
  std::set<std::string_view> narrowing;  // The plugins that gave `only`,
  std::string_view last_narrowing;       // and the last of them.

  // Of the nodes that are not in `only`.
  Status Outside() const;
};

// What one plugin gave each of the nodes.
struct PluginScores {
  std::string_view plugin;
  int64_t weight;
  std::vector<int64_t> raw;
  std::vector<int64_t> normalized;
};

// One profile: runs its plugins at each extension point, and treats their answers as kube-scheduler does.
class Framework {
 public:
  explicit Framework(PluginSet plugins);

  Cycle Begin(Handle& handle, PodId pod) { return {*this, handle, pod, ++cycles_}; }
  const PluginSet& plugins() const { return plugins_; }

  Status RunPreEnqueue(const Cycle& cycle);

  PreFilterResult RunPreFilter(const Cycle& cycle);
  // For an explanation: goes on past rejections and returns them all. Filter then leaves those plugins out.
  std::vector<Status> RunAllPreFilters(const Cycle& cycle);
  // `other` has been put on the node (change is 1) or taken off it (-1).
  Status RunPreFilterExtensions(const Cycle& cycle, PodId other, NodeId node, int change);

  // After PreFilter. Null if a filter cannot say, and with metrics, which count each call of a trial.
  const Interest* InterestOf(const Cycle& cycle);

  // Clears the bits of rejected nodes in `nodes`, the words of a NodeSet from `first_word` on. A node must
  // pass both with and without the pods of equal or higher priority that are nominated to it.
  void RunFilter(Cycle& cycle, size_t first_word, std::span<uint64_t> nodes, Diagnosis& diagnosis,
                 FilterMode mode = FilterMode::kFirstRejection);
  // Whether the one node passes.
  bool RunFilter(Cycle& cycle, NodeId node, Diagnosis& diagnosis,
                 FilterMode mode = FilterMode::kFirstRejection);

  Status RunPostFilter(Cycle& cycle, const Diagnosis& diagnosis, PostFilterResult& result);

  // PreScore, Score and NormalizeScore. Sets totals[i] for nodes[i], and fills `breakdown` if it is given.
  Status RunScore(const Cycle& cycle, std::span<const NodeId> nodes, std::vector<int64_t>& totals,
                  std::vector<PluginScores>* breakdown = nullptr);

  // After PreFilter: whether it repeats the cycle of the replica before it. See repeated_cycles.cc.
  bool IsRepeated(const Cycle& cycle) const {
    return cycle.serial() == precedent_.serial && cycle.serial() != cycles_;
  }
  // In such a cycle, the totals of any nodes. Returns false if a plugin failed, or a score was out of range.
  bool ScoreRoom(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> totals);

  Status RunReserve(Cycle& cycle, NodeId node);
  void RunUnreserve(Cycle& cycle, NodeId node);
  // With kWait, the pod has joined Handle::waiting_pods.
  Status RunPermit(Cycle& cycle, NodeId node);
  Status RunPreBind(Cycle& cycle, NodeId node);
  Status RunBind(Cycle& cycle, NodeId node);
  void RunPostBind(Cycle& cycle, NodeId node);

 private:
  PreFilterResult RunPreFilterPlugins(const Cycle& cycle);
  Status RunPostFilterPlugins(Cycle& cycle, const Diagnosis& diagnosis, PostFilterResult& result);
  Status RunPreScorePlugins(const Cycle& cycle, std::span<const NodeId> nodes);
  Status RunScorePlugins(const Cycle& cycle, std::span<const NodeId> nodes, std::vector<int64_t>& totals,
                         std::vector<PluginScores>* breakdown);
  void OfferToRepeat(const Cycle& cycle);
  bool RepeatsLastCycle(const Cycle& cycle);

  // Sets the totals from the plugins that need not be run one by one, and has those skipped.
  void ScoreQuickly(const Cycle& cycle, std::span<const NodeId> nodes, std::span<int64_t> totals);
  void RunFilterPlugins(const Cycle& cycle, size_t first_word, std::span<uint64_t> nodes,
                        Diagnosis& diagnosis, FilterMode mode);
  bool PassesWithNominatedPods(Cycle& cycle, NodeId node, Diagnosis& diagnosis, FilterMode mode);
  bool TryNominatedPods(Cycle& cycle, NodeId node, Diagnosis& diagnosis, FilterMode mode);
  void ActivateFilters(bool counted);
  uint64_t LikenessOf(const Cycle& cycle);

  // A cycle whose PreFilter and PreScore hold for the next replica. A copy starts empty.
  struct Precedent {
    Precedent() = default;
    Precedent(const Precedent&) {}
    Precedent& operator=(const Precedent&) = delete;

    uint64_t serial = 0;  // 0 for none.
    const cluster::Cluster* cluster = nullptr;
    // Of the last cycle that was, or repeated, that one.
    uint64_t cycles = 0;
    size_t moment = 0;
    PodId pod = 0;
  };

  PluginSet plugins_;
  uint64_t cycles_ = 0;
  Precedent precedent_;
  std::vector<Reads> reads_;  // By plugin.
  // Of the last cycle that had a likeness.
  uint64_t likeness_ = 0;
  api::Ref<api::PodSpec> like_spec_;
  std::vector<size_t> like_filters_;
  NodeMemo<std::vector<Rejection>> with_nominated_;  // Empty for a node that passes.
  // Positions in the lists of PreFilter and Filter of the plugins that have not skipped this cycle. The first
  // has only those that follow trials.
  std::vector<size_t> active_pre_filters_;
  std::vector<size_t> active_filters_;
  enum class Known : uint8_t { kNotAsked, kYes, kNo };
  Known knows_interest_ = Known::kNotAsked;
  Interest interest_;
  PodSumsCache nominated_{PodSums::Of::kNominatedAhead};
  // For the plugins that score room alone. Of the last cycle: their positions, and what else their sum hangs
  // on.
  ScoreMemo room_memo_;
  std::vector<size_t> room_scorers_;
  api::Ref<cluster::Requests> room_requests_;
  int64_t flat_total_ = 0;
  uint64_t room_likeness_ = 0;
  // Buffers that each call starts afresh.
  std::vector<uint8_t> skipped_;
  std::vector<uint64_t> offered_;
  std::vector<uint64_t> passed_;
  std::vector<int64_t> scores_;
  std::vector<size_t> positions_;
};

// The other pods, of equal or higher priority, that are nominated to the node.
template <typename Visit>
void ForEachNominatedAhead(const Cycle& cycle, NodeId node, Visit visit) {
  for (const PodId id : cycle.cluster().NominatedTo(node)) {
    if (id != cycle.info().id && cycle.cluster().pods().PriorityOf(id) >= cycle.info().priority) visit(id);
  }
}
std::vector<PodId> NominatedAhead(const Cycle& cycle, NodeId node);

// An error of a plugin in kube-scheduler's words: running Reserve plugin "X": ...
Status PluginError(std::string_view point, std::string_view plugin, const Status& status);

}  // namespace schedlab::framework
