#include "simulation/workload_log.h"

namespace schedlab::simulation {

size_t WorkloadLog::Record(std::span<const uint32_t> touched,
                           const std::function<Status(uint32_t)>& status_of) {
  std::map<uint32_t, size_t> due = std::exchange(incomplete_, {});
  for (const uint32_t workload : touched) due.emplace(workload, SIZE_MAX);
  for (auto [workload, last] : due) {
    Status status = status_of(workload);
    const bool incomplete = status && status->state != WorkloadState::kComplete;
    if (last == SIZE_MAX || entries_[last].second != status) {
      last = entries_.size();
      entries_.Add({workload, std::move(status)});
    }
    if (incomplete) incomplete_[workload] = last;
  }
  return entries_.size();
}

std::vector<const controllers::WorkloadStatus*> WorkloadLog::At(size_t size) const {
  std::vector<const controllers::WorkloadStatus*> statuses;
  for (size_t i = 0; i < size; ++i) {
    const auto& [workload, status] = entries_[i];
    if (workload >= statuses.size()) statuses.resize(workload + 1);
    statuses[workload] = status ? &*status : nullptr;
  }
  std::erase(statuses, nullptr);
  return statuses;
}

}  // namespace schedlab::simulation
