#pragma once

namespace schedlab::speed {

// NodeResourcesFit's default score as a rule, for nodes that have both cpu and memory.
inline constexpr const char* kLeastAllocated =
    "(max(node.allocatable.cpu - node.nonZeroRequested.cpu - pod.nonZeroRequests.cpu, 0) * 100 / "
    "node.allocatable.cpu + "
    "max(node.allocatable.memory - node.nonZeroRequested.memory - pod.nonZeroRequests.memory, 0) * 100 / "
    "node.allocatable.memory) / 2";

}  // namespace schedlab::speed
