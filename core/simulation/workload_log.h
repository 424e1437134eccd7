#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "apiserver/store/pages.h"
#include "controllers/workloads/workload_manager.h"

namespace schedlab::simulation {

// The status of every workload at every checkpoint, kept as its changes. A copy is a fork.
class WorkloadLog {
 public:
  using Status = std::optional<controllers::WorkloadStatus>;  // Nothing for one that is gone.

  // Looks at the workloads that were `touched`, and at those that were not complete. Returns the log's size.
  size_t Record(std::span<const uint32_t> touched, const std::function<Status(uint32_t)>& status_of);
  // As they were when it had this size, in order of arrival. They live until the next Record.
  std::vector<const controllers::WorkloadStatus*> At(size_t size) const;

 private:
  store::Pages<std::pair<uint32_t, Status>> entries_;
  std::map<uint32_t, size_t> incomplete_;  // With the last entry of each.
};

}  // namespace schedlab::simulation
