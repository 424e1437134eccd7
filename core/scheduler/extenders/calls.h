#pragma once

#include <string>
#include <vector>

#include "framework/framework.h"

namespace schedlab::scheduler {

// The extenders' part in filtering and scoring for one attempt. It keeps their replies, so that
// a replay of the attempt calls nobody.
class ExtenderCalls {
 public:
  ExtenderCalls() = default;
  // For a replay.
  explicit ExtenderCalls(std::vector<framework::ExtenderReply> replies) : replies_(std::move(replies)) {}

  // Narrows `feasible`, and adds to `diagnosis`.
  framework::Status Filter(framework::Cycle& cycle, std::vector<cluster::NodeId>& feasible,
                           framework::Diagnosis& diagnosis);
  // Adds to `totals`, and to `breakdown` if it is given. A failure costs only that extender's scores.
  void Prioritize(framework::Cycle& cycle, const std::vector<cluster::NodeId>& feasible,
                  std::vector<int64_t>& totals, std::vector<framework::PluginScores>* breakdown);

  // The one node that the last Filter left, if that is not in the cluster.
  const std::string& unknown_node() const { return unknown_node_; }
  std::vector<framework::ExtenderReply> TakeReplies() { return std::move(replies_); }

 private:
  template <typename Call>
  const framework::ExtenderReply& Next(Call call) {
    if (next_ == replies_.size()) replies_.push_back(call());
    return replies_[next_++];
  }

  void Accept(framework::Cycle& cycle, const config::Extender& extender,
              const framework::ExtenderReply& reply, std::vector<cluster::NodeId>& feasible);

  std::vector<framework::ExtenderReply> replies_;
  size_t next_ = 0;
  std::string unknown_node_;
};

}  // namespace schedlab::scheduler
