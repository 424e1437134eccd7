#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/time.h"
#include "cluster/ids.h"
#include "framework/status.h"

namespace schedlab::framework {

// Pods that hold their node while Permit plugins make up their minds.
class WaitingPods {
 public:
  struct Wait {
    std::string_view plugin;
    api::Duration timeout;
  };
  struct Decision {
    cluster::PodId pod;
    Status status;
    api::Time waiting_since;
  };

  void Add(cluster::PodId pod, api::Time now, std::vector<Wait> waits);

  // In the order in which they began to wait.
  std::vector<cluster::PodId> List() const;

  // The pod goes on once every plugin that it waits for has allowed it.
  // Neither of these does anything to a pod that is not waiting.
  void Allow(cluster::PodId pod, std::string_view plugin);
  void Reject(cluster::PodId pod, std::string message);

  std::optional<api::Time> NextDeadline() const;
  // Rejects the pods whose time is up, and hands over the oldest decision.
  std::optional<Decision> TakeDecision(api::Time now);

 private:
  struct Waiting {
    cluster::PodId pod;
    api::Time since;
    std::vector<Wait> waits;  // Shortest first; never empty.

    api::Time Deadline() const { return since + waits.front().timeout; }
  };

  void Decide(cluster::PodId pod, Status status);

  std::vector<Waiting> waiting_;
  std::deque<Decision> decisions_;
};

}  // namespace schedlab::framework
