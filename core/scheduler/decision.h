#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "api/time.h"
#include "cluster/ids.h"
#include "framework/extender.h"
#include "scheduler/outcome.h"

namespace schedlab::scheduler {

// All that it takes to run one scheduling cycle again.
struct Attempt {
  cluster::PodId pod;
  uint32_t profile;
  api::Time time;
  size_t moment;
  size_t start;  // The position of its first node.
  std::vector<framework::ExtenderReply> extender_replies;
  std::string failure;    // Kubernetes' message, if the attempt did not end in a binding.
  size_t aside_size = 0;  // How much of its end PostFilter added, on claims and preemption.
};

// Where a pod stands, and why.
struct Decision {
  static constexpr size_t kListedTies = 10;

  PodOutcome outcome = PodOutcome::kUnschedulable;
  bool believed = false;  // It is the input's word, and the pod is never tried.
  std::string node;
  std::string message;
  framework::Grounds grounds;             // If no node fitted: the codes of the reasons in the message,
  framework::Grounds preemption_grounds;  // and of those in its part on preemption.
  std::vector<cluster::PodId> victims;
  std::optional<cluster::PodId> preempted_by;
  size_t tie_count = 0;
  std::vector<cluster::NodeId> tied;  // Of a tie in scores, at most kListedTies.
  std::optional<size_t> last_attempt;
};

}  // namespace schedlab::scheduler
