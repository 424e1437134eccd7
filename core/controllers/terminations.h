#pragma once

#include <map>
#include <optional>

#include "api/time.h"
#include "controllers/context.h"

namespace schedlab::controllers {

// Removes each pod that was told to stop, at the end of its grace period. One on a node that does not
// answer stays.
class Terminations {
 public:
  // Catches up with the cluster's journal.
  void Sync(const Context& context);
  // Lets a pod go that was terminating in the input.
  void Release(const Context& context, PodId pod);
  std::optional<api::Time> NextDeadline() const;

 private:
  size_t seen_ = 0;
  std::multimap<api::Time, cluster::PodId> leaving_;
};

}  // namespace schedlab::controllers
