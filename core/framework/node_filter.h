#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

#include "cluster/node_set.h"
#include "framework/diagnosis.h"
#include "framework/status.h"

namespace schedlab::framework {

// `message` must outlive the cycle: a literal, or a string that the plugin keeps.
struct Reason {
  Code code;
  std::string_view message;
  Ground ground = Ground::kOther;
  uint32_t subject = 0;  // For a plugin that gives one ground several times: which of its rules this is.
};

// The nodes put before one Filter plugin, which rejects some of them.
//
// In each call `test` takes a NodeId and gives a bool. `detail` takes a rejected NodeId and gives a
// string with the figures behind the verdict; it is called only when someone asked for an explanation.
class NodeFilter {
 public:
  // Both spans hold the words of a NodeSet from `first_word` on, and start out equal.
  NodeFilter(size_t first_word, std::span<const uint64_t> offered, std::span<uint64_t> remaining,
             std::string_view plugin, Diagnosis& diagnosis, bool explain)
      : first_word_(first_word),
        offered_(offered),
        remaining_(remaining),
        plugin_(plugin),
        diagnosis_(diagnosis),
        explain_(explain) {}

  void AppendRemaining(std::vector<cluster::NodeId>& out) const {
    cluster::AppendNodes(first_word_, remaining_, out);
  }

  // These pass over nodes that the plugin has already rejected, so each node gets its first reason only.
  template <typename Test, typename Detail>
  void RejectIf(Test test, Reason reason, Detail detail) {
    Reject(remaining_, Where(test), reason, detail);
  }
  template <typename Detail>
  void RejectIn(const cluster::NodeSet& nodes, Reason reason, Detail detail) {
    Reject(remaining_, [&](size_t word, uint64_t bits) { return bits & nodes.word(word); }, reason, detail);
  }
  template <typename Detail>
  void RejectOutside(const cluster::NodeSet& nodes, Reason reason, Detail detail) {
    Reject(remaining_, [&](size_t word, uint64_t bits) { return bits & ~nodes.word(word); }, reason, detail);
  }

  // `select` takes the index of a word of a NodeSet and some of its bits, and gives those to reject.
  template <typename Select, typename Detail>
  void RejectSelected(Select select, Reason reason, Detail detail) {
    Reject(remaining_, select, reason, detail);
  }

  // For a plugin that gives a node all of its reasons.
  template <typename Select, typename Detail>
  void AlsoRejectSelected(Select select, Reason reason, Detail detail) {
    Reject(offered_, select, reason, detail);
  }

  // Of the nodes that the last of the calls above rejected, marks those where preemption cannot help.
  template <typename Select>
  void UnresolvableIfSelected(Select select) {
    for (Rejection& one : std::span(diagnosis_.rejections()).subspan(last_call_))
      one.unresolvable = select(one.word, one.nodes);
  }

  // Gives each remaining node the Status that `judge` returns for it.
  template <typename Judge>
  void JudgeEach(Judge judge) {
    for (size_t i = 0; i < remaining_.size(); ++i) {
      cluster::ForEachInWord(first_word_ + i, remaining_[i], [&](cluster::NodeId node) {
        Record(i, cluster::NodeSet::BitOf(node), judge(node));
      });
    }
  }
  void JudgeAll(const Status& status) {
    for (size_t i = 0; i < remaining_.size(); ++i) Record(i, remaining_[i], status);
  }

 private:
  template <typename Test>
  static auto Where(Test& test) {
    return [&test](size_t word, uint64_t bits) { return cluster::SelectInWord(word, bits, std::ref(test)); };
  }

  template <typename Select, typename Detail>
  void Reject(std::span<const uint64_t> among, Select select, Reason reason, Detail& detail) {
    std::vector<Rejection>& rejections = diagnosis_.rejections();
    last_call_ = rejections.size();
    for (size_t i = 0; i < among.size(); ++i) {
      if (among[i] == 0) continue;
      const size_t word = first_word_ + i;
      const uint64_t rejected = select(word, among[i]);
      if (rejected == 0) continue;
      remaining_[i] &= ~rejected;
      if (explain_) {
        cluster::ForEachInWord(word, rejected,
                               [&](cluster::NodeId node) { Explain(node, reason, detail(node)); });
      } else {
        rejections.push_back(
            {word, rejected, 0, reason.code, reason.ground, reason.subject, plugin_, reason.message});
      }
    }
  }

  void Explain(cluster::NodeId node, const Reason& reason, std::string detail);
  void Record(size_t index, uint64_t nodes, Status status);

  size_t first_word_;
  std::span<const uint64_t> offered_;
  std::span<uint64_t> remaining_;
  std::string_view plugin_;
  Diagnosis& diagnosis_;
  bool explain_;
  size_t last_call_ = 0;
};

}  // namespace schedlab::framework
