#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "cluster/device_slice.h"
#include "config/release.h"

namespace schedlab::cluster {

// A pool as a node sees it: the newest generation among the slices that reach the node.
struct PoolView {
  std::string driver;
  std::string name;
  std::vector<api::Ref<SliceInfo>> slices;  // In the order of the search.
  // Where counters serve a whole pool: the slices that have them, and those of other nodes, which draw on
  // them too.
  std::vector<api::Ref<SliceInfo>> counter_slices;
  std::vector<api::Ref<SliceInfo>> elsewhere;
  int64_t slices_found = 0;
  int64_t slices_expected = 0;
  std::string invalid_reason;  // In Kubernetes' words. Empty for a valid pool.

  bool incomplete() const { return slices_found != slices_expected; }
  bool invalid() const { return !invalid_reason.empty(); }
};

// All the slices that name one driver and one pool.
struct DevicePool {
  uint32_t number = 0;                      // Pools count up from 0.
  std::vector<api::Ref<SliceInfo>> slices;  // By name.
  std::map<std::string, DeviceId, std::less<>> ids;

  // For a node that these of its slices reach, given by their positions in rising order. Null if the node
  // does not see the pool at all.
  api::Ref<PoolView> SeenThrough(std::span<const uint32_t> reaching, const config::Release& release) const;
  // Whether every node sees the slice, for the sake of its counters.
  static bool ServesWholePool(const api::ResourceSlice& slice, const config::Release& release);
};

}  // namespace schedlab::cluster
