#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "apiserver/store/change.h"

namespace schedlab::cluster {

using store::kNoNode;
using store::NodeId;
using store::PodId;

// These count up from 0 in order of arrival.
using GroupId = uint32_t;
using ResourceId = uint32_t;

inline constexpr ResourceId kCpu = 0;  // In thousandths; the others are in whole units.
inline constexpr ResourceId kMemory = 1;
inline constexpr ResourceId kEphemeralStorage = 2;
inline constexpr ResourceId kPods = 3;
inline constexpr ResourceId kFirstScalarResource = 4;

// One value of one node label.
using DomainId = uint32_t;
inline constexpr DomainId kNoDomain = 0;

// Adds an id to a sorted list that lacks it. Most often it is the highest.
inline void InsertSorted(std::vector<uint32_t>& ids, uint32_t id) {
  const auto at = ids.empty() || ids.back() < id ? ids.end() : std::lower_bound(ids.begin(), ids.end(), id);
  if (at == ids.end() || *at != id) ids.insert(at, id);
}

}  // namespace schedlab::cluster
