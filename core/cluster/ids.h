#pragma once

#include <cstdint>

namespace schedlab::cluster {

// A node's place in the order in which the scheduler visits nodes.
using NodeId = uint32_t;
inline constexpr NodeId kNoNode = UINT32_MAX;

// These count up from 0 in order of arrival, and mean the same in every fork of a cluster.
using PodId = uint32_t;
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

}  // namespace schedlab::cluster
