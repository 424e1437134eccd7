#pragma once

#include <map>
#include <optional>
#include <string>

#include "controllers/context.h"

namespace schedlab::controllers {

// Evicts the pods that do not tolerate a NoExecute taint of their node, or no longer. Its timers run on
// `waited`, the time that wait steps have let pass.
class TaintEviction {
 public:
  // The taints of these nodes evict nothing until Wake. They must outlive it.
  explicit TaintEviction(const cluster::NodeTable& input) : dormant_(&input) {}

  void Wake(const Context& context, api::Duration waited);
  // Catches up with the cluster's journal.
  void Sync(const Context& context, api::Duration waited);
  std::optional<api::Duration> NextDeadline() const { return next_; }

 private:
  struct Timer {
    api::Duration due;
    std::string taint;
  };

  void JudgeAll(const Context& context, api::Duration waited);
  // When the pod must go, if it must.
  std::optional<Timer> Judge(const Context& context, PodId pod, api::Duration waited) const;

  const cluster::NodeTable* dormant_;
  size_t seen_ = 0;
  std::map<PodId, Timer> timers_;
  std::optional<api::Duration> next_;  // No timer is due before this.
};

}  // namespace schedlab::controllers
