#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "config/plugin_args.h"
#include "framework/cycle.h"

namespace schedlab::plugins {

// One resource that a scorer weighs.
struct Usage {
  std::span<const int64_t> allocatable;
  std::span<const int64_t> requested;  // Empty where nodes are scored as bare.
  int64_t request;                     // The pod's own.
  int64_t weight;

  int64_t WithPod(cluster::NodeId node) const {
    return requested.empty() ? request : requested[node] + request;
  }
};

enum class Requests : uint8_t { kAsWritten, kWithStandIns };

// Leaves out a scalar resource that the pod does not ask for. Scorers pass over one that a node lacks.
void ListUsage(const framework::Cycle& cycle, const std::vector<config::ResourceSpec>& resources,
               Requests kind, std::vector<Usage>& out);

}  // namespace schedlab::plugins
