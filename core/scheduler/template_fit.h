#pragma once

#include <optional>
#include <vector>

#include "scheduler/scheduler.h"

namespace schedlab::scheduler {

// Tells whether pods that do not exist could run, on a copy of a scheduler's cluster. It asks no extender.
class TemplateFit {
 public:
  struct Answer {
    NodeId node = cluster::kNoNode;  // One that it fits on, if need be with only that node's own pods.
    bool has_room = false;           // As the node is now.
  };

  explicit TemplateFit(const Scheduler& scheduler);

  // Nothing for a pod of another scheduler.
  std::optional<Answer> Try(api::Pod pod);

 private:
  void MakeClaims(api::Pod& pod);
  Answer Search(Profile& profile, framework::Handle& handle, PodId pod);

  framework::Handle handle_;
  std::vector<Profile> profiles_;
  NodeSearch search_;
  size_t claims_made_ = 0;
};

}  // namespace schedlab::scheduler
